package engine

import (
	"cmp"

	"signalbox/engine/point"
	"signalbox/engine/routing"
)

// Route recommends a route for a valid request, or holds it. If policy is not
// empty, it names the reviewed policy of the pack to use.
func (e *Engine) Route(request routing.Facts, policy string) *Decision {
	facts := &request
	d := e.newDecision(Routing, facts, 2)
	d.policy = policy

	if reviewed, found := e.policies[policy]; found {
		facts.Policy, facts.Reviewed = *reviewed, true
	} else if policy != "" {
		d.Routing = facts.Unresolved()
		return d
	} else {
		facts.Reviewed = e.isReviewed(&facts.Policy)
	}

	class := facts.Task.Class // it stands if no rule fires, or one errs
	if d.requireRules(e.escalation, e.holds) {
		escalation := d.eval(e.escalation, nil)
		escalation.Outcome = cmp.Or(escalation.Outcome, class)
		class = escalation.Outcome
	}
	facts.Select(class)

	if holds := d.eval(e.holds, nil); d.Err == nil {
		d.Routing = facts.Result(reasons(holds)...)
	} else {
		d.Routing = facts.Result(routing.RuleError)
	}
	return d
}

func reasons(holds *point.Result) []string {
	codes := make([]string, len(holds.Fired))
	for i, firing := range holds.Fired {
		codes[i] = firing.Outcome
	}
	return codes
}
