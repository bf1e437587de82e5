package schema

import (
	"cmp"
	"reflect"
	"strconv"
)

// OfConstant describes the value of a param or a table, with the strings that it holds.
func OfConstant(name string, value reflect.Value) *Type {
	t := Of(value.Type(), nil)
	return t.holding(name, name, func(yield func(reflect.Value) bool) { yield(value) })
}

// A valueSeq yields every value that a constant has at one place within it.
type valueSeq func(yield func(reflect.Value) bool)

// within yields the parts of each value.
func (values valueSeq) within(parts func(v reflect.Value, yield func(reflect.Value) bool) bool) valueSeq {
	return func(yield func(reflect.Value) bool) {
		values(func(v reflect.Value) bool { return parts(v, yield) })
	}
}

// holding returns a copy of t that knows its values.
func (t *Type) holding(from, name string, values valueSeq) *Type {
	out := *t
	out.Private, out.From = false, from
	switch t.Kind {
	case String:
		out.Written = func(yield func(string) bool) {
			values(func(v reflect.Value) bool { return t.Nullable && v.IsNil() || yield(reflect.Indirect(v).String()) })
		}
	case Object:
		out.Name, out.Fields, out.byName = cmp.Or(t.Name, name), nil, nil
		for _, f := range t.Fields {
			member := values.within(func(v reflect.Value, yield func(reflect.Value) bool) bool { return yield(f.Of(v)) })
			out.add(&Field{Name: f.Name, Index: f.Index, Type: f.Type.holding(from, name+"."+f.Name, member)})
		}
	case List:
		out.Elem = t.Elem.holding(from, name+".item", values.within(items))
		out.At = func(index string) *Type { return t.Elem.holding(from, name+".item", values.within(itemAt(index))) }
	case Map:
		out.Elem = t.Elem.holding(from, name+".row", values.within(items))
		out.At = func(key string) *Type { return t.Elem.holding(from, name+".row", values.within(itemAt(key))) }
		out.Key = (&Type{Kind: String}).holding(from, name, values.within(keys))
		out.HasKey = func(key string) (found bool) {
			values(func(v reflect.Value) bool {
				found = v.MapIndex(reflect.ValueOf(key)).IsValid()
				return !found
			})
			return found
		}
	}
	return &out
}

func items(collection reflect.Value, yield func(reflect.Value) bool) bool {
	for _, item := range collection.Seq2() {
		if !yield(item) {
			return false
		}
	}
	return true
}

func keys(m reflect.Value, yield func(reflect.Value) bool) bool {
	for key := range m.Seq() {
		if !yield(key) {
			return false
		}
	}
	return true
}

// itemAt yields a collection's item at a key or an index, if it has one.
func itemAt(key string) func(reflect.Value, func(reflect.Value) bool) bool {
	return func(collection reflect.Value, yield func(reflect.Value) bool) bool {
		if collection.Kind() == reflect.Map {
			item := collection.MapIndex(reflect.ValueOf(key))
			return !item.IsValid() || yield(item)
		}
		i, err := strconv.Atoi(key)
		return err != nil || i < 0 || i >= collection.Len() || yield(collection.Index(i))
	}
}
