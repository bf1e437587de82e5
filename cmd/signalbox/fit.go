package main

import (
	"errors"

	"github.com/spf13/cobra"

	"signalbox/conformance/quality"
	"signalbox/rules"
)

func newFit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit --out DIR FILE…",
		Short: "Fit a pack's signals to labelled data",
		Long: `Writes a pack that extends the one under --rules, with signals fitted to the labels.
It starts from the inherited weights, and the same data always gives the same bytes.
It cross-validates by source, and prints the figures before and after.

A term enters the pack only if five conversations have it, from three sources where
there are that many. Read the terms before you share the pack.

` + labelledHelp,
		Example: "  signalbox fit --out fitted labelled.jsonl\n  signalbox fit --rules my-rules --regular-share 0.6 --out fitted decisions.jsonl",
		Args:    arguments(1, -1),
	}
	open := labelledFlags(cmd)
	var options quality.Options
	out := cmd.Flags().String("out", "", "write the pack to this `DIR`, which is new or holds an earlier fit")
	extra := cmd.Flags().StringArray("extra", nil, "also learn from this `FILE`, but never measure on it; may be repeated")
	cmd.Flags().Float64Var(&options.RegularShare, "regular-share", 0, "set the threshold so that about this `SHARE` of turns, such as 0.6, goes to regular")
	cmd.Flags().BoolVar(&options.FromScratch, "from-scratch", false, "start from no weights, as is needed to measure rows that the pack was fitted to")
	format := formatFlag(cmd, "the form of the report", "text", "json")
	_ = cmd.MarkFlagRequired("out")
	_ = cmd.MarkFlagDirname("out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if share := options.RegularShare; cmd.Flags().Changed("regular-share") && !(share > 0 && share < 1) {
			return errors.New("--regular-share: expected a number between 0 and 1, such as 0.6")
		}
		p, err := open()
		if err != nil {
			return err
		}
		if err := quality.CheckFolder(*out, p.name); err != nil {
			return err
		}
		set := quality.Set{Context: p.context}
		if err := errors.Join(eachFile(cmd, args, set.Read), eachFile(cmd, *extra, options.Extra.Read)); err != nil {
			return err
		}
		fitted, err := quality.Fit(p.engine, &set, options)
		if err != nil {
			return err
		}
		if err := fitted.Write(*out, p.name); err != nil {
			return err
		}
		if format.value == "json" {
			printJSON(cmd, fitted)
		} else {
			cmd.Printf("%s\nWrote the pack to %s.\n", fitted.Text(), rules.Printable(*out))
		}
		return nil
	}
	return cmd
}
