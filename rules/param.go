package rules

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/knadh/koanf/v2"

	"signalbox/rules/internal/table"
)

// A Param is a typed constant from the manifest.
type Param struct {
	Name Text
	// Value is a bool, int64, float64 or string, or anything that a table's
	// Value can be, though with no null in it.
	Value reflect.Value
}

func (p *Pack) checkName(what string, name Text) bool {
	ok := table.IsName(name.Value)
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

func (p *Pack) readParam(e yamlEntry, inherited *Param) {
	var inheritedType reflect.Type
	if inherited != nil {
		inheritedType = inherited.Value.Type()
	}
	value, err := table.OfParam(p.settings.Get(e.Key.Value), inheritedType)
	switch {
	case errors.Is(err, table.ErrNotData), err != nil && inherited == nil:
		p.failf(e.Value.Pos(), "%v", err)
		return
	case err != nil:
		p.failf(e.Key.At, "the param %q keeps its inherited type, so its value must be like %s", e.Key.Value, table.Show(inherited.Value))
		return
	case inherited == nil:
		p.noteRetired(ParamPart, e.Key, "so no inherited rule reads it")
	case !table.Equal(value, inherited.Value):
		p.noteOverride(ParamPart, e.Key, "changes the param %q of %s from %s to %s", e.Key.Value, inherited.Name.At.File.Layer, table.Show(inherited.Value), table.Show(value))
	}
	p.Params = append(p.Params, &Param{e.Key, value})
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
