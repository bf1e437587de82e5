package engine

import (
	"errors"
	"strconv"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
)

// The size of the largest request, unless a setting says otherwise.
const (
	MaxRoutingBytes  = 1 << 20
	MaxDecisionBytes = 32 << 20
)

type (
	// Problems is the faults in one request.
	Problems = contract.Problems
	// A ContextValue is a fact that the caller adds beside a request.
	ContextValue = contract.ContextValue
	// Context is the facts that the caller adds. An Engine checks them against its pack.
	Context = []ContextValue
)

// A Request is a decoded question of any contract. Any number of Engines may answer it.
type Request struct {
	Contract Contract
	Problems Problems // if not nil, the request is not valid

	codec   *contract.Codec // nil unless it was decoded
	body    contract.Request
	now     int64
	policy  string
	context Context
	logged  bool // so context that it lacks is unknown
}

// Invalid returns a request that is refused for one reason.
func Invalid(name Contract, message string) Request {
	return Request{Contract: name, Problems: Problems{{Message: message}}}
}

// Parse decodes and validates a request in its contract's usual form, to be decided
// at a time in Unix seconds. A policy is the name of a reviewed one, or empty. A
// conversation refers to body, which must outlive it.
func Parse(name Contract, body []byte, now int64, policy string) Request {
	return ParseAs(name, "", body, now, policy)
}

// ParseAs is Parse for a request in the form of a named codec.
func ParseAs(name Contract, codec string, body []byte, now int64, policy string) Request {
	r := Request{Contract: name, codec: codecFor(name, codec), now: now, policy: policy}
	if r.codec == nil {
		return Invalid(name, "no such contract or codec")
	}
	if body, problems := r.codec.Decode(body, contract.Options{Now: now, Policy: policy}); problems != nil {
		r.Problems = problems
	} else {
		r.body = body
	}
	return r
}

// NewRequest validates a conversation that a program built, to be decided at a time in Unix seconds.
func NewRequest(c *branch.Conversation, now int64) Request {
	return Request{Contract: Branch, Problems: c.Validate(), body: c, now: now}
}

// Codec names the form in which the request came, such as "hiroute". For one that
// a program built, it is the contract's usual form.
func (r Request) Codec() string {
	if codec := r.encoder(); codec != nil {
		return codec.Name
	}
	return ""
}

func (r Request) encoder() *contract.Codec {
	if r.codec != nil {
		return r.codec
	}
	return codecFor(r.Contract, "")
}

// WithContext returns the request with other context.
func (r Request) WithContext(context Context) Request {
	r.context = context
	return r
}

// Context returns the facts that the caller added.
func (r Request) Context() Context { return r.context }

// Now returns the time of the decision, in Unix seconds.
func (r Request) Now() int64 { return r.now }

// Policy returns the name of the reviewed policy that was asked for, if any.
func (r Request) Policy() string { return r.policy }

// Conversation returns a valid request's conversation, or nil if it has none.
func (r Request) Conversation() *branch.Conversation {
	c, _ := r.body.(*branch.Conversation)
	return c
}

// ParseNow reads a time as --now and ?now= take it.
func ParseNow(s string) (int64, error) {
	if len(s) < 1 || len(s) > 12 || strings.Trim(s, "0123456789") != "" {
		return 0, errors.New("expected Unix seconds of 1 to 12 digits")
	}
	return strconv.ParseInt(s, 10, 64)
}
