package point

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
)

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
