package point

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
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
	e := Evaluation{Results: make([]contract.Result, 0, len(h.Points)), half: h, context: context, now: time.Unix(now, 0)}
	if !slices.ContainsFunc(h.Points, func(p *Point) bool { return len(p.rules) > 0 }) {
		e.Err = &contract.RuleError{Cause: fmt.Errorf("the pack has no %s rules", h.name)}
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

func (h *Half) point(at *contract.Point) *Point {
	return h.Points[slices.IndexFunc(h.Points, func(p *Point) bool { return p.Point == at })]
}

// runs holds the Runs of one point: its own, and one for each earlier layer with a final rule there.
type runs struct {
	*Evaluation
	point   *Point
	subject contract.Case
	own     *run.Run
	final   []finalRun
}

type finalRun struct {
	point *Point
	*run.Run
}

// ask evaluates one rule.
func (rs *runs) ask(r *rule) (firing contract.Firing, fired bool) {
	if !r.Until.IsZero() && !rs.now.Before(r.Until) {
		return firing, false
	}
	if !r.EnforceFrom.IsZero() && rs.now.Before(r.EnforceFrom) {
		return rs.warn(r)
	}
	state, err := rs.of(r)
	if err != nil {
		return contract.Firing{Err: err}, false
	}
	return rs.point.fire(r, state)
}

// warn evaluates a rule that is not enforced yet. It has Runs of its own, so
// that neither its errors nor its work can touch the decision.
func (rs *runs) warn(r *rule) (contract.Firing, bool) {
	apart, enforced := runs{Evaluation: rs.Evaluation, point: rs.point, subject: rs.subject}, *r.Rule
	defer apart.release()
	enforced.EnforceFrom = time.Time{}
	firing, fired := apart.ask(&rule{&enforced, r.logic, r.final})
	firing.Rule, firing.Warns = r.Rule, true
	if firing.Err != nil {
		firing.Outcome, firing.Err.Rule = contract.RuleErrorCode, r.Rule
	}
	return firing, fired || firing.Err != nil
}

// of returns the Run that a rule reads from.
func (rs *runs) of(r *rule) (*run.Run, *contract.RuleError) {
	if r.final == nil {
		if rs.own == nil {
			rs.own = rs.start(rs.point, rs.subject)
		}
		return rs.own, nil
	}
	if i := slices.IndexFunc(rs.final, func(f finalRun) bool { return f.point == r.final }); i >= 0 {
		return rs.final[i].Run, nil
	}
	earlier := &Evaluation{half: r.final.half, context: rs.context, now: rs.now}
	subject, err := r.final.half.Decider.Reopen(rs.subject, r.final.Point, earlier)
	rs.Gap = cmp.Or(rs.Gap, earlier.Gap, err)
	if err != nil {
		return nil, &contract.RuleError{Rule: r.Rule, Cause: err}
	}
	if earlier.Err != nil {
		return nil, earlier.Err
	}
	rs.final = append(rs.final, finalRun{r.final, rs.start(r.final, subject)})
	return rs.final[len(rs.final)-1].Run, nil
}

func (e *Evaluation) start(p *Point, c contract.Case) *run.Run {
	l := p.half.layer
	return run.New(run.Input{
		Facts: reflect.ValueOf(c.Facts()).Elem(), Params: l.params.values, Tables: l.tables.values,
		Context: e.context, Lacks: e.lacks(c.Gaps()),
	}, p.scope.Slots)
}

func (rs *runs) release() {
	if rs.own != nil {
		rs.own.Release()
	}
	for _, f := range rs.final {
		f.Release()
	}
}

// fire tests a rule's condition, and works out what it gives.
func (p *Point) fire(r *rule, state *run.Run) (firing contract.Firing, fired bool) {
	firing = contract.Firing{Rule: r.Rule, Outcome: r.Then.Value}
	fired = r.condition == nil || r.condition.Holds(state)
	switch {
	case !fired || r.outcome == nil || state.Err() != nil:
	case p.Combine == contract.Sum:
		firing.Add = add(r, state)
	default:
		firing.Outcome = p.pick(r, state)
	}
	if err := state.Err(); err != nil {
		_, ours := errors.AsType[run.Fault](err)
		firing.Err = &contract.RuleError{Rule: r.Rule, Cause: err, Private: !ours && r.reads.Private()}
	}
	return firing, fired
}

// maxAdd keeps any sum of rules finite, and so the score a number.
const maxAdd = 1e300

func add(r *rule, state *run.Run) float64 {
	switch value := r.outcome.Eval(state).(type) {
	case types.Int:
		return float64(value)
	case types.Double:
		if math.Abs(float64(value)) <= maxAdd {
			return float64(value)
		}
		state.Fail(run.Fault("add gave a number that is too large"))
	default:
		state.Fail(run.Fault("add gave " + value.Type().TypeName() + ", not a number"))
	}
	return 0
}

func (p *Point) pick(r *rule, state *run.Run) string {
	value := r.outcome.Eval(state)
	outcome, ok := value.(types.String)
	if !ok {
		state.Fail(run.Fault("pick gave " + value.Type().TypeName() + ", not a string"))
	} else if p.Check != nil && p.Check(string(outcome)) != nil {
		state.Fail(run.Fault("pick gave an outcome that this point can't give"))
	}
	return string(outcome)
}
