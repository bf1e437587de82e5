// Package schema describes the facts that rules read. One description, taken
// from the Go types, gives the strict decoder, the types of CEL and of Rego,
// the decision log's allow-list and the reference, so that none can drift.
//
// The struct tags are:
//
//	json     the field's name
//	doc      its line in the reference
//	oneof    the values that a string may take
//	among    the same, as one of the pack's sets of names
//	names    on a slice of numbers: the pack's set of names that its items have
//	range    the least and greatest value of a number; "(0" leaves 0 out
//	is       any of: id, text (the contract's kinds of string), public (free
//	         text that may be logged), derived (worked out, not sent), and
//	         nullable (an object that may be sent as null, for all its fields)
//
// A pointer is a leaf that may be null. A string is private unless its tags
// say that it is an id, one of a list, or public.
package schema

import (
	"cmp"
	"reflect"
	"strings"

	"signalbox/engine/internal/model"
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

// A Type describes the values of a field, or of an expression. Where a *Type is
// nil, nothing is known.
type Type struct {
	Kind     Kind
	Nullable bool
	Private  bool // it may hold what a person wrote, and no log or explanation has it
	Counts   bool // an object of named numbers, held in a slice

	id, text, takesNull, excludesMin bool

	Name     string // of an object
	Fields   []*Field
	Elem     *Type             // of a list or a map
	Key      *Type             // of a map; nil for any string
	HasKey   func(string) bool // of a map whose keys are known at load
	Min, Max float64

	// Bounded says that a number from a function always lies from Min to Max.
	Bounded bool

	model.Text // of a string
	// At gives the type at one key of a map, or one index of a list, that the pack
	// wrote. Such a collection is often a record, whose items are not alike.
	// It gives nil where there is no such item.
	At func(key string) *Type

	byName map[string]int
}

// A Field is one member of an object.
type Field struct {
	Name    string
	Type    *Type
	Index   int // in the struct, or in the slice that holds the object
	Doc     string
	Derived bool
	key     string // the name as it opens a JSON member
}

// NewObject describes an object of the given fields.
func NewObject(name string, fields ...*Field) *Type {
	t := &Type{Kind: Object, Name: name, byName: make(map[string]int, len(fields))}
	for _, f := range fields {
		t.add(f)
	}
	return t
}

func (t *Type) add(f *Field) {
	if t.byName == nil {
		t.byName = map[string]int{}
	}
	if f.key == "" {
		f.key = string(append(AppendString(nil, f.Name), ':'))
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

// Item returns the type of a collection's item at a key, or at an index in decimal.
func (t *Type) Item(key string) *Type {
	if t.At == nil {
		return t.Elem
	}
	return cmp.Or(t.At(key), t.Elem)
}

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
	picked := NewObject(t.Name)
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

// Logged describes the part of a value that a log may hold.
func (t *Type) Logged() *Type { return t.Without(func(f *Field) bool { return f.Type.Private }) }

// Walk visits t and every type within it.
func (t *Type) Walk(visit func(*Type)) {
	if t == nil {
		return
	}
	visit(t)
	t.Elem.Walk(visit)
	if !t.Counts {
		for _, f := range t.Fields {
			f.Type.Walk(visit)
		}
	}
}

// HoldsPrivate reports whether anything within t is private.
func (t *Type) HoldsPrivate() (found bool) {
	t.Walk(func(t *Type) { found = found || t.Private })
	return found
}

// Of returns the field's value in an object. A slice of counts ends where the rest are 0.
func (f *Field) Of(object reflect.Value) reflect.Value {
	switch {
	case object.Kind() == reflect.Struct:
		return object.Field(f.Index)
	case f.Index < object.Len():
		return object.Index(f.Index)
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

// Type returns the type of the value at the end of the path.
func (p Path) Type() *Type { return p[len(p)-1].Type }

// Names returns the names of the fields on the way.
func (p Path) Names() []string {
	names := make([]string, len(p))
	for i, f := range p {
		names[i] = f.Name
	}
	return names
}

func (p Path) String() string { return strings.Join(p.Names(), ".") }
