package prove

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"signalbox/engine"
	"signalbox/engine/internal/schema"
	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

const (
	escalationPoint = "routing.escalation"
	holdsPoint      = "routing.holds"
)

var routingFacts = sync.OnceValue(func() *schema.Type { return schema.Of(reflect.TypeFor[routing.Facts](), nil) })

func (s *situation) prepareRouting() {
	sent := func(name string) value { return s.sent(routingFacts().Field(name).Type, requestKey, name) }
	snapshot := sent("snapshot")
	ref := snapshot.at("evidenceRef")
	visible := s.And(s.Not(ref.null), s.test("is visible", ref.term, isVisible, &funcInfo{follows: func(s substring) *smt.Term {
		if isVisible(s.sought) {
			return smt.True
		}
		return nil
	}}))
	s.facts = collect(record, []entry{
		s.field("now", s.sent(routingFacts().Field("now").Type, nowKey)),
		s.field("task", sent("task")), s.field("snapshot", snapshot.with(s.field("evidenceVisible", boolValue(visible)))),
	})
	if s.copied != nil {
		body := (&routing.Facts{Policy: *s.copied}).Body(true)
		s.base = s.base.with(edit{path: policyPath, value: envelope{requestKey: untyped(body)}.at(policyPath)})
	}
}

// addPolicy adds the caller's own policy to the facts.
func (s *situation) addPolicy() {
	policy := s.sent(routingFacts().Field("policy").Type, policyPath...)
	s.facts = s.facts.with(s.field("policy", policy))
	for _, route := range policy.at("routes").items() {
		s.must = append(s.must, s.cel().lookUp(policy.at("runtimes"), route.at("runtime")).present)
		s.must = append(s.must, s.test("is a route's model", route.at("model").term, isValidRouteModel, &funcInfo{}))
	}
	if denied := policy.at("deniedModelTerms").sent; denied != nil { // no route's model contains a denied term
		at := denied.at
		denied.at = func(term *smt.Term) entry {
			for _, route := range policy.at("routes").items() {
				contains := s.Equal(route.at("model").term, term)
				if term.IsConstant() {
					contains = s.cel().find(anywhere, route.at("model").term, term)
				}
				at(term).present.Assume(s.Not(s.And(at(term).present, contains)))
			}
			return at(term)
		}
	}
}

// redecoded returns the built-in request, changed and then decoded again.
func redecoded(change func(*routing.Facts)) (*routing.Facts, engine.Problems) {
	facts, _ := routing.Decode(packtest.BaseRequest)
	change(facts)
	return routing.Decode(facts.Body(true))
}

func isVisible(ref string) bool {
	facts, _ := redecoded(func(f *routing.Facts) { f.Snapshot.EvidenceRef = &ref })
	return facts.Snapshot.EvidenceVisible
}

// isValidRouteModel reports whether some valid policy has a route to a model.
func isValidRouteModel(model string) bool {
	_, problems := redecoded(func(f *routing.Facts) {
		f.Policy.Routes.Support.Model, f.Policy.DeniedModelTerms = model, []string{termNotIn(model)}
	})
	return problems == nil
}

// termNotIn returns a term that a policy can deny, and still have routes to some models.
func termNotIn(models string) string {
	term := "denied"
	for strings.Contains(strings.ToLower(models), term) {
		term += "0"
	}
	return term
}

// dropConflictingTerms drops the denied terms that an example's routes contain, since the solver is told only of the terms that rules ask about.
func dropConflictingTerms(e envelope) envelope {
	termsPath := append(slices.Clip(policyPath), "deniedModelTerms")
	if e.at(termsPath) == nil {
		return e
	}
	var models string
	for _, class := range routing.Classes {
		models += " " + strings.ToLower(e.at(append(slices.Clip(policyPath), "routes", class, "model")).(string))
	}
	terms := slices.DeleteFunc(keysOf(e.at(termsPath)), func(term string) bool { return strings.Contains(models, strings.ToLower(term)) })
	if len(terms) == 0 {
		terms = []string{termNotIn(models)}
	}
	return e.with(edit{path: termsPath, value: asJSON(terms)})
}

// route follows a routing request: escalation gives the class, and the holds are asked on its route.
func (s *situation) route(e *engine.Engine, a *answer) {
	content, stated := s.copied, s.facts.at("task", "class")
	if s.named != "" {
		if content = s.policiesIn(e, e.Pack()).Named(s.named); content == nil {
			a.class, a.builtInReason = stated, s.Text(routing.PolicyUnresolved)
			return
		}
	}
	policy, facts := s.facts.at("policy"), s.facts
	if content != nil {
		policy = s.constant(reflect.ValueOf(content).Elem())
	}
	factsIn := func(layer *rules.Pack) value {
		name := s.reviewedName(s.policiesIn(e, layer), content)
		return facts.with(s.field("policy", policy.with(s.field("name", name))), s.field("reviewed", boolValue(s.Not(name.null))))
	}
	l := s.cel()
	hasRules := smt.Truth(hasRulesAt(e, escalationPoint, holdsPoint))
	escalated := s.decidePoint(e, escalationPoint, hasRules, factsIn)

	options := make([]entry, len(routing.Classes)) // one for each, so that the class is plainly one of them
	for i, class := range routing.Classes {
		is := []*smt.Term{s.And(s.Not(s.anyPresent(escalated.outcomes)), s.Equal(stated.term, s.Text(class)))}
		for _, outcome := range escalated.outcomes {
			is = append(is, s.And(outcome.present, s.Equal(outcome.value.term, s.Text(class))))
		}
		options[i] = entry{present: s.Or(is...), value: s.textOf(class)}
	}
	a.class, a.revision = l.choose(options), policy.at("revision")
	a.route = l.lookUp(policy.at("routes"), a.class).value
	facts = facts.with(s.field("class", a.class), s.field("route", a.route), s.field("runtime", l.lookUp(policy.at("runtimes"), a.route.at("runtime")).value))

	held := s.decidePoint(e, holdsPoint, s.And(hasRules, s.Not(escalated.errs)), factsIn)
	a.ruleResults, a.reasons, a.warnings = slices.Concat(escalated.ruleResults, held.ruleResults), held.outcomes, held.warnings
	a.builtInReason = s.If(s.Or(s.Not(hasRules), escalated.errs, held.errs), s.Text(routing.RuleError), s.Text(""))
}

// reviewedName returns the name that a policy has among some reviewed ones: that which was asked for, or the first with its content.
func (s *situation) reviewedName(policies routing.Policies, content *routing.Policy) value {
	if policies.Named(s.named) != nil {
		return s.textOf(s.named)
	}
	for _, name := range policies.Names() {
		if reflect.DeepEqual(policies.Named(name), content) {
			return s.textOf(name)
		}
	}
	return null
}
