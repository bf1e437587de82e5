package rego

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// termOf converts from CEL's values, so that both languages see the same.
func termOf(value ref.Val) *ast.Term { return fieldNames(nil).termOf(value) }

// fieldNames lets the rows of a table share the names of their fields, unless it is nil.
type fieldNames map[*schema.Field]*ast.Term

func (names fieldNames) of(f *schema.Field) *ast.Term {
	if names == nil {
		return ast.StringTerm(f.Name)
	}
	if names[f] == nil {
		names[f] = ast.StringTerm(f.Name)
	}
	return names[f]
}

func (names fieldNames) termOf(value ref.Val) *ast.Term {
	switch v := value.(type) {
	case types.Bool:
		return ast.InternedTerm(bool(v))
	case types.Int:
		return ast.InternedTerm(int64(v))
	case types.Uint:
		return ast.UIntNumberTerm(uint64(v))
	case types.Double:
		return ast.FloatNumberTerm(float64(v))
	case types.String:
		return ast.StringTerm(string(v))
	case types.Null:
		return ast.InternedNullTerm
	case *run.Object:
		items := make([][2]*ast.Term, len(v.Schema.Fields))
		for i, f := range v.Schema.Fields {
			items[i] = ast.Item(names.of(f), names.termOf(v.Member(f)))
		}
		return ast.ObjectTerm(items...)
	case traits.Mapper:
		var items [][2]*ast.Term
		for keys := v.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			items = append(items, ast.Item(termOf(key), names.termOf(v.Get(key))))
		}
		return ast.ObjectTerm(items...)
	case traits.Lister:
		var items []*ast.Term
		for list := v.Iterator(); list.HasNext() == types.True; {
			items = append(items, names.termOf(list.Next()))
		}
		return ast.ArrayTerm(items...)
	}
	text, _ := value.ConvertToType(types.StringType).(types.String) // a time, a duration or bytes
	return ast.StringTerm(string(text))
}

// valueOf converts part of a param or a table back, for an explanation.
func valueOf(t *ast.Term) ref.Val {
	switch v := t.Value.(type) {
	case ast.Boolean:
		return types.Bool(v)
	case ast.Number:
		if whole, ok := v.Int64(); ok {
			return types.Int(whole)
		}
		f, _ := v.Float64()
		return types.Double(f)
	case ast.String:
		return types.String(v)
	case *ast.Array:
		var items []ref.Val
		v.Foreach(func(item *ast.Term) { items = append(items, valueOf(item)) })
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	case ast.Object:
		fields := map[ref.Val]ref.Val{}
		v.Foreach(func(key, field *ast.Term) { fields[valueOf(key)] = valueOf(field) })
		return run.Sorted(types.NewRefValMap(types.DefaultTypeAdapter, fields))
	}
	return types.NullValue
}
