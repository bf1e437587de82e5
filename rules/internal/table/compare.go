package table

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// Changes are the keys, in order, by which two values differ. The key of a list's item is its JSON.
type Changes struct{ Added, Removed, Changed []string }

// None reports whether the values have the same members.
func (c Changes) None() bool { return len(c.Added)+len(c.Removed)+len(c.Changed) == 0 }

// Compare finds the members that differ between two values. A leaf has none.
func Compare(before, after reflect.Value) (c Changes) {
	before, after = members(before), members(after)
	for key, value := range after.Seq2() {
		if was := before.MapIndex(key); !was.IsValid() {
			c.Added = append(c.Added, key.String())
		} else if !Equal(was, value) {
			c.Changed = append(c.Changed, key.String())
		}
	}
	if before.Len()+len(c.Added) > after.Len() {
		for key := range before.Seq() {
			if !after.MapIndex(key).IsValid() {
				c.Removed = append(c.Removed, key.String())
			}
		}
	}
	slices.Sort(c.Added)
	slices.Sort(c.Removed)
	slices.Sort(c.Changed)
	return c
}

// Equal reports whether two values say the same, though their types may differ, as those of 1 and 1.0 do.
func Equal(a, b reflect.Value) bool {
	if isEntry(a) && isEntry(b) {
		a, b = a.Field(0), b.Field(0)
	}
	return reflect.DeepEqual(a.Interface(), b.Interface()) || Encode(a) == Encode(b)
}

// isEntry reports whether a value is the row of a CSV file with one column, which its first entry may have named.
func isEntry(v reflect.Value) bool { return v.Kind() == reflect.Struct && v.NumField() == 1 }

// members returns a value as a map.
func members(v reflect.Value) reflect.Value {
	byKey := map[string]string{}
	switch v.Kind() {
	case reflect.Map:
		return v
	case reflect.Struct:
		for i, name := range fieldNames(v.Type()) {
			byKey[name] = Encode(v.Field(i))
		}
	case reflect.Slice:
		for _, item := range v.Seq2() {
			byKey[Encode(item)] = ""
		}
	}
	return reflect.ValueOf(byKey)
}

// Encode returns a value as JSON.
func Encode(v reflect.Value) string {
	data, _ := json.Marshal(v.Interface(), json.Deterministic(true)) // a value holds nothing that JSON can't
	return string(data)
}

// Show returns a short form of a value.
func Show(v reflect.Value) string { return Shorten(Encode(v)) }

// Shorten returns some text as one short line.
func Shorten(s string) string {
	const longest = 100
	s = strings.Join(strings.Fields(s), " ")
	switch short := fmt.Sprintf("%.*s", longest, s); {
	case s == "":
		return "(none)"
	case short != s:
		return short + "…"
	}
	return s
}
