package point

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
	"signalbox/rules"
)

// Readings gives show the name and the value of all that a rule reads in a case,
// and then of what it looks up in params and tables. Private text is withheld.
func (e *Evaluation) Readings(at *contract.Point, source *rules.Rule, c contract.Case, show func(string, jsontext.Value)) {
	p := e.ruleset.point(at)
	r := p.find(source)
	if r == nil { // it erred while a layer with final rules was decided
		return
	}
	state := (&runs{Evaluation: e.Apart(), point: p, subject: c}).start(r)
	defer state.Release()
	var lookups []string
	found := map[string]ref.Val{}
	if slices.ContainsFunc(r.reads, func(read run.Read) bool { return read.Let == nil && run.IsConstant(read.Path) }) {
		state.Found = func(lookup string, value ref.Val) {
			if found[lookup] == nil {
				lookups, found[lookup] = append(lookups, lookup), value
			}
		}
		p.fire(r, state)
		state.Found = nil
	}
	for _, read := range r.reads {
		if value := state.Show(read); value != nil {
			show(read.Name(), value)
		}
	}
	for _, lookup := range lookups {
		show(lookup, run.Shown(found[lookup]))
	}
}
