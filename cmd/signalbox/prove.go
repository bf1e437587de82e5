package main

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/prove"
	"signalbox/rules"
)

// solverFlags returns a function that gives the solver which the flags and the settings name. The command must have guardFlags.
func solverFlags(cmd *cobra.Command) func() (prove.Solver, error) {
	cmd.Flags().String("solver", "", "prove with the z3 at this `PATH`; without it, the one on PATH")
	timeout := cmd.Flags().Duration("solver-timeout", prove.DefaultTimeout, "give up on the solver if one question takes this long")
	return func() (prove.Solver, error) {
		if *timeout <= 0 {
			return prove.Solver{}, errors.New("--solver-timeout: expected a duration above 0, such as 30s")
		}
		s, err := loadSettings(cmd)
		return prove.Solver{Path: s.Solver, Timeout: *timeout}, err
	}
}

// endSignals are caught while a solver runs, so that it is killed before the command ends.
var endSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// A packProof is what check --prove adds to a review.
type packProof struct {
	*prove.Review
	problems rules.Problems
	notes    []rules.Note
}

// proveFlags gives check --prove and the solver's flags. The function that it returns gives nil without --prove, or if e is nil.
func proveFlags(cmd *cobra.Command) func(e *engine.Engine) (*packProof, error) {
	wanted := cmd.Flags().Bool("prove", false, "find each of the pack's own routing rules that can never fire, or can err; needs z3")
	solverOf := solverFlags(cmd)
	return func(e *engine.Engine) (*packProof, error) {
		if !*wanted && slices.ContainsFunc([]string{"solver", "solver-timeout"}, cmd.Flags().Changed) {
			return nil, errors.New("--solver and --solver-timeout need --prove")
		}
		solver, err := solverOf()
		if !*wanted || e == nil || err != nil {
			return nil, err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), endSignals...)
		defer stop()
		p := &packProof{Review: prove.Check(ctx, e, solver)}
		p.sort(e)
		return p, ctx.Err()
	}
}

// sort makes a problem of each fault, and one of a solver that failed. What can't be translated is only noted.
func (p *packProof) sort(e *engine.Engine) {
	for _, f := range p.Findings {
		switch {
		case f.Kind != prove.NotProved:
			p.problems = append(p.problems, f.Problem)
		case p.Failure == "":
			p.notes = append(p.notes, rules.Note{Problem: f.Problem, Kind: "unproved"})
		}
	}
	if i := slices.IndexFunc(p.Findings, func(f prove.Finding) bool { return f.Kind == prove.NotProved }); i >= 0 && p.Failure != "" {
		p.problems = append(p.problems, e.Rule(p.Findings[i].Rule).At.Problem("the rules are not proved: "+p.Failure))
	}
}

// summary says what was proved of a pack that has no problems.
func (p *packProof) summary() string {
	if p.Rules == 0 {
		return "Nothing to prove: the pack has no routing rules of its own."
	}
	proved := plural(p.Rules-len(p.Findings), "routing rule")
	if len(p.Findings) > 0 {
		proved += ", and not proved of " + plural(len(p.Findings), "other")
	}
	return "Can fire and can't err: proved of " + proved + "."
}
