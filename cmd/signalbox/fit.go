package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/conformance/quality"
	"signalbox/engine/codec/history"
	"signalbox/engine/inspect"
	"signalbox/rules"
	"signalbox/server/audit"
)

func newFit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit --out DIR FILE…",
		Short: "Fit a pack's signals to labelled data",
		Long: `Writes a pack that extends the one under --rules, with signals fitted to the labels.
It starts from the inherited weights, and the same data always gives the same bytes.
It cross-validates by source, and prints the figures before and after.
If the new signals are clearly worse, it writes nothing and exits with 1.

--regular-share needs no labels. With it, a FILE may also be a file or a folder of
conversations that Claude Code, Codex, Gemini CLI or OpenCode saved.

A term enters the pack only if five conversations have it, from three sources where
there are that many. Only you can read the files: look at the terms before you share them.

` + labelledHelp,
		Example: "  signalbox fit --out fitted labelled.jsonl\n  signalbox fit --rules my-rules --regular-share 0.6 --out fitted ~/.claude/projects",
		Args:    arguments(1, -1),
	}
	open := labelledFlags(cmd)
	var options quality.Options
	out := cmd.Flags().String("out", "", "write the pack to this `DIR`, which is new or holds an earlier fit")
	extra := cmd.Flags().StringArray("extra", nil, "also learn from this `FILE`, but never measure on it; may be repeated")
	cmd.Flags().Float64Var(&options.RegularShare, "regular-share", 0, "set the threshold so that about this `SHARE` of turns, such as 0.6, goes to regular")
	cmd.Flags().BoolVar(&options.FromScratch, "from-scratch", false, "start from no weights, as is needed to measure rows that the pack was fitted to")
	force := cmd.Flags().Bool("force", false, "write the pack even if it was measured as worse")
	format := formatFlag(cmd, "the form of the report", "text", "json")
	_ = cmd.MarkFlagRequired("out")
	_ = cmd.MarkFlagDirname("out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if share := options.RegularShare; cmd.Flags().Changed("regular-share") && !(share > 0 && share < 1) {
			return errors.New("--regular-share: expected a number between 0 and 1, such as 0.6")
		}
		debug.SetGCPercent(40) // most of the heap is the turns and their terms, which hold no pointers and so cost little to collect
		p, err := open()
		if err != nil {
			return err
		}
		if err := quality.CheckFolder(*out, p.name); err != nil {
			return err
		}
		set := quality.Set{Context: p.context, Unlabelled: options.RegularShare != 0}
		if err := errors.Join(p.read(cmd, args, &set), p.read(cmd, *extra, &options.Extra)); err != nil {
			return err
		}
		fitted, err := quality.Fit(p.engine, &set, options)
		if err != nil {
			return err
		}
		write := *force || !fitted.Worse
		if write {
			if err := fitted.Write(*out, p.name); err != nil {
				return err
			}
		}
		switch {
		case format.value == "json":
			printJSON(cmd, fitted)
		case write:
			cmd.Printf("%s\nWrote the pack to %s.\n", fitted.Text(), rules.Printable(*out))
		default:
			cmd.Print(fitted.Text())
		}
		if !write {
			cmd.PrintErrln("signalbox: the fitted pack was measured as worse, so nothing was written; --force writes it all the same")
			return exitNo
		}
		return nil
	}
	return cmd
}

// read adds some files to a set: rows, decision logs, and the files and folders of harnesses.
func (p *testedPack) read(cmd *cobra.Command, names []string, set *quality.Set) error {
	if names == nil {
		return nil
	}
	var saved, others []string
	for _, name := range names {
		if isSaved(name) {
			saved = append(saved, name)
		} else {
			others = append(others, name)
		}
	}
	if saved != nil && !set.Unlabelled {
		return fmt.Errorf("%s holds no labels; saved conversations and folders of them serve only for --regular-share", saved[0])
	}
	reader, harnesses := audit.NewReader(others...), history.Reader{Words: inspect.Vocabulary(p.engine)}
	err := errors.Join(reader.Each(set.Read), harnesses.Read(saved, func(c *history.Conversation) error {
		set.AddSaved(c)
		return nil
	}))
	printRemarks(cmd, reader.Remarks())
	if files := harnesses.OtherFiles + harnesses.UnreadableFiles; files+harnesses.TornLines > 0 {
		printRemarks(cmd, []string{fmt.Sprintf("passed over %s and %s.", plural(files, "file"), plural(harnesses.TornLines, "torn line"))})
	}
	return cmp.Or(err, set.Check(strings.Join(names, ", ")))
}

// isSaved reports whether a path is a folder, or a file that a harness saved. It reads no pipe, which gives its bytes only once.
func isSaved(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil && info.IsDir() && filepath.Base(path) != audit.PacksFolder
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	return history.Recognises(f)
}
