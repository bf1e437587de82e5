package routing

import (
	"strings"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/lines"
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
	RuleError        = contract.RuleErrorCode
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
	// Warnings are the reasons of holds that are not enforced yet.
	Warnings []string

	problems contract.Problems // to list in the answer
}

// Refusal is the result for a request that is not valid.
func Refusal() Result { return Result{Decision: Invalid, Reasons: []string{InvalidInput}} }

// Outcome implements contract.Answer.
func (r *Result) Outcome() string { return r.Decision }

// Choice implements contract.Answer.
func (r *Result) Choice() string { return r.Decision }

// Summary gives the result in a few words, such as "HOLD workhorse heron-4.0 QUOTA_UNKNOWN".
func (r *Result) Summary() string {
	words := []string{r.Decision}
	if r.Route != nil {
		words = append(words, r.TaskClass, r.Route.Model)
	}
	words = append(words, r.Reasons...)
	if len(r.Warnings) > 0 {
		words = append(words, "(warns "+strings.Join(r.Warnings, " ")+")")
	}
	return strings.Join(words, " ")
}

// AppendJSON appends the result in the contract's form.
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
	b = appendCodes(append(b, `,"executionAdmitted":false,"reasons":`...), r.Reasons)
	if len(r.Warnings) > 0 {
		b = appendCodes(append(b, `,"warnings":`...), r.Warnings)
	}
	if r.problems != nil {
		b = append(append(b, `,"problems":`...), lines.Encode(r.problems)...)
	}
	if r.Decision != Invalid {
		b = append(b, `,"boundary":"`+Boundary+`"`...)
	}
	return append(b, '}')
}

func appendCodes(b []byte, codes []string) []byte {
	b = append(b, '[')
	for _, code := range codes {
		b = append(schema.AppendString(b, code), ',')
	}
	return schema.CloseJSON(b, ']')
}
