// Package judge asks another decision service for a second opinion, when the
// rules say so. Whatever that service does, the caller gets an answer in time.
package judge

import "signalbox/engine/branch"

// Why a turn was put to the judge.
const (
	ByRule   = "rule"   // a rule of branch.judge said ask
	BySample = "sample" // no rule fired, and the turn was drawn at random
)

// What came of asking. After any but Answered, the rules' answer stands.
const (
	Answered    = "answered"
	Timeout     = "timeout"
	Unreachable = "unreachable"
	Refused     = "refused"   // a status other than 200
	Invalid     = "invalid"   // an answer that HiRoute would not take
	Abandoned   = "abandoned" // the caller left first

	Busy      = "busy"      // not called: too many calls or bytes are in flight
	Limited   = "limited"   // not called: the calls of this minute are spent
	Suspended = "suspended" // not called: it has kept failing
)

// An Opinion is what came of putting one turn to the judge, as the log and the
// metrics get it. It holds none of the judge's own words.
type Opinion struct {
	Asked  string  `json:"asked"`
	Rate   float64 `json:"rate,omitzero"` // the chance of being drawn, if BySample
	Result string  `json:"result"`
	Millis float64 `json:"ms"`
	Rules  Choice  `json:"rules"`
	Theirs *Choice `json:"theirs,omitempty"` // nil unless Answered

	// Why is the cause of any other Result, for the operator.
	Why string `json:"-"`
	// Answer is the judge's answer as the caller got it, less the judge's reason.
	Answer []byte `json:"-"`
}

// A Choice is an answer without its wording.
type Choice struct {
	Category string   `json:"category"`
	Group    string   `json:"group"`
	Score    *float64 `json:"score,omitempty"` // of the last stage
}

// Called reports whether the conversation was sent, or sending it was tried.
func (o *Opinion) Called() bool {
	return o.Result != Busy && o.Result != Limited && o.Result != Suspended
}

// Disagreed reports whether the judge chose another category or group than the rules did.
func (o *Opinion) Disagreed() bool {
	return o.Theirs != nil && (o.Theirs.Category != o.Rules.Category || o.Theirs.Group != o.Rules.Group)
}

// ChoiceOf returns what an answer chose.
func ChoiceOf(a *branch.Answer) Choice {
	c := Choice{Category: a.Category, Group: a.Group}
	if a.Assessment != nil {
		c.Score = &a.Assessment.Score
	}
	return c
}
