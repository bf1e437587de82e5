package launch

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"signalbox/engine/contract"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// An attempt is one launch while it is judged.
type attempt struct {
	request
	policies routing.Policies
}

func (d *decider) Open(r contract.Request) (contract.Case, error) {
	a := &attempt{*r.(*request), d.policies}
	if policy := d.policies.Named(a.policy); policy != nil {
		a.facts.HasPolicy, a.facts.Policy = true, *policy
		a.facts.Policy.Name = &a.policy
	}
	return a, nil
}

// Following lets a final rule judge a launch under a later layer's own policy, which has no name here.
func (a *attempt) Following(later contract.Case) contract.Case {
	followed := *later.(*attempt)
	followed.facts.Policy.Name = a.facts.Policy.Name
	return &followed
}

// Decide denies the launch, or has nothing to say. Whatever keeps the rules from judging it is a denial.
func (a *attempt) Decide(rules contract.Rules) contract.Answer {
	if a.policy != "" && !a.facts.HasPolicy {
		return denial(routing.PolicyUnresolved)
	}
	judged := rules.Eval(point, a, nil)
	if judged.Err != nil {
		return denial(routing.RuleError)
	}
	if !slices.ContainsFunc(judged.Reached, a.facts.Applies) {
		return denial(NoRule)
	}
	result := &Result{Decision: Silent, Reasons: judged.Outcomes(), Warnings: judged.Warnings()}
	if len(result.Reasons) > 0 {
		result.Decision = Deny
	}
	return result
}

// Applies reports whether a rule has anything to say of launches under these
// facts. One that has ended or is waived has not, nor has one that [NeedsPolicy] if there is none.
func (f *Facts) Applies(r *rules.Rule) bool {
	return r.Applies(time.Unix(f.Now, 0)) && (f.HasPolicy || !NeedsPolicy(r))
}

// NeedsPolicy reports whether a rule's condition starts with hasPolicy, as each of the default pack's does.
func NeedsPolicy(r *rules.Rule) bool {
	first, _, _ := strings.Cut(r.When.Value, "&&")
	return strings.TrimSpace(first) == "hasPolicy"
}

func (a *attempt) Facts() any { return &a.facts }

// withoutPolicy marks the facts that a launch with no policy lacks: all of the policy but its name.
var withoutPolicy = func() *contract.Unknowns {
	unknowns := new(contract.Unknowns)
	for _, name := range allFacts.Field("policy").Type.Names() {
		if name != "name" {
			unknowns.Absent = append(unknowns.Absent, "policy."+name)
		}
	}
	return unknowns
}()

func (a *attempt) Unknowns() *contract.Unknowns {
	if a.facts.HasPolicy {
		return nil
	}
	return withoutPolicy
}

func (a *attempt) Record(b []byte) contract.Record {
	return contract.Record{Facts: a.shape(logged...).AppendJSON(b, reflect.ValueOf(&a.facts).Elem()), Policy: a.policy}
}
