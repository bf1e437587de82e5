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
	"signalbox/engine/codec/history"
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
	// Unlabelled, if it is set before Read, lets in rows and captured turns that have no label.
	Unlabelled bool
	// Unjudged counts the log records that were passed over, since they hold no
	// captured request with a judge's answer.
	Unjudged int
}

// Read adds the JSON Lines of a file: labelled rows, or the records of a decision
// log. It fails, and adds nothing, if a row is faulty or none of the rows has a
// label. An empty file, or a log with no judged turn, is left for [Set.Check].
func (s *Set) Read(name string, r io.Reader) error {
	type batch struct {
		Set
		logged bool
		faults []error
	}
	var read batch
	err := lines.Map(r, audit.MaxLine, func(b *batch, line lines.Line) {
		place := fmt.Sprintf("%s:%d", name, line.Number)
		c, logged, err := s.readLine(line, place)
		b.logged = b.logged || logged
		switch {
		case errors.Is(err, errUnjudged):
			b.Unjudged++
		case err == nil:
			c.context = engine.FillContext(c.context, s.Context)
			b.conversations = append(b.conversations, c)
		default:
			b.faults = append(b.faults, fmt.Errorf("%s: %w", place, err))
		}
	}, func(b *batch) error {
		read.Add(&b.Set)
		read.logged = read.logged || b.logged
		for _, fault := range b.faults {
			if !read.logged || !errors.Is(fault, errNotJSON) {
				return fault
			}
			read.Unjudged++ // a crash may tear a line of any log
		}
		return nil
	})
	if err != nil {
		return err
	}
	if read.conversations != nil && !s.Unlabelled && !read.has((*turn).labelled) {
		return fmt.Errorf("%s has no labelled turn", name)
	}
	s.Add(&read.Set)
	return nil
}

// HasRows reports whether the set holds labelled rows, and not only the records of logs.
func (s *Set) HasRows() bool {
	return slices.ContainsFunc(s.conversations, func(c *conversation) bool { return !c.logged })
}

// AddSaved adds a conversation that a harness saved, which has no labels.
func (s *Set) AddSaved(saved *history.Conversation) {
	if len(saved.Turns) == 0 {
		return
	}
	turns := make([]*turn, len(saved.Turns))
	for i, t := range saved.Turns {
		turns[i] = &turn{id: fmt.Sprintf("%s#%d", saved.Path, i+1), weight: 1, repeated: t.Old}
	}
	c := &conversation{place: saved.Path, context: s.Context}
	c.addRounds(turns, saved.Branch().Rounds)
	s.conversations = append(s.conversations, c)
}

// Check says why the set holds no turn, if it holds none. The name is that of what was read.
func (s *Set) Check(name string) error {
	switch {
	case s.has(func(t *turn) bool { return !t.repeated }):
		return nil
	case s.Unlabelled:
		return fmt.Errorf("%s has no turn; a decision log needs --log-capture", name)
	case s.Unjudged > 0:
		return fmt.Errorf("%s has no captured turn that a judge answered; serve with --judge and --log-capture to get some", name)
	}
	return fmt.Errorf("%s has no labelled turn", name)
}

func (s *Set) has(some func(*turn) bool) bool {
	return slices.ContainsFunc(s.conversations, func(c *conversation) bool { return slices.ContainsFunc(c.turns, some) })
}

func (s *Set) hasLabel(label string) bool {
	return s.has(func(t *turn) bool { return t.label == label })
}

// Add adds the conversations of another Set.
func (s *Set) Add(other *Set) {
	s.conversations = append(s.conversations, other.conversations...)
	s.Unjudged += other.Unjudged
}

func (s *Set) readLine(line lines.Line, place string) (c *conversation, logged bool, err error) {
	data := bytes.TrimPrefix(line.Data, []byte("\uFEFF"))
	switch logged = audit.IsRecord(data); {
	case line.TooLong:
		err = fmt.Errorf("the line is longer than %d MiB", audit.MaxLine>>20)
	case logged:
		c, err = s.readRecord(data, place)
	default:
		c, err = s.readRow(data, place)
	}
	return c, logged, err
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
