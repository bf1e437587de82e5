package diff

import (
	"fmt"
	"slices"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// CheckContext refuses a name in the Differ's Context that neither pack declares.
func (d *Differ) CheckContext() error {
	var names []string
	for _, fact := range slices.Concat(d.Old.Context(), d.New.Context()) {
		names = append(names, fact.Name.Value)
	}
	for _, value := range d.Context {
		if !slices.Contains(names, value.Name) {
			return fmt.Errorf("neither pack declares the context fact %q%s", value.Name, rules.DidYouMean(value.Name, names))
		}
	}
	return nil
}

// samples returns the Differ's Context, with a sample of every other fact that either pack requires.
func (d *Differ) samples() engine.Context {
	context := d.Context
	for _, e := range []*engine.Engine{d.New, d.Old, d.New.Baseline(), d.Old.Baseline()} {
		if e != nil {
			context = engine.FillContext(context, packtest.SampleContext(e.Pack()))
		}
	}
	return context
}

// requests returns a request as each pack is to get it, with those defaults that the pack declares.
// The old pack is spared the facts that only the new one takes, since callers add them only for that one.
func (d *Differ) requests(request engine.Request, defaults engine.Context) (old, next engine.Request) {
	own := request.Context()
	if len(own)+len(defaults) == 0 {
		return request, request
	}
	ownForOld := only(own, func(name string) bool { return declares(d.Old, name) || !declares(d.New, name) })
	old = request.WithContext(engine.FillContext(ownForOld, only(defaults, func(name string) bool { return declares(d.Old, name) })))
	next = request.WithContext(engine.FillContext(own, only(defaults, func(name string) bool { return declares(d.New, name) })))
	return old, next
}

func only(context engine.Context, keep func(name string) bool) engine.Context {
	return slices.DeleteFunc(slices.Clone(context), func(v engine.ContextValue) bool { return !keep(v.Name) })
}

func declares(e *engine.Engine, name string) bool {
	return slices.ContainsFunc(e.Context(), func(f *rules.ContextFact) bool { return f.Name.Value == name })
}
