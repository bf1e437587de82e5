package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/codec/history"
	"signalbox/engine/diff"
	"signalbox/engine/inspect"
	"signalbox/server/audit"
)

func (c *comparison) addFiles(cmd *cobra.Command, names []string) error {
	if isTerminal(cmd.ErrOrStderr()) {
		const clearLine = "\r\x1b[K"
		sometimes := rate.Sometimes{Interval: 100 * time.Millisecond}
		c.Progress = func(t *diff.Tally) {
			sometimes.Do(func() { cmd.PrintErrf("%s%d compared, %d change", clearLine, t.Compared, t.Changed) })
		}
		defer cmd.PrintErr(clearLine)
	}
	reader := audit.NewReader(slices.DeleteFunc(slices.Clone(names), isFolder)...)
	if err := reader.Each(c.addFile); err != nil {
		return err
	}
	for _, name := range names {
		if err := c.addFolder(name); err != nil {
			return err
		}
	}
	if s := c.saved.Summary; s.OtherFiles+s.UnknownRecords > 0 {
		cmd.PrintErrf("signalbox: among the saved conversations, passed over %s and %s of unknown kinds\n", plural(s.OtherFiles, "file"), plural(s.UnknownRecords, "record"))
	}
	for range c.saved.TornLines + c.saved.UnreadableFiles {
		c.Skip(errors.New("a line or a file of saved conversations can't be read"))
	}
	printRemarks(cmd, reader.Remarks())
	for _, err := range reader.Damage {
		c.Skip(err)
	}
	if c.rows == nil {
		return nil
	}
	var err error
	c.labelled, err = quality.Compare(c.Old, c.New, c.rows, func(id string, old, next *engine.Decision) {
		c.AddPair(id, diff.Pair{Old: old, New: next})
	})
	return err
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir() && filepath.Base(name) != audit.PacksFolder // a glob of a log may bring that along
}

// addFolder takes the saved conversations in a folder. It passes over a name that is no folder.
func (c *comparison) addFolder(name string) error {
	if !isFolder(name) {
		return nil
	}
	c.saved.Words = inspect.Vocabulary(c.Old)
	before := c.saved.Files
	if err := c.saved.Read([]string{name}, c.addSaved); err != nil || c.saved.Files > before {
		return err
	}
	return fmt.Errorf("%s is a folder, and holds no saved conversation", name)
}

func (c *comparison) addSaved(saved *history.Conversation) error {
	c.AddConversation(saved.Branch(), c.clock.now(), func(turn int) string {
		if saved.Turns[turn].Old {
			return ""
		}
		return fmt.Sprintf("%s, turn %d", saved.Path, turn+1)
	})
	return nil
}

func (c *comparison) addFile(name string, content io.Reader) error {
	var start bytes.Buffer
	if history.Recognises(io.TeeReader(content, &start)) {
		c.saved.Words = inspect.Vocabulary(c.Old)
		return c.saved.ReadStream(name, io.MultiReader(&start, content), c.addSaved)
	}
	first, whole, err := peekLine(io.MultiReader(&start, content))
	switch {
	case err != nil:
	case quality.IsRow(first):
		c.rows = cmp.Or(c.rows, &quality.Set{Context: c.Context})
		return c.rows.Read(name, whole)
	default:
		err = c.addLines(name, whole)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// peekLine returns the first line that is not blank, and a reader of all that r had.
func peekLine(r io.Reader) (line []byte, whole io.Reader, err error) {
	var read bytes.Buffer
	scanner := bufio.NewScanner(io.TeeReader(r, &read))
	scanner.Buffer(nil, audit.MaxLine)
	for len(line) == 0 && scanner.Scan() {
		line = bytes.TrimSpace(scanner.Bytes())
	}
	return line, io.MultiReader(&read, r), scanner.Err()
}

// addLines takes both requests and the lines of a log.
func (c *comparison) addLines(name string, r io.Reader) error {
	var refused, useful atomic.Bool
	now := c.clock.now()
	err := c.AddLines(name, r, audit.MaxLine, func(line []byte) ([]diff.Pair, error) {
		pairs, err := c.decide(line, now)
		if len(pairs) == 1 && pairs[0].ID == "" && pairs[0].Refused() {
			refused.Store(true)
		} else {
			useful.Store(true)
		}
		return pairs, err
	})
	if refused.Load() && !useful.Load() {
		c.useless = append(c.useless, name)
	}
	return err
}

func (c *comparison) decide(line []byte, now int64) ([]diff.Pair, error) {
	if audit.IsRecord(line) {
		return audit.ReplayLine(c.Differ, line)
	}
	request := engine.ParseLine("", line, now, c.policy)
	if request.Problems != nil {
		// With the line ends that Unfold took, a fault is placed as in the file.
		request = engine.ParseLine("", bytes.ReplaceAll(line, []byte("\r"), []byte("\n")), now, c.policy)
	}
	return []diff.Pair{c.Ask(request)}, nil
}
