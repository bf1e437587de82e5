package prove

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/engine/prove/internal/smt"
)

// constant returns a param, a table or a reviewed policy.
func (t *translator) constant(v reflect.Value) value {
	if _, known := t.constants[v]; !known {
		c, _ := t.fromCEL(run.ValueOf(schema.Of(v.Type(), nil), v))
		if c.collection != nil {
			c.indexed = true
		}
		t.constants[v] = c
	}
	return t.constants[v]
}

// fromCEL converts a value, unless it is of a type that has no kind. Collections must hold none of those.
func (t *translator) fromCEL(v ref.Val) (converted value, ok bool) {
	part := func(v ref.Val) value {
		converted, _ := t.fromCEL(v)
		return converted
	}
	switch v := v.(type) {
	case types.Null:
		return null, true
	case types.Bool:
		return boolValue(smt.Truth(bool(v))), true
	case types.Int:
		return number(t.Int(int64(v))), true
	case types.Double:
		return number(t.Real(float64(v))), true
	case types.String:
		return t.textOf(string(v)), true
	case types.Timestamp:
		return leaf(timestamp, t.Int(v.Unix())), v.Nanosecond() == 0
	case types.Duration:
		return leaf(duration, t.Int(int64(v.Duration/time.Second))), v.Duration%time.Second == 0
	case *run.Object:
		fields := make([]entry, len(v.Schema.Fields))
		for i, f := range v.Schema.Fields {
			fields[i] = t.field(f.Name, part(v.Member(f)))
		}
		return collect(record, fields), true
	case traits.Mapper:
		return lazyCollection(mapping, func() (entries []entry) {
			for keys := v.Iterator(); keys.HasNext() == types.True; {
				key := keys.Next()
				entries = append(entries, entry{present: smt.True, key: part(key)})
			}
			for i, e := range entries { // now that the keys are numbered in a row
				entries[i].value = part(v.Get(types.String(e.key.term.Text())))
			}
			return entries
		}), true
	case traits.Lister:
		return lazyCollection(list, func() (entries []entry) {
			for items := v.Iterator(); items.HasNext() == types.True; {
				entries = append(entries, entry{smt.True, number(t.Int(int64(len(entries)))), part(items.Next())})
			}
			return entries
		}), true
	}
	return converted, false
}

// byKey orders entries whose keys are constant texts, or constant numbers.
func byKey(a, b entry) int {
	return cmp.Or(strings.Compare(a.key.term.Text(), b.key.term.Text()), compareNumbers(a.key.term.Number(), b.key.term.Number()))
}
