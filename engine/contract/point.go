package contract

import (
	"fmt"
	"slices"
	"strings"

	"signalbox/rules"
)

// Combine is how the rules of a point make one value.
type Combine string

// The ways to combine.
const (
	First   Combine = "first match"
	Collect Combine = "every match"
	Sum     Combine = "sum, then logistic"
)

// A Point is a place where rules decide: what they read, and what they may give.
type Point struct {
	Name    string
	Doc     string
	Combine Combine
	Reads   []string // the top-level facts

	// Check refuses an outcome that the point can't give. Nil takes any.
	Check func(outcome string) error
	// Filtered says that a match may be passed over, so no rule hides the ones after it.
	Filtered bool
	// Optional says that the point has no value unless a rule fires.
	Optional bool
	// Occasional says that many requests never reach the point, so the embedded rules for it can wait.
	Occasional bool
}

// OneOf returns a Check that takes only some outcomes.
func OneOf(outcomes ...string) func(string) error {
	return func(outcome string) error {
		if slices.Contains(outcomes, outcome) {
			return nil
		}
		return fmt.Errorf("this point gives one of %s, not %q%s", strings.Join(outcomes, ", "), outcome, rules.DidYouMean(outcome, outcomes))
	}
}

// A Result is one evaluation of a point.
type Result struct {
	Point   *Point
	Reached []*rules.Rule // the rules that were asked, or had ended
	Fired   []Firing
	Err     *RuleError

	Outcome string  // of a first-match point
	Final   bool    // a final rule gave that outcome, or the whole point is final
	Score   float64 // of a sum point, from 0 to 1
}

// A Firing is a rule that fired, with what it gave.
type Firing struct {
	Rule    *rules.Rule
	Outcome string
	Add     float64
	// Warns says that the rule is not enforced yet, so that its outcome is a warning.
	Warns bool
	// Err is set if such a rule erred. The warning is then RuleErrorCode.
	Err *RuleError
}

// RuleErrorCode is the outcome that stands for a rule which erred.
const RuleErrorCode = "RULE_ERROR"

// Outcomes returns what the enforced rules gave, sorted and without repeats.
func (r *Result) Outcomes() []string { return r.outcomes(false) }

// Warnings returns the same of the rules that are not enforced yet.
func (r *Result) Warnings() []string { return r.outcomes(true) }

func (r *Result) outcomes(warns bool) (outcomes []string) {
	for _, firing := range r.Fired {
		if firing.Warns == warns {
			outcomes = append(outcomes, firing.Outcome)
		}
	}
	slices.Sort(outcomes)
	return slices.Compact(outcomes)
}

// A RuleError is a rule that could not be evaluated.
type RuleError struct {
	Rule  *rules.Rule // nil when the pack has no rules to ask
	Cause error
	// Private says that the cause may quote private text.
	Private bool
}

// Error holds no private text.
func (e *RuleError) Error() string {
	if e.Private {
		return e.of("it failed; the cause is withheld because the rule reads private text")
	}
	return e.Detail()
}

// Detail is Error with the cause even if it is private, for the author of a pack's test.
func (e *RuleError) Detail() string { return e.of(e.Cause.Error()) }

func (e *RuleError) Unwrap() error { return e.Cause }

func (e *RuleError) of(cause string) string {
	if e.Rule == nil {
		return cause
	}
	return fmt.Sprintf("rule %q at %s: %s", e.Rule.ID, e.Rule.At, cause)
}
