package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"signalbox/conformance"
	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/rules"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW [FILE…]",
		Short: "Show what a rule change is, and which decisions it alters",
		Long: `Lists what differs between two packs, runs both on the same requests, and groups the
decisions that change by transition and by the rules responsible. Last, it names each
difference that no request exercised. "default" names the embedded pack.

A FILE holds requests of either contract, a decision log or labelled rows, and may be
gzipped; "-" is standard input. With no FILE, the requests are the conformance fixtures.
The tests and the reviewed policies of both packs are always run too.

A request that has its own time is decided at that time, and any other at --now. With
--now, the fixtures are moved to that time.`,
		Example: `  signalbox diff default my-rules
  signalbox diff --format markdown main-rules my-rules decisions.jsonl*
  signalbox diff --policy standard --context team=payments old new task.json`,
		Args: arguments(2, -1),
	}
	c := &comparison{clock: dateFlag(cmd, "decide at this")}
	cmd.Flags().StringVar(&c.policy, "policy", "", "decide each {task, snapshot} under the reviewed policy of this `NAME`")
	context, trust := contextFlag(cmd, "each request that has no value for it"), trustFlag(cmd)
	format := formatFlag(cmd, "the form of the report", "text", "markdown", "json")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with 1 if a decision changes, a difference isn't exercised, or a record or a file can't be compared")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		collectLess()
		if err := c.open(args[0], args[1], trust, context); err != nil {
			return err
		}
		if err := c.run(cmd, args[2:]); err != nil {
			return err
		}
		report := diffReport{c.Report(), c.labelled}
		report.print(cmd, format.value)
		if report.Compared == report.Invalid && report.NotReplayable == 0 {
			return errors.New("there was no valid request to compare the packs on")
		}
		for _, name := range c.useless {
			cmd.PrintErrf("signalbox: no request in %s is valid\n", printable(name))
		}
		if *exitCode && (!report.NothingChanges() || c.useless != nil) {
			return exitNo
		}
		return nil
	}
	return cmd
}

// A comparison is one run of diff.
type comparison struct {
	diff.Differ
	clock  *clock
	policy string

	rows     *quality.Set // nil unless some file holds labelled rows
	labelled *quality.Comparison
	useless  []string // the files of requests in which none is valid
}

func (c *comparison) open(old, next string, trust func() (rules.Demands, error), context func() (engine.Context, error)) error {
	demands, err := trust()
	if err != nil {
		return err
	}
	c.Old, err = engine.Open(old, demands)
	if err != nil {
		return fmt.Errorf("OLD: %w", err)
	}
	c.New, err = engine.Open(next, demands)
	if err != nil {
		return fmt.Errorf("NEW: %w", err)
	}
	if policies := slices.Concat(c.Old.Policies(), c.New.Policies()); c.policy != "" && !slices.Contains(policies, c.policy) {
		return fmt.Errorf("--policy: neither pack has a reviewed policy named %q%s", c.policy, rules.DidYouMean(c.policy, policies))
	}
	c.Context, err = context()
	return cmp.Or(err, c.CheckContext())
}

func (c *comparison) run(cmd *cobra.Command, files []string) error {
	own := c.TestsAndPolicies(c.clock.now())
	if len(files) > 0 {
		c.AddCasesApart(own)
		return c.addFiles(cmd, files)
	}
	fixtures, err := conformance.Cases()
	if err != nil {
		return err
	}
	if c.clock.fixed != nil {
		for i := range fixtures {
			fixtures[i] = fixtures[i].MovedTo(*c.clock.fixed)
		}
	}
	c.AddCases(append(own, fixtures...))
	return nil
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
