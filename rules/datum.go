package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	maxDataDepth  = 8
	maxDataValues = 5_000_000
	maxFields     = 256
)

// A datum is a value of a table or a param as it was written, before it has a type.
type datum struct {
	kind         dataKind
	line, column int32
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

// A dataFault is a problem at one datum.
type dataFault struct {
	at      *datum
	message string
}

func (d *datum) faultf(format string, args ...any) *dataFault {
	return &dataFault{d, fmt.Sprintf(format, args...)}
}

func (f *dataFault) in(file *File) Problem {
	return file.At(int(f.at.line), int(f.at.column)).Problem(f.message)
}

func (d *datum) String() string {
	if d.text == "" {
		return "this"
	}
	return fmt.Sprintf("%.40q", d.text)
}

// typeOf returns the one type of some values that stand in like places, such as the items of a list.
func typeOf(values []*datum) (reflect.Type, *dataFault) {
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
func typeOfObjects(objects []*datum) (reflect.Type, *dataFault) {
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
			if !identifier.MatchString(d.key) || len(names) == maxFields {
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

// value returns the datum as a value of a type or, given nil, of the type that it seems to have.
func (d *datum) value(t reflect.Type) (reflect.Value, *dataFault) {
	if t == nil {
		seen, fault := typeOf([]*datum{d})
		if fault != nil {
			return reflect.Value{}, fault
		}
		t = seen
	}
	v := reflect.New(t).Elem()
	return v, filler{}.fill(v, d)
}

// A filler sets Go values from data. It remembers the field names of each record.
type filler map[reflect.Type][]string

func (f filler) fill(v reflect.Value, d *datum) *dataFault {
	if v.Kind() == reflect.Pointer {
		if d.kind == nullData {
			return nil
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch kind := v.Kind(); {
	case kind == reflect.String && d.kind == textData:
		v.SetString(d.text)
	case kind == reflect.Bool && d.kind == boolData:
		v.SetBool(strings.EqualFold(d.text, "true"))
	case kind == reflect.Int64 && d.kind == intData:
		n, _ := strconv.ParseInt(d.text, 10, 64) // its reader made sure of it
		v.SetInt(n)
	case kind == reflect.Float64 && (d.kind == intData || d.kind == doubleData):
		n, err := strconv.ParseFloat(d.text, 64)
		if err != nil {
			return d.faultf("%v is too large a number", d)
		}
		v.SetFloat(n)
	case kind == reflect.Slice && d.kind == listData:
		return f.fillList(v, d)
	case kind == reflect.Map && d.kind == objectData:
		return f.fillMap(v, d)
	case kind == reflect.Struct && d.kind == objectData:
		return f.fillRecord(v, d)
	default:
		return d.faultf("%v is %v, where %v is needed", d, d.kind, kindOfType(v.Type()))
	}
	return nil
}

func kindOfType(t reflect.Type) dataKind {
	return map[reflect.Kind]dataKind{
		reflect.Bool: boolData, reflect.Int64: intData, reflect.Float64: doubleData, reflect.String: textData,
		reflect.Slice: listData, reflect.Map: objectData, reflect.Struct: objectData,
	}[t.Kind()]
}

func (f filler) fillList(v reflect.Value, d *datum) *dataFault {
	v.Set(reflect.MakeSlice(v.Type(), len(d.items), len(d.items)))
	for i := range d.items {
		if fault := f.fill(v.Index(i), &d.items[i]); fault != nil {
			return fault
		}
	}
	return nil
}

func (f filler) fillMap(v reflect.Value, d *datum) *dataFault {
	v.Set(reflect.MakeMapWithSize(v.Type(), len(d.items)))
	key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for i := range d.items {
		member := &d.items[i]
		elem.SetZero()
		if fault := f.fill(elem, member); fault != nil {
			return fault
		}
		key.SetString(member.key)
		v.SetMapIndex(key, elem)
		if v.Len() == i {
			return d.repeated(member)
		}
	}
	return nil
}

func (f filler) fillRecord(v reflect.Value, d *datum) *dataFault {
	if f[v.Type()] == nil {
		f[v.Type()] = fieldNames(v.Type())
	}
	names := f[v.Type()]
	var seen [maxFields]bool
	for n := range d.items {
		member := &d.items[n]
		i := slices.Index(names, member.key)
		switch {
		case i < 0:
			return member.faultf("unknown field %q%s", member.key, DidYouMean(member.key, names))
		case seen[i]:
			return d.repeated(member)
		}
		seen[i] = true
		if fault := f.fill(v.Field(i), member); fault != nil {
			return fault
		}
	}
	if i := slices.Index(seen[:len(names)], false); i >= 0 {
		return d.faultf("this row lacks the field %q; every row needs the same fields", names[i])
	}
	return nil
}

func (d *datum) repeated(member *datum) *dataFault {
	first := slices.IndexFunc(d.items, func(other datum) bool { return other.key == member.key })
	return member.faultf("the key %q is repeated; it is at line %d too", member.key, d.items[first].line)
}
