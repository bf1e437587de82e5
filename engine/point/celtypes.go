package point

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/schema"
)

const typePrefix = "signalbox."

// celTypes tells CEL's checker about the objects in the facts. CEL's own
// support for Go structs would read a nil pointer as zero.
type celTypes struct {
	types.Provider
	objects []*schema.Type
	lacking map[string]*schema.Type // where each unknown field was last looked for
}

func newCELTypes(points []*Point) *celTypes {
	c := &celTypes{lacking: map[string]*schema.Type{}}
	for _, p := range points {
		for _, f := range p.variables.Fields {
			f.Type.Walk(func(t *schema.Type) {
				if t.Kind == schema.Object && c.find(typePrefix+t.Name) == nil {
					c.objects = append(c.objects, t)
				}
			})
		}
	}
	return c
}

func (c *celTypes) install(env *cel.Env) (*cel.Env, error) {
	c.Provider = env.CELTypeProvider()
	return cel.CustomTypeProvider(c)(env)
}

// indexOverloads lets a rule write policy.routes[class], as it can in Rego,
// for any object whose fields are all of one type.
func (c *celTypes) indexOverloads() []cel.EnvOption {
	var overloads []cel.FunctionOpt
	for _, t := range c.objects {
		if len(t.Fields) == 0 {
			continue
		}
		item := celType(t.Fields[0].Type)
		if !slices.ContainsFunc(t.Fields, func(f *schema.Field) bool { return !celType(f.Type).IsExactType(item) }) {
			overloads = append(overloads, cel.Overload("index_"+t.Name, []*cel.Type{celType(t), cel.StringType}, item))
		}
	}
	if overloads == nil {
		return nil
	}
	return []cel.EnvOption{cel.Function(operators.Index, overloads...)}
}

func (c *celTypes) find(name string) *schema.Type {
	if name, ok := strings.CutPrefix(name, typePrefix); ok {
		if i := slices.IndexFunc(c.objects, func(t *schema.Type) bool { return t.Name == name }); i >= 0 {
			return c.objects[i]
		}
	}
	return nil
}

// FindStructType implements types.Provider.
func (c *celTypes) FindStructType(name string) (*types.Type, bool) {
	if t := c.find(name); t != nil {
		return types.NewTypeTypeWithParam(celType(t)), true
	}
	return c.Provider.FindStructType(name)
}

// FindStructFieldType implements types.Provider.
func (c *celTypes) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	t := c.find(name)
	if t == nil {
		t = schema.NewObject(name) // no rule has a use for a protocol buffer
	}
	if f := t.Field(field); f != nil {
		return &types.FieldType{Type: celType(f.Type)}, true
	}
	c.lacking[field] = t
	return nil, false
}

func celType(t *schema.Type) *cel.Type {
	switch t.Kind {
	case schema.Object:
		return cel.ObjectType(typePrefix + t.Name)
	case schema.List:
		return cel.ListType(celType(t.Elem))
	case schema.Map:
		return cel.MapType(cel.StringType, celType(t.Elem))
	}
	leaf := [...]*cel.Type{cel.BoolType, cel.IntType, cel.DoubleType, cel.StringType}[t.Kind]
	if t.Nullable {
		return cel.NullableType(leaf)
	}
	return leaf
}
