package quality

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
	"signalbox/engine/text"
)

// A conversation is the turns of one row. It has one, unless the row is a transcript.
type conversation struct {
	place    string // the file and the line
	source   string
	language string
	opening  string // names the conversation, since other rows may hold other turns of it
	context  engine.Context
	turns    []*turn

	logged bool // it is from a decision log

	said *branch.Conversation
	// transcript is set if each round of said opens with a turn. Otherwise its one turn is the latest message.
	transcript bool
}

// A turn is one message of the user's, and what is known of the right answer to it.
type turn struct {
	id         string
	label      string
	lastStage  string
	assessment string  // as in a pack test
	weight     float64 // how many turns it stands for: more than 1 if it was sampled
	follows    bool    // other turns came before it
	repeated   bool    // another file had it, so it is played and not counted
	round      int     // of a transcript
}

func (t *turn) labelled() bool { return t.label != "" || t.lastStage != "" }

// message returns what the user said in a turn.
func (c *conversation) message(t *turn, words *text.Vocabulary) iter.Seq[[]byte] {
	switch {
	case c.transcript:
		return c.said.Texts(c.said.Rounds[t.round].User)
	case c.said.Unrouted:
		return c.said.Texts(c.said.AsSpoken(words).Latest)
	}
	return c.said.Texts(c.said.Latest)
}

// open names the conversation after its first message.
func (c *conversation) open() {
	first, name := c.said.Latest, sha256.New()
	if len(c.said.Rounds) > 0 {
		first = c.said.Rounds[0].User
	}
	if !c.said.Partial { // if its start is lost, it can't be told from any other such conversation
		for part := range c.said.Texts(first) {
			name.Write(part)
		}
	}
	c.opening = string(name.Sum(nil))
}

// addTurn adds a turn whose conversation is given whole.
func (c *conversation) addTurn(t *turn, said *branch.Conversation) {
	t.follows = len(said.Rounds) > 0
	c.turns, c.said = []*turn{t}, said
	c.open()
}

// addRequest adds a turn that is given as a caller sent it.
func (c *conversation) addRequest(t *turn, request engine.Request) error {
	if request.Problems != nil {
		return fmt.Errorf("request: %w", request.Problems)
	}
	c.addTurn(t, request.Conversation())
	return nil
}

// addRounds adds turns that each open a round, and so depend on the answers before them.
func (c *conversation) addRounds(turns []*turn, rounds []branch.Round) {
	for i, t := range turns {
		t.round, t.follows = i, i > 0
	}
	c.turns, c.said, c.transcript = turns, branch.Unrouted(rounds, nil), true
	c.open()
}

// A transcriptTurn is a message of the user's, and what followed it.
type transcriptTurn struct {
	User        *string  `json:"user"`
	Unavailable string   `json:"unavailable"`
	Tools       []string `json:"tools"`
	Assistant   string   `json:"assistant"`
	Status      string   `json:"status"`
	labels
}

func (t transcriptTurn) round() (branch.Round, error) {
	if t.User == nil {
		return branch.Round{}, errors.New("user: missing")
	}
	for i, call := range t.Tools {
		t.Tools[i] = cmp.Or(call, "unknown")
	}
	built, err := packtest.Chat{Conversation: []packtest.Message{
		{User: *t.User, Unavailable: t.Unavailable}, {Tools: t.Tools, Assistant: t.Assistant, Status: cmp.Or(t.Status, "completed")}, {},
	}}.Build()
	if err != nil {
		return branch.Round{}, fmt.Errorf("tools or status: %w", err)
	}
	return built.Rounds[0], nil
}

func (c *conversation) addTranscript(id string, transcript []transcriptTurn) error {
	if len(transcript) == 0 {
		return errors.New("transcript: expected at least one turn")
	}
	turns, rounds := make([]*turn, len(transcript)), make([]branch.Round, len(transcript))
	for i, given := range transcript {
		var labelErr, roundErr error
		turns[i], labelErr = given.turn(fmt.Sprintf("%s#%d", id, i+1))
		rounds[i], roundErr = given.round()
		if err := cmp.Or(roundErr, labelErr); err != nil {
			return fmt.Errorf("transcript.%d.%w", i, err)
		}
	}
	c.addRounds(turns, rounds)
	return nil
}
