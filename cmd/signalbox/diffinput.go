package main

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/lines"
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
	for _, name := range audit.Order(names) {
		if err := c.addFile(name); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) addFile(name string) error {
	file, err := audit.OpenPlain(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unfolded, err := lines.Unfold(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := c.addLines(name, unfolded); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// addLines takes both requests and the lines of a log.
func (c *comparison) addLines(name string, r io.Reader) error {
	var refused, useful atomic.Bool
	now := c.clock.now()
	err := c.AddLines(name, r, audit.MaxLine, func(line []byte) ([]diff.Pair, error) {
		if audit.IsRecord(line) {
			useful.Store(true)
			return c.replay(line)
		}
		pair := c.Ask(engine.ParseLine("", line, now, c.policy))
		if pair.Old.Problems != nil && pair.New.Problems != nil {
			refused.Store(true)
		} else {
			useful.Store(true)
		}
		return []diff.Pair{pair}, nil
	})
	if refused.Load() && !useful.Load() {
		c.useless = append(c.useless, name)
	}
	return err
}

func (c *comparison) replay(line []byte) ([]diff.Pair, error) {
	record, err := audit.Parse(line)
	if err != nil || record.Kind() != audit.DecisionLine {
		return nil, err
	}
	request, err := record.Request()
	if err != nil {
		return nil, err
	}
	return c.Replay(record.ID, request)
}
