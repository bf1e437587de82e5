package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"signalbox/engine/internal/wire"
)

const maxTextLength = 256

// Decode reads a value of this type into v. An object has exactly its fields.
func (t *Type) Decode(r *wire.Reader, v reflect.Value) { (&decoder{Reader: r}).decode(t, v) }

// DecodeLogged reads what a log holds into v. Facts come and go between packs
// and releases, so it passes over those that t lacks, and returns the paths of
// those that the log lacks.
func (t *Type) DecodeLogged(r *wire.Reader, v reflect.Value) (missing []string) {
	d := decoder{Reader: r, logged: true}
	d.decode(t, v)
	return d.missing
}

type decoder struct {
	*wire.Reader
	logged  bool
	missing []string
}

func (d *decoder) decode(t *Type, v reflect.Value) {
	switch {
	case t.takesNull && d.Null():
	case t.Counts:
		d.counts(t, v)
	case t.Kind == Object:
		d.object(t, v)
	case t.Kind == List:
		for open := d.Open('['); open && d.More(); {
			n := v.Len()
			v.Grow(max(n, 2))
			v.SetLen(n + 1)
			d.decode(t.Elem, v.Index(n))
		}
	case t.Kind == Map:
		d.entries(t, v)
	case !t.decodeLeaf(d.Reader, v):
		d.Fail("expected " + t.Expected())
	}
}

// maxFields is more than any struct of facts has.
const maxFields = 64

func (d *decoder) object(t *Type, v reflect.Value) {
	if !d.Open('{') {
		return
	}
	var seen [maxFields]bool
	for next := 0; ; next++ {
		name, known := d.Member()
		if !known {
			break
		}
		if next >= len(t.Fields) || t.Fields[next].Name != string(name) { // fields mostly come in order
			next, known = t.byName[string(name)]
		}
		switch {
		case !known && d.logged:
			d.Value()
		case !known:
			d.Fail("unknown field")
			d.Value()
		case seen[next]:
			d.Fail("repeated field")
			d.Value()
		default:
			seen[next] = true
			d.decode(t.Fields[next].Type, t.Fields[next].Of(v))
		}
	}
	for i, f := range t.Fields {
		switch {
		case seen[i] || d.Stopped():
		case d.logged:
			d.missing = append(d.missing, wire.Join(d.Path(), f.Name))
		default:
			d.FailField(f.Name, "missing; expected "+f.Type.Expected())
		}
	}
}

// counts reads named numbers, of which those that are 0 are left out.
func (d *decoder) counts(t *Type, v reflect.Value) {
	for name := range d.Members {
		i, known := t.byName[string(name)]
		if !known {
			d.Value()
			continue
		}
		if v.IsNil() {
			v.Grow(len(t.Fields))
			v.SetLen(len(t.Fields))
		}
		d.decode(t.Fields[i].Type, v.Index(i))
	}
}

// entries reads an object whose names are ids.
func (d *decoder) entries(t *Type, v reflect.Value) {
	v.Set(reflect.MakeMap(v.Type()))
	key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for name := range d.Members {
		before := v.Len()
		if !isID(name) {
			d.Fail("expected the name to be " + anID)
		}
		key.SetString(string(name))
		item.SetZero()
		d.decode(t.Elem, item)
		v.SetMapIndex(key, item)
		if v.Len() == before {
			d.Fail("repeated field")
		}
	}
}

func (t *Type) decodeLeaf(r *wire.Reader, v reflect.Value) bool {
	raw := r.Value()
	if len(raw) == 0 {
		return false
	}
	if t.Nullable {
		if raw[0] == 'n' {
			return true
		}
		v = allocate(v)
	}
	switch t.Kind {
	case Bool:
		v.SetBool(raw[0] == 't')
		return (raw[0] == 't' || raw[0] == 'f') && (len(t.OneOf) == 0 || t.OneOf[0] == string(raw))
	case String:
		return wire.IsString(raw) && t.decodeString(r.Unquote(raw), v)
	default:
		n, err := number(raw)
		if err != nil || n < t.Min || n > t.Max || t.excludesMin && n == t.Min {
			return false
		}
		if t.Kind == Double {
			v.SetFloat(n)
			return true
		}
		v.SetInt(int64(n))
		return n == math.Trunc(n)
	}
}

// allocate points v at a new leaf, and returns that.
func allocate(v reflect.Value) reflect.Value {
	if v.Type() == reflect.TypeFor[*float64]() {
		v.Set(reflect.ValueOf(new(float64))) // the commonest; reflect.New would look up its type each time
	} else {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return v.Elem()
}

// number fails on anything else that JSON can hold. Most numbers are whole, and ParseInt is much the faster.
func number(raw []byte) (float64, error) {
	if !slices.ContainsFunc(raw, func(c byte) bool { return c < '0' || c > '9' }) && len(raw) < 16 {
		n, err := strconv.ParseInt(string(raw), 10, 64)
		return float64(n), err
	}
	return strconv.ParseFloat(string(raw), 64)
}

func (t *Type) decodeString(s []byte, v reflect.Value) bool {
	if len(t.OneOf) > 0 {
		i := slices.IndexFunc(t.OneOf, func(value string) bool { return value == string(s) })
		v.SetString(t.OneOf[max(i, 0)])
		return i >= 0
	}
	v.SetString(string(s))
	return (!t.id || isID(s)) && (!t.text || len(s) > 0 && utf8.RuneCount(s) <= maxTextLength)
}

const anID = "an id of 1 to 256 letters, digits and . _ / -, starting with a letter or digit"

func isID(s []byte) bool {
	for i, c := range s {
		alphanumeric := c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
		if !alphanumeric && (i == 0 || c != '.' && c != '_' && c != '/' && c != '-') {
			return false
		}
	}
	return len(s) > 0 && len(s) <= maxTextLength
}

// Expected says in words which values the type takes.
func (t *Type) Expected() string {
	var s string
	switch {
	case len(t.OneOf) == 1:
		s = t.OneOf[0]
	case len(t.OneOf) > 1:
		s = "one of " + strings.Join(t.OneOf, ", ")
	case t.id:
		s = anID
	case t.text:
		s = "text of 1 to 256 characters"
	case t.Kind == Int && t.Min == t.Max:
		s = fmt.Sprintf("%.0f", t.Min)
	case t.excludesMin:
		s = fmt.Sprintf("a number above %.0f, up to %.0f", t.Min, t.Max)
	default:
		s = [...]string{"true or false", "a whole number", "a number", "a string", "an object", "an array", "an object"}[t.Kind]
		if !math.IsInf(t.Max, 0) && (t.Kind == Int || t.Kind == Double) {
			s += fmt.Sprintf(" from %.0f to %.0f", t.Min, t.Max)
		}
	}
	if t.Nullable || t.takesNull {
		s += ", or null"
	}
	return s
}
