package hiroute

import (
	"slices"
	"unicode/utf8"

	"signalbox/engine/internal/wire"
)

// objects reads JSON objects whose fields are known.
type objects struct {
	*wire.Reader
	// stranger is called on the name of any other field.
	stranger func()
}

// A layout is the fields of an object, of which the first few are required.
type layout struct {
	fields   []string
	required int
}

// maxFields is the most that a layout has.
const maxFields = 7

// presence says which fields of its layout an object had.
type presence [maxFields]bool

// nextField moves to the value of the open object's next known field, and
// returns its index, or -1 at the end of the object.
func (o *objects) nextField(fields []string, had *presence) int {
	for name, ok := o.Member(); ok; name, ok = o.Member() {
		i := slices.IndexFunc(fields, func(f string) bool { return f == string(name) })
		switch {
		case i < 0:
			o.stranger()
		case had[i]:
			o.Fail("repeated field")
		default:
			had[i] = true
			return i
		}
		o.Value()
	}
	return -1
}

// object calls read for each known field of an object, and reports whether it was one.
func (o *objects) object(l layout, read func(name string)) bool {
	if !o.Open('{') {
		return false
	}
	var had presence
	for i := o.nextField(l.fields, &had); i >= 0; i = o.nextField(l.fields, &had) {
		read(l.fields[i])
	}
	for i, name := range l.fields[:l.required] {
		if !had[i] {
			o.FailField(name, "missing")
		}
	}
	return true
}

// text reads a string of least to most characters.
func (o *objects) text(least, most int, expected string) string {
	if value := o.Value(); wire.IsString(value) {
		if s := wire.Unquote(value); len(s) >= least && (len(s) <= most || utf8.RuneCount(s) <= most) {
			return string(s)
		}
	}
	o.Fail("expected " + expected)
	return ""
}

// oneOf reads a string, and returns its index among names, or -1.
func (o *objects) oneOf(names []string, expected string) int {
	i := indexOf(o.Value(), names)
	if i < 0 {
		o.Fail("expected " + expected)
	}
	return i
}

// indexOf returns the index of a JSON string among names, or -1.
func indexOf(value []byte, names []string) int {
	if !wire.IsString(value) {
		return -1
	}
	s := wire.Unquote(value)
	return slices.IndexFunc(names, func(name string) bool { return name == string(s) })
}
