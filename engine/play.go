package engine

import (
	"iter"
	"time"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/text"
)

// Play decides the turn that opened each of a conversation's Rounds, in order,
// between regular and primary. Each stage ran on the group that was chosen for
// it or, if there was no answer, on primary.
func (e *Engine) Play(c *branch.Conversation, context ...ContextValue) iter.Seq2[int, Decided[*branch.Answer]] {
	return func(yield func(int, Decided[*branch.Answer]) bool) {
		for round, decisions := range PlayAll([]*Engine{e}, c, context...) {
			if !yield(round, decisions[0]) {
				return
			}
		}
	}
}

// PlayAll is Play under several Engines side by side, each following its own
// choices. Those that have the same words read each turn's text only once.
func PlayAll(engines []*Engine, c *branch.Conversation, context ...ContextValue) iter.Seq2[int, []Decided[*branch.Answer]] {
	return func(yield func(int, []Decided[*branch.Answer]) bool) {
		r, ranOn := NewRequest(c, time.Now().Unix()).WithContext(context), make([]string, len(engines))
		for round := range c.Rounds {
			turn, decisions := c.Turn(round, ""), make([]Decided[*branch.Answer], len(engines))
			for i, e := range engines {
				decisions[i], ranOn[i] = e.playTurn(r, turn.After(ranOn[i]))
			}
			if !yield(round, decisions) {
				return
			}
		}
	}
}

// playTurn decides one turn of a request's conversation, and says who runs it.
func (e *Engine) playTurn(r Request, turn *branch.Conversation) (d Decided[*branch.Answer], group string) {
	r.body, r.Problems = turn, turn.Validate()
	if d = As[*branch.Answer](e.Answer(r)); d.Answer == nil {
		return d, branch.Primary
	}
	return d, d.Answer.Group
}

// Earlier turns are read whole until they come to wholeBytes. Of each text before those,
// skimmedBytes are read, so that a long run of "go ahead" doesn't hold up every request.
const wholeBytes, skimmedBytes = 64 << 10, 1 << 10

// routed returns a request's body. Of an Unrouted conversation, that is the person's last turn,
// after the group that Play would choose for the one before.
//
// It finds that group by working backwards, and stops at the first turn from which the outcome
// is the same whoever ran the turn before. That is seldom far, however long the conversation is.
func (e *Engine) routed(r Request) contract.Request {
	c := r.Conversation()
	if c == nil || !c.Unrouted {
		return r.body
	}
	c = c.AsSpoken(e.vocabularies()...)
	// The last round's group, if the round in hand runs on each group.
	outcome := map[string]string{branch.Regular: branch.Regular, branch.Primary: branch.Primary}
	oldest, read := max(0, len(c.Rounds)-branch.MaxVisible), 0
	for round := len(c.Rounds) - 1; round >= oldest && outcome[branch.Regular] != outcome[branch.Primary]; round-- {
		turn := c.Turn(round, "")
		if read > wholeBytes {
			turn.Skim(skimmedBytes)
		}
		read += c.Rounds[round].Size()
		before := map[string]string{}
		for _, ranOn := range []string{branch.Regular, branch.Primary} {
			d, group := e.playTurn(r, turn.After(ranOn))
			if d.evaluation.Unreplayable != nil {
				return d.asked // a log lacks what this turn needs, and deciding it makes Replay say so
			}
			before[ranOn] = outcome[group]
		}
		outcome = before
	}
	return c.Turn(len(c.Rounds), outcome[branch.Primary])
}

// vocabularies returns the words of the pack and of its layers with final rules.
// With those, a later layer's wrappers can't hide a message from a final rule.
func (e *Engine) vocabularies() (all []*text.Vocabulary) {
	for _, d := range e.layer().RulesetOf(Branch).Deciders() {
		all = append(all, d.(*branch.Decider).Vocabulary())
	}
	return all
}
