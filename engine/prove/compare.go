package prove

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/launch"
	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A Comparison is what can be said of two packs for every valid routing request and every launch, at any time.
type Comparison struct {
	// Changes is whether any gets another answer.
	Changes Verdict
	// Loosens is whether one that the old pack holds or denies is let through by the new one.
	Loosens Verdict
	// Why says what stood in the way, if a verdict is Unknown.
	Why string
	// Differences has an example for each rule responsible: for the loosening if there is any, and otherwise for the change.
	Differences []Difference
	// LaunchesLeftOut says that only one of the packs has rules for launches. The other denies them all,
	// which is not counted as a change. It is still a loosening if a hook would let one through.
	LaunchesLeftOut bool
	// More says that other rules may be responsible too.
	More bool
}

// A Difference is a request that two packs answer differently.
type Difference struct {
	Example
	Old, New *engine.Decision
}

// A Comparison has up to maxDifferences examples. Each takes time in step with the size of
// the packs, so for long ones there are fewer: as many as go into maxTermsShown.
const (
	minDifferences, maxDifferences = 3, 25
	maxTermsShown                  = 30_000
)

// Compare compares two packs. Where the solver can neither prove a thing nor find an example, it looks for one among some cases.
func Compare(ctx context.Context, old, next *engine.Engine, solver Solver, cases []packtest.Case) *Comparison {
	c := &comparer{prover: newProver(ctx, solver), old: old, next: next, cases: cases, shown: map[string]bool{}}
	defer c.close()
	c.numberTexts(old.Pack(), next.Pack())
	c.LaunchesLeftOut = hasRulesAt(old, launch.Point) != hasRulesAt(next, launch.Point)
	leftOut := func(s *situation) bool { return c.LaunchesLeftOut && s.contract == engine.Launch }
	for _, s := range c.situations(old, next) {
		if !leftOut(s) || !s.ownPolicy {
			c.pairs = append(c.pairs, c.pairIn(s))
		}
	}
	// Terms that are plainly the same need no solver. But rules that were edited are never called the same without one.
	if !slices.EqualFunc(routingRules(old), routingRules(next), (*rules.Rule).Equal) && c.start() != nil {
		c.Changes, c.Loosens, c.Why = Unknown, Unknown, c.broken.Error()
		return &c.Comparison
	}
	c.Loosens = c.decide(question{pair.loosens, pair.letsThrough, c.loosened})
	if c.Changes = Yes; c.Loosens != Yes {
		c.pairs = slices.DeleteFunc(c.pairs, func(p pair) bool { return leftOut(p.situation) })
		c.Changes = c.decide(question{pair.changes, pair.moves, c.changed})
	}
	if c.Changes == No && !c.LaunchesLeftOut {
		c.Loosens = No
	}
	if c.Changes != Unknown && c.Loosens != Unknown {
		c.Why = ""
	}
	return &c.Comparison
}

func routingRules(e *engine.Engine) []*rules.Rule {
	return slices.DeleteFunc(slices.Clone(e.Rules()), func(r *rules.Rule) bool { return !Covers(r.Point) })
}

// Covers reports whether proofs take in the rules of a point.
func Covers(point string) bool { return strings.HasPrefix(point, string(engine.Routing)+".") }

type comparer struct {
	*prover
	Comparison
	old, next *engine.Engine
	cases     []packtest.Case
	pairs     []pair
	shown     map[string]bool // the rules that have an example
}

// A pair is the two packs' answers in one situation.
type pair struct {
	*situation
	before, after answer
}

func (c *comparer) pairIn(s *situation) pair { return pair{s, s.answer(c.old), s.answer(c.next)} }

// A question is asked of the formulas, and of the Engine.
type question struct {
	goal func(pair) *smt.Term
	// blame says whether a rule, as each pack has it, has a part in that.
	blame func(p pair, before, after ruleResult) *smt.Term
	// confirm returns nil unless an example shows it.
	confirm func(Example) *Difference
}

func (p pair) loosens() *smt.Term {
	return p.And(p.before.acceptsContext, p.after.acceptsContext, p.isHeld(p.before), p.Not(p.isHeld(p.after)))
}

func (p pair) changes() *smt.Term {
	changes := p.differ(p.before, p.after)
	for _, fact := range p.engines[0].Context() {
		if !declares(p.engines[1], fact.Name.Value) { // callers that still send it are refused
			changes = p.Or(changes, p.And(p.before.acceptsContext, p.Not(p.contextFact(fact).null)))
		}
	}
	return changes
}

// moves says whether a rule does otherwise in the two packs. A hold counts only where the class stays, and an escalation where it doesn't.
func (p pair) moves(before, after ruleResult) *smt.Term {
	acts := func(r ruleResult) *smt.Term { return p.And(r.asked, p.Or(r.matches, r.errs)) }
	same := p.And(p.Equal(before.matches, after.matches), p.Equal(before.errs, after.errs),
		p.Equal(before.warns, after.warns), p.Equal(before.outcome, after.outcome))
	sameClass := p.cel().equal(p.before.class, p.after.class)
	if before.first || after.first {
		sameClass = p.Or(p.Not(sameClass), before.errs, after.errs)
	}
	return p.And(p.Not(same), p.Or(acts(before), acts(after)), sameClass)
}

func (p pair) letsThrough(before, after ruleResult) *smt.Term {
	if before.first || after.first {
		return p.moves(before, after)
	}
	return p.And(p.moves(before, after), p.Or(before.matches, before.errs), p.Not(before.warns))
}

func isHeld(d *engine.Decision) bool {
	return d.Outcome() == routing.Hold || d.Outcome() == launch.Deny
}

func (c *comparer) loosened(x Example) *Difference {
	if d := (&Difference{x, x.ask(c.old), x.ask(c.next)}); isHeld(d.Old) && !isHeld(d.New) && d.New.Problems == nil {
		return d
	}
	return nil
}

func (c *comparer) changed(x Example) *Difference {
	whole, old := x.Case(), x.ask(c.old)
	for _, next := range []*engine.Decision{x.ask(c.next), c.next.Answer(whole.Request())} {
		if !bytes.Equal(old.AppendJSON(nil), next.AppendJSON(nil)) {
			return &Difference{x, old, next}
		}
	}
	return nil
}

// decide answers a question over every situation, and gathers its examples.
func (c *comparer) decide(q question) Verdict {
	verdict := No
	for _, p := range c.pairs {
		found := c.decideIn(p, q, verdict == Yes)
		if found == Unknown && c.broken == nil {
			if part := p.withBuiltInKeys(); part != nil && c.decideIn(c.pairIn(part), q, verdict == Yes) == Yes {
				found = Yes
			}
		}
		verdict = verdict.or(found)
	}
	if verdict == Unknown && c.broken == nil && c.findAmongCases(q) {
		return Yes
	}
	return verdict
}

// decideIn looks for any example, unless one is known, and then for one of each other rule that is to blame.
func (c *comparer) decideIn(p pair, q question, known bool) Verdict {
	goal, verdict := q.goal(p), No
	if goal == smt.False {
		return No
	}
	if !known {
		found := (&search{prover: c.prover, in: p.situation, goal: goal, confirm: func(x Example) bool { return q.confirm(x) != nil }}).run()
		if verdict = found.verdict; verdict != Yes {
			c.Why = cmp.Or(c.Why, found.why)
			return verdict
		}
		c.keep(q.confirm(found.example))
	}
	blame, most := p.blame(q), min(max(maxTermsShown/len(smt.Subterms(goal, p.now())), minDifferences), maxDifferences)
	for {
		var others []*smt.Term
		for _, id := range sortedKeys(blame) {
			if !c.shown[id] {
				others = append(others, blame[id])
			}
		}
		isNew := func(x Example) bool {
			d := q.confirm(x)
			return d != nil && slices.ContainsFunc(d.movedRules(), func(id string) bool { return blame[id] != nil && !c.shown[id] })
		}
		found := (&search{prover: c.prover, in: p.situation, goal: c.And(goal, c.Or(others...)), confirm: isNew}).run()
		if found.verdict != Yes || len(c.Differences) >= most {
			c.More = c.More || found.verdict != No
			return verdict
		}
		c.keep(q.confirm(found.example))
	}
}

// findAmongCases keeps the first case that answers a question with yes, made as near to the built-in request as it can be.
func (c *comparer) findAmongCases(q question) bool {
	for _, known := range c.cases {
		i := slices.IndexFunc(c.pairs, func(p pair) bool { return p.contract == known.Contract && p.named == known.Policy })
		if i < 0 || known.Request().Problems != nil {
			continue
		}
		h := &search{prover: c.prover, in: c.pairs[i].situation, confirm: func(x Example) bool { return q.confirm(x) != nil }}
		request := h.in.base.with(edit{path: []string{nowKey}, value: float64(known.Now)}, edit{path: []string{requestKey}, value: untyped(known.Body)})
		for _, given := range known.Context {
			request = request.with(edit{path: []string{contextKey, given.Name}, value: contextValue(given)})
		}
		if _, isObject := request[requestKey].(map[string]any); isObject && h.confirms(request) {
			c.keep(q.confirm(h.in.example(h.shrink(request))))
			return true
		}
	}
	return false
}
