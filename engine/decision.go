package engine

import (
	"iter"
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/internal/point"
	"signalbox/engine/internal/run"
	"signalbox/engine/lines"
	"signalbox/rules"
)

// A Decision is an Engine's answer to one request, with the rules behind it.
type Decision struct {
	Contract Contract
	// Answer is of the contract's own type, such as *routing.Result or *branch.Answer.
	// It is nil if there is none, as for a conversation with Problems or an Err.
	Answer contract.Answer
	// Warnings are the reasons of holds that fired, and are not enforced yet.
	Warnings []string

	Problems Problems            // why the request was refused
	Err      *contract.RuleError // the rule that erred
	Points   []contract.Result

	// Referral is what the rules said of asking a judge; nil until [Decision.Refer] is called.
	Referral *Referral
	// Judged says that Answer is a judge's answer, while Points are still the rules' own.
	Judged bool

	engine     *Engine
	request    Request
	asked      contract.Request // what the rules were asked: of an Unrouted conversation, its last turn
	context    point.Context
	subject    contract.Case
	evaluation point.Evaluation
}

// Decided is a Decision whose contract is known, and so the type of its Answer.
type Decided[A contract.Answer] struct {
	*Decision
	Answer A
}

// As gives a decision the type of its Answer, which is nil if it has none of that type.
func As[A contract.Answer](d *Decision) Decided[A] {
	answer, _ := d.Answer.(A)
	return Decided[A]{d, answer}
}

func (d *Decision) refusal(problems Problems) contract.Answer {
	if i := indexOf(d.Contract); i >= 0 {
		return contracts[i].Refusal(problems)
	}
	return nil
}

// Request returns what was asked.
func (d *Decision) Request() Request { return d.request }

// Conversation returns the one that was decided, or nil. Of an Unrouted one, that is the person's last turn.
func (d *Decision) Conversation() *branch.Conversation {
	c, _ := d.asked.(*branch.Conversation)
	return c
}

// Engine returns the one that decided.
func (d *Decision) Engine() *Engine { return d.engine }

// Pack returns the pack that decided.
func (d *Decision) Pack() *rules.Pack { return d.engine.Pack() }

// Digest names the pack that decided.
func (d *Decision) Digest() string { return d.engine.Digest() }

// The outcomes of a decision that has no answer.
const (
	Refused = "refused"
	Failed  = "error"
)

// Answered reports whether the contract has an answer to give. Routing always has.
func (d *Decision) Answered() bool { return d.Answer != nil }

// say returns some words of the answer's, or else why there is none.
func (d *Decision) say(words func(contract.Answer) string) string {
	switch {
	case d.Answer != nil:
		return words(d.Answer)
	case d.Problems != nil:
		return Refused
	}
	return Failed
}

// Outcome is RECOMMEND, HOLD or INVALID for routing, and regular, primary,
// refused or error for branch choice.
func (d *Decision) Outcome() string { return d.say(contract.Answer.Outcome) }

// Choice is the Outcome, with the category where there were several to choose from.
func (d *Decision) Choice() string { return d.say(contract.Answer.Choice) }

// Summary gives the answer in a few words, such as "HOLD workhorse heron-4.0 QUOTA_UNKNOWN".
func (d *Decision) Summary() string { return d.say(contract.Answer.Summary) }

// Cause says why the request was refused or a rule erred, in words that are fit
// for a log: they hold no private text, and no name that the caller chose.
func (d *Decision) Cause() string {
	if d.Err != nil {
		return d.Err.Error()
	}
	return d.Problems.Mask(func(name string) bool {
		return name == run.Context || slices.Contains(envelopeKeys, name) ||
			slices.ContainsFunc(d.engine.Context(), func(f *rules.ContextFact) bool { return f.Name.Value == name }) ||
			slices.ContainsFunc(codecs, func(c *contract.Codec) bool { return c.Knows(name) })
	})
}

// Fired yields each rule that fired, in order.
func (d *Decision) Fired() iter.Seq[contract.Firing] {
	return func(yield func(contract.Firing) bool) {
		for _, result := range d.Points {
			for _, firing := range result.Fired {
				if !yield(firing) {
					return
				}
			}
		}
	}
}

// AppendJSON appends the contract's answer, or null if there is none.
func (d *Decision) AppendJSON(b []byte) []byte {
	if d.Answer == nil {
		return append(b, "null"...)
	}
	return d.request.encoder().Encode(b, d.Answer)
}

// AppendResponse appends the answer as a service gives it: a refusal lists its
// problems, and an explanation wraps it if one is wanted.
func (d *Decision) AppendResponse(b []byte, explain bool) []byte {
	switch {
	case explain:
		explanation := d.Explain()
		explanation.Result = d.AppendResponse(nil, false)
		return append(b, lines.Encode(explanation)...)
	case d.Problems != nil && d.Answer != nil:
		return d.request.encoder().Encode(b, d.refusal(d.Problems))
	}
	return d.AppendJSON(b)
}
