package history

import (
	"bytes"
	"time"

	"signalbox/engine/branch"
)

// A builder makes a Conversation of the events that a harness's reader finds.
type builder struct {
	Conversation
	reader *Reader
	now    time.Time        // of the last record that gave one
	tools  map[string]int   // the last turn's tool calls: their steps, by id
	calls  map[string]place // by id
}

// A place is where a Call is in a Conversation.
type place struct{ turn, call int }

// last returns the last turn, or nil.
func (b *builder) last() *Turn {
	if len(b.Turns) == 0 {
		return nil
	}
	return &b.Turns[len(b.Turns)-1]
}

// stamp notes a record's time, if it has one in RFC 3339.
func (b *builder) stamp(timestamp string) {
	if t, err := time.Parse(time.RFC3339, timestamp); err == nil {
		b.now = t
	}
}

// said opens a turn, unless the message is all the harness's own. The id may be empty.
func (b *builder) said(id string, message []branch.Part) {
	for i := range message {
		message[i].Value = b.shorten(message[i].Value)
	}
	if new(branch.Conversation).FromPerson(message, b.reader.Words) {
		b.Turns = append(b.Turns, Turn{Round: branch.Round{User: message, Status: branch.Unknown}, At: b.now, id: id})
		clear(b.tools)
	}
}

// shorten applies the Reader's MaxText.
func (b *builder) shorten(text []byte) []byte {
	if limit := b.reader.MaxText; limit > 0 && len(text) > limit {
		b.reader.ShortenedTexts++
		return branch.Ends(text, limit)
	}
	return text
}

// dropCommand takes back the last turn if it is a command that no model answered, such as /clear.
func (b *builder) dropCommand(opening string) {
	if t := b.last(); t != nil && t.Steps == nil && t.Calls == nil && bytes.HasPrefix(t.User[0].Value, []byte(opening)) {
		b.Turns = b.Turns[:len(b.Turns)-1]
	}
}

func (b *builder) step(p branch.Part) {
	if t := b.last(); t != nil {
		p.OpensStep = true
		t.Steps, t.Status = append(t.Steps, p), branch.Completed
	}
}

func (b *builder) replied(reply string) {
	if reply != "" {
		b.step(branch.Part{Value: b.shorten([]byte(reply))})
	}
}

// called adds a tool call. An id that the turn has already is the same call.
func (b *builder) called(id, tool string, status branch.Status) {
	if t := b.last(); t != nil && !b.ended(id, status) {
		if id != "" {
			b.tools[id] = len(t.Steps)
		}
		b.step(branch.Part{Kind: branch.ToolCall, Value: []byte(tool), Status: status})
	}
}

// ended sets a tool call's status, and reports whether the turn has that call.
func (b *builder) ended(id string, status branch.Status) bool {
	step, found := b.tools[id]
	if found && status != branch.Unknown {
		b.last().Steps[step].Status = status
	}
	return found
}

func (b *builder) interrupted() {
	if t := b.last(); t != nil {
		t.Status = branch.Interrupted
	}
}

// spent adds a call of the model. One whose id comes again is counted once, at its largest.
func (b *builder) spent(id string, tokens Tokens) {
	size := func(t Tokens) int64 { return t.Prompt() + t.Output }
	if at, again := b.calls[id]; again {
		if call := &(*b.callsOf(at.turn))[at.call]; size(tokens) >= size(call.Tokens) {
			call.Tokens = tokens
		}
	} else if size(tokens) > 0 {
		turn := len(b.Turns) - 1
		calls := b.callsOf(turn)
		if id != "" {
			b.calls[id] = place{turn, len(*calls)}
		}
		*calls = append(*calls, Call{Tokens: tokens, At: b.now, id: id})
	}
}

// outcome is the status of a tool call that has ended.
func outcome(failed bool) branch.Status {
	if failed {
		return branch.Failed
	}
	return branch.Completed
}
