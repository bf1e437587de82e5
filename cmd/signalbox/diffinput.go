package main

import (
	"bytes"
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
		return c.replay(audit.Parse(line))
	}
	request := engine.ParseLine("", line, now, c.policy)
	if request.Problems != nil {
		if record, err := audit.Parse(line); err == nil { // some tool has put its keys in another order
			return c.replay(record, nil)
		}
		// With the line ends that Unfold took, a fault is placed as in the file.
		request = engine.ParseLine("", bytes.ReplaceAll(line, []byte("\r"), []byte("\n")), now, c.policy)
	}
	return []diff.Pair{c.Ask(request)}, nil
}

func (c *comparison) replay(record *audit.Record, err error) ([]diff.Pair, error) {
	if err != nil || record.Kind() != audit.DecisionLine {
		return nil, err
	}
	request, err := record.Request()
	if err != nil {
		return nil, err
	}
	return c.Replay(record.ID, request)
}
