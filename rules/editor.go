package rules

import (
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// jsonSchema is the part of JSON Schema that describes a pack's files to an editor.
type jsonSchema struct {
	Dialect     string                 `json:"$schema,omitempty"`
	Ref         string                 `json:"$ref,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        []string               `json:"type,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	Others      any                    `json:"additionalProperties,omitzero"` // false, or a *jsonSchema
	Items       *jsonSchema            `json:"items,omitzero"`
	AnyOf       []*jsonSchema          `json:"anyOf,omitempty"`
	Definitions map[string]*jsonSchema `json:"definitions,omitempty"`
}

// EditorSchema returns a JSON Schema for each kind of YAML file, made from the types
// that decode them. The engine supplies the names of the points and the type of a test file.
func EditorSchema(points []string, testFile reflect.Type) []byte {
	root := &jsonSchema{Dialect: "http://json-schema.org/draft-07/schema#", Definitions: map[string]*jsonSchema{}}
	define := func(name string, t reflect.Type) {
		root.Definitions[name] = schemaOf(t)
		root.AnyOf = append(root.AnyOf, &jsonSchema{Ref: "#/definitions/" + name})
	}
	define("pack", reflect.TypeFor[manifestFile]())
	define("rules", reflect.TypeFor[ruleFile]())
	define("words", reflect.TypeFor[wordsFile]())
	define("tests", testFile)
	root.Definitions["rules"].Properties["point"].Enum = points
	data, _ := json.Marshal(root, json.Deterministic(true), jsontext.WithIndent("  ")) // it holds only text and flags
	return append(data, '\n')
}

func schemaOf(t reflect.Type) *jsonSchema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.String: // any scalar is read as it is spelt
		return &jsonSchema{Type: []string{"string", "number", "boolean"}}
	case reflect.Bool:
		return &jsonSchema{Type: []string{"boolean"}}
	case reflect.Int, reflect.Int64:
		return &jsonSchema{Type: []string{"integer"}}
	case reflect.Slice:
		return &jsonSchema{Type: []string{"array", "null"}, Items: schemaOf(t.Elem())}
	case reflect.Map:
		return &jsonSchema{Type: []string{"object", "null"}, Others: schemaOf(t.Elem())}
	case reflect.Struct:
		s := &jsonSchema{Type: []string{"object"}, Properties: map[string]*jsonSchema{}, Others: false}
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
		return &jsonSchema{}
	}
}
