package engine

import (
	"signalbox/engine/contract"
	"signalbox/engine/internal/wire"
)

// A Recording is what a decision log keeps so that another pack can answer the same request.
type Recording struct {
	Contract Contract
	Codec    string // the form of Body; empty for the contract's usual one
	Now      int64  // the time of the decision, in Unix seconds
	Policy   string // the reviewed policy that was asked for
	Words    string // the fingerprint of the vocabulary that counted the words
	Facts    []byte // JSON
	Context  []byte // JSON: the context that the pack lets a log hold, or nil
	// Body is the request itself, if the log captured it. Record leaves it nil.
	Body []byte
}

// Record returns the decision's Recording, with its facts appended to b. A
// request that was refused has no facts.
func (d *Decision) Record(b []byte) Recording {
	r := Recording{Contract: d.Contract, Codec: d.request.Codec(), Now: d.request.now}
	if d.subject != nil {
		record := d.subject.Record(b)
		r.Policy, r.Words, r.Facts = record.Policy, record.Words, record.Facts
		r.Context = d.engine.layer().AppendLogged(nil, d.context)
	}
	return r
}

// Request makes a request of the recording, for [Engine.Replay]. It refers to
// the recording's bytes, and its facts are decoded once for all the Engines that answer it.
func (r Recording) Request() (Request, error) {
	r.Now = r.decidedAt()
	i, request := indexOf(r.Contract), Request{Contract: r.Contract, codec: codecFor(r.Contract, r.Codec), now: r.Now, policy: r.Policy}
	var err error
	switch {
	case i < 0 || r.Facts == nil:
		return Request{}, contract.ErrNoFacts
	case r.Body != nil:
		request = ParseAs(r.Contract, r.Codec, r.Body, r.Now, r.Policy)
	default:
		request.body, err = contracts[i].Restore(contract.Record{Facts: r.Facts, Policy: r.Policy, Words: r.Words})
	}
	request.logged = true
	if r.Context != nil && wire.Read(r.Context, func(reader *wire.Reader) { request.context = readContext(reader) }) != nil {
		err = contract.ErrNoFacts
	}
	return request, err
}

// decidedAt returns the time that the rules saw. Under a test clock, that is not the time of the log's line.
func (r Recording) decidedAt() (now int64) {
	if r.Contract == Branch { // its facts have no time
		return r.Now
	}
	now = r.Now
	_ = wire.ReadLoosely(r.Facts, func(facts *wire.Reader) { // they are checked later
		for name := range facts.Members {
			if string(name) == "now" {
				now, _ = ParseNow(string(facts.Value()))
				break
			}
			facts.Value()
		}
		facts.Stop()
	})
	return now
}

// Replay is Answer for a request that may come from a log. A fact that the log
// lacks is unknown, never zero, so Replay fails if a rule that is reached reads one.
func (e *Engine) Replay(r Request) (*Decision, error) {
	d := e.Answer(r)
	if d.evaluation.Unreplayable != nil {
		return nil, d.evaluation.Unreplayable
	}
	return d, nil
}
