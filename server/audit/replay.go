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
	d, err := e.Replay(request)
	if err == nil && r.Referral != "" {
		d.Refer()
	}
	return d, err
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
