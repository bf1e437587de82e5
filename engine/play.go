package engine

import (
	"iter"
	"time"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
)

// Play decides the turn that opened each of a conversation's Rounds, in order,
// between regular and primary. Each stage ran on the group that was chosen for
// it or, if there was no answer, on primary.
func (e *Engine) Play(c *branch.Conversation, context ...ContextValue) iter.Seq2[int, Decided[*branch.Answer]] {
	return func(yield func(int, Decided[*branch.Answer]) bool) {
		e.play(NewRequest(c, time.Now().Unix()).WithContext(context), yield)
	}
}

// play returns the group that ran the last round.
func (e *Engine) play(r Request, yield func(int, Decided[*branch.Answer]) bool) (ranOn string) {
	c := r.Conversation()
	for round := range c.Rounds {
		turn := c.Turn(round, ranOn)
		r.body, r.Problems = turn, turn.Validate()
		d := As[*branch.Answer](e.Answer(r))
		ranOn = branch.Primary
		if d.Answer != nil {
			ranOn = d.Answer.Group
		}
		if !yield(round, d) {
			break
		}
	}
	return ranOn
}

// routed returns a request's body, and says in a conversation who ran its last round if the caller didn't.
func (e *Engine) routed(r Request) contract.Request {
	c := r.Conversation()
	if c == nil || !c.Unrouted {
		return r.body
	}
	return c.Turn(len(c.Rounds), e.play(r, func(int, Decided[*branch.Answer]) bool { return true }))
}
