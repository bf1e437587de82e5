package rules

import (
	"reflect"
	"slices"
	"strings"
)

// decodeUnchecked is Decode for a file of the embedded pack, which every short process
// reads. A test checks that Decode reads the same from that file, so this skips koanf and the checks.
func decodeUnchecked(f *File, target any) (yamlNode, Problems) {
	root, problems := parseYAML(f, strings.NewReader(f.Text))
	root.fill(reflect.ValueOf(target).Elem())
	return root, problems
}

// fill sets a value from YAML that is known to have its shape.
func (n yamlNode) fill(v reflect.Value) {
	switch y := n.resolved(); v.Kind() {
	case reflect.String:
		v.SetString(y.Value)
	case reflect.Struct:
		keys := keysOf(v.Type())
		for _, e := range n.Entries() {
			e.Value.fill(v.Field(slices.Index(keys, e.Key.Value)))
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(y.Content), len(y.Content)))
		for i := range y.Content {
			n.Index(i).fill(v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for _, e := range n.Entries() {
			value := reflect.New(v.Type().Elem()).Elem()
			e.Value.fill(value)
			v.SetMapIndex(reflect.ValueOf(e.Key.Value), value)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		n.fill(v.Elem())
	default:
		_ = y.Decode(v.Addr().Interface()) // a number or a flag
	}
}
