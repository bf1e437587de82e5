package estimate

import (
	"time"

	"signalbox/engine/codec/history"
)

// Rates are the prices of other tokens, as multiples of an input token of the same model.
type Rates struct {
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
	LongWrite  float64 `json:"cacheWriteOneHour"`
	Output     float64 `json:"output"`
}

// UsualRates are those of Anthropic's price list.
var UsualRates = Rates{CacheRead: 0.1, CacheWrite: 1.25, LongWrite: 2, Output: 5}

// cost prices some tokens, in input tokens.
func (r Rates) cost(t history.Tokens) float64 {
	return float64(t.Input) + r.CacheRead*float64(t.CacheRead) + r.Output*float64(t.Output) +
		r.CacheWrite*float64(t.CacheWrite-t.LongWrite) + r.LongWrite*float64(t.LongWrite)
}

// A group is an index of the arrays that hold something for each.
type group int

const (
	primary group = iota
	regular
	groups
)

// A bill is the tokens that each group would have been charged for.
type bill [groups]history.Tokens

func (b *bill) add(other bill) {
	b[primary].Add(other[primary])
	b[regular].Add(other[regular])
}

func (b bill) cost(rates Rates, regularPrice float64) float64 {
	return rates.cost(b[primary]) + regularPrice*rates.cost(b[regular])
}

// How long a provider keeps a prompt in its cache.
const shortLife, longLife = 5 * time.Minute, time.Hour

// caches follows what each group's model has cached of one conversation.
type caches struct {
	last    [groups]*history.Call // that each model answered
	current group
	// writes is the last call that wrote to a cache, which shows how the provider bills for that. It may be nil.
	writes *history.Call
}

// call returns the tokens of a call on a group. They are the recorded ones, except on the
// first call after a change of group: that reads from the cache only what its model still has.
func (c *caches) call(call *history.Call, on group) history.Tokens {
	if call.CacheWrite > 0 {
		c.writes = call
	}
	tokens := call.Tokens
	if on != c.current && c.last[c.current] != nil {
		c.miss(&tokens, tokens.CacheRead-min(tokens.CacheRead, c.kept(on, call.At)))
	}
	c.current, c.last[on] = on, call
	return tokens
}

func (c *caches) long() bool { return c.writes != nil && c.writes.LongWrite > 0 }

// kept returns how many tokens of the conversation a group's model has in its cache at some time.
func (c *caches) kept(on group, at time.Time) int64 {
	life := shortLife
	if c.long() {
		life = longLife
	}
	if last := c.last[on]; last != nil && !last.At.IsZero() && at.Sub(last.At) <= life {
		return last.Prompt()
	}
	return 0
}

// miss turns some tokens that were read from the cache into ones that are written to it.
// A provider that records no writes bills those as plain input.
func (c *caches) miss(t *history.Tokens, lost int64) {
	t.CacheRead -= lost
	if c.writes == nil {
		t.Input += lost
		return
	}
	t.CacheWrite += lost
	if c.long() {
		t.LongWrite += lost
	}
}
