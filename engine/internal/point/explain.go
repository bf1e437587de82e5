package point

import (
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/contract"
	"signalbox/rules"
)

// Readings yields the name and the value of all that a rule reads in a case.
// Private text is withheld.
func (e *Evaluation) Readings(at *contract.Point, source *rules.Rule, c contract.Case) iter.Seq2[string, jsontext.Value] {
	return func(yield func(string, jsontext.Value) bool) {
		p := e.half.point(at)
		r := p.find(source)
		if r == nil { // it erred while an earlier layer's score was worked out
			return
		}
		again := *e // what is read now leaves the decision as it was
		runs := runs{Evaluation: &again, point: p, subject: c}
		defer runs.release()
		state, err := runs.of(r)
		if err != nil {
			return
		}
		for _, read := range r.reads {
			if value := state.Show(read); value != nil && !yield(read.Name(), value) {
				return
			}
		}
	}
}
