package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"signalbox/engine/internal/model"
)

// Of describes a Go struct. The tags `names` and `among` refer to the sets in names.
func Of(t reflect.Type, names map[string][]string) *Type {
	return (&describer{names: names, known: map[tagged]*Type{}}).describe(t, "")
}

type describer struct {
	names map[string][]string
	known map[tagged]*Type // a message stands in the facts several times
}

type tagged struct {
	t         reflect.Type
	is, names string
}

func (d *describer) describe(t reflect.Type, tag reflect.StructTag) *Type {
	key := tagged{t, tag.Get("is"), tag.Get("names")}
	switch {
	case t.Kind() == reflect.Struct || key.names != "":
		if d.known[key] == nil {
			d.known[key] = d.object(key)
		}
		return d.known[key]
	case t.Kind() == reflect.Slice:
		return &Type{Kind: List, Elem: d.describe(t.Elem(), tag)}
	case t.Kind() == reflect.Map:
		return &Type{Kind: Map, Elem: d.describe(t.Elem(), tag)}
	case t.Kind() == reflect.Pointer:
		leaf := d.leaf(t.Elem(), tag)
		leaf.Nullable = true
		return leaf
	}
	return d.leaf(t, tag)
}

func (d *describer) object(key tagged) *Type {
	object := NewObject(key.t.Name())
	if key.names != "" {
		object.Name, object.Counts = key.names, true
		item := d.describe(key.t.Elem(), "")
		for i, name := range d.names[key.names] {
			object.add(&Field{Name: name, Type: item, Index: i})
		}
		return object
	}
	object.takesNull = strings.Contains(key.is, "nullable")
	for i := range key.t.NumField() {
		if f := key.t.Field(i); f.IsExported() {
			object.add(&Field{
				Name: f.Tag.Get("json"), Doc: f.Tag.Get("doc"), Type: d.describe(f.Type, f.Tag),
				Derived: strings.Contains(f.Tag.Get("is"), "derived"), Index: i,
			})
		}
	}
	return object
}

func (d *describer) leaf(t reflect.Type, tag reflect.StructTag) *Type {
	leaf := &Type{Min: math.Inf(-1), Max: math.Inf(1), Text: model.Text{OneOf: strings.Fields(tag.Get("oneof"))}}
	if set := tag.Get("among"); set != "" {
		leaf.OneOf = d.names[set]
	}
	if low, high, ok := strings.Cut(tag.Get("range"), " "); ok {
		low, leaf.excludesMin = strings.CutPrefix(low, "(")
		leaf.Min, _ = strconv.ParseFloat(low, 64)
		leaf.Max, _ = strconv.ParseFloat(high, 64)
	} else if t.Kind() == reflect.Int || t.Kind() == reflect.Int32 { // a count
		leaf.Min, leaf.Max = 0, math.MaxInt32
	}
	switch t.Kind() {
	case reflect.Bool:
		leaf.Kind = Bool
	case reflect.Int, reflect.Int32, reflect.Int64:
		leaf.Kind = Int
	case reflect.Float32, reflect.Float64:
		leaf.Kind = Double
	default:
		is := strings.Fields(tag.Get("is"))
		leaf.Kind, leaf.id, leaf.text = String, slices.Contains(is, "id"), slices.Contains(is, "text")
		leaf.Private = !leaf.id && len(leaf.OneOf) == 0 && !slices.Contains(is, "public")
	}
	return leaf
}

// OfDeclared describes a leaf that a pack declares and a caller sends: a string is
// text, and a number is one that JSON holds exactly.
func OfDeclared(t reflect.Type) *Type {
	leaf := new(describer).leaf(t, `is:"text"`)
	if leaf.Kind == Int {
		leaf.Min, leaf.Max = -(1<<53 - 1), 1<<53-1
	}
	return leaf
}
