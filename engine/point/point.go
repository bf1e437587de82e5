// Package point is one decision point: rules with conditions in CEL or Rego,
// compiled against typed facts and combined in one of three ways.
//
// A rule that errs never counts as one that did not fire: evaluation stops,
// and the Result carries the error.
package point

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/schema"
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

// A Spec is what Go promises of a point: what it reads and what it may give.
type Spec struct {
	Name    string
	Doc     string
	Combine Combine
	Reads   *schema.Type // the variables, as fields of the contract's facts

	// Check refuses an outcome that the point can't give. Nil takes any.
	Check func(outcome string) error
	// Filtered says that a match may be passed over, so no rule hides the ones after it.
	Filtered bool
}

// A Point is compiled, immutable and safe for concurrent use.
type Point struct {
	Spec
	Rules []*Rule

	variables *schema.Type // Reads, and params
	lets      []*let
	ownLets   map[string]*let // those that the pack's own rules can name
	regoInput selection
	private   bool
}

// A Rule is a compiled rule.
type Rule struct {
	*rules.Rule
	condition condition   // nil: it always fires
	outcome   *expression // nil: the outcome is Then
	reads     reads
}

// A condition is a test in CEL or in Rego.
type condition interface {
	holds(*run) bool
}

// A Firing is a rule that fired, with what it gave.
type Firing struct {
	Rule    *Rule
	Outcome string
	Add     float64
}

// A Result is one evaluation of a point.
type Result struct {
	Point *Point
	Fired []Firing
	Err   *Error

	Outcome string  // of a first-match point
	Score   float64 // of a sum point, from 0 to 1
}

// An Error is a rule that could not be evaluated.
type Error struct {
	Rule  *Rule // nil when the pack has no rules to ask
	Cause string
}

func (e *Error) Error() string {
	if e.Rule == nil {
		return e.Cause
	}
	return fmt.Sprintf("rule %q at %s: %s", e.Rule.ID, e.Rule.At, e.Cause)
}

// Public is Error for a log. The cause of a failure can quote a value, so it
// is withheld if the rule reads private text.
func (e *Error) Public() string {
	if e.Rule != nil && e.Rule.reads.private() {
		return (&Error{e.Rule, "it failed; the cause is withheld because the rule reads private text"}).Error()
	}
	return e.Error()
}

// Eval evaluates the point over facts, a pointer to the contract's struct. At
// a filtered point, a match counts only if offered accepts its outcome.
func (p *Point) Eval(facts any, offered func(string) bool) Result {
	run := p.newRun(facts)
	defer run.release()
	result, sum := Result{Point: p}, 0.0
	var rule *Rule
	if err := catch(func() {
		for _, rule = range p.Rules {
			if rule.condition != nil && !rule.condition.holds(run) {
				continue
			}
			firing := p.fire(rule, run)
			if p.Filtered && !offered(firing.Outcome) {
				continue
			}
			run.fired, sum = append(run.fired, firing), sum+firing.Add
			if p.Combine == First {
				result.Outcome = firing.Outcome
				return
			}
		}
	}); err != nil {
		result.Err = &Error{rule, run.explainError(rule, err)}
	}
	if len(run.fired) > 0 {
		result.Fired = slices.Clone(run.fired)
	}
	if p.Combine == Sum {
		result.Score = 1 / (1 + math.Exp(-sum))
	}
	return result
}

// fire works out what a rule gives.
func (p *Point) fire(rule *Rule, run *run) Firing {
	if rule.outcome == nil {
		return Firing{Rule: rule, Outcome: rule.Then.Value}
	}
	value := rule.outcome.eval(run)
	if whole, ok := value.(types.Int); ok && p.Combine == Sum {
		return Firing{Rule: rule, Add: float64(whole)}
	} else if p.Combine == Sum {
		number, ok := value.(types.Double)
		if !ok || !(math.Abs(float64(number)) <= maxAdd) {
			fail(fmt.Errorf("add gave %s, not a finite number", value.Type().TypeName()))
		}
		return Firing{Rule: rule, Add: float64(number)}
	}
	outcome, ok := value.(types.String)
	if !ok {
		fail(fmt.Errorf("pick gave %s, not a string", value.Type().TypeName()))
	} else if p.Check != nil && p.Check(string(outcome)) != nil {
		fail(errors.New("pick gave an outcome that this point can't give"))
	}
	return Firing{Rule: rule, Outcome: string(outcome)}
}

// maxAdd keeps any sum of rules finite, and so the score a number.
const maxAdd = 1e300

// ReadsPrivate reports whether any rule reads text that the decision log leaves out.
func (p *Point) ReadsPrivate() bool { return p.private }
