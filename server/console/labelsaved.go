package console

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sync"

	"signalbox/engine"
	"signalbox/engine/codec/history"
	"signalbox/engine/inspect"
)

// saved is the conversations that harnesses have saved. They are read once, when Label first asks.
type saved struct {
	paths []string
	once  sync.Once

	turns []savedTurn // in order, conversation by conversation
	note  string      // what could not be read
}

// A savedTurn is one message of the person's.
type savedTurn struct {
	id           string
	conversation *history.Conversation
	index        int
	difficulty   float64 // NaN if the pack gave none
}

func (s *saved) read(e *engine.Engine) *saved {
	s.once.Do(func() {
		reader, context := &history.Reader{Words: inspect.Vocabulary(e)}, sampleContext(e)
		err := reader.Read(s.paths, func(c *history.Conversation) error {
			if !c.Subagent { // whose messages are another agent's
				s.add(e, c, context)
			}
			return nil
		})
		switch {
		case err != nil:
			s.note = "the saved conversations could not all be read: " + err.Error()
		case s.paths != nil && reader.Files == 0:
			s.note = "no file of --history is a conversation that Claude Code, Codex, Gemini CLI or OpenCode saved"
		case reader.UnreadableFiles+reader.TornLines > 0:
			s.note = fmt.Sprintf("some of --history was passed over (unreadable files: %d; torn lines: %d)", reader.UnreadableFiles, reader.TornLines)
		}
	})
	return s
}

// add takes a conversation's turns. Each has an id that comes of all that the person has
// said up to it, so that its label still finds it after the file has grown or moved.
func (s *saved) add(e *engine.Engine, c *history.Conversation, context engine.Context) {
	said := sha256.New()
	for i, d := range e.Play(c.Branch(), context...) {
		_, _ = fmt.Fprintf(said, "%d %q", c.Turns[i].At.UnixMilli(), slices.Collect(c.Turns[i].Texts))
		t := savedTurn{fmt.Sprintf("%.12x", said.Sum(nil)), c, i, math.NaN()}
		if d.Answer != nil {
			t.difficulty = d.Answer.Difficulty
		}
		if !c.Turns[i].Old {
			s.turns = append(s.turns, t)
		}
	}
}

// addTurns adds the least certain of the turns to a queue.
func (s *saved) addTurns(q *queue, e *engine.Engine, o *order) {
	certainty := func(t savedTurn) float64 { return o.certainty(keyOf(t.id), t.difficulty) }
	left := slices.DeleteFunc(slices.Clone(s.turns), func(t savedTurn) bool { return o.done[keyOf(t.id)] })
	slices.SortStableFunc(left, func(a, b savedTurn) int { return cmp.Compare(certainty(a), certainty(b)) })
	q.Left, q.Note = q.Left+len(left), s.note
	for _, t := range left[:min(len(left), queueSize)] {
		u := unlabelled{ID: t.id, Source: t.conversation.Harness, Time: max(t.conversation.Turns[t.index].At.UnixMilli(), 0), certainty: certainty(t)}
		q.Turns = append(q.Turns, u.show(e, t.conversation.Branch().Turn(t.index, "")))
	}
}

// A savedRow is a conversation as far as its last labelled turn.
type savedRow struct {
	ID         string           `json:"id"`
	Transcript []transcriptTurn `json:"transcript"`
}

type transcriptTurn struct {
	writtenMessage
	label
}

func (s *saved) write(rows *rowWriter) {
	var row savedRow
	for i, t := range s.turns {
		if l, ok := rows.take(keyOf(t.id)); ok {
			whole := t.conversation.Branch()
			for _, round := range whole.Rounds[len(row.Transcript) : t.index+1] {
				row.Transcript = append(row.Transcript, transcriptTurn{writtenMessage: writtenMessage(messageOf(whole, round))})
			}
			row.ID, l.ID = cmp.Or(row.ID, l.ID), ""
			row.Transcript[t.index].label = l
		}
		if ends := i+1 == len(s.turns) || s.turns[i+1].conversation != t.conversation; ends && row.ID != "" {
			addRow(rows, row, nil)
			row = savedRow{}
		}
	}
}
