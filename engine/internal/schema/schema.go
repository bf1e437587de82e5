// Package schema describes the facts that rules read. One description, taken
// from the Go types, gives the strict decoder, the types of CEL and of Rego,
// the decision log's allow-list and the reference, so that none can drift.
//
// The struct tags are:
//
//	json     the field's name
//	doc      its line in the reference
//	oneof    the values that a string may take
//	range    the least and greatest value of a number; "(0" leaves 0 out
//	names    on a slice of numbers: which of the pack's sets of names its items have
//	is       any of: id, text (the contract's kinds of string), public (free
//	         text that may be logged), derived (worked out, not sent), and
//	         nullable (an object that may be sent as null, for all its fields)
//
// A pointer is a leaf that may be null. A string is private unless its tags
// say that it is an id, one of a list, or public.
package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Kind is the kind of a value.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	Int
	Double
	String
	Object
	List
	Map
)

// A Type describes the values of a field.
type Type struct {
	Kind     Kind
	Nullable bool
	Private  bool // a string that may hold what a person wrote
	Counts   bool // an object of named numbers, held in a slice

	id, text, takesNull, excludesMin bool

	Fields   []*Field
	OneOf    []string
	Min, Max float64
	Elem     *Type             // of a list or a map
	HasKey   func(string) bool // of a map whose keys are known at load
	Name     string            // of an object
	goType   reflect.Type
	byName   map[string]int
}

// A Field is one member of an object.
type Field struct {
	Name     string
	Type     *Type
	index    int                  // in the struct, or in the slice of counts
	goField  *reflect.StructField // nil for a count or a constant
	constant reflect.Value        // set for a param
	key      string               // the name as it opens a JSON member
	Doc      string
	Derived  bool
}

// Of describes a Go struct. A slice with the tag names holds a number for each name of that set.
func Of(t reflect.Type, names map[string][]string) *Type { return describe(t, "", names) }

func describeNumbers(t reflect.Type, names []string) *Type {
	numbers := &Type{Kind: Object, Name: t.Name(), Counts: true}
	item := describe(t.Elem(), "", nil)
	for i, name := range names {
		numbers.add(&Field{Name: name, Type: item, index: i})
	}
	return numbers
}

func describe(t reflect.Type, tag reflect.StructTag, names map[string][]string) *Type {
	is := strings.Fields(tag.Get("is"))
	d := &Type{Nullable: t.Kind() == reflect.Pointer, Min: math.Inf(-1), Max: math.Inf(1)}
	if d.Nullable {
		t = t.Elem()
	}
	if low, high, ok := strings.Cut(tag.Get("range"), " "); ok {
		low, d.excludesMin = strings.CutPrefix(low, "(")
		d.Min, _ = strconv.ParseFloat(low, 64)
		d.Max, _ = strconv.ParseFloat(high, 64)
	}
	if tag.Get("range") == "" && (t.Kind() == reflect.Int || t.Kind() == reflect.Int32) { // a count
		d.Min, d.Max = 0, math.MaxInt32
	}
	d.OneOf = strings.Fields(tag.Get("oneof"))
	switch t.Kind() {
	case reflect.Bool:
		d.Kind = Bool
	case reflect.Int, reflect.Int32, reflect.Int64:
		d.Kind = Int
	case reflect.Float64:
		d.Kind = Double
	case reflect.String:
		d.Kind, d.id, d.text = String, slices.Contains(is, "id"), slices.Contains(is, "text")
		d.Private = !d.id && len(d.OneOf) == 0 && !slices.Contains(is, "public")
	case reflect.Slice:
		if set := tag.Get("names"); set != "" {
			return describeNumbers(t, names[set])
		}
		d.Kind, d.Elem = List, describe(t.Elem(), tag, names)
	case reflect.Map:
		d.Kind, d.Elem = Map, describe(t.Elem(), tag, names)
	default:
		d.Kind, d.Name, d.goType, d.takesNull = Object, t.Name(), t, slices.Contains(is, "nullable")
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() {
				d.add(&Field{
					Name: f.Tag.Get("json"), Doc: f.Tag.Get("doc"), Type: describe(f.Type, f.Tag, names),
					Derived: strings.Contains(f.Tag.Get("is"), "derived"), index: i, goField: &f,
				})
			}
		}
	}
	return d
}

// NewObject describes an object of the given fields.
func NewObject(name string, fields ...*Field) *Type {
	t := &Type{Kind: Object, Name: name}
	for _, f := range fields {
		t.add(f)
	}
	return t
}

// Constant returns a field that always has one value.
func Constant(name string, value reflect.Value) *Field {
	return &Field{Name: name, Type: describe(value.Type(), `is:"public"`, nil), constant: value}
}

// Constants returns a field that is an object of constants.
func Constants(name, doc string, t *Type) *Field {
	return &Field{Name: name, Doc: doc, Type: t, constant: reflect.ValueOf(struct{}{})}
}

func (t *Type) add(f *Field) {
	if t.byName == nil {
		t.byName = map[string]int{}
	}
	if f.key == "" {
		f.key = strconv.Quote(f.Name) + ":"
	}
	t.byName[f.Name] = len(t.Fields)
	t.Fields = append(t.Fields, f)
}

// Field returns the field with a name, or nil.
func (t *Type) Field(name string) *Field {
	if i, ok := t.byName[name]; ok {
		return t.Fields[i]
	}
	return nil
}

// New returns a pointer to a zero value of the struct that t describes.
func (t *Type) New() any { return reflect.New(t.goType).Interface() }

// Names returns the names of the fields, in order.
func (t *Type) Names() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	return names
}

// Pick describes the same Go value with only the named top-level fields.
func (t *Type) Pick(names ...string) *Type {
	picked := &Type{Kind: Object, Name: t.Name, goType: t.goType}
	for _, name := range names {
		picked.add(t.Field(name))
	}
	return picked
}

// Without describes the same Go value less some fields, at any depth.
func (t *Type) Without(drop func(*Field) bool) *Type {
	if t.Counts {
		return t
	}
	out := *t
	out.Fields, out.byName = nil, nil
	if t.Elem != nil {
		out.Elem = t.Elem.Without(drop)
	}
	for _, f := range t.Fields {
		if !drop(f) {
			kept := *f
			kept.Type = f.Type.Without(drop)
			out.add(&kept)
		}
	}
	return &out
}

// Walk visits t and every type within it.
func (t *Type) Walk(visit func(*Type)) {
	visit(t)
	if t.Elem != nil {
		t.Elem.Walk(visit)
	}
	if !t.Counts {
		for _, f := range t.Fields {
			f.Type.Walk(visit)
		}
	}
}

// HoldsPrivate reports whether any string within t is private.
func (t *Type) HoldsPrivate() (found bool) {
	t.Walk(func(t *Type) { found = found || t.Private })
	return found
}

// Of returns the field's value in an object.
func (f *Field) Of(object reflect.Value) reflect.Value {
	switch {
	case f.constant.IsValid():
		return f.constant
	case object.Kind() == reflect.Struct:
		return object.Field(f.index)
	case f.index < object.Len():
		return object.Index(f.index)
	}
	return reflect.Zero(object.Type().Elem())
}

// A Path leads from an object to a value within it.
type Path []*Field

// Of returns the value at the end of the path.
func (p Path) Of(v reflect.Value) reflect.Value {
	for _, f := range p {
		v = f.Of(v)
	}
	return v
}

// IsConstant reports whether the path leads to a constant, which has no place in the facts.
func (p Path) IsConstant() bool { return p[0].constant.IsValid() }

// Type returns the type of the value at the end of the path.
func (p Path) Type() *Type { return p[len(p)-1].Type }

func (p Path) String() string {
	names := make([]string, len(p))
	for i, f := range p {
		names[i] = f.Name
	}
	return strings.Join(names, ".")
}
