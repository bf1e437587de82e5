// Package quality measures branch choice on labelled conversations, and fits a
// pack's signals to them.
//
// A [Set] holds the conversations. [Measure] plays them under a pack as HiRoute
// would, [Compare] plays them under two, and [Fit] learns from them.
package quality

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/server/audit"
)

// What a turn's label may say.
const (
	labelSimple  = "simple"  // it should go to regular
	labelComplex = "complex" // it should go to primary
	labelSame    = "same"    // it only approves or goes on, so it should stay where it was
	labelEither  = "either"  // both answers are right
)

// What may be known of the stage before a turn.
const (
	stageFailure = "failure"
	stageSuccess = "success"
)

// A Set is labelled conversations. The zero value is empty, and ready to Read.
type Set struct {
	conversations []*conversation

	// Context, if it is set before Read, gives the facts that a row leaves out.
	Context engine.Context
	// Unjudged counts the log records that were passed over, since they hold no
	// captured request with a judge's answer.
	Unjudged int
}

// A conversation is the turns of one row. It has one, unless the row is a transcript.
type conversation struct {
	place    string // the file and the line
	source   string
	language string
	opening  string // names the conversation, since other rows may hold other turns of it
	context  engine.Context
	turns    []*turn
}

// A turn is one message of the user's, and what is known of the right answer to it.
type turn struct {
	id         string
	label      string
	lastStage  string
	assessment string  // as in a pack test
	weight     float64 // how many turns it stands for: more than 1 if it was sampled
	message    [][]byte
	follows    bool // other turns came before it

	// request gives HiRoute's request, and who ran the stage before it. In a
	// transcript, that is the group that was chosen for the turn before.
	request func(chosen string) (body []byte, ranOn string)
}

func (t *turn) labelled() bool { return t.label != "" || t.lastStage != "" }

// Read adds the JSON Lines of a file: labelled rows, or the records of a decision
// log. It fails, and adds nothing, if a row is faulty or no turn has a label.
func (s *Set) Read(name string, r io.Reader) error {
	type batch struct {
		Set
		err error
	}
	r, err := audit.Plain(r)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var read Set
	err = lines.Map(r, audit.MaxLine, func(b *batch, line lines.Line) {
		place := fmt.Sprintf("%s:%d", name, line.Number)
		c, err := readLine(line, place)
		switch {
		case errors.Is(err, errUnjudged):
			b.Unjudged++
		case err == nil:
			c.context = engine.FillContext(c.context, s.Context)
			b.conversations = append(b.conversations, c)
		case b.err == nil:
			b.err = fmt.Errorf("%s: %w", place, err)
		}
	}, func(b *batch) error {
		read.add(&b.Set)
		return b.err
	})
	switch {
	case err != nil:
		return err
	case read.Unjudged > 0 && len(read.conversations) == 0:
		return fmt.Errorf("%s has no captured turn that a judge answered; serve with --judge and --log-capture to get some", name)
	case !slices.ContainsFunc(read.conversations, func(c *conversation) bool { return slices.ContainsFunc(c.turns, (*turn).labelled) }):
		return fmt.Errorf("%s has no labelled turn", name)
	}
	s.add(&read)
	return nil
}

func (s *Set) add(other *Set) {
	s.conversations = append(s.conversations, other.conversations...)
	s.Unjudged += other.Unjudged
}

func readLine(line lines.Line, place string) (*conversation, error) {
	data := bytes.TrimPrefix(line.Data, []byte("\uFEFF"))
	switch {
	case line.TooLong:
		return nil, fmt.Errorf("the line is longer than %d MiB", audit.MaxLine>>20)
	case audit.IsRecord(data):
		return readRecord(data, place)
	}
	return readRow(data, place)
}

// countBy counts the distinct values of a key among conversations.
func countBy(conversations []*conversation, key func(*conversation) string) int {
	seen := map[string]bool{}
	for _, c := range conversations {
		seen[key(c)] = true
	}
	return len(seen)
}

func bySource(c *conversation) string  { return c.source }
func byOpening(c *conversation) string { return c.source + "\n" + c.opening }

// independent returns the key that parts conversations into groups which share
// no habits: their source or, where there is only one, the conversation itself.
func independent(conversations []*conversation) (key func(*conversation) string, name string) {
	if countBy(conversations, bySource) > 1 {
		return bySource, "source"
	}
	return byOpening, "conversation"
}
