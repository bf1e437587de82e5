package table

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"
)

const (
	maxDepth  = 8
	maxValues = 5_000_000
	maxFields = 256
)

// A datum is a value of a table or a param as it was written, before it has a type.
type datum struct {
	kind         dataKind
	line, column int32   // the column is in bytes
	key          string  // its name within an object
	text         string  // of a leaf
	items        []datum // of a list or an object
}

type dataKind uint8

const (
	nullData dataKind = iota
	boolData
	intData
	doubleData
	textData
	listData
	objectData
)

func (k dataKind) String() string {
	return [...]string{"null", "true or false", "a whole number", "a decimal number", "text", "a list", "an object"}[k]
}

var leafTypes = [...]reflect.Type{
	nullData: reflect.TypeFor[string](), // where nothing tells the type
	boolData: reflect.TypeFor[bool](), intData: reflect.TypeFor[int64](),
	doubleData: reflect.TypeFor[float64](), textData: reflect.TypeFor[string](),
}

func (d *datum) faultf(format string, args ...any) *Fault {
	return &Fault{Line: int(d.line), Byte: int(d.column), Message: fmt.Sprintf(format, args...), what: fmt.Sprintf("%v is %v", d, d.kind)}
}

func (d *datum) String() string {
	if d.text == "" {
		return "this"
	}
	return fmt.Sprintf("%.40q", d.text)
}

// typeOf returns the one type of some values that stand in like places, such as the items of a list.
func typeOf(values []*datum) (reflect.Type, *Fault) {
	var first, null *datum
	kind := nullData
	for _, d := range values {
		switch {
		case d.kind == nullData:
			null = d
		case first == nil:
			first, kind = d, d.kind
		case d.kind == kind:
		case min(d.kind, kind) == intData && max(d.kind, kind) == doubleData:
			kind = doubleData
		default:
			return nil, d.faultf("%v is %v, but the value at line %d is %v; values side by side need one type", d, d.kind, first.line, first.kind)
		}
	}
	switch {
	case kind < listData && null != nil:
		return reflect.PointerTo(leafTypes[kind]), nil
	case kind < listData:
		return leafTypes[kind], nil
	case null != nil:
		return nil, null.faultf("null can't stand for %v; write an empty one", kind)
	case kind == objectData:
		return typeOfObjects(values)
	}
	elem, fault := typeOf(itemsOf(values))
	if fault != nil {
		return nil, fault
	}
	return reflect.SliceOf(elem), nil
}

func itemsOf(values []*datum) (items []*datum) {
	for _, d := range values {
		items = slices.Grow(items, len(d.items))
		for i := range d.items {
			items = append(items, &d.items[i])
		}
	}
	return items
}

// typeOfObjects makes maps of objects whose values have one type, and records of the others.
func typeOfObjects(objects []*datum) (reflect.Type, *Fault) {
	members := itemsOf(objects)
	elem, mixed := typeOf(members)
	if mixed == nil {
		return reflect.MapOf(leafTypes[textData], elem), nil
	}
	if areRows(members) {
		return nil, mixed
	}
	var names []string
	columns := map[string][]*datum{}
	for _, d := range members {
		if columns[d.key] == nil {
			if !IsName(d.key) || len(names) == maxFields {
				return nil, mixed
			}
			names = append(names, d.key)
		}
		columns[d.key] = append(columns[d.key], d)
	}
	types := make([]reflect.Type, len(names))
	for i, name := range names {
		t, fault := typeOf(columns[name])
		if fault != nil {
			return nil, fault
		}
		types[i] = t
	}
	return recordOf(names, types), nil
}

// areRows reports whether some values are objects that each share a key with
// the first, so that a difference of type among them is a slip.
func areRows(values []*datum) bool {
	keys := map[string]bool{}
	for _, member := range values[0].items {
		keys[member.key] = true
	}
	return !slices.ContainsFunc(values, func(d *datum) bool {
		return d.kind != objectData || !slices.ContainsFunc(d.items, func(member datum) bool { return keys[member.key] })
	})
}

func recordOf(names []string, types []reflect.Type) reflect.Type {
	fields := make([]reflect.StructField, len(names))
	for i, name := range names {
		fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: types[i], Tag: reflect.StructTag(`json:"` + name + `"`)}
	}
	return reflect.StructOf(fields)
}

// fieldNames returns the names of a record's fields.
func fieldNames(record reflect.Type) []string {
	names := make([]string, record.NumField())
	for i := range names {
		names[i] = record.Field(i).Tag.Get("json")
	}
	return names
}

// compose gives each accent one spelling (NFC), since macOS and some editors write
// a letter and its accent apart. Of two keys that would become one, the
// decomposed one keeps its spelling, and is an ambiguity.
func (t *Table) compose(d *datum) {
	if !norm.NFC.IsNormalString(d.text) {
		d.text, t.Reread = norm.NFC.String(d.text), true
	}
	var keys map[string]bool
	for i := range d.items {
		item := &d.items[i]
		t.compose(item)
		if norm.NFC.IsNormalString(item.key) {
			continue
		}
		if keys == nil {
			keys = map[string]bool{}
			for _, other := range d.items {
				keys[other.key] = true
			}
		}
		t.Reread = true
		if key := norm.NFC.String(item.key); keys[key] {
			t.noteAmbiguity(item.faultf("the key %q is repeated, with its accents written in another way; remove one", key))
		} else {
			item.key, keys[key] = key, true
		}
	}
}
