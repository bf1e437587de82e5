package rules

import (
	"reflect"
	"regexp"
	"slices"
)

// A Param is a typed constant from the manifest.
type Param struct {
	Name Text
	// Value is a bool, int64, float64 or string, or a slice of one of them.
	Value reflect.Value
}

// identifier is a name that both CEL and Rego can write after a dot.
var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func (p *Pack) checkName(what string, name Text) bool {
	ok := identifier.MatchString(name.Value)
	if !ok {
		p.failf(name.At, "the name of a %s holds only letters, digits and underscores, and starts with a letter", what)
	}
	return ok
}

func (p *Pack) readParams(m manifest) {
	for _, e := range m.node.Get("params").Entries() {
		value, ok := paramValue(m.Params[e.Key.Value])
		if !ok {
			p.failf(e.Value.Pos(), "a param is a boolean, a number, text, or a list of one of those")
		} else if p.checkName("param", e.Key) && p.mayChange(ParamPart, e.Key) {
			if p.Parent.param(e.Key.Value) == nil {
				p.noteRetired(ParamPart, e.Key, "so no inherited rule reads it")
			}
			p.Params = append(p.Params, &Param{e.Key, value})
		}
	}
}

func paramValue(decoded any) (reflect.Value, bool) {
	switch v := decoded.(type) {
	case bool, int64, float64, string:
		return reflect.ValueOf(v), true
	case []any:
		for _, list := range []any{[]string{}, []bool{}, []int64{}, []float64{}} {
			if value, ok := convert(reflect.ValueOf(v), reflect.TypeOf(list)); ok {
				return value, true
			}
		}
	}
	return reflect.Value{}, false
}

// convert gives a value another type where nothing is lost: a whole number
// serves as a decimal one, and an empty list as any list.
func convert(v reflect.Value, t reflect.Type) (reflect.Value, bool) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.Slice && t.Kind() == reflect.Slice:
		list := reflect.MakeSlice(t, 0, v.Len())
		for _, item := range v.Seq2() {
			item, ok := convert(item, t.Elem())
			if !ok {
				return v, false
			}
			list = reflect.Append(list, item)
		}
		return list, true
	case v.Kind() == t.Kind(), v.Kind() == reflect.Int64 && t.Kind() == reflect.Float64:
		return v.Convert(t), true
	}
	return v, false
}

// inheritParams adds the params of base that p doesn't override.
func (p *Pack) inheritParams(base *Pack) {
	for _, inherited := range base.Params {
		i := slices.IndexFunc(p.Params, func(own *Param) bool { return own.Name.Value == inherited.Name.Value })
		if i < 0 {
			p.Params = append(p.Params, inherited)
			continue
		}
		own := p.Params[i]
		var ok bool
		if own.Value, ok = convert(own.Value, inherited.Value.Type()); !ok {
			p.failf(own.Name.At, "the param %q keeps its inherited type, so its value must be like %v", own.Name.Value, inherited.Value)
			own.Value = inherited.Value
		}
	}
}

// param returns the param with a name, or nil. The pack may be nil.
func (p *Pack) param(name string) *Param {
	if p == nil {
		return nil
	}
	return find(p.Params, name, func(param *Param) Text { return param.Name })
}

func find[T any](items []*T, name string, nameOf func(*T) Text) *T {
	for _, item := range items {
		if nameOf(item).Value == name {
			return item
		}
	}
	return nil
}
