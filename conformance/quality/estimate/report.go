package estimate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"signalbox/engine/codec/history"
)

// A Report is an estimate. Shares and savings are fractions, and a saving below 0 is a loss.
type Report struct {
	Conversations int            `json:"conversations"`
	Subagents     int            `json:"subagents"` // of the conversations
	Harnesses     map[string]int `json:"harnesses"` // the conversations of each
	Turns         int            `json:"turns"`
	Calls         int            `json:"calls"`
	Tokens        history.Tokens `json:"tokens"`
	// The calls and tokens before a conversation's first turn are not among those. Savings count them on primary.
	OpeningCalls  int            `json:"openingCalls"`
	OpeningTokens history.Tokens `json:"openingTokens"`
	From          time.Time      `json:"from,omitzero"`
	To            time.Time      `json:"to,omitzero"`

	Pack   string `json:"pack"` // its name and revision
	Digest string `json:"digest"`
	Rates  Rates  `json:"rates"`
	Routed        // under the pack as it is
	// Thresholds has the same at several values of primaryFrom, unless the pack doesn't let that be set.
	Thresholds []Routed `json:"thresholds"`

	// RuleErrors counts the turns that were left on primary since a rule erred, and RuleError is one of the errors.
	RuleErrors int      `json:"ruleErrors"`
	RuleError  string   `json:"ruleError,omitzero"`
	Read       Reading  `json:"read"`
	Samples    []Sample `json:"samples,omitzero"`
}

// Routed is what one setting of the pack would have done.
type Routed struct {
	PrimaryFrom  *float64 `json:"primaryFrom,omitzero"` // nil if it can't be set
	RegularShare float64  `json:"regularShare"`         // of the turns
	// RegularSpendShare is the share of the cost without routing that falls in those turns.
	RegularSpendShare float64 `json:"regularSpendShare"`
	// BreakEven is the regular price below which routing saves anything. It is 0 if there is none.
	BreakEven float64 `json:"breakEven"`
	Prices    []Price `json:"prices"`
}

// A Price is the saving at one price of the regular model, against sending everything to primary.
type Price struct {
	RegularPrice float64 `json:"regularPrice"`
	Saving       float64 `json:"saving"`
	SavingIfFree float64 `json:"savingIfSwitchingWereFree"`
	Dearer       int     `json:"dearer"` // conversations that would have cost more
}

// A Reading counts what was read, and what was passed over.
type Reading struct {
	history.Summary
	WithoutTokens int `json:"withoutTokens"` // conversations
}

// A NothingError says that there was nothing to estimate.
type NothingError struct {
	Read  Reading
	Since time.Time
}

func (e *NothingError) Error() string {
	what := "no conversation of Claude Code, Codex, Gemini CLI or OpenCode"
	if e.Read.Files > 0 {
		what = "no conversation with token counts"
		if !e.Since.IsZero() {
			what += " since " + e.Since.UTC().Format(time.DateTime) + " UTC"
		}
	}
	return strings.TrimSpace(fmt.Sprintf("nothing to estimate: found %s. %s", what, e.Read.passedOver()))
}

func (s *estimator) report(read history.Summary) (*Report, error) {
	pack := s.engines[0].Pack()
	r := &Report{
		Subagents: s.subagents, Harnesses: s.harnesses, Turns: s.turns, Calls: s.calls, Tokens: s.tokens, From: s.from.UTC(), To: s.to.UTC(),
		OpeningCalls: s.openingCalls, OpeningTokens: s.opening,
		Pack: pack.Name + " " + pack.Revision, Digest: pack.Digest, Rates: s.Rates,
		RuleErrors: s.ruleErrors, RuleError: s.ruleError, Read: Reading{read, s.withoutTokens}, Samples: s.samples.pick(s.Samples),
	}
	for _, n := range s.harnesses {
		r.Conversations += n
	}
	switch {
	case r.Conversations == 0 && r.OpeningCalls == 0:
		return nil, &NothingError{r.Read, s.Since}
	case r.Turns == 0:
		return nil, errors.New("nothing to estimate: the conversations have model calls, but no message of a person's to decide on")
	case r.RuleErrors == r.Turns:
		return nil, fmt.Errorf("a rule erred on every turn: %s", r.RuleError)
	case s.Rates.cost(s.tokens) == 0:
		return nil, errors.New("nothing to estimate: at these prices, the recorded tokens cost nothing")
	}
	r.Routed = s.routed(0)
	if len(s.engines) > 1 {
		for v := range s.engines {
			r.Thresholds = append(r.Thresholds, s.routed(v))
		}
		slices.SortFunc(r.Thresholds, func(a, b Routed) int { return cmp.Compare(*a.PrimaryFrom, *b.PrimaryFrom) })
	}
	return r, nil
}

func (s *estimator) routed(variant int) Routed {
	o, unrouted := &s.outcomes[variant], s.Rates.cost(s.tokens)
	all := unrouted + s.Rates.cost(s.opening)
	r := Routed{RegularShare: float64(o.regularTurns) / float64(s.turns), RegularSpendShare: s.Rates.cost(o.free[regular]) / all}
	if len(s.engines) > 1 {
		r.PrimaryFrom = &s.thresholds[variant]
	}
	if onRegular := s.Rates.cost(o.cached[regular]); onRegular > 0 {
		r.BreakEven = max(0, (unrouted-s.Rates.cost(o.cached[primary]))/onRegular)
	}
	for i, price := range s.RegularPrices {
		r.Prices = append(r.Prices, Price{
			RegularPrice: price, Dearer: o.dearer[i],
			Saving: (unrouted - o.cached.cost(s.Rates, price)) / all, SavingIfFree: (unrouted - o.free.cost(s.Rates, price)) / all,
		})
	}
	return r
}
