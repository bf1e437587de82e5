package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/diff"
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
	reader := audit.NewReader(names...)
	if err := reader.Each(c.addFile); err != nil {
		return err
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

func (c *comparison) addFile(name string, content io.Reader) error {
	first, whole, err := peekLine(content)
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
		return audit.ReplayLine(&c.Differ, line)
	}
	request := engine.ParseLine("", line, now, c.policy)
	if request.Problems != nil {
		// With the line ends that Unfold took, a fault is placed as in the file.
		request = engine.ParseLine("", bytes.ReplaceAll(line, []byte("\r"), []byte("\n")), now, c.policy)
	}
	return []diff.Pair{c.Ask(request)}, nil
}
