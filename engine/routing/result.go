package routing

import (
	"slices"

	"signalbox/engine/internal/schema"
)

// The decisions.
const (
	Recommend = "RECOMMEND"
	Hold      = "HOLD"
	Invalid   = "INVALID"
)

// The reasons that Go gives. No rule may give them.
const (
	InvalidInput     = "INVALID_INPUT"
	RuleError        = "RULE_ERROR"
	PolicyUnresolved = "POLICY_UNRESOLVED"
)

// Boundary is the sentence that ends every RECOMMEND and HOLD.
const Boundary = "The caller's reports are unauthenticated; nothing was launched, enforced or reserved."

// A Result is the answer to a routing request. It has no field for
// executionAdmitted, which is false whatever the rules say.
type Result struct {
	Decision         string
	PolicyRevision   string
	TaskClass        string
	Route            *Route // nil when the policy is unresolved
	ReportedControls string
	Reasons          []string
}

// Refusal is the result for a request that is not valid.
func Refusal() Result { return Result{Decision: Invalid, Reasons: []string{InvalidInput}} }

// Select takes a class, and with it a route and a runtime.
func (f *Facts) Select(class string) {
	f.Class = class
	f.Route = *f.Policy.Routes.For(class)
	f.Runtime = f.Policy.Runtimes[f.Route.Runtime]
}

// Result recommends the selected route, or holds it if there are reasons.
func (f *Facts) Result(reasons ...string) Result {
	slices.Sort(reasons)
	result := Result{Recommend, f.Policy.Revision, f.Class, &f.Route, f.Snapshot.Controls, slices.Compact(reasons)}
	if len(reasons) > 0 {
		result.Decision = Hold
	}
	return result
}

// Unresolved is the result for a request that names a policy which the pack lacks.
func (f *Facts) Unresolved() Result {
	return Result{Decision: Hold, TaskClass: f.Task.Class, ReportedControls: f.Snapshot.Controls, Reasons: []string{PolicyUnresolved}}
}

// AppendJSON appends the result as the contract spells it.
func (r *Result) AppendJSON(b []byte) []byte {
	member := func(key, value string) { b = schema.AppendString(append(b, key...), value) }
	member(`{"decision":`, r.Decision)
	switch {
	case r.Decision == Invalid:
	case r.Route == nil:
		member(`,"policyRevision":null,"taskClass":`, r.TaskClass)
		member(`,"route":null,"reportedControls":`, r.ReportedControls)
	default:
		member(`,"policyRevision":`, r.PolicyRevision)
		member(`,"taskClass":`, r.TaskClass)
		member(`,"route":{"model":`, r.Route.Model)
		member(`,"runtime":`, r.Route.Runtime)
		member(`,"effort":`, r.Route.Effort)
		member(`},"reportedControls":`, r.ReportedControls)
	}
	b = append(b, `,"executionAdmitted":false,"reasons":[`...)
	for _, reason := range r.Reasons {
		b = append(schema.AppendString(b, reason), ',')
	}
	b = schema.CloseJSON(b, ']')
	if r.Decision != Invalid {
		b = append(b, `,"boundary":"`+Boundary+`"`...)
	}
	return append(b, '}')
}
