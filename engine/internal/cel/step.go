package cel

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/run"
)

// stepFunction is what a rewritten expression calls wherever it needs the Run.
// No source text can name it.
const stepFunction = "@step"

// steps holds what each such call does, by the id of its node.
type steps map[int64]func(step) interpreter.InterpretableV2

// decorate is the cel.Program option that puts each step in the place of its call.
func (all steps) decorate(planned interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	if call, ok := planned.(interpreter.InterpretableCall); ok && call.Function() == stepFunction {
		return all[call.ID()](step{call.ID(), call.Args()}), nil
	}
	return planned, nil
}

type step struct {
	id       int64
	operands []interpreter.InterpretableV2
}

func (s *step) ID() int64 { return s.id }

// A valueStep gives a value of the Run's, such as a fact.
type valueStep struct {
	step
	of func(*run.Run) ref.Val
}

func (s *valueStep) Exec(frame *interpreter.ExecutionFrame) ref.Val { return s.of(runOf(frame)) }

func (s *valueStep) Eval(a interpreter.Activation) ref.Val { return s.Exec(interpreter.AsFrame(a)) }

// A guardStep checks its operand. If that is an error it tells the Run, so that no operator can absorb it.
type guardStep struct {
	step
	check guard
}

func (s *guardStep) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	r, value := runOf(frame), s.operands[0].Exec(frame)
	if err, failed := value.(*types.Err); failed {
		return r.Fail(err)
	}
	return s.check(r, value)
}

func (s *guardStep) Eval(a interpreter.Activation) ref.Val { return s.Exec(interpreter.AsFrame(a)) }

// A costlyStep calls a function whose cost is counted beforehand.
type costlyStep struct {
	step
	function string
}

func (s *costlyStep) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	args := make([]ref.Val, len(s.operands))
	for i, operand := range s.operands {
		args[i] = operand.Exec(frame)
		if types.IsError(args[i]) {
			return args[i]
		}
	}
	return callCostly(runOf(frame), s.function, args)
}

func (s *costlyStep) Eval(a interpreter.Activation) ref.Val { return s.Exec(interpreter.AsFrame(a)) }

// An activation is a Run as CEL sees it: its one variable is the Run itself.
type activation run.Run

const runName = "@run"

func (a *activation) ResolveName(name string) (any, bool) { return (*run.Run)(a), name == runName }

func (a *activation) Parent() interpreter.Activation { return nil }

func runOf(frame *interpreter.ExecutionFrame) *run.Run {
	if a, outsideLoops := frame.Activation.(*activation); outsideLoops {
		return (*run.Run)(a)
	}
	r, _ := frame.ResolveName(runName)
	return r.(*run.Run)
}
