package estimate

import (
	"cmp"
	"time"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/history"
)

// A tally is the sums over some conversations. They are whole numbers, so their order doesn't matter.
type tally struct {
	harnesses               map[string]int // conversations
	subagents, turns, calls int
	withoutTokens           int // conversations, which are in no other sum
	tokens                  history.Tokens
	// The calls before a conversation's first turn. No rule decides those, so they stay on primary.
	openingCalls int
	opening      history.Tokens
	from, to     time.Time
	outcomes     []outcome // by variant

	ruleErrors int
	ruleError  string // the first of them in the order of their text
	samples    samples
}

// An outcome is what one variant of the pack made of some conversations.
type outcome struct {
	regularTurns int
	free, cached bill  // if switching were free, and with the cache
	dearer       []int // conversations, by regular price
}

func (s *estimator) newTally() tally {
	t := tally{harnesses: map[string]int{}, outcomes: make([]outcome, len(s.engines))}
	for i := range t.outcomes {
		t.outcomes[i].dearer = make([]int, len(s.RegularPrices))
	}
	return t
}

// play gives the tally of one conversation.
func (s *estimator) play(c *history.Conversation) (tally, error) {
	t := s.newTally()
	t.openingCalls = t.addCalls(c.Opening, &t.opening)
	for _, turn := range c.Turns {
		t.calls += t.addCalls(turn.Calls, &t.tokens)
	}
	if t.calls == 0 {
		if t.openingCalls == 0 {
			t.withoutTokens = 1
		}
		return t, nil
	}
	t.harnesses[c.Harness] = 1
	if c.Subagent {
		t.subagents = 1
	}
	chosen := make([][]group, len(s.engines)) // primary, unless the pack says otherwise
	for v := range chosen {
		chosen[v] = make([]group, len(c.Turns))
	}
	for i, decisions := range engine.PlayAll(s.engines, c.Branch(), s.Context...) {
		if problems := decisions[0].Problems; problems != nil {
			return t, problems
		}
		for v, d := range decisions {
			if d.Answer != nil && d.Answer.Group == branch.Regular {
				chosen[v][i] = regular
			}
		}
		if !c.Turns[i].Old {
			s.count(&t, &c.Turns[i], chosen[0][i], decisions[0])
		}
	}
	for v := range chosen {
		s.price(c, chosen[v], s.Rates.cost(t.tokens), &t.outcomes[v])
	}
	return t, nil
}

// count adds a turn, as the pack itself decided it.
func (s *estimator) count(t *tally, turn *history.Turn, on group, d engine.Decided[*branch.Answer]) {
	t.turns++
	if d.Answer == nil {
		t.erred(1, d.Cause())
	} else if s.Samples > 0 {
		t.samples.add(on, newSample(s.engines[0], turn, d.Answer), s.Samples)
	}
}

// price bills a conversation's calls to the groups that were chosen for its turns.
func (s *estimator) price(c *history.Conversation, chosen []group, unrouted float64, o *outcome) {
	var cache caches
	for i := range c.Opening {
		cache.call(&c.Opening[i], primary)
	}
	for t, turn := range c.Turns {
		on := chosen[t]
		for i, call := range turn.Calls {
			if tokens := cache.call(&turn.Calls[i], on); !call.Old {
				o.free[on].Add(call.Tokens)
				o.cached[on].Add(tokens)
			}
		}
		if on == regular && !turn.Old {
			o.regularTurns++
		}
	}
	const rounding = 1e-12
	for i, price := range s.RegularPrices {
		if o.cached.cost(s.Rates, price) > unrouted*(1+rounding) {
			o.dearer[i]++
		}
	}
}

// addCalls adds the tokens of the calls that count to a sum, and returns their number.
func (t *tally) addCalls(calls []history.Call, sum *history.Tokens) (n int) {
	for _, call := range calls {
		if !call.Old {
			n++
			sum.Add(call.Tokens)
			t.span(call.At)
		}
	}
	return n
}

func (t *tally) span(at time.Time) {
	if !at.IsZero() && (t.from.IsZero() || at.Before(t.from)) {
		t.from = at
	}
	if at.After(t.to) {
		t.to = at
	}
}

func (t *tally) erred(turns int, cause string) {
	if turns > 0 {
		t.ruleErrors, t.ruleError = t.ruleErrors+turns, min(cmp.Or(t.ruleError, cause), cause)
	}
}

func (t *tally) add(other *tally, mostSamples int) {
	for harness, n := range other.harnesses {
		t.harnesses[harness] += n
	}
	t.subagents += other.subagents
	t.turns += other.turns
	t.calls += other.calls
	t.withoutTokens += other.withoutTokens
	t.tokens.Add(other.tokens)
	t.openingCalls += other.openingCalls
	t.opening.Add(other.opening)
	t.span(other.from)
	t.span(other.to)
	t.erred(other.ruleErrors, other.ruleError)
	for v, from := range other.outcomes {
		to := &t.outcomes[v]
		to.regularTurns += from.regularTurns
		to.free.add(from.free)
		to.cached.add(from.cached)
		for i, n := range from.dearer {
			to.dearer[i] += n
		}
	}
	for g, kept := range other.samples {
		for _, sample := range kept {
			t.samples.add(group(g), sample, mostSamples)
		}
	}
}
