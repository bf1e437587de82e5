package point

import (
	"errors"
	"math"

	"github.com/google/cel-go/common/types"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
)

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
