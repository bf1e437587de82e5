package point

import (
	"reflect"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/schema"
)

// inputType describes Rego's input at all points together, since a module may
// serve several. A let has no Type: its value may be anything.
func inputType(points []*Point) *schema.Type {
	var fields []*schema.Field
	seen := map[string]bool{}
	add := func(f *schema.Field) {
		if !seen[f.Name] {
			fields, seen[f.Name] = append(fields, f), true
		}
	}
	for _, p := range points {
		for _, f := range p.variables.Fields {
			add(f)
		}
	}
	for _, p := range points {
		for _, l := range p.lets {
			add(&schema.Field{Name: l.Name.Value})
		}
	}
	return schema.NewObject("input", fields...)
}

// jsonSchema spells a type for OPA's checker, which takes it as decoded JSON.
func jsonSchema(t *schema.Type) map[string]any {
	if t == nil {
		return map[string]any{}
	}
	s := map[string]any{"type": [...]string{"boolean", "number", "number", "string", "object", "array", "object"}[t.Kind]}
	switch {
	case t.Nullable: // the checker would read a list of types as its first
		return map[string]any{"anyOf": []any{s, map[string]any{"type": "null"}}}
	case t.Kind == schema.List:
		s["items"] = jsonSchema(t.Elem)
	case t.Kind == schema.Object:
		properties := map[string]any{}
		for _, f := range t.Fields {
			properties[f.Name] = jsonSchema(f.Type)
		}
		s["properties"] = properties
	}
	return s
}

// A selection is the part of the input that a point's Rego reads. Only that
// part is converted, once for each evaluation.
type selection []*selected

type selected struct {
	key    *ast.Term
	field  *schema.Field
	let    *let
	whole  bool
	within selection
}

func (s selection) with(r read) selection {
	next := &selected{key: ast.StringTerm(r.name()), let: r.let}
	if r.let == nil {
		next = &selected{key: ast.StringTerm(r.path[0].Name), field: r.path[0]}
	}
	if i := slices.IndexFunc(s, func(old *selected) bool { return old.key.Equal(next.key) }); i >= 0 {
		next = s[i]
	} else {
		s = append(s, next)
	}
	if len(r.path) > 1 {
		next.within = next.within.with(read{path: r.path[1:]})
	} else {
		next.whole = true
	}
	return s
}

func (s selection) term(r *run, v reflect.Value) *ast.Term {
	items := make([][2]*ast.Term, len(s))
	for i, item := range s {
		switch {
		case item.let != nil:
			items[i] = ast.Item(item.key, ast.InternedNullTerm)
			_ = catch(func() { items[i][1] = regoTerm(r.let(item.let)) }) // each rule that reads it asks first, and fails
		case item.whole:
			items[i] = ast.Item(item.key, regoTerm(celValue(item.field.Type, item.field.Of(v))))
		default:
			items[i] = ast.Item(item.key, item.within.term(r, item.field.Of(v)))
		}
	}
	return ast.ObjectTerm(items...)
}

// regoTerm converts from CEL's values, so that both languages see the same.
func regoTerm(value ref.Val) *ast.Term {
	switch v := value.(type) {
	case types.Bool:
		return ast.InternedTerm(bool(v))
	case types.Int:
		return ast.InternedTerm(int64(v))
	case types.Uint:
		return ast.UIntNumberTerm(uint64(v))
	case types.Double:
		return ast.FloatNumberTerm(float64(v))
	case *object:
		items := make([][2]*ast.Term, len(v.schema.Fields))
		for i, f := range v.schema.Fields {
			items[i] = ast.Item(ast.StringTerm(f.Name), regoTerm(celValue(f.Type, f.Of(v.value))))
		}
		return ast.ObjectTerm(items...)
	case traits.Mapper:
		var items [][2]*ast.Term
		for keys := v.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			items = append(items, ast.Item(regoTerm(key), regoTerm(v.Get(key))))
		}
		return ast.ObjectTerm(items...)
	case traits.Lister:
		var items []*ast.Term
		for list := v.Iterator(); list.HasNext() == types.True; {
			items = append(items, regoTerm(list.Next()))
		}
		return ast.ArrayTerm(items...)
	case types.Null:
		return ast.InternedNullTerm
	default:
		text, _ := value.ConvertToType(types.StringType).(types.String)
		return ast.StringTerm(string(text))
	}
}
