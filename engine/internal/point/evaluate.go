package point

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"signalbox/engine/contract"
)

// An Evaluation is a pack's rules at work on one request.
type Evaluation struct {
	Results []contract.Result   // of the points that were evaluated, in order
	Err     *contract.RuleError // the rule that erred
	// Gap is set if a rule read what a log lacks. The answer then means nothing.
	Gap error

	half    *Half
	context Context
	now     time.Time
}

// Evaluate starts an Evaluation at a time, in Unix seconds.
func (h *Half) Evaluate(context Context, now int64) Evaluation {
	e := Evaluation{Results: make([]contract.Result, 0, len(h.points)), half: h, context: context, now: time.Unix(now, 0)}
	if !h.hasRules {
		e.Err = &contract.RuleError{Cause: fmt.Errorf("the pack has no %s rules", h.outline.Name)}
	}
	return e
}

// Eval implements contract.Rules.
func (e *Evaluation) Eval(at *contract.Point, c contract.Case, offered func(string) bool) *contract.Result {
	if e.Err != nil {
		return &contract.Result{Point: at, Err: e.Err}
	}
	e.Results = append(e.Results, contract.Result{Point: at})
	result, p := &e.Results[len(e.Results)-1], e.half.point(at)
	runs := runs{Evaluation: e, point: p, subject: c}
	defer runs.release()
	reached, sum := 0, 0.0
	for i := range p.rules {
		reached++
		firing, fired := runs.ask(&p.rules[i])
		if firing.Err != nil && !firing.Warns {
			result.Err, e.Err = firing.Err, firing.Err
			break
		}
		if !fired || offered != nil && !offered(firing.Outcome) {
			continue
		}
		if result.Fired == nil && p.Combine == contract.Sum {
			result.Fired = make([]contract.Firing, 0, 4)
		}
		result.Fired, sum = append(result.Fired, firing), sum+firing.Add
		if p.Combine == contract.First {
			result.Outcome = firing.Outcome
			break
		}
	}
	result.Reached = p.Rules[:reached:reached]
	if p.Combine == contract.Sum {
		result.Score = 1 / (1 + math.Exp(-sum))
	}
	return result
}

// Earlier decides a request under the last inherited layer that made a rule
// final. The Case is nil if there is no such layer, or it has no answer.
func (e *Evaluation) Earlier(r contract.Request) (contract.Case, contract.Answer, []contract.Result) {
	if e.half.final == nil {
		return nil, nil, nil
	}
	earlier := &Evaluation{half: e.half.final, context: e.context, now: e.now}
	c, err := earlier.half.Decider.Open(r)
	if err != nil { // only a request from a log fails to open
		e.Gap = cmp.Or(e.Gap, err)
		return nil, nil, nil
	}
	answer := c.Decide(earlier)
	e.Err, e.Gap = cmp.Or(e.Err, earlier.Err), cmp.Or(e.Gap, earlier.Gap)
	if gaps := c.Gaps(); gaps != nil {
		e.Gap = cmp.Or(e.Gap, gaps.Fatal)
	}
	if answer == nil {
		return nil, nil, nil
	}
	return c, answer, earlier.Results
}
