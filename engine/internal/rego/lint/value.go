package lint

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
)

// A value is all that an expression could give. It is empty where nothing
// arrives, or after a mistake, and is then never judged.
type value []*shape

type kind int

const (
	null kind = iota
	boolean
	number
	text
	array
	set
	object
	unknown
)

func (k kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "an array", "a set", "an object", "of unknown type"}[k]
}

// A shape is one alternative of a value. It never changes once it is made.
type shape struct {
	kind   kind
	name   string       // of the fact or the rule that it comes from
	fact   *schema.Type // if it is part of the input
	chosen bool         // a rule picks it, so it differs between requests

	constant ast.Value // of a null, a boolean or a string that is known
	source   *ast.Term // where a string was written
	model.Text
	keyOf *schema.Type // the object whose field such a string names
	unit  unit         // of a number

	keys, elems value            // of a collection; a set's members are both
	items       []value          // of an array whose length is known
	fields      map[string]value // of an object whose keys are all known
	complete    bool             // it has every one of those fields
}

// A unit tells the numbers of Rego's time functions from those of the input,
// none of which is in nanoseconds.
type unit int

const (
	anyUnit unit = iota
	factUnit
	nanoseconds
)

var (
	anything  = value{{kind: unknown}}
	nullValue = value{{kind: null, constant: ast.Null{}}}
	booleans  = value{{kind: boolean, constant: ast.Boolean(true)}, {kind: boolean, constant: ast.Boolean(false)}}
	numbers   = value{{kind: number}}
	texts     = value{{kind: text}}
)

func arrayOf(elems value) value { return value{{kind: array, keys: numbers, elems: elems}} }

func setOf(members value) value { return value{{kind: set, keys: members, elems: members}} }

func mapOf(keys, elems value) value { return value{{kind: object, keys: keys, elems: elems}} }

func tupleOf(items ...value) value {
	return value{{kind: array, keys: numbers, elems: join(items...), items: append([]value{}, items...)}}
}

// objectOf describes an object that has some or all of these members.
func objectOf(keys, elems []value, complete bool) value {
	o := &shape{kind: object, keys: join(keys...), elems: join(elems...), fields: map[string]value{}, complete: complete}
	for i, key := range keys {
		names, known := key.strings()
		if !known || !key.only(text) {
			o.fields, o.complete = nil, false
			break
		}
		for _, name := range names {
			o.fields[name] = join(o.fields[name], elems[i])
		}
		o.complete = o.complete && len(names) == 1
	}
	return value{o}
}

// join returns the alternatives of several values.
func join(values ...value) (all value) {
	seen := map[*shape]bool{}
	for _, v := range values {
		for _, s := range v {
			if !seen[s] {
				seen[s], all = true, append(all, s)
			}
		}
	}
	return all
}

// each joins what f gives for each alternative.
func (v value) each(f func(*shape) value) value {
	if len(v) == 1 {
		return slices.Clip(f(v[0]))
	}
	parts := make([]value, len(v))
	for i, s := range v {
		parts[i] = f(s)
	}
	return join(parts...)
}

// edit returns copies of the alternatives, changed by f.
func (v value) edit(f func(*shape)) value {
	return v.each(func(s *shape) value {
		changed := *s
		f(&changed)
		return value{&changed}
	})
}

// chosenBy marks the constants that a rule picks among.
func (v value) chosenBy(name string) value {
	return v.each(func(s *shape) value {
		if s.fact != nil || s.chosen || s.constant == nil && s.elems == nil {
			return value{s}
		}
		return value{s}.edit(func(s *shape) { s.chosen, s.name = true, name })
	})
}

// part returns something within a collection, which is chosen if that is.
func (s *shape) part(v value) value {
	switch {
	case s.kind == unknown:
		return anything
	case s.chosen:
		return v.chosenBy(s.name)
	}
	return v
}

func (v value) keys() value { return v.each(func(s *shape) value { return s.part(s.keys) }) }

func (v value) elems() value { return v.each(func(s *shape) value { return s.part(s.elems) }) }

// of returns the alternatives that could be of these kinds.
func (v value) of(kinds ...kind) value {
	return slices.DeleteFunc(slices.Clone(v), func(s *shape) bool { return s.kind != unknown && !slices.Contains(kinds, s.kind) })
}

func (v value) some(f func(*shape) bool) bool { return slices.ContainsFunc(v, f) }

func (v value) all(f func(*shape) bool) bool { return !v.some(func(s *shape) bool { return !f(s) }) }

// may reports whether the value could be of one of these kinds.
func (v value) may(kinds ...kind) bool {
	return v.some(func(s *shape) bool { return s.kind == unknown || slices.Contains(kinds, s.kind) })
}

// only reports whether the value is surely of one of these kinds.
func (v value) only(kinds ...kind) bool {
	return len(v) > 0 && !v.some(func(s *shape) bool { return !slices.Contains(kinds, s.kind) })
}

func (v value) bulky() bool { return v.may(array, set, object) }

func (v value) chosen() bool { return v.some(func(s *shape) bool { return s.chosen }) }

// varies reports whether the request decides which of its alternatives a value is.
func (v value) varies() bool {
	return v.some(func(s *shape) bool { return s.chosen || s.fact != nil || s.OneOf != nil })
}

// strings returns the strings that a value can be, and whether those are all.
func (v value) strings() (all []string, known bool) {
	known = true
	for _, s := range v.of(text) {
		if literal, ok := s.constant.(ast.String); ok {
			all = append(all, string(literal))
		}
		all, known = append(all, s.OneOf...), known && (s.constant != nil || s.OneOf != nil)
	}
	return all, known
}

// name returns what the value is called, or else other.
func (v value) name(other string) string {
	if len(v) == 0 || v[0].name == "" || v.some(func(s *shape) bool { return s.name != v[0].name }) {
		return other
	}
	return v[0].name
}

// String names the kinds of a value.
func (v value) String() string {
	var kinds []string
	for _, k := range []kind{boolean, number, text, array, set, object, null, unknown} {
		if v.some(func(s *shape) bool { return s.kind == k }) {
			kinds = append(kinds, k.String())
		}
	}
	return strings.Join(kinds, " or ")
}
