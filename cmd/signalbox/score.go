package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/rules"
	"signalbox/server/audit"
)

// labelledHelp describes the files that score and fit take.
const labelledHelp = `Each FILE holds JSON Lines such as {"text": "Fix the typo", "label": "simple"}. The
label is simple or complex. In the place of text, a row may have a conversation as a
pack test does, a whole HiRoute request, or a transcript, whose turns are played in
order. A FILE may also be a decision log with capture, whose labels are the judge's
answers. "-" is standard input. docs/quality.md gives every key.`

// A testedPack is the pack that labelled rows are played under.
type testedPack struct {
	name    string
	engine  *engine.Engine
	context engine.Context // for the rows that give none
}

// labelledFlags adds the flags that score and fit share, and returns a function that opens their pack.
func labelledFlags(cmd *cobra.Command) func() (*testedPack, error) {
	packFlags(cmd)
	context := contextFlag(cmd, "each row that lacks it")
	return func() (*testedPack, error) {
		s, err := loadSettings(cmd)
		if err != nil {
			return nil, err
		}
		p := &testedPack{name: s.Rules}
		p.engine, err = s.load()
		if err != nil {
			return nil, err
		}
		p.context, err = context()
		if err != nil {
			return nil, err
		}
		for _, value := range p.context {
			if !quality.Declares(p.engine, value.Name) {
				return nil, fmt.Errorf("--context: the pack declares no fact %q", value.Name)
			}
		}
		return p, nil
	}
}

func newScore() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score FILE…",
		Short: "Measure branch choice on labelled data",
		Long: `Prints how well a pack chooses groups and scores stages, by language and with
intervals; then what a judge would add, and the worst misses.

` + labelledHelp,
		Example: "  signalbox score labelled.jsonl\n  signalbox score --rules my-rules --misses 20 labelled.jsonl",
		Args:    arguments(1, -1),
	}
	open := labelledFlags(cmd)
	misses := cmd.Flags().Uint("misses", 5, "show this many of the worst misses")
	format := formatFlag(cmd, "the form of the report", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := open()
		if err != nil {
			return err
		}
		scored := 0
		report := func(name string, set *quality.Set) error {
			score, err := quality.Measure(p.engine, set)
			if err != nil {
				return err
			}
			scored++
			score.Misses = score.Misses[:min(uint(len(score.Misses)), *misses)]
			if format.value == "json" {
				printJSON(cmd, struct {
					File string `json:"file"`
					*quality.Score
				}{name, score})
			} else {
				cmd.Printf("%s: %s", rules.Printable(name), score.Text())
			}
			return nil
		}
		// Each file of rows has its own score, and the files of logs have one together.
		var logs quality.Set
		var logNames []string
		reader := audit.NewReader(args...)
		err = reader.Each(func(name string, r io.Reader) error {
			set := quality.Set{Context: p.context}
			if err := set.Read(name, r); err != nil {
				return err
			}
			if set.HasRows() {
				return report(name, &set)
			}
			logs.Add(&set)
			logNames = append(logNames, name)
			return nil
		})
		printRemarks(cmd, reader.Remarks())
		if err != nil || scored > 0 && logNames == nil {
			return err
		}
		name := strings.Join(logNames, ", ")
		if err := logs.Check(name); err == nil {
			return report(name, &logs)
		} else if scored == 0 {
			return err
		}
		printRemarks(cmd, []string{name + " had no labelled turn."})
		return nil
	}
	return cmd
}
