package rules

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/knadh/koanf/v2"
)

// A Param is a typed constant from the manifest.
type Param struct {
	Name Text
	// Value is a bool, int64, float64 or string, or anything that a table's
	// Value can be, though with no null in it.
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

// readParams merges the manifest's params over the inherited ones: a map gains
// or changes the keys that it gives, and any other value is replaced. An
// inherited param keeps its type.
func (p *Pack) readParams(m manifest, base *Pack) {
	p.settings = base.settings
	if len(m.Params) > 0 {
		p.settings = koanf.New(noDelimiter)
		for _, layer := range []*koanf.Koanf{base.settings, m.loaded.Cut("params")} {
			if layer != nil {
				_ = p.settings.Merge(layer) // only a strict merge can fail
			}
		}
	}
	for _, e := range m.node.Get("params").Entries() {
		if p.checkName("param", e.Key) && p.mayChange(ParamPart, e.Key) && p.param(e.Key.Value) == nil {
			p.readParam(e, base.param(e.Key.Value))
		}
	}
	for _, inherited := range base.Params {
		if p.param(inherited.Name.Value) == nil {
			p.Params = append(p.Params, inherited)
		}
	}
}

func (p *Pack) readParam(e Entry, inherited *Param) {
	at := e.Value.Pos()
	data, ok := paramDatum(p.settings.Get(e.Key.Value), at, 0)
	if !ok {
		p.failf(at, "a param is a boolean, a number, text, or a list or a map of those, with no null and at most %d deep", maxDataDepth)
		return
	}
	if inherited == nil {
		value, fault := data.value(nil)
		if fault != nil {
			p.failf(at, "the values in a list or a map need one type; here %v is %v", fault.at, fault.at.kind)
			return
		}
		p.noteRetired(ParamPart, e.Key, "so no inherited rule reads it")
		p.Params = append(p.Params, &Param{e.Key, value})
		return
	}
	value, fault := data.value(inherited.Value.Type())
	if fault != nil {
		p.failf(e.Key.At, "the param %q keeps its inherited type, so its value must be like %s", e.Key.Value, show(inherited.Value))
		return
	}
	if !reflect.DeepEqual(value.Interface(), inherited.Value.Interface()) {
		p.notef(Loosened, e.Key.At, "changes the param %q of %s from %s to %s", e.Key.Value, inherited.Name.At.File.Layer, show(inherited.Value), show(value))
	}
	p.Params = append(p.Params, &Param{e.Key, value})
}

// paramDatum turns what koanf holds into data. Merging loses places, so all of it is put at one.
func paramDatum(decoded any, at Pos, depth int) (d datum, ok bool) {
	d, ok = datum{line: int32(at.Line), column: int32(at.Column)}, depth <= maxDataDepth
	add := func(key string, value any) {
		item, sound := paramDatum(value, at, depth+1)
		item.key, ok = key, ok && sound
		d.items = append(d.items, item)
	}
	switch v := decoded.(type) {
	case bool:
		d.kind, d.text = boolData, strconv.FormatBool(v)
	case int64:
		d.kind, d.text = intData, strconv.FormatInt(v, 10)
	case float64:
		d.kind, d.text = doubleData, fmt.Sprint(v)
	case string:
		d.kind, d.text = textData, v
	case []any:
		d.kind = listData
		for _, item := range v {
			add("", item)
		}
	case map[string]any:
		d.kind = objectData
		for _, key := range slices.Sorted(maps.Keys(v)) {
			add(key, v[key])
		}
	default:
		ok = false
	}
	return d, ok
}

// WithNumber returns the files of the pack as if every layer that sets a param gave it this
// value, so that final rules read it too. It is false unless each sets it to a plain number.
func (p *Pack) WithNumber(param string, value float64) (files Files, ok bool) {
	files = p.AllFiles()
	for i, f := range files {
		if f.Kind() != ManifestFile {
			continue
		}
		old := Files{f}.manifestNode().Get("params").Get(param)
		if !old.Exists() {
			continue
		}
		text := strconv.FormatFloat(value, 'e', -1, 64)
		files[i] = NewFile(f.Name, []byte(f.textWith(old, text)))
		files[i].Layer = f.Layer
		ok = Files{files[i]}.manifestNode().Get("params").Get(param).scalar() == text
		if !ok {
			break
		}
	}
	return files, ok
}

func (p *Pack) param(name string) *Param {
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
