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
	// Unreplayable is set if a rule read what a log lacks. The answer then means nothing.
	Unreplayable error

	ruleset *Ruleset
	finals  []finalLayer
	context Context
	now     time.Time
}

// Evaluate starts an Evaluation at a time, in Unix seconds.
func (set *Ruleset) Evaluate(context Context, now int64) Evaluation {
	return Evaluation{ruleset: set, context: context, now: time.Unix(now, 0)}
}

// Decide answers a request. The Case is nil if the request comes from a log, and can't be read under this pack.
func (e *Evaluation) Decide(r contract.Request) (contract.Case, contract.Answer) {
	c, err := e.ruleset.Decider.Open(r)
	for _, ruleset := range e.ruleset.finals {
		subject, unreadable := ruleset.Decider.Open(r)
		e.finals, err = append(e.finals, finalLayer{ruleset: ruleset, subject: subject}), cmp.Or(err, unreadable)
	}
	if err != nil {
		e.Err, e.Unreplayable = &contract.RuleError{Cause: err}, err
		return nil, nil
	}
	if !e.ruleset.hasRules {
		e.Err = &contract.RuleError{Cause: fmt.Errorf("the pack has no %s rules", e.ruleset.outline.Name)}
	}
	return c, e.decide(c)
}

func (e *Evaluation) decide(c contract.Case) contract.Answer {
	e.Results = make([]contract.Result, 0, len(e.ruleset.points))
	answer := c.Decide(e)
	if unknowns := c.Unknowns(); unknowns != nil {
		e.Unreplayable = cmp.Or(unknowns.Fatal, e.Unreplayable)
	}
	return answer
}

// Apart starts another Evaluation of the same request, whose errors can't touch this one.
func (e *Evaluation) Apart() *Evaluation {
	return &Evaluation{ruleset: e.ruleset, finals: e.finals, context: e.context, now: e.now}
}

// Eval implements contract.Rules.
func (e *Evaluation) Eval(at *contract.Point, c contract.Case, offered func(string) bool) *contract.Result {
	if e.Err != nil {
		return &contract.Result{Point: at, Err: e.Err}
	}
	e.Results = append(e.Results, contract.Result{Point: at})
	result, p := &e.Results[len(e.Results)-1], e.ruleset.point(at)
	runs := runs{Evaluation: e, point: p, subject: c}
	defer runs.release()
	reached, sum := 0, 0.0
	for i := range p.Asked {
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
			result.Outcome, result.Final = firing.Outcome, firing.Rule.Final
			break
		}
	}
	result.Reached, result.Final = p.Rules[:reached:reached], result.Final || p.FinalIn != nil
	if p.Combine == contract.Sum {
		result.Score = 1 / (1 + math.Exp(-sum))
	}
	return result
}
