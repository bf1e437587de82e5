package source

import (
	"time"

	"signalbox/engine"
	"signalbox/rules"
)

// A State is what a Source serves at one moment. It is never changed.
type State struct {
	// Engine is the pack in service, under the baseline. It is nil while there is none.
	Engine *engine.Engine
	Status Status

	own, baseline *engine.Engine // what Engine was made of
}

// Status describes the pack in service. Its digest is empty while there is none.
type Status struct {
	Digest   string            `json:"digest"`
	Name     string            `json:"name"`
	Revision string            `json:"revision"`
	Loading  bool              `json:"loading,omitzero"` // for the first time
	LoadedAt time.Time         `json:"loadedAt,omitzero"`
	SignedAt time.Time         `json:"signedAt,omitzero"`
	Notes    map[string]string `json:"notes,omitempty"` // a bundle's
	// LastReloadError says why the latest content is not in service; it is nil if it is, or is pending.
	LastReloadError *string  `json:"lastReloadError"`
	Pending         *Pending `json:"pending,omitempty"`

	// BaselineDigest names the baseline whose final rules apply, whichever revision of it the pack holds.
	BaselineDigest        string   `json:"baselineDigest,omitempty"`
	TestsBrokenByBaseline []string `json:"testsBrokenByBaseline,omitempty"`
}

// Pending is a valid change that drops something, and so waits for the writing to end.
type Pending struct {
	Digest string    `json:"digest"`
	Drops  []string  `json:"drops"`
	LiveAt time.Time `json:"liveAt"` // if the files stay as they are
}

func statusOf(o *rules.Opened) Status {
	return Status{Digest: o.Pack.Digest, Name: o.Pack.Name, Revision: o.Pack.Revision, LoadedAt: time.Now().UTC(), SignedAt: o.SignedAt, Notes: o.Notes}
}

// Current returns what is in service. It asks the baseline each time, so that
// a change there reaches every pack in the same instant, whatever else they are doing.
func (s *Source) Current() *State {
	if state := s.state.Load(); state.baseline == s.baseline() {
		return state
	}
	return s.update(func(*State) {})
}

// Engine returns the pack in service, or nil if there is none yet.
func (s *Source) Engine() *engine.Engine { return s.Current().Engine }

// Status describes the pack in service.
func (s *Source) Status() Status { return s.Current().Status }

func (s *Source) update(change func(next *State)) *State {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.state.Load()
	next := *old
	change(&next)
	next.baseline = s.baseline()
	if next.own != nil && (next.own != old.own || next.baseline != old.baseline) {
		var err error
		if next.Engine, err = next.own.Under(next.baseline); err != nil { // then it gives no answers
			next.Engine, next.Status.LastReloadError = nil, new(err.Error())
		}
	}
	if next.Engine != nil && next.baseline != nil {
		next.Status.BaselineDigest = next.baseline.Digest()
	}
	s.state.Store(&next)
	return &next
}
