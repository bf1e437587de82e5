package lint

import (
	"cmp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
)

var anyKey = &schema.Type{Kind: schema.String}

// inputOf describes the input. Its variables go by their own names, as in CEL.
func inputOf(t *schema.Type) value { return factOf(t, "") }

// isEmpty reports whether a list that the pack wrote has no items.
func isEmpty(items *schema.Type) bool {
	if items == nil || items.Written == nil {
		return false
	}
	for range items.Written {
		return false
	}
	return true
}

// choicesOf describes a let that picks among some strings. One of a single string is a switch.
func choicesOf(let *shape) (v value) {
	for _, choice := range let.Words() {
		v = append(v, &shape{kind: text, name: let.name, fact: let.fact, Text: let.Text, chosen: true, constant: ast.String(choice)})
	}
	if len(v) < 2 {
		return value{let}
	}
	return v
}

func factOf(t *schema.Type, name string) value {
	if t == nil {
		return anything
	}
	s := &shape{name: name, fact: t}
	v := value{s}
	switch t.Kind {
	case schema.Bool:
		v = booleans.edit(func(s *shape) { s.name, s.fact = name, t })
	case schema.Int, schema.Double:
		s.kind = number
		if t.Max > 0 && t.Max <= 1e12 {
			s.unit = factUnit
		}
	case schema.String:
		s.kind, s.Text = text, model.Text{Written: t.Written, From: t.From}
		if len(t.OneOf) > 0 {
			s.OneOf = t.OneOf
		} else if t.Closed && !strings.HasSuffix(name, "]") {
			v = choicesOf(s)
		}
	case schema.List:
		s.kind, s.keys, s.elems = array, numbers, factOf(t.Elem, name+"[_]")
		if t.From != "" && isEmpty(t.Elem) { // it is taken for a list of strings, but may be meant for any
			s.elems = join(s.elems, numbers, booleans)
		}
	case schema.Map:
		s.kind, s.keys, s.elems = object, factOf(cmp.Or(t.Key, anyKey), name+"[key]"), factOf(t.Elem, name+"[_]")
	case schema.Object:
		s.kind, s.fields, s.complete = object, map[string]value{}, true
		s.keys = value{{kind: text, name: "a key of " + name, Text: model.Text{OneOf: t.Names()}, keyOf: t}}
		for _, f := range t.Fields {
			s.fields[f.Name] = factOf(f.Type, strings.TrimPrefix(name+"."+f.Name, "."))
			s.elems = append(s.elems, s.fields[f.Name]...)
		}
	}
	if t.Nullable {
		v = append(v, &shape{kind: null, constant: ast.Null{}, name: name, fact: t})
	}
	return v
}
