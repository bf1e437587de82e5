package lint

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/types"
)

// fits reports whether a value could be of a type that a builtin declares.
func fits(v value, t types.Type) bool {
	return len(v) == 0 || v.some(func(s *shape) bool { return s.kind == unknown || s.fits(t) })
}

func (s *shape) fits(t types.Type) bool {
	switch t := t.(type) {
	case types.Any:
		return len(t) == 0 || slices.ContainsFunc(t, s.fits)
	case *types.Array:
		if s.items == nil {
			return s.kind == array && (t.Len() > 0 || fits(s.elems, t.Dynamic()))
		}
		for i, item := range s.items {
			if !fits(item, t.Select(i)) {
				return false
			}
		}
		return len(s.items) >= t.Len()
	case *types.Set:
		return s.kind == set && fits(s.elems, t.Of())
	case nil:
		return false
	}
	return valueOf(t).may(s.kind)
}

// valueOf describes a type that a builtin declares.
func valueOf(t types.Type) value {
	switch t := t.(type) {
	case types.Null:
		return nullValue
	case types.Boolean:
		return booleans
	case types.Number:
		return numbers
	case types.String:
		return texts
	case *types.Set:
		return setOf(valueOf(t.Of()))
	case *types.Object:
		return mapOf(anything, anything)
	case *types.Array:
		if t.Dynamic() != nil {
			return arrayOf(valueOf(t.Dynamic()))
		}
		items := make([]value, t.Len())
		for i := range items {
			items[i] = valueOf(t.Select(i))
		}
		return tupleOf(items...)
	case types.Any:
		var all value
		for _, one := range t {
			all = join(all, valueOf(one))
		}
		if len(all) > 0 {
			return all
		}
	}
	return anything
}

func describe(t types.Type) string { return valueOf(t).inFull() }

// inFull is String, with what arrays and sets hold.
func (v value) inFull() string {
	elems := v.of(array, set).elems()
	if len(elems) == 0 || elems.may(unknown) {
		return v.String()
	}
	held := strings.NewReplacer("a boolean", "booleans", "a number", "numbers", "a string", "strings", "an array", "arrays", "a set", "sets", "an object", "objects")
	full := v.of(array, set).String() + " of " + held.Replace(elems.String())
	if others := v.of(null, boolean, number, text, object); len(others) > 0 {
		return full + ", or " + others.String()
	}
	return full
}
