package audit

import (
	"signalbox/engine"
	"signalbox/engine/routing"

	"github.com/go-json-experiment/json"
)

// Replay answers the record's request under a pack, or says why the record is not enough for it. Nothing is guessed.
func (r *Record) Replay(e *engine.Engine) (*engine.Decision, error) {
	request, err := r.Request(e)
	if err != nil {
		return nil, err
	}
	return e.Answer(request), nil
}

// Decisions replays a line under each of some packs. It gives no decisions for a line that tells of none.
func Decisions(line []byte, engines ...*engine.Engine) (id string, decisions []*engine.Decision, err error) {
	r, err := Parse(line)
	if err != nil || r.Kind() != DecisionLine {
		return r.ID, nil, err
	}
	request, err := r.Request(engines...)
	if err != nil {
		return r.ID, nil, err
	}
	for _, e := range engines {
		decisions = append(decisions, e.Answer(request))
	}
	return r.ID, decisions, nil
}

// Request returns the request that the record holds, if it is enough for each
// of the engines to answer. Nothing is guessed.
func (r *Record) Request(engines ...*engine.Engine) (engine.Request, error) {
	if r.Outcome == routing.Invalid {
		return engine.Invalid(r.Contract, r.Error), nil
	}
	if r.Capture != nil {
		var facts struct {
			Now int64 `json:"now"`
		}
		err := json.Unmarshal(r.Facts, &facts)
		return engine.Parse(r.Contract, r.Capture, facts.Now, r.Policy), err
	}
	recording := engine.Recording{Contract: r.Contract, Policy: r.Policy, Words: r.Words, Facts: r.Facts}
	for _, e := range engines[1:] {
		if err := e.CanReplay(recording); err != nil {
			return engine.Request{}, err
		}
	}
	return engines[0].Replay(recording)
}

// Decoder returns a function for [diff.Differ.Read] that takes both log records
// and requests. A routing request with no time of its own gets now.
func Decoder(now int64, engines ...*engine.Engine) func([]byte) (engine.Request, error) {
	return func(line []byte) (engine.Request, error) {
		if !IsRecord(line) {
			return engine.ParseLine("", line, now, ""), nil
		}
		record, err := Parse(line)
		if err != nil {
			return engine.Request{}, err
		}
		return record.Request(engines...)
	}
}
