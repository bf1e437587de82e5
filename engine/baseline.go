package engine

import (
	"cmp"
	"fmt"
	"slices"

	"signalbox/engine/internal/point"
	"signalbox/rules"
)

// Under returns the pack as it answers under a baseline in service. The baseline's
// final rules and reviewed policies apply as they are now, whichever revision of it
// the pack holds. Nothing is compiled again, and the digest stays the pack's.
//
// It fails if no layer of the pack has the baseline's name. A nil baseline is none.
func (e *Engine) Under(baseline *Engine) (*Engine, error) {
	alone := cmp.Or(e.alone, e)
	if baseline == nil {
		return alone, nil
	}
	baseline = cmp.Or(baseline.alone, baseline)
	if e.Pack().RevisionOf(baseline.Pack()) == nil {
		return nil, fmt.Errorf("the pack doesn't inherit the baseline %q; name the baseline under extends", baseline.Pack().Name)
	}
	return &Engine{compiled: point.Hold(alone.layer().Under(baseline.layer())), baseline: baseline, alone: alone}, nil
}

// Baseline returns the one that was given to [Engine.Under], or nil.
func (e *Engine) Baseline() *Engine { return e.baseline }

// Rules returns the pack's rules, as they stand under the baseline if there is one.
func (e *Engine) Rules() []*rules.Rule { return e.layer().Rules }

// Rule returns the one of those with an id, or nil.
func (e *Engine) Rule(id string) *rules.Rule {
	if i := slices.IndexFunc(e.Rules(), func(r *rules.Rule) bool { return r.ID == id }); i >= 0 {
		return e.Rules()[i]
	}
	return nil
}

// Context returns the facts that the pack or its baseline declares.
func (e *Engine) Context() []*rules.ContextFact { return e.layer().ContextFacts() }
