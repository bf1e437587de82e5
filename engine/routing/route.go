package routing

import (
	"cmp"
	"reflect"

	"signalbox/engine/contract"
)

// A dispatch is one request while it is routed.
type dispatch struct {
	request
	decider    *Decider
	unresolved bool // the pack lacks the policy that was asked for
	result     Result
}

// Open implements contract.Decider.
func (d *Decider) Open(r contract.Request) (contract.Case, error) {
	c := &dispatch{request: *r.(*request), decider: d}
	if policy := d.Named(c.policy); policy != nil {
		c.facts.Policy = *policy
	} else {
		c.unresolved = c.policy != ""
	}
	d.review(&c.facts, c.policy)
	return c, nil
}

// Following implements contract.Case. A later layer's own policies are not reviewed ones here.
func (c *dispatch) Following(later contract.Case) contract.Case {
	followed := *later.(*dispatch)
	c.decider.review(&followed.facts, c.policy)
	return &followed
}

// Decide recommends a route, or holds the request.
func (c *dispatch) Decide(rules contract.Rules) contract.Answer {
	f := &c.facts
	if c.unresolved {
		return &Result{Decision: Hold, TaskClass: f.Task.Class, ReportedControls: f.Snapshot.Controls, Reasons: []string{PolicyUnresolved}}
	}

	escalated := rules.Eval(escalation, c, nil)
	escalated.Outcome = cmp.Or(escalated.Outcome, f.Task.Class) // it stands if no rule fires, or one errs
	f.Select(escalated.Outcome)

	held := rules.Eval(holds, c, nil)
	reasons, warnings := held.Outcomes(), held.Warnings()
	if held.Err != nil {
		reasons, warnings = []string{RuleError}, nil
	}
	c.result = Result{
		Decision: Recommend, PolicyRevision: f.Policy.Revision, TaskClass: f.Class, Route: &f.Route,
		ReportedControls: f.Snapshot.Controls, Reasons: reasons, Warnings: warnings,
	}
	if len(reasons) > 0 {
		c.result.Decision = Hold
	}
	return &c.result
}

// Select takes a class, and with it a route and a runtime.
func (f *Facts) Select(class string) {
	f.Class = class
	f.Route = *f.Policy.Routes.of(class)
	f.Runtime = f.Policy.Runtimes[f.Route.Runtime]
}

func (c *dispatch) Facts() any { return &c.facts }

func (c *dispatch) Unknowns() *contract.Unknowns { return c.unknowns }

func (c *dispatch) Record(b []byte) contract.Record {
	return contract.Record{Facts: c.record().AppendJSON(b, reflect.ValueOf(&c.facts).Elem()), Policy: c.policy}
}
