package engine

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/point"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A Decision is an Engine's answer to one request, with the rules behind it.
type Decision struct {
	Contract Contract
	Routing  routing.Result // the answer, if the contract is Routing
	Branch   branch.Answer  // the answer, if it is Branch and there are no Problems and no Err

	Problems Problems     // why the request was refused
	Err      *point.Error // the rule that erred
	Points   []point.Result

	engine *Engine
	facts  any    // *routing.Facts or *branch.Facts
	policy string // the reviewed policy that was asked for
}

func (e *Engine) newDecision(contract Contract, facts any, points int) *Decision {
	return &Decision{Contract: contract, Points: make([]point.Result, 0, points), engine: e, facts: facts}
}

// requireRules fails the decision if the pack has no rule at any of a contract's points.
func (d *Decision) requireRules(points ...*point.Point) bool {
	if !slices.ContainsFunc(points, func(p *point.Point) bool { return p != nil && len(p.Rules) > 0 }) {
		d.Err = &point.Error{Cause: "the pack has no " + string(d.Contract) + " rules"}
	}
	return d.Err == nil
}

// eval evaluates a point, unless a rule has erred already.
func (d *Decision) eval(p *point.Point, offered func(string) bool) *point.Result {
	if d.Err != nil {
		return &point.Result{}
	}
	d.Points = append(d.Points, p.Eval(d.facts, offered))
	result := &d.Points[len(d.Points)-1]
	d.Err = result.Err
	return result
}

// Pack returns the pack that decided.
func (d *Decision) Pack() *rules.Pack { return d.engine.pack }

// Digest names the pack that decided.
func (d *Decision) Digest() string { return d.engine.Digest() }

// The outcomes of a branch decision that has no answer.
const (
	Refused = "refused"
	Failed  = "error"
)

// Answered reports whether the contract has an answer to give. Routing always has.
func (d *Decision) Answered() bool {
	return d.Contract == Routing || d.Problems == nil && d.Err == nil
}

// Outcome is RECOMMEND, HOLD or INVALID for routing, and regular, primary,
// refused or error for branch choice.
func (d *Decision) Outcome() string {
	switch {
	case d.Contract == Routing:
		return d.Routing.Decision
	case d.Problems != nil:
		return Refused
	case d.Err != nil:
		return Failed
	}
	return d.Branch.Group
}

// Cause says why the request was refused or a rule erred, in words that are fit
// for a log: they hold no private text, and no name that the caller chose.
func (d *Decision) Cause() string {
	if d.Err != nil {
		return d.Err.Public()
	}
	return mask(d.Problems)
}

// Choice is the Outcome, with the category where there were several to choose from.
func (d *Decision) Choice() string {
	if d.Contract == Branch && d.Answered() {
		return d.Branch.Choice()
	}
	return d.Outcome()
}

// Summary spells the answer in a few words, such as "HOLD workhorse heron-4.0 QUOTA_UNKNOWN".
func (d *Decision) Summary() string {
	r := &d.Routing
	switch {
	case d.Contract == Routing && r.Route != nil:
		return strings.Join(append([]string{r.Decision, r.TaskClass, r.Route.Model}, r.Reasons...), " ")
	case d.Contract == Routing:
		return strings.Join(append([]string{r.Decision}, r.Reasons...), " ")
	case d.Branch.Assessment != nil:
		return fmt.Sprintf("%s, score %g", d.Choice(), d.Branch.Assessment.Score)
	}
	return d.Choice()
}

// Fired yields each rule that fired, in order.
func (d *Decision) Fired() iter.Seq[point.Firing] {
	return func(yield func(point.Firing) bool) {
		for _, result := range d.Points {
			for _, firing := range result.Fired {
				if !yield(firing) {
					return
				}
			}
		}
	}
}

// AppendJSON appends the contract's answer, or null if there is none.
func (d *Decision) AppendJSON(b []byte) []byte {
	switch {
	case d.Contract == Routing:
		return d.Routing.AppendJSON(b)
	case d.Answered():
		return d.Branch.AppendJSON(b)
	}
	return append(b, "null"...)
}
