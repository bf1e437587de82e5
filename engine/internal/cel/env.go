// Package cel compiles a pack's CEL against the schema of its facts.
//
// It is stricter than stock CEL at both ends. At load, the allowed values of a
// fact are carried along each expression, so that a comparison which can never
// hold is an error. At run time no operator absorbs an error, a number is
// finite, a map has one order, and work is bounded: the checked expression is
// rewritten with guards, and then evaluated by an ordinary cel.Program.
package cel

import (
	"slices"
	"strings"
	"sync"
	_ "time/tzdata" // a rule that names a time zone works on any machine

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// An Env is CEL with the types of some variables.
type Env struct {
	types.Provider // for all but those types
	objects        map[string]*schema.Type
	env            *cel.Env
}

// NewEnv declares the objects within some variables. CEL's own support for Go
// structs would read a nil pointer as zero.
func NewEnv(variables *schema.Type) *Env {
	e := &Env{objects: map[string]*schema.Type{}}
	var indexes []cel.FunctionOpt
	for _, f := range variables.Fields {
		f.Type.Walk(func(t *schema.Type) {
			if t.Kind == schema.Object && e.objects[run.TypePrefix+t.Name] == nil {
				e.objects[run.TypePrefix+t.Name] = t
				indexes = append(indexes, cel.Overload("index_"+t.Name, []*cel.Type{celType(t), cel.StringType}, memberType(t)))
			}
		})
	}
	options := []cel.EnvOption{e.install}
	if indexes != nil { // a rule may write policy.routes[class], as it can in Rego
		options = append(options, cel.Function(operators.Index, indexes...))
	}
	e.env = must(Plain().Extend(options...))
	return e
}

// must is for declarations that don't depend on the pack, or were checked already.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (e *Env) install(env *cel.Env) (*cel.Env, error) {
	e.Provider = env.CELTypeProvider()
	return cel.CustomTypeProvider(e)(env)
}

// FindStructType implements types.Provider.
func (e *Env) FindStructType(name string) (*types.Type, bool) {
	if t := e.objects[name]; t != nil {
		return types.NewTypeTypeWithParam(celType(t)), true
	}
	return e.Provider.FindStructType(name)
}

// FindStructFieldType implements types.Provider. No rule has a use for a protocol buffer's fields.
func (e *Env) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if t := e.objects[name]; t != nil && t.Field(field) != nil {
		return &types.FieldType{Type: celType(t.Field(field).Type)}, true
	}
	return nil, false
}

var leafTypes = [...]*cel.Type{schema.Bool: cel.BoolType, schema.Int: cel.IntType, schema.Double: cel.DoubleType, schema.String: cel.StringType}

func celType(t *schema.Type) *cel.Type {
	switch {
	case t.Kind == schema.Object:
		return run.ObjectType(t)
	case t.Kind == schema.List:
		return cel.ListType(celType(t.Elem))
	case t.Kind == schema.Map:
		return cel.MapType(cel.StringType, celType(t.Elem))
	case t.Nullable:
		return cel.NullableType(leafTypes[t.Kind])
	}
	return leafTypes[t.Kind]
}

// memberType returns the type that all of an object's fields have, or dyn.
func memberType(object *schema.Type) *cel.Type {
	if len(object.Fields) == 0 {
		return cel.DynType
	}
	first := celType(object.Fields[0].Type)
	if slices.ContainsFunc(object.Fields, func(f *schema.Field) bool { return !celType(f.Type).IsExactType(first) }) {
		return cel.DynType
	}
	return first
}

// schemaType returns what CEL's checker knows of a value, or nil.
func schemaType(t *cel.Type) *schema.Type {
	switch t.Kind() {
	case types.ListKind:
		return &schema.Type{Kind: schema.List, Elem: schemaType(t.Parameters()[0])}
	case types.MapKind:
		return &schema.Type{Kind: schema.Map, Key: schemaType(t.Parameters()[0]), Elem: schemaType(t.Parameters()[1])}
	}
	if kind := slices.IndexFunc(leafTypes[:], func(leaf *cel.Type) bool { return leaf.Kind() == t.Kind() }); kind >= 0 {
		return &schema.Type{Kind: schema.Kind(kind), Nullable: t.IsAssignableType(types.NullType)}
	}
	return nil
}

// Plain is the language with no variables.
var Plain = sync.OnceValue(func() *cel.Env {
	return must(cel.NewEnv(ext.Strings(), ext.Math(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true)))
})

var bindings = sync.OnceValue(func() map[string]*functions.Overload {
	byName := map[string]*functions.Overload{}
	for _, function := range Plain().Functions() {
		for _, binding := range must(function.Bindings()) {
			byName[binding.Operator] = binding
		}
	}
	return byName
})

// stock calls one of CEL's own functions. A method's target is its first argument.
func stock(function string, args ...ref.Val) ref.Val {
	switch binding := bindings()[function]; {
	case len(args) == 1 && binding.Unary != nil:
		return binding.Unary(args[0])
	case len(args) == 2 && binding.Binary != nil:
		return binding.Binary(args[0], args[1])
	default:
		return binding.Function(args...)
	}
}

// Functions returns the names of the functions and macros that a rule may call.
func Functions() []string {
	var names []string
	for name := range Plain().Functions() {
		names = append(names, name)
	}
	for _, macro := range Plain().Macros() {
		if name := macro.Function(); name == "greatest" || name == "least" {
			names = append(names, "math."+name)
		} else {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "in" || strings.ContainsAny(name, "@!-") || name[0] == '_' })
	slices.Sort(names)
	return slices.Compact(names)
}
