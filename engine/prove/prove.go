// Package prove answers questions about every routing request and every launch at
// once: whether two packs decide them alike, and whether a rule can fire or err.
//
// Rules become formulas, and the z3 program solves them. An answer is never a guess.
// "No" is a proof, in which what can't be translated may have any value. "Yes" comes
// with a request that the real Engine has confirmed. All else is "unknown".
//
// Numbers are taken as exact, so a difference that is only one of rounding is not seen.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"time"

	"signalbox/engine/prove/internal/smt"
)

// A Verdict answers a question about every request.
type Verdict string

// The verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unknown Verdict = "unknown"
)

// or is the verdict on whether either of two things is so.
func (v Verdict) or(other Verdict) Verdict {
	if v == Yes || other == No {
		return v
	}
	return other
}

// A Solver names the z3 program. The zero value is the z3 on PATH, with DefaultTimeout.
type Solver struct {
	Path string
	// Timeout is how long it may take over one question.
	Timeout time.Duration
}

// DefaultTimeout is that of a Solver which sets none.
const DefaultTimeout = 10 * time.Second

// maxGiveUps is how many questions the solver may give up on before it is asked no more.
const maxGiveUps = 6

// A prover puts questions to a solver, which it starts when it has the first.
type prover struct {
	*translator
	ctx     context.Context //nolint:containedctx // a prover lasts for one call
	program Solver
	solver  *smt.Solver
	broken  error // why no more questions can be put
	giveUps int
	// wrong counts how often the solver has guessed each call wrong.
	wrong map[*smt.Term]int
}

func newProver(ctx context.Context, program Solver) *prover {
	return &prover{translator: newTranslator(), ctx: ctx, program: program, wrong: map[*smt.Term]int{}}
}

func (p *prover) close() {
	if p.solver != nil {
		p.solver.Close()
	}
}

// start runs the solver, unless it runs already or has failed.
func (p *prover) start() error {
	if p.solver != nil || p.broken != nil {
		return p.broken
	}
	path := cmp.Or(p.program.Path, "z3")
	p.solver, p.broken = smt.Start(p.ctx, path, cmp.Or(p.program.Timeout, DefaultTimeout), p.Terms)
	if errors.Is(p.broken, exec.ErrNotFound) || errors.Is(p.broken, fs.ErrNotExist) {
		p.broken = fmt.Errorf("%s was not found; install z3 (`apt install z3`, `brew install z3`, or conda-forge's z3-solver), or name it with --solver", path)
	}
	return p.broken
}

func (p *prover) solve(q smt.Question) (*smt.Model, error) {
	if err := p.start(); err != nil {
		return nil, err
	}
	model, err := p.solver.Solve(q)
	if errors.Is(err, smt.ErrGaveUp) {
		err = errors.New("the solver ran out of time; --solver-timeout gives it more")
		if p.giveUps++; p.giveUps < maxGiveUps {
			return nil, err
		}
	}
	p.broken = err
	return model, err
}
