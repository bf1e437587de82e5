package rules

import (
	"reflect"
	"strings"
)

// JSONSchema is the part of JSON Schema that describes a pack's files to an editor.
type JSONSchema struct {
	Dialect     string                 `json:"$schema,omitempty"`
	Ref         string                 `json:"$ref,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        []string               `json:"type,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*JSONSchema `json:"properties,omitempty"`
	Others      any                    `json:"additionalProperties,omitzero"` // false, or a *JSONSchema
	Items       *JSONSchema            `json:"items,omitzero"`
	AnyOf       []*JSONSchema          `json:"anyOf,omitempty"`
	Definitions map[string]*JSONSchema `json:"definitions,omitempty"`
}

// EditorSchema describes each kind of YAML file, from the types that decode
// them. The engine supplies the names of the points and the type of a test file.
func EditorSchema(points []string, testFile reflect.Type) *JSONSchema {
	root := &JSONSchema{Dialect: "http://json-schema.org/draft-07/schema#", Definitions: map[string]*JSONSchema{}}
	define := func(name string, t reflect.Type) {
		root.Definitions[name] = schemaOf(t)
		root.AnyOf = append(root.AnyOf, &JSONSchema{Ref: "#/definitions/" + name})
	}
	define("pack", reflect.TypeFor[manifestFile]())
	define("rules", reflect.TypeFor[ruleFile]())
	define("words", reflect.TypeFor[wordsFile]())
	define("tests", testFile)
	root.Definitions["rules"].Properties["point"].Enum = points
	return root
}

func schemaOf(t reflect.Type) *JSONSchema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.String: // any scalar is read as it is spelt
		return &JSONSchema{Type: []string{"string", "number", "boolean"}}
	case reflect.Bool:
		return &JSONSchema{Type: []string{"boolean"}}
	case reflect.Int, reflect.Int64:
		return &JSONSchema{Type: []string{"integer"}}
	case reflect.Slice:
		return &JSONSchema{Type: []string{"array", "null"}, Items: schemaOf(t.Elem())}
	case reflect.Map:
		return &JSONSchema{Type: []string{"object", "null"}, Others: schemaOf(t.Elem())}
	case reflect.Struct:
		s := &JSONSchema{Type: []string{"object"}, Properties: map[string]*JSONSchema{}, Others: false}
		for i, key := range keysOf(t) {
			tag, field := t.Field(i).Tag, schemaOf(t.Field(i).Type)
			s.Properties[key], field.Description = field, tag.Get("doc")
			if field.Items != nil {
				field = field.Items
			}
			field.Enum = strings.Fields(tag.Get("oneof"))
			if tag.Get("need") != "" {
				s.Required = append(s.Required, key)
			}
		}
		return s
	default:
		return &JSONSchema{}
	}
}
