package prove

import (
	"math"
	"reflect"
	"slices"
	"sort"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/lines"
	"signalbox/engine/prove/internal/smt"
)

// A request stands for every valid request of some shape. Its facts are variables, bounded by the schema that validates them.
type request struct {
	*translator
	// base is the built-in request, in its envelope. An example is kept as near to it as it can be.
	base envelope
	// builtInKeys gives its maps and lists just the keys and items of the base. Loops over
	// them are then exact, which serves to find an example, but not to prove that there is none.
	builtInKeys bool

	inputs      []input
	collections []*inputCollection
	// must holds what spans several fields.
	must []*smt.Term
}

// An input is a leaf of the request, at its place in the envelope.
type input struct {
	path []string
	value
}

// An inputCollection is a map or a list of the request, with the entries that the rules ask for.
type inputCollection struct {
	path    []string
	isList  bool
	entries []inputEntry
}

type inputEntry struct {
	key, present *smt.Term
	fields       []input // with paths from the entry
}

// sent returns the facts that a caller sends at a place in the envelope.
func (r *request) sent(t *schema.Type, path ...string) value {
	switch base := r.base.at(path); {
	case t.Kind == schema.Object:
		var fields []entry
		for _, f := range t.Fields {
			v := null // for the contract to work out
			if !f.Derived {
				v = r.sent(f.Type, append(slices.Clip(path), f.Name)...)
			}
			fields = append(fields, r.field(f.Name, v))
		}
		return collect(record, fields)
	case t.Kind == schema.List && r.builtInKeys:
		var items []value
		for _, item := range base.([]any) {
			items = append(items, r.fromJSON(item))
		}
		return r.listOf(entriesOf(items...))
	case t.Kind == schema.Map && r.builtInKeys:
		var entries []entry
		for _, key := range sortedKeys(base.(map[string]any)) {
			entries = append(entries, r.field(key, r.sent(t.Elem, append(slices.Clip(path), key)...)))
		}
		return collect(mapping, entries)
	case t.Kind == schema.List || t.Kind == schema.Map:
		return r.sentCollection(t, path)
	}
	v := r.variable(strings.Join(path, " "), t)
	r.inputs = append(r.inputs, input{path, v})
	return v
}

// idType describes the keys of a map.
var idType = schema.Of(reflect.TypeFor[struct {
	ID string `is:"id" json:"id"`
}](), nil).Fields[0].Type

// sentCollection takes a list of texts, or a map of records of leaves. Each part of an entry is a function of its key.
func (r *request) sentCollection(t *schema.Type, path []string) value {
	c, name := &inputCollection{path: path, isList: t.Kind == schema.List}, strings.Join(path, " ")
	k, keyType := mapping, idType
	if c.isList {
		k, keyType = list, t.Elem
	}
	rows := map[*smt.Term]entry{}
	at := func(key *smt.Term) entry {
		if row, known := rows[key]; known {
			return row
		}
		e := inputEntry{key: key, present: r.Call(r.function(name+" has", smt.Bool, nil), key)}
		e.present.Assume(r.Implies(e.present, r.isValid(keyType, key)))
		var fields []entry
		for _, f := range t.Elem.Fields {
			v := r.variable(name+"[] "+f.Name, f.Type, key)
			fields, e.fields = append(fields, r.field(f.Name, v)), append(e.fields, input{[]string{f.Name}, v})
		}
		c.entries, rows[key] = append(c.entries, e), entry{e.present, leaf(text, key), collect(record, fields)}
		return rows[key]
	}
	for _, key := range keysOf(r.base.at(path)) {
		at(r.Text(key))
	}
	r.collections = append(r.collections, c)
	keys := func() (keys []*smt.Term) {
		const few = 8
		for _, e := range c.entries[:min(len(c.entries), few)] {
			keys = append(keys, e.key)
		}
		return keys
	}
	identity := r.Call(r.function(name, smt.Other, &funcInfo{about: "the whole of " + strings.Join(path[1:], ".")}))
	return opaqueCollection(k, identity, &sentCollection{at, keys})
}

var leafKinds = map[schema.Kind]kind{schema.Bool: boolean, schema.Int: integer, schema.Double: double, schema.String: text}

// variable returns a leaf that takes every valid value of its type. With a key, it does so for each key.
func (r *request) variable(name string, t *schema.Type, key ...*smt.Term) value {
	k := leafKinds[t.Kind]
	v := leaf(k, r.Call(r.function(name, sorts[k], nil), key...))
	if t.Nullable {
		v.null = r.Call(r.function(name+" is null", smt.Bool, nil), key...)
	}
	switch {
	case k == boolean && len(t.OneOf) > 0:
		v.term = smt.Truth(t.OneOf[0] == "true")
	case k == text && len(t.OneOf) > 0:
		var values []*smt.Term
		for _, s := range t.OneOf {
			values = append(values, r.Text(s))
		}
		r.AssumeOneOf(v.term, values)
	case k == text:
		v.term.Assume(r.isValid(t, v.term))
	case k == integer:
		r.AssumeBetween(v.term, r.Int(int64(t.Min)), r.Int(int64(t.Max)))
	case k == double && !math.IsInf(t.Max, 0):
		r.AssumeBetween(v.term, r.Real(t.Min), r.Real(t.Max))
		if !accepts(t, t.Min) {
			v.term.Assume(r.Differ(v.term, r.Real(t.Min)))
		}
	}
	return v
}

// accepts asks the decoder whether a leaf is valid.
func accepts[T string | float64](t *schema.Type, v T) bool {
	known := *t
	known.Nullable = false
	return wire.Read(lines.Encode(v), func(r *wire.Reader) { known.Decode(r, reflect.ValueOf(new(T)).Elem()) }) == nil
}

// isValid says whether the decoder takes a text.
func (t *translator) isValid(of *schema.Type, s *smt.Term) *smt.Term {
	const beyondAny = 1 << 12
	valid := func(s string) bool { return accepts(of, s) }
	m := &funcInfo{shortest: 1, follows: func(s substring) *smt.Term {
		if valid(s.sought) || s.place != atStart && valid("a"+s.sought) {
			return nil
		}
		return smt.False
	}}
	name := "is " + strings.TrimSuffix(of.Expected(), ", or null")
	if t.functions[name] == nil && !s.IsConstant() {
		m.longest = sort.Search(beyondAny, func(n int) bool { return !valid(strings.Repeat("a", n+1)) })
	}
	return t.test(name, s, valid, m)
}

// fromJSON converts a leaf of an envelope.
func (t *translator) fromJSON(v any) value {
	switch v := v.(type) {
	case bool:
		return boolValue(smt.Truth(v))
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1<<62 {
			return number(t.Int(int64(v)))
		}
		return number(t.Real(v))
	case string:
		return t.textOf(v)
	}
	return null
}
