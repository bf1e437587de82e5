package engine

import (
	"slices"

	"signalbox/engine/internal/wire"
	"signalbox/rules"
)

// envelopeKeys are those of a line that wraps its request. All but the first
// three are passed over, so that a file of recorded cases can be run as it is.
var envelopeKeys = []string{"now", "context", "request", "name", "expect", "exit", "differs"}

// ParseLine is Parse for one of JSON Lines, which may be an envelope such as
// {"now": N, "context": {…}, "request": …}. If the contract is empty, the
// request's keys tell which it is, and policy then applies only to one without its own.
func ParseLine(name Contract, line []byte, now int64, policy string) Request {
	// Most lines are valid, and their first key is enough.
	if first := keysOf(line, 1); len(first) == 1 && !slices.Contains(envelopeKeys, first[0]) {
		if r := parseAs(name, line, first, now, policy); r.Problems == nil {
			return r
		}
	}
	keys, e := keysOf(line, maxKeys), envelope{now: now, request: line}
	var problems Problems
	if likeness(keys, envelopeKeys) > likeness(keys, keysOfContract(likeliest(keys))) {
		e.request = nil
		problems = wire.ReadLoosely(line, e.read) // its contract checks the request
		keys = keysOf(e.request, maxKeys)
	}
	r := parseAs(name, e.request, keys, e.now, policy).WithContext(e.context)
	if problems != nil {
		return Request{Contract: r.Contract, Problems: problems}
	}
	return r
}

func parseAs(name Contract, body []byte, keys []string, now int64, policy string) Request {
	if name != "" {
		return Parse(name, body, now, policy)
	}
	if slices.Contains(keys, "policy") {
		policy = ""
	}
	return Parse(likeliest(keys), body, now, policy)
}

func keysOfContract(name Contract) []string { return contracts[indexOf(name)].Outline().Keys }

// likeliest returns the contract whose requests have the most of some keys.
func likeliest(keys []string) Contract {
	best, most := contracts[0].Outline().Name, 0
	for _, c := range contracts {
		if n := likeness(keys, c.Outline().Keys); n > most {
			best, most = c.Outline().Name, n
		}
	}
	return best
}

// likeness counts two for each key that is known. If none is, it counts one for each that is nearly so.
func likeness(keys, known []string) (n int) {
	for _, key := range keys {
		if slices.Contains(known, key) {
			n += 2
		}
	}
	if n == 0 && slices.ContainsFunc(keys, func(key string) bool { return rules.DidYouMean(key, known) != "" }) {
		return 1
	}
	return n
}

const maxKeys = 16

// keysOf returns the first keys of a JSON object, as far as it is valid.
func keysOf(data []byte, most int) (keys []string) {
	_ = wire.ReadLoosely(data, func(r *wire.Reader) {
		for key := range r.Members {
			keys = append(keys, string(key))
			if len(keys) == most {
				break
			}
			r.Value()
		}
		r.Stop()
	})
	return keys
}

type envelope struct {
	now     int64
	context Context
	request []byte
}

func (e *envelope) read(r *wire.Reader) {
	var seen []string
	for name := range r.Members {
		switch key := string(name); {
		case !slices.Contains(envelopeKeys, key) || slices.Contains(seen, key):
			r.Value()
			r.Fail("unknown or repeated field")
			continue
		case key == "now":
			var err error
			e.now, err = ParseNow(string(r.Value()))
			if err != nil {
				r.Fail(err.Error())
			}
		case key == "context":
			e.context = readContext(r)
		case key == "request":
			e.request = r.Value()
		default:
			r.Value()
		}
		seen = append(seen, string(name))
	}
	if e.request == nil {
		r.FailField("request", "missing")
	}
}

func readContext(r *wire.Reader) (context Context) {
	if r.Null() {
		return nil
	}
	for name := range r.Members {
		context = append(context, ContextValue{Name: string(name), Value: string(r.Value()), JSON: true})
	}
	return context
}
