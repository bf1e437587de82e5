package engine

import (
	"slices"

	"signalbox/engine/contract"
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
	if likeness(keys, envelopeKeys) > likeness(keys, likeliest("", keys).Keys) {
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

// ParseAny is Parse for a request in any form of its contract, which its keys tell.
func ParseAny(name Contract, body []byte, now int64, policy string) Request {
	return parseAs(name, body, keysOf(body, maxKeys), now, policy)
}

func parseAs(name Contract, body []byte, keys []string, now int64, policy string) Request {
	codec := likeliest(name, keys)
	if codec == nil {
		return Parse(name, body, now, policy)
	}
	if name == "" && slices.Contains(keys, "policy") {
		policy = ""
	}
	return ParseAs(codec.Contract, codec.Name, body, now, policy)
}

// likeliest returns the codec whose requests have the most of some keys, among those of a contract or of all.
func likeliest(of Contract, keys []string) (best *contract.Codec) {
	most := -1
	for _, c := range codecs {
		if n := likeness(keys, c.Keys); n > most && (of == "" || of == c.Contract) {
			best, most = c, n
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

const maxKeys = 32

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
