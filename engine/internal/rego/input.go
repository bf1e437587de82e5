package rego

import (
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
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
		for _, f := range p.Variables.Fields {
			add(f)
		}
	}
	for _, p := range points {
		for _, l := range p.Lets {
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

// A selection is the part of the input that a query reads. Only that part is converted.
type selection []*selected

type selected struct {
	key    *ast.Term
	whole  *run.Read
	within selection
}

func (s selection) with(read run.Read) selection {
	if read.Let != nil {
		return s.at([]string{read.Name()}, read)
	}
	return s.at(read.Path.Names(), read)
}

func (s selection) at(names []string, read run.Read) selection {
	next := &selected{key: ast.StringTerm(names[0])}
	if i := slices.IndexFunc(s, func(old *selected) bool { return old.key.Equal(next.key) }); i >= 0 {
		next = s[i]
	} else {
		s = append(s, next)
	}
	if len(names) > 1 {
		next.within = next.within.at(names[1:], read)
	} else {
		next.whole = &read
	}
	return s
}

func (s selection) term(r *run.Run) *ast.Term {
	items := make([][2]*ast.Term, len(s))
	for i, item := range s {
		if item.whole != nil {
			items[i] = ast.Item(item.key, regoTerm(r.Value(*item.whole)))
		} else {
			items[i] = ast.Item(item.key, item.within.term(r))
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
	case *run.Object:
		items := make([][2]*ast.Term, len(v.Schema.Fields))
		for i, f := range v.Schema.Fields {
			items[i] = ast.Item(ast.StringTerm(f.Name), regoTerm(v.Member(f)))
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
