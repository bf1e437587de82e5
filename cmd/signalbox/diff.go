package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"signalbox/conformance"
	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/codec/history"
	"signalbox/engine/diff"
	"signalbox/engine/inspect"
	"signalbox/engine/prove"
	"signalbox/rules"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW [FILE…]",
		Short: "Prove what a rule change does, and show which decisions it alters",
		Long: `Says whether two packs are the same for every routing request and launch, whether NEW is only
stricter, or whether it loosens, with an example for each rule responsible. That proof needs z3.

It then lists what differs, runs both packs on the same requests, and groups the decisions
that change by the rules responsible. "default" names the embedded pack.

A FILE holds requests, a decision log, labelled rows or a harness's saved conversations, and
may be gzipped; "-" is standard input. With no FILE, the requests are the conformance
fixtures. The tests and the reviewed policies of both packs are always run too.

A request that has its own time is decided at that time, and any other at --now. With
--now, the fixtures are moved to that time. --digest pins OLD alone.`,
		Example: `  signalbox diff default my-rules
  signalbox diff --fail-on loosening --format markdown main-rules my-rules
  signalbox diff --context team=payments main-rules my-rules decisions.jsonl*`,
		Args: arguments(2, -1),
	}
	c := &comparison{clock: dateFlag(cmd, "decide at this")}
	cmd.Flags().StringVar(&c.policy, "policy", "", "decide each {task, snapshot} under the reviewed policy of this `NAME`")
	c.context, c.solver = contextFlag(cmd, "each request that has no value for it"), solverFlags(cmd)
	guardFlags(cmd)
	format := formatFlag(cmd, "the form of the report", "text", "markdown", "json")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with 1 unless routing is proved the same, no decision changes, and all was compared")
	failOn := &choice{allowed: []string{"loosening"}}
	cmd.Flags().Var(failOn, "fail-on", "exit with 1 unless it is proved that nothing which was held is let through")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		collectLess()
		report, err := c.run(cmd, args[0], args[1], args[2:])
		if err != nil {
			return err
		}
		diffReport{report, c.labelled}.print(cmd, format.value)
		if report.Compared == report.Invalid && report.NotReplayable == 0 {
			return errors.New("there was no valid request to compare the packs on")
		}
		for _, name := range c.useless {
			cmd.PrintErrf("signalbox: no request in %s is valid\n", printable(name))
		}
		if *exitCode && (!report.NothingChanges() || c.useless != nil) || failOn.value != "" && report.Proof.Loosens != prove.No {
			return exitNo
		}
		return nil
	}
	return cmd
}

// A comparison is one run of diff.
type comparison struct {
	*diff.Differ // nil until files are read
	clock        *clock
	policy       string
	context      func() (engine.Context, error)
	solver       func() (prove.Solver, error)

	rows     *quality.Set // nil unless some file holds labelled rows
	labelled *quality.Comparison
	saved    history.Reader
	useless  []string // the files of requests in which none is valid
}

func (c *comparison) run(cmd *cobra.Command, oldName, newName string, files []string) (*diff.Report, error) {
	old, next, err := c.open(cmd, oldName, newName)
	if err != nil {
		return nil, err
	}
	context, contextErr := c.context()
	solver, solverErr := c.solver()
	fixtures, fixturesErr := conformance.Cases()
	if err := cmp.Or(contextErr, solverErr, fixturesErr); err != nil {
		return nil, err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), endSignals...)
	defer stop()
	options := diff.Options{Fixtures: fixtures, Now: c.clock.fixed, Context: context, Solver: solver}
	if len(files) > 0 {
		options.Requests = func(d *diff.Differ) error {
			stop() // the solver has ended, so a signal may end the command at once
			c.Differ = d
			return c.addFiles(cmd, files)
		}
	}
	return diff.Run(ctx, old, next, options)
}

func (c *comparison) open(cmd *cobra.Command, oldName, newName string) (old, next *engine.Engine, err error) {
	g, err := loadGuard(cmd)
	if err != nil {
		return nil, nil, err
	}
	if old, err = g.open(oldName); err != nil {
		return nil, nil, fmt.Errorf("OLD: %w", err)
	}
	g.demands.Digest = "" // a pin names the pack in service, and NEW is what may take its place
	if next, err = g.open(newName); err != nil {
		return nil, nil, fmt.Errorf("NEW: %w", err)
	}
	if g.baseline != nil && old.Pack().Name == g.baseline.Pack().Name && next.Pack().Name == old.Pack().Name {
		// These are two revisions of the baseline. Under it, both would have the same final rules.
		old, _ = old.Under(nil) // which can't fail
		next, _ = next.Under(nil)
	}
	if policies := slices.Concat(inspect.Policies(old).Names(), inspect.Policies(next).Names()); c.policy != "" && !slices.Contains(policies, c.policy) {
		return nil, nil, fmt.Errorf("--policy: neither pack has a reviewed policy named %q%s", c.policy, rules.DidYouMean(c.policy, policies))
	}
	return old, next, nil
}

type diffReport struct {
	*diff.Report
	Labelled *quality.Comparison `json:"labelled,omitzero"`
}

func (r diffReport) print(cmd *cobra.Command, format string) {
	switch format {
	case "json":
		printJSON(cmd, r)
	case "markdown":
		cmd.Print(r.Markdown())
		if r.Labelled != nil {
			cmd.Print("\n", r.Labelled.Markdown())
		}
	default:
		cmd.Print(r.Text())
		if r.Labelled != nil {
			cmd.Print("\n", r.Labelled.Text())
		}
	}
}
