package run

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"signalbox/engine/internal/schema"
)

// How much of a value an explanation shows.
const (
	shownItems = 10
	shownBytes = 200
	shownDepth = 4
)

// Show returns a read's value as JSON for an explanation, less private text and
// with long values cut short. It returns nil if the value would add nothing.
func (r *Run) Show(read Read) jsontext.Value {
	value := r.Value(read)
	_, isText := value.(types.String)
	_, isCollection := value.(traits.Iterable)
	switch n := len(read.Path); {
	case types.IsError(value):
		return nil
	case read.Let != nil && read.Private() && (isText || isCollection):
		return nil
	case read.Let == nil && read.Type().Private:
		return jsontext.Value(`"(private)"`)
	case read.Indirect && n > 1 && read.Path[n-2].Type.Counts && value == types.IntZero:
		return nil
	}
	return Shown(value)
}

// Shown returns a value that is not private as JSON, cut short if it is long.
func Shown(value ref.Val) jsontext.Value { return appendShown(nil, value, shownDepth) }

func appendShown(b []byte, value ref.Val, depth int) []byte {
	switch v := value.(type) {
	case types.Null:
		return append(b, "null"...)
	case types.Bool, types.Int:
		return append(b, types.Format(v)...)
	case types.Double:
		return jsontext.AppendFloat(b, float64(v), 64)
	case types.String:
		if len(v) > shownBytes {
			v = types.String(strings.ToValidUTF8(string(v[:shownBytes]), "") + "…")
		}
		return schema.AppendString(b, string(v))
	case *Object:
		b = append(b, '{')
		for _, f := range v.Schema.Fields {
			if member := v.Member(f); !f.Type.Private && (!v.Schema.Counts || member != types.IntZero) {
				b = append(appendShown(append(schema.AppendString(b, f.Name), ':'), member, depth), ',')
			}
		}
		return schema.CloseJSON(b, '}')
	case traits.Mapper:
		return appendEntries(b, v, depth)
	case traits.Lister:
		return appendItems(b, v, depth)
	}
	return appendShown(b, text(value), depth)
}

func text(value ref.Val) types.String {
	s, _ := value.ConvertToType(types.StringType).(types.String)
	return s
}

func appendEntries(b []byte, m traits.Mapper, depth int) []byte {
	if count := m.Size().(types.Int); count > shownItems || depth == 0 {
		return fmt.Appendf(b, `"(%d entries)"`, count)
	}
	b = append(b, '{')
	written := map[types.String]bool{} // 1 and "1" are two keys
	for keys := m.Iterator(); keys.HasNext() == types.True; {
		if key := keys.Next(); !written[text(key)] {
			written[text(key)] = true
			b = append(appendShown(append(schema.AppendString(b, string(text(key))), ':'), m.Get(key), depth-1), ',')
		}
	}
	return schema.CloseJSON(b, '}')
}

func appendItems(b []byte, list traits.Lister, depth int) []byte {
	count := list.Size().(types.Int)
	if depth == 0 {
		return fmt.Appendf(b, `"(%d items)"`, count)
	}
	b = append(b, '[')
	for i := range min(count, shownItems) {
		b = append(appendShown(b, list.Get(i), depth-1), ',')
	}
	if count > shownItems {
		b = fmt.Appendf(b, `"(and %d more)"`, count-shownItems)
	}
	return schema.CloseJSON(b, ']')
}
