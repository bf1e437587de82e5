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

	facts.Select(facts.Task.Class)
	d.Routing = facts.Result(routing.RuleError) // it stands unless every rule answers
	if !d.hasRules(e.escalation, e.holds) {
		return d
	}

	escalation := d.eval(e.escalation, nil)
	if d.Err != nil {
		return d
	}
	escalation.Outcome = cmp.Or(escalation.Outcome, facts.Task.Class)
	facts.Select(escalation.Outcome)

	d.Routing = facts.Result(reasons(d.eval(e.holds, nil))...)
	return d
}

func reasons(holds *point.Result) []string {
	if holds.Err != nil {
		return []string{routing.RuleError}
	}
	codes := make([]string, len(holds.Fired))
	for i, firing := range holds.Fired {
		codes[i] = firing.Outcome
	}
	return codes
}
