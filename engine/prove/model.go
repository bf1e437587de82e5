package prove

import (
	"maps"
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// A concreteModel is a model, with a real text for each one that the solver only knows to differ from the constants.
type concreteModel struct {
	*smt.Model
	texts map[*smt.Term]*smt.Term // by the model's stand-in
}

// constant returns a term's value, or nil if it has none.
func (r concreteModel) constant(t *smt.Term) *smt.Term {
	if v := r.Value(t); v == nil || v.IsConstant() {
		return v
	}
	return r.texts[r.Value(t)]
}

// evaluate runs a call on its arguments. It returns nil if it can't. If the model has a stand-in for the result, that gets its text.
func (r concreteModel) evaluate(m *funcInfo, call *smt.Term) (args []*smt.Term, actual *smt.Term) {
	for _, arg := range call.Args {
		args = append(args, r.constant(arg))
	}
	if m == nil || m.evaluate == nil || slices.Contains(args, nil) {
		return nil, nil
	}
	actual = m.evaluate(args)
	if actual != nil && r.constant(call) == nil {
		r.texts[r.Value(call)] = actual
	}
	return args, actual
}

func (r concreteModel) clone() concreteModel { return concreteModel{r.Model, maps.Clone(r.texts)} }

// editsOf returns what turns the built-in request into that of a model.
func (r *request) editsOf(model concreteModel) (edits []edit) {
	edits = appendEdits(nil, nil, r.inputs, model)
	for _, c := range r.collections {
		base := r.base.at(c.path)
		keys := keysOf(base)
		for _, e := range c.entries {
			key, present := model.constant(e.key), model.Value(e.present)
			if key == nil || present == nil {
				continue
			}
			path, had := append(slices.Clip(c.path), key.Text()), slices.Contains(keys, key.Text())
			switch {
			case present == smt.False:
				keys = slices.DeleteFunc(keys, func(k string) bool { return k == key.Text() })
				edits = append(edits, edit{path: path, removes: true})
			case !had:
				keys = append(keys, key.Text())
				edits = append(edits, edit{path: path, value: r.base.at(append(slices.Clip(c.path), keysOf(base)[0]))})
			}
		}
		for _, e := range c.entries {
			if key := model.constant(e.key); key != nil && slices.Contains(keys, key.Text()) {
				edits = appendEdits(edits, append(slices.Clip(c.path), key.Text()), e.fields, model)
			}
		}
		if c.isList {
			edits = append(edits, edit{path: c.path, value: asJSON(keys)})
		}
	}
	return edits
}

func appendEdits(edits []edit, path []string, inputs []input, model concreteModel) []edit {
	for _, in := range inputs {
		change := edit{path: slices.Concat(path, in.path)}
		switch v := model.constant(in.term); {
		case model.Value(in.null) == smt.True:
		case v == nil:
			continue
		case in.kind == boolean:
			change.value = v == smt.True
		case in.kind == text:
			change.value = v.Text()
		default:
			f, _ := v.Number().Float64()
			change.value = max(min(f, maxDouble), -maxDouble)
		}
		edits = append(edits, change)
	}
	return edits
}

const maxDouble = 1e300
