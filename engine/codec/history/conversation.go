// Package history reads the conversations that Claude Code, Codex, Gemini CLI and
// OpenCode save: what the person said, what followed, and the tokens that it took.
//
// The makers call these formats internal, and change them often. So a [Reader]
// passes over what it doesn't know, and counts it.
package history

import (
	"time"

	"signalbox/engine/branch"
)

// The harnesses, as a Conversation names them.
const (
	ClaudeCode = "Claude Code"
	Codex      = "Codex"
	Gemini     = "Gemini CLI"
	OpenCode   = "OpenCode"
)

// A Conversation is one agent's turns, in order. A subagent has its own.
type Conversation struct {
	Harness string
	Path    string // of its file
	// Subagent says that its messages came from another agent, and not from the person.
	Subagent bool
	// Opening holds the calls before the first turn, as when work goes on from a summary.
	Opening []Call
	Turns   []Turn
}

// A Turn is a message of the person's, and all that followed until their next one.
type Turn struct {
	branch.Round
	At    time.Time
	Calls []Call
	// Old says that an earlier conversation had this turn too, or that it is from
	// before the Reader's Since. Play it, since the next turn depends on it, but don't count it.
	Old bool

	id string
}

// A Call is one reply of the model.
type Call struct {
	Tokens
	At  time.Time
	Old bool // as of a Turn

	id string
}

// Tokens are what a provider bills for. No token is in two of the counts, except as LongWrite says.
type Tokens struct {
	Input      int64 `json:"input"`
	CacheRead  int64 `json:"cacheRead"`
	CacheWrite int64 `json:"cacheWrite"`
	// LongWrite is the part of CacheWrite that went to the one-hour cache.
	LongWrite int64 `json:"cacheWriteOneHour"`
	Output    int64 `json:"output"` // with reasoning
}

// Add adds other tokens to these.
func (t *Tokens) Add(other Tokens) {
	t.Input += other.Input
	t.CacheRead += other.CacheRead
	t.CacheWrite += other.CacheWrite
	t.LongWrite += other.LongWrite
	t.Output += other.Output
}

// Prompt returns how many tokens the model was sent.
func (t Tokens) Prompt() int64 { return t.Input + t.CacheRead + t.CacheWrite }

// Branch returns the conversation as Engine.Play takes it. Its Rounds are the Turns, one for one.
func (c *Conversation) Branch() *branch.Conversation {
	rounds := make([]branch.Round, len(c.Turns))
	for i := range c.Turns {
		rounds[i] = c.Turns[i].Round
	}
	return branch.Unrouted(rounds, nil)
}

// Texts yields the parts of the person's message that are text, with any wrappers still in them.
func (t *Turn) Texts(yield func([]byte) bool) {
	for _, p := range t.User {
		if p.Kind == branch.Text && !yield(p.Value) {
			return
		}
	}
}

// Calls yields all of the conversation's calls, in order.
func (c *Conversation) Calls(yield func(*Call) bool) {
	for turn := -1; turn < len(c.Turns); turn++ {
		calls := *c.callsOf(turn)
		for i := range calls {
			if !yield(&calls[i]) {
				return
			}
		}
	}
}

// callsOf returns a turn's calls, or the opening ones for -1.
func (c *Conversation) callsOf(turn int) *[]Call {
	if turn < 0 {
		return &c.Opening
	}
	return &c.Turns[turn].Calls
}
