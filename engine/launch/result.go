package launch

import (
	"slices"
	"strings"

	"signalbox/engine/contract"
	"signalbox/engine/lines"
)

// The decisions. A hook denies the launch unless the decision is Silent.
const (
	Deny    = "DENY"
	Silent  = "SILENT" // no rule gave a reason, which is no admission
	Invalid = "INVALID"
)

// NoRule is the reason for a pack with no rule to apply. The other reasons that Go gives are routing's.
const NoRule = "NO_RULE"

// A Result is the answer to a launch.
type Result struct {
	Decision string   `json:"decision"`
	Reasons  []string `json:"reasons"`
	// Warnings are the reasons of rules that are not enforced yet.
	Warnings []string `json:"warnings,omitempty"`

	problems contract.Problems // to list in the answer
}

func denial(reason string) *Result { return &Result{Decision: Deny, Reasons: []string{reason}} }

// Outcome implements contract.Answer.
func (r *Result) Outcome() string { return r.Decision }

// Choice implements contract.Answer.
func (r *Result) Choice() string { return r.Decision }

// Summary gives the result in a few words, such as "DENY QUOTA_UNKNOWN".
func (r *Result) Summary() string {
	summary := strings.Join(slices.Concat([]string{r.Decision}, r.Reasons), " ")
	if len(r.Warnings) > 0 {
		summary += " (warns " + strings.Join(r.Warnings, " ") + ")"
	}
	return summary
}

// AppendJSON appends the result in the contract's form.
func (r *Result) AppendJSON(b []byte) []byte {
	return append(b, lines.Encode(struct {
		*Result
		Problems contract.Problems `json:"problems,omitempty"`
	}{r, r.problems})...)
}
