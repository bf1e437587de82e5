package point

import (
	"reflect"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
)

// runs holds the Runs of one point: its own, and one for each inherited layer with a final rule there.
type runs struct {
	*Evaluation
	point   *Point
	subject contract.Case
	own     *run.Run
	final   map[*Ruleset]*run.Run
}

// ask evaluates one rule.
func (rs *runs) ask(r *rule) (firing contract.Firing, fired bool) {
	switch {
	case !r.Applies(rs.now):
		return firing, false
	case r.Warns(rs.now):
		return rs.warn(r)
	}
	return rs.point.fire(r, rs.of(r))
}

// warn evaluates a rule that is not enforced yet. It has a Run of its own, so
// that neither its errors nor its work can touch the decision.
func (rs *runs) warn(r *rule) (contract.Firing, bool) {
	state := rs.start(r)
	defer state.Release()
	firing, fired := rs.point.fire(r, state)
	firing.Warns = true
	if firing.Err != nil {
		firing.Outcome = contract.RuleErrorCode
	}
	return firing, fired || firing.Err != nil
}

// of returns the Run that a rule reads from.
func (rs *runs) of(r *rule) *run.Run {
	if r.final == nil {
		if rs.own == nil {
			rs.own = rs.start(r)
		}
		return rs.own
	}
	if rs.final == nil {
		rs.final = map[*Ruleset]*run.Run{}
	}
	if rs.final[r.final] == nil {
		rs.final[r.final] = rs.start(r)
	}
	return rs.final[r.final]
}

// start starts a Run in the layer that a rule is decided in.
func (rs *runs) start(r *rule) *run.Run {
	p, c := rs.point, rs.subject
	if r.final != nil {
		p, c = r.final.point(p.Point), rs.in(r.final, c)
	}
	l := p.ruleset.layer
	context := rs.context.of(l)
	return run.New(run.Input{
		Facts: reflect.ValueOf(c.Facts()).Elem(), Params: l.params.values, Tables: l.tables.values,
		Context: context, Lacks: rs.lacks(context, c.Unknowns()),
	}, p.scope.Slots)
}

func (rs *runs) release() {
	if rs.own != nil {
		rs.own.Release()
	}
	for _, state := range rs.final {
		state.Release()
	}
}
