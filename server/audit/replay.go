package audit

import (
	"signalbox/engine"
	"signalbox/engine/routing"
)

// Replay answers the record's request under a pack, or says why the record is not enough for it. Nothing is guessed.
func (r *Record) Replay(e *engine.Engine) (*engine.Decision, error) {
	request, err := r.Request()
	if err != nil {
		return nil, err
	}
	return e.Replay(request)
}

// Decisions replays a line under each of some packs. It gives no decisions for a line that tells of none.
func Decisions(line []byte, engines ...*engine.Engine) (id string, decisions []*engine.Decision, err error) {
	r, err := Parse(line)
	if err != nil || r.Kind() != DecisionLine {
		return r.ID, nil, err
	}
	request, err := r.Request()
	if err != nil {
		return r.ID, nil, err
	}
	for _, e := range engines {
		d, err := e.Replay(request)
		if err != nil {
			return r.ID, nil, err
		}
		decisions = append(decisions, d)
	}
	return r.ID, decisions, nil
}

// Request returns the request that the record holds, for [engine.Engine.Replay].
func (r *Record) Request() (engine.Request, error) {
	if r.Outcome == routing.Invalid {
		return engine.Invalid(r.Contract, r.Error), nil
	}
	return engine.Recording{
		Contract: r.Contract, Now: r.Time.Unix(), Policy: r.Policy, Words: r.Words, Facts: r.Facts, Context: r.Context, Body: r.Capture,
	}.Request()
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
		request, err := record.Request()
		for i := 0; i < len(engines) && err == nil; i++ {
			_, err = engines[i].Replay(request)
		}
		return request, err
	}
}
