package main

import (
	"io"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"signalbox/conformance"
	"signalbox/engine/diff"
	"signalbox/server/audit"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW [FILE…]",
		Short: "Show which decisions a rule change alters",
		Long: `Runs two packs on the same requests, and groups what changes by transition and by
the rules responsible. "default" names the embedded pack.

Each FILE holds JSON Lines: requests of either contract, or a decision log. "-" is
standard input. With no FILE, the requests are the conformance fixtures. A request
that has its own time is decided at that time, and any other at --now. With --now,
the fixtures are moved to that time.`,
		Example: `  signalbox diff default my-rules
  signalbox diff --format markdown main-rules my-rules decisions.jsonl`,
		Args: arguments(2, -1),
	}
	clock := dateFlag(cmd, "decide at this time")
	format := formatFlag(cmd, "the form of the report", "text", "markdown", "json")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with 1 if any decision changes, or any record can't be replayed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		collectLess()
		var d diff.Differ
		var err error
		if d.Old, err = loadPack(args[0]); err != nil {
			return err
		}
		if d.New, err = loadPack(args[1]); err != nil {
			return err
		}
		if len(args) == 2 {
			err = diffFixtures(&d, clock)
		} else {
			err = diffFiles(cmd, &d, args[2:], clock.now())
		}
		if err != nil {
			return err
		}
		report := d.Report()
		switch format.value {
		case "json":
			printJSON(cmd, report)
		case "markdown":
			cmd.Print(report.Markdown())
		default:
			cmd.Print(report.Text())
		}
		if *exitCode && report.Changed+report.NotReplayable > 0 {
			return exitNo
		}
		return nil
	}
	return cmd
}

func diffFixtures(d *diff.Differ, clock *clock) error {
	cases, err := conformance.Cases()
	for _, c := range cases {
		if clock.fixed != nil {
			c = c.MovedTo(*clock.fixed)
		}
		d.Add(c.Name, c.Request())
	}
	return err
}

func diffFiles(cmd *cobra.Command, d *diff.Differ, files []string, now int64) error {
	if isTerminal(cmd.ErrOrStderr()) {
		const clearLine = "\r\x1b[K"
		sometimes := rate.Sometimes{Interval: 100 * time.Millisecond}
		d.Progress = func(r *diff.Tally) {
			sometimes.Do(func() { cmd.PrintErrf("%s%d compared, %d change", clearLine, r.Compared, r.Changed) })
		}
		defer cmd.PrintErr(clearLine)
	}
	return eachFile(cmd, files, func(name string, r io.Reader) error {
		return d.Read(name, r, audit.MaxLine, audit.Decoder(now, d.Old, d.New))
	})
}
