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
func (h *Half) survey() {
	h.hasRules = slices.ContainsFunc(h.layer.Rules, func(r *rules.Rule) bool { return isPointOf(h.outline, r.Point) })
	for layer := h.layer.parent; layer != nil; layer = layer.parent {
		if slices.ContainsFunc(h.outline.Points, func(p *contract.Point) bool { return layer.Pack.Binds(p.Name) }) {
			h.finals = slices.Insert(h.finals, 0, layer.Half(h.index))
		}
	}
}

// finalIn returns an inherited layer's Half, or nil if the layer is this one or has no final rules.
func (h *Half) finalIn(layer *rules.Pack) *Half {
	if i := slices.IndexFunc(h.finals, func(final *Half) bool { return final.layer.Pack == layer }); i >= 0 {
		return h.finals[i]
	}
	return nil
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
	u.readers = sync.OnceValue(u.contextReaders)
	for i := range l.contracts {
		u.halves = append(u.halves, sync.OnceValue(func() *Half { return u.join(l.Half(i), baseline.Half(i)) }))
	}
	return u
}

// join makes the layer's Half of the pack's own and the baseline's.
func (l *Layer) join(own, baseline *Half) *Half {
	h := &Half{Decider: own.Decider.Under(baseline.Decider), layer: l, outline: own.outline, index: own.index}
	h.survey()
	for _, at := range h.outline.Points {
		h.points = append(h.points, sync.OnceValue(func() *Point {
			from := own.point(at)
			p := &Point{Point: at, Variables: from.Variables, half: h, scope: from.scope}
			p.arrange(from, baseline.point(at))
			return p
		}))
	}
	return h
}

// A finalLayer is a request as an inherited layer with final rules reads it.
type finalLayer struct {
	half    *Half
	subject contract.Case
	decided *Evaluation // nil until it is asked for
	answer  contract.Answer
}

// Rulings implements contract.Rules.
func (e *Evaluation) Rulings() (rulings []contract.Ruling) {
	for i := range e.finals {
		f := &e.finals[i]
		if f.decided == nil {
			f.decided = &Evaluation{half: f.half, context: e.context, now: e.now, finals: e.finals[:i]}
			f.answer = f.decided.decide(f.subject)
		}
		e.Err, e.Gap = cmp.Or(e.Err, f.decided.Err), cmp.Or(e.Gap, f.decided.Gap)
		rulings = append(rulings, contract.Ruling{Case: f.subject, Answer: f.answer, Results: f.decided.Results})
	}
	return rulings
}

// in returns a case as a layer with final rules reads it.
func (e *Evaluation) in(layer *Half, c contract.Case) contract.Case {
	i := slices.IndexFunc(e.finals, func(f finalLayer) bool { return f.half == layer })
	return e.finals[i].subject.Following(c)
}
