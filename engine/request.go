package engine

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/routing"
)

// A Contract is one of the two questions that Signalbox answers.
type Contract string

// The contracts.
const (
	Routing Contract = "routing"
	Branch  Contract = "branch"
)

// The size of the largest request, unless a setting says otherwise.
const (
	MaxRoutingBytes  = 1 << 20
	MaxDecisionBytes = 32 << 20
)

type (
	// A Problem is one fault in a request: a field's path, and what was expected of it.
	Problem = wire.Problem
	// Problems is the faults in one request.
	Problems = wire.Problems
)

// A Request is a decoded question of either contract. Any number of Engines may answer it.
type Request struct {
	Contract Contract
	Problems Problems // if not nil, the request is not valid, and the rest is empty

	Routing      *routing.Facts
	Policy       string // the name of a reviewed policy, if the request has none of its own
	Conversation *branch.Conversation

	logged *branch.Facts // from a log, in the place of the Conversation
}

// Invalid returns a request that is refused for one reason.
func Invalid(contract Contract, message string) Request {
	return Request{Contract: contract, Problems: Problems{{Message: message}}}
}

// Parse decodes a request. Routing uses now, and the name of a reviewed policy
// if there is one. A conversation refers to body, which must outlive it.
func Parse(contract Contract, body []byte, now int64, policy string) Request {
	r := Request{Contract: contract, Policy: policy}
	switch {
	case contract == Branch:
		r.Conversation, r.Problems = branch.Decode(body)
		return r
	case policy == "":
		r.Routing, r.Problems = routing.Decode(body)
	default:
		r.Routing, r.Problems = routing.DecodeTask(body)
	}
	r.Routing.Now = now
	return r
}

// ParseNow reads a time as --now and ?now= take it.
func ParseNow(s string) (int64, error) {
	if len(s) < 1 || len(s) > 12 || strings.Trim(s, "0123456789") != "" {
		return 0, errors.New("expected Unix seconds of 1 to 12 digits")
	}
	return strconv.ParseInt(s, 10, 64)
}

// envelopeFields are those of a line that wraps its request. All but the first
// two are passed over, so that a file of recorded cases can be run as it is.
var envelopeFields = []string{"now", "request", "name", "expect", "exit", "differs"}

// ParseLine is Parse for one of JSON Lines, which may be {"now": N, "request": …}.
// If contract is empty, the request's first field tells which it is.
func ParseLine(contract Contract, line []byte, now int64, policy string) Request {
	var problems Problems
	first := firstField(line)
	if slices.Contains(envelopeFields, first) {
		line, problems = unwrap(line, &now)
		first = firstField(line)
	}
	if contract == "" {
		if contract = Branch; first == "policy" || first == "task" || first == "snapshot" {
			contract = Routing
		}
	}
	if problems != nil {
		return Request{Contract: contract, Problems: problems}
	}
	return Parse(contract, line, now, policy)
}

func unwrap(line []byte, now *int64) (request []byte, problems Problems) {
	problems = wire.Read(line, func(r *wire.Reader) {
		var seen uint
		for name := range r.Members {
			i, value := slices.Index(envelopeFields, string(name)), r.Value()
			var err error
			switch {
			case i < 0 || seen&(1<<i) != 0:
				r.Fail("unknown or repeated field")
				continue
			case i == 0:
				if *now, err = ParseNow(string(value)); err != nil {
					r.Fail(err.Error())
				}
			case i == 1:
				request = value
			}
			seen |= 1 << i
		}
		if request == nil {
			r.FailField("request", "missing")
		}
	})
	return request, problems
}

// firstField returns the name of a JSON object's first member, or "".
func firstField(data []byte) (name string) {
	_ = wire.Read(data, func(r *wire.Reader) {
		if r.Peek() == '{' && r.Open('{') {
			first, _ := r.Member()
			name = string(first)
		}
		r.Stop()
	})
	return name
}

var routingFields = sync.OnceValue(func() (names []string) {
	routing.Schema.Walk(func(t *schema.Type) { names = append(names, t.Names()...) })
	return names
})

// mask words problems for a log, without any name that the caller chose.
func mask(problems Problems) string {
	return problems.Mask(func(name string) bool { return branch.KnownField(name) || slices.Contains(routingFields(), name) })
}
