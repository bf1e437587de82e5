package table

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// value returns the datum as a value of a type or, given nil, of the type that it seems to have.
func (d *datum) value(t reflect.Type) (reflect.Value, *Fault) {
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

func (f filler) fill(v reflect.Value, d *datum) *Fault {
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
		n, err := strconv.ParseFloat(strings.Replace(d.text, ",", ".", 1), 64)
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

func (f filler) fillList(v reflect.Value, d *datum) *Fault {
	v.Set(reflect.MakeSlice(v.Type(), len(d.items), len(d.items)))
	for i := range d.items {
		if fault := f.fill(v.Index(i), &d.items[i]); fault != nil {
			return fault
		}
	}
	return nil
}

func (f filler) fillMap(v reflect.Value, d *datum) *Fault {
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

func (f filler) fillRecord(v reflect.Value, d *datum) *Fault {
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
			fault := member.faultf("unknown field %q", member.key)
			fault.Unknown, fault.Known = member.key, names
			return fault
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

func (d *datum) repeated(member *datum) *Fault {
	first := slices.IndexFunc(d.items, func(other datum) bool { return other.key == member.key })
	return member.faultf("the key %q is repeated; it is at line %d too", member.key, d.items[first].line)
}
