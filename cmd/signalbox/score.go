package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/conformance"
)

func newScore() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score FILE…",
		Short: "Measure branch choice on labelled data",
		Long: `Each FILE holds JSON Lines such as {"id": "1", "text": "Fix the typo", "label": "simple"}.
The label is simple or complex. In the place of text, a line may have a conversation,
as a pack test does, or a whole HiRoute request.

It prints AUC, balanced accuracy, the share sent to regular and the recall of complex,
beside what length alone would give, and then the worst misses.`,
		Example: "  signalbox score labelled.jsonl\n  signalbox score --rules my-rules --misses 20 labelled.jsonl",
		Args:    arguments(1, -1),
	}
	packFlags(cmd)
	misses := cmd.Flags().Uint("misses", 5, "show this many of the worst misses")
	format := formatFlag(cmd, "the form of the report", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := loadSettings(cmd)
		if err != nil {
			return err
		}
		e, err := s.load()
		if err != nil {
			return err
		}
		return eachFile(cmd, args, func(name string, r io.Reader) error {
			score, err := conformance.Measure(e, name, r)
			if err != nil {
				return err
			}
			if score.Misses = score.Misses[:min(uint(len(score.Misses)), *misses)]; format.value == "json" {
				printJSON(cmd, score)
			} else {
				printScore(cmd, score)
			}
			return nil
		})
	}
	return cmd
}

func printScore(cmd *cobra.Command, s *conformance.Score) {
	figure := func(v *float64) string {
		if v == nil {
			return "n/a"
		}
		return fmt.Sprintf("%.3f", *v)
	}
	const columns = "  %-13s %6s %18s %9s %14s %18s\n"
	row := func(name string, m conformance.Measures) {
		cmd.Printf(columns, name, figure(m.AUC), figure(m.BalancedAccuracy), figure(m.Accuracy), figure(m.Regular), figure(m.Recall))
	}
	share, recall := "to regular", "recall of complex"
	if s.Stages {
		share, recall = "scored low", "recall of success"
	}
	cmd.Printf("%s: %s\n", printable(s.File), plural(s.Rows, "row"))
	cmd.Printf(columns, "", "AUC", "balanced accuracy", "accuracy", share, recall)
	row("this pack", s.Pack)
	row("length alone", s.Length)
	if s.Assessments != nil {
		cmd.Printf("  assessments as labelled: %s\n", figure(s.Assessments))
	}
	if len(s.Misses) > 0 {
		cmd.Println("  worst misses:")
	}
	for _, miss := range s.Misses {
		cmd.Println(printable(fmt.Sprintf("    %s is %s, scored %.2f: %s", miss.ID, miss.Label, miss.Score, strings.Join(miss.Fired, ", "))))
	}
}
