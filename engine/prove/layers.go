package prove

import (
	"cmp"
	"slices"
	"time"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/inspect"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A ruleResult is what one rule does.
type ruleResult struct {
	rule  *rules.Rule
	first bool // it is at a first-match point
	// reached says that no earlier point erred, and that no earlier rule took its turn.
	reached *smt.Term
	// asked says that, besides, no earlier rule of its own point erred.
	asked *smt.Term
	// Once it is reached, it matches or errs only while it applies. It then gives an outcome, or only warns of it.
	applies, matches, errs, warns *smt.Term
	outcome                       *smt.Term
}

// A pointResult is what the rules of a point come to.
type pointResult struct {
	ruleResults []ruleResult
	errs        *smt.Term
	// outcomes and warnings are those of the rules that fire. They mean nothing if a rule errs.
	outcomes, warnings []entry
}

// decidePoint translates the rules of a point in order. Each reads the facts that factsIn gives for the layer
// that decides it, which is the one that made it final or else the top one, and the lets of the layer that wrote it.
func (s *situation) decidePoint(e *engine.Engine, name string, reached *smt.Term, factsIn func(layer *rules.Pack) value) pointResult {
	points := inspect.Points(e)
	p := points[slices.IndexFunc(points, func(p inspect.Point) bool { return p.Name == name })]
	scopes := map[[2]*rules.Pack]*scope{}
	var scopeOf func(written, decided *rules.Pack) *scope
	scopeOf = func(written, decided *rules.Pack) *scope {
		key := [2]*rules.Pack{written, decided}
		if written != nil && scopes[key] == nil {
			all := factsIn(decided)
			facts := collect(record, slices.DeleteFunc(slices.Clone(all.entries()), func(f entry) bool { return !slices.Contains(p.Reads, f.key.term.Text()) }))
			scopes[key] = &scope{
				translator: s.translator, point: name, written: written, decided: decided,
				facts: facts, lacksFacts: facts.anyPart(isAbsent), context: s.contextFact, below: scopeOf(written.Parent, decided),
			}
		}
		return scopes[key]
	}
	var result pointResult
	result.errs, s.steps = smt.False, 0
	for i, rule := range p.Rules {
		r := s.decideRule(p, rule, scopeOf(e.Pack().LayerOf(rule), cmp.Or(e.Pack().FinalIn(rule), e.Pack())))
		r.reached = s.And(reached, smt.Truth(i < p.Asked))
		fires, fails := s.And(r.reached, r.matches), s.And(r.reached, r.errs)
		r.asked = s.And(r.reached, s.Not(result.errs))
		result.ruleResults, result.errs = append(result.ruleResults, r), s.Or(result.errs, s.And(fails, s.Not(r.warns)))
		result.outcomes = append(result.outcomes, entry{present: s.And(fires, s.Not(r.warns)), value: leaf(text, r.outcome)})
		result.warnings = append(result.warnings,
			entry{present: s.And(fires, r.warns), value: leaf(text, r.outcome)}, entry{present: s.And(fails, r.warns), value: s.textOf(contract.RuleErrorCode)})
		if r.first {
			reached = s.And(reached, s.Not(r.matches), s.Not(r.errs))
		}
	}
	return result
}

func (s *situation) decideRule(p inspect.Point, rule *rules.Rule, in *scope) ruleResult {
	condition, outcome := noError(boolValue(smt.True)), noError(s.textOf(rule.Then.Value))
	switch {
	case rule.When.Value != "":
		condition = in.newCEL().need(boolean, in.translateCEL(rule.When.Value))
	case rule.Rego.Value != "":
		condition = in.translateRego(p.Rego(rule))
	}
	if rule.Pick.Value != "" {
		outcome = in.newCEL().need(text, in.translateCEL(rule.Pick.Value))
		allowed := s.test("may come of "+p.Name, outcome.term, func(outcome string) bool { return p.Check(outcome) == nil }, &funcInfo{})
		outcome.errs = s.Or(outcome.errs, s.Not(allowed))
	}
	applies := s.Not(s.since(rule.Until))
	for _, waiver := range rule.Waivers {
		applies = s.And(applies, s.Or(s.warns(waiver), s.since(waiver.Until)))
	}
	errs := s.Or(condition.errs, s.And(condition.term, outcome.errs))
	return ruleResult{
		rule: rule, first: p.Combine == contract.First, applies: applies, warns: s.warns(rule),
		matches: s.And(applies, condition.term, s.Not(errs)), errs: s.And(applies, errs), outcome: outcome.term,
	}
}

// since says whether a time has come. The zero time never does.
func (s *situation) since(t time.Time) *smt.Term {
	if t.IsZero() {
		return smt.False
	}
	return s.AtMost(s.Int(t.Add(time.Second-1).Unix()), s.now())
}

func (s *situation) warns(rule *rules.Rule) *smt.Term {
	return s.And(smt.Truth(!rule.EnforceFrom.IsZero()), s.Not(s.since(rule.EnforceFrom)))
}

// policiesIn returns the reviewed policies that a layer of a pack, or of its baseline, knows.
func (s *situation) policiesIn(e *engine.Engine, layer *rules.Pack) routing.Policies {
	policies := s.ownPolicies(layer)
	if baseline := e.Baseline(); baseline != nil && !slices.Contains(baseline.Pack().Layers(), layer) {
		return policies.Merge(s.ownPolicies(baseline.Pack()))
	}
	return policies
}

func (t *translator) ownPolicies(layer *rules.Pack) routing.Policies {
	if _, known := t.policies[layer]; !known && layer != nil {
		policies, _ := t.ownPolicies(layer.Parent).With(layer) // the pack has loaded
		t.policies = put(t.policies, layer, policies)
	}
	return t.policies[layer]
}

func hasRulesAt(e *engine.Engine, points ...string) bool {
	return slices.ContainsFunc(e.Rules(), func(r *rules.Rule) bool { return slices.Contains(points, r.Point) })
}
