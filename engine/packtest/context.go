package packtest

import (
	"maps"
	"slices"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// contextOf lays a test's context over its file's. A null takes a value away.
func contextOf(file, test map[string]any) (context engine.Context) {
	merged := map[string]any{}
	maps.Copy(merged, file)
	maps.Copy(merged, test)
	for _, name := range sortedKeys(merged) {
		if merged[name] != nil {
			context = append(context, engine.ContextValue{Name: name, Value: string(lines.Encode(merged[name])), JSON: true})
		}
	}
	return context
}

var zeroValues = map[string]string{"string": "sample", "int": "0", "double": "0", "bool": "false"}

// SampleContext returns a value for each fact that a pack requires, so that it
// can be asked requests that were not written for it. The value is the first
// that its tests give, since its tables will know that one, or else any that is allowed.
func SampleContext(pack *rules.Pack) engine.Context {
	var fallback, tested engine.Context
	for _, fact := range pack.Context {
		if fact.Required {
			values := append(slices.Clip(fact.Values), zeroValues[fact.Type])
			fallback = append(fallback, engine.ContextValue{Name: fact.Name.Value, Value: values[0], JSON: fact.Type != "string"})
		}
	}
	if fallback == nil {
		return nil
	}
	for _, layer := range pack.Layers() {
		cases, _ := Cases(layer) // those that can be read are enough
		for _, c := range cases {
			if c.Expect.Decision != routing.Invalid {
				tested = engine.FillContext(tested, c.Context)
			}
		}
	}
	tested = slices.DeleteFunc(tested, func(v engine.ContextValue) bool {
		return !slices.ContainsFunc(fallback, func(required engine.ContextValue) bool { return required.Name == v.Name })
	})
	return engine.FillContext(tested, fallback)
}
