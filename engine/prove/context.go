package prove

import (
	"reflect"
	"slices"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/internal/schema"
	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
	"signalbox/rules"
)

var contextTypes = map[string]reflect.Type{
	"string": reflect.TypeFor[string](), "int": reflect.TypeFor[int64](), "double": reflect.TypeFor[float64](), "bool": reflect.TypeFor[bool](),
}

// declarations returns the context facts of a pack, and those of its baseline, which may declare one otherwise.
func declarations(e *engine.Engine) []*rules.ContextFact {
	if e.Baseline() == nil {
		return e.Context()
	}
	return slices.Concat(e.Context(), e.Baseline().Context())
}

func declares(e *engine.Engine, name string) bool {
	return slices.ContainsFunc(e.Context(), func(f *rules.ContextFact) bool { return f.Name.Value == name })
}

// sampleContext returns a value for each fact that any of some packs requires, as JSON.
func sampleContext(engines []*engine.Engine) map[string]any {
	sample := map[string]any{}
	for _, e := range engines {
		for ; e != nil; e = e.Baseline() {
			if !slices.ContainsFunc(e.Context(), func(f *rules.ContextFact) bool { return f.Required && sample[f.Name.Value] == nil }) {
				continue // which spares reading the pack's tests
			}
			for _, given := range packtest.SampleContext(e.Pack()) {
				if _, has := sample[given.Name]; !has {
					sample[given.Name] = contextValue(given)
				}
			}
		}
	}
	return sample
}

func contextValue(given engine.ContextValue) any {
	if given.JSON {
		return untyped([]byte(given.Value))
	}
	return given.Value
}

// A typedFact is a context fact, as the packs that give it one type read it.
type typedFact struct{ name, typ string }

// addContext gives the situation a variable for each context fact, which takes every value that any pack takes.
func (s *situation) addContext() {
	s.context = map[typedFact]value{}
	var all []*rules.ContextFact
	for _, e := range s.engines {
		all = append(all, declarations(e)...)
	}
	for i, fact := range all {
		key := typedFact{fact.Name.Value, fact.Type}
		if _, known := s.context[key]; known {
			continue
		}
		t := schema.OfDeclared(contextTypes[fact.Type])
		t.OneOf = valuesOf(key, all)
		t.Nullable = slices.ContainsFunc(s.engines, func(e *engine.Engine) bool {
			return !slices.ContainsFunc(declarations(e), func(f *rules.ContextFact) bool { return f.Name.Value == key.name && inspect.Requires(e, s.contract, f) })
		})
		v := s.variable("context "+key.name+" "+key.typ, t)
		if first := slices.IndexFunc(all, func(f *rules.ContextFact) bool { return f.Name.Value == key.name }); first < i {
			v.null = s.context[typedFact{key.name, all[first].Type}].null
		} else {
			s.inputs = append(s.inputs, input{[]string{contextKey, key.name}, v})
		}
		s.context[key] = v
	}
}

// valuesOf returns every value that some declaration allows a fact, or nil if one allows any.
func valuesOf(key typedFact, all []*rules.ContextFact) (values []string) {
	for _, fact := range all {
		switch {
		case key != typedFact{fact.Name.Value, fact.Type}:
		case len(fact.Values) == 0:
			return nil
		default:
			values = append(values, fact.Values...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func (s *situation) contextFact(fact *rules.ContextFact) value {
	return s.context[typedFact{fact.Name.Value, fact.Type}]
}

// acceptsContext says whether a pack takes the context, when it is given just the facts that it declares.
func (s *situation) acceptsContext(e *engine.Engine) *smt.Term {
	acceptsContext := smt.True
	for _, fact := range declarations(e) {
		v, fits := s.contextFact(fact), smt.True
		if len(fact.Values) > 0 {
			var values []*smt.Term
			for _, allowed := range fact.Values {
				values = append(values, s.Text(allowed))
			}
			fits = s.OneOf(v.term, values)
		}
		for other := range s.context {
			if other.name == fact.Name.Value && other.typ != fact.Type {
				about := "the type of context." + other.name
				fits = s.And(fits, s.cel().unknown(boolean, about+" is "+fact.Type, about).term)
			}
		}
		acceptsContext = s.And(acceptsContext, s.If(v.null, smt.Truth(!inspect.Requires(e, s.contract, fact)), fits))
	}
	return acceptsContext
}
