package schema

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// AppendJSON appends v as JSON. It is an allow-list: only the fields of t are
// written, so a log uses the type that [Type.Logged] gives. Counts of zero are left out.
func (t *Type) AppendJSON(b []byte, v reflect.Value) []byte {
	if t.Nullable {
		if v.IsNil() {
			return append(b, "null"...)
		}
		v = v.Elem()
	}
	switch t.Kind {
	case Bool:
		return strconv.AppendBool(b, v.Bool())
	case Int:
		return strconv.AppendInt(b, v.Int(), 10)
	case Double:
		return jsontext.AppendFloat(b, v.Float(), 64)
	case String:
		return AppendString(b, v.String())
	case List:
		b = append(b, '[')
		for i := range v.Len() {
			b = append(t.Elem.AppendJSON(b, v.Index(i)), ',')
		}
		return CloseJSON(b, ']')
	case Map:
		b = append(b, '{')
		for _, key := range SortedKeys(v) {
			b = append(AppendString(b, key.String()), ':')
			b = append(t.Elem.AppendJSON(b, v.MapIndex(key)), ',')
		}
		return CloseJSON(b, '}')
	default:
		b = append(b, '{')
		for _, f := range t.Fields {
			if value := f.Of(v); !t.Counts || !value.IsZero() {
				b = append(f.Type.AppendJSON(append(b, f.key...), value), ',')
			}
		}
		return CloseJSON(b, '}')
	}
}

// AppendString appends s as a JSON string.
func AppendString(b []byte, s string) []byte {
	b, _ = jsontext.AppendQuote(b, s) // it replaces what is not UTF-8
	return b
}

// CloseJSON ends an object or array whose members each end in a comma.
func CloseJSON(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// SortedKeys returns the keys of a map in order.
func SortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	return keys
}
