package point

import (
	"cmp"
	"slices"
	"sync"

	"signalbox/engine/contract"
	"signalbox/rules"
)

// A layer with final rules is decided as its own pack. It reads the request for
// itself, and its rules are asked on the class or the category that the request
// ends up with, under its own params, tables, words and reviewed policies.

// survey finds the inherited layers that have final rules in the contract.
func (set *Ruleset) survey() {
	set.hasRules = slices.ContainsFunc(set.layer.Rules, func(r *rules.Rule) bool { return isPointOf(set.outline, r.Point) })
	for layer := set.layer.parent; layer != nil; layer = layer.parent {
		if slices.ContainsFunc(set.outline.Points, func(p *contract.Point) bool { return layer.Pack.Binds(p.Name) }) {
			set.finals = slices.Insert(set.finals, 0, layer.Ruleset(set.index))
		}
	}
}

// finalIn returns an inherited layer's Ruleset, or nil if the layer is this one or has no final rules.
func (set *Ruleset) finalIn(layer *rules.Pack) *Ruleset {
	if i := slices.IndexFunc(set.finals, func(final *Ruleset) bool { return final.layer.Pack == layer }); i >= 0 {
		return set.finals[i]
	}
	return nil
}

// Deciders returns the pack's, and then that of each inherited layer with final rules.
func (set *Ruleset) Deciders() []contract.Decider {
	deciders := []contract.Decider{set.Decider}
	for _, final := range set.finals {
		deciders = append(deciders, final.Decider)
	}
	return deciders
}

// Under lays the layer, and those between, over a baseline in service, in place of
// the revision of it that they hold. What was compiled is used as it is.
func (l *Layer) Under(baseline *Layer) *Layer {
	revision := l.Pack.RevisionOf(baseline.Pack)
	if revision.Digest == baseline.Pack.Digest {
		return l
	}
	u := &Layer{Pack: l.Pack, Rules: l.Pack.RulesUnder(baseline.Pack), parent: baseline, baseline: baseline, contracts: l.contracts, declared: l.declared}
	if l.Pack != revision && l.Pack.Parent != revision {
		u.parent = l.parent.Under(baseline)
	}
	u.declareContext(renewed(l.Pack, revision, baseline.Pack))
	u.readers = sync.OnceValue(u.contextReaders)
	for i := range l.contracts {
		u.rulesets = append(u.rulesets, sync.OnceValue(func() *Ruleset { return u.join(l.Ruleset(i), baseline.Ruleset(i)) }))
	}
	return u
}

// join makes the layer's Ruleset of the pack's own and the baseline's.
func (l *Layer) join(own, baseline *Ruleset) *Ruleset {
	set := &Ruleset{Decider: own.Decider.Under(baseline.Decider), layer: l, outline: own.outline, index: own.index}
	set.survey()
	for _, at := range set.outline.Points {
		set.points = append(set.points, sync.OnceValue(func() *Point {
			from := own.point(at)
			p := &Point{Point: at, Variables: from.Variables, ruleset: set, scope: from.scope}
			p.arrange(from, baseline.point(at))
			return p
		}))
	}
	return set
}

// A finalLayer is a request as an inherited layer with final rules reads it.
type finalLayer struct {
	ruleset *Ruleset
	subject contract.Case
	decided *Evaluation // nil until it is asked for
	answer  contract.Answer
}

// Rulings implements contract.Rules.
func (e *Evaluation) Rulings() (rulings []contract.Ruling) {
	for i := range e.finals {
		f := &e.finals[i]
		if f.decided == nil {
			f.decided = &Evaluation{ruleset: f.ruleset, context: e.context, now: e.now, finals: e.finals[:i]}
			f.answer = f.decided.decide(f.subject)
		}
		e.Err, e.Unreplayable = cmp.Or(e.Err, f.decided.Err), cmp.Or(e.Unreplayable, f.decided.Unreplayable)
		rulings = append(rulings, contract.Ruling{Case: f.subject, Answer: f.answer, Results: f.decided.Results})
	}
	return rulings
}

// in returns a case as a layer with final rules reads it.
func (e *Evaluation) in(layer *Ruleset, c contract.Case) contract.Case {
	i := slices.IndexFunc(e.finals, func(f finalLayer) bool { return f.ruleset == layer })
	return e.finals[i].subject.Following(c)
}
