// Package source keeps a pack in service: it watches the folder, bundle or URL
// that the pack comes from, and takes each change that is whole, trusted and sound.
package source

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"signalbox/engine"
	"signalbox/rules"
)

// Options are what a Source demands of a pack, and how it fetches one. Each is optional.
type Options struct {
	Digest   string     // the only content to serve
	Trusted  rules.Keys // serve only bundles that one of these signed
	Baseline *Baseline
	// BeforeServing is called with each pack that is about to go live, and can put that off.
	BeforeServing func(pack *rules.Pack, notes map[string]string) error

	// For a URL.
	Poll       time.Duration
	Cache      string // the folder that keeps the last good bundle
	Credential *Credential
}

// A Source is the pack in service, and the place that it is reloaded from.
type Source struct {
	options Options
	origin  origin // nil if the pack never changes
	state   atomic.Pointer[state]
	hangup  chan struct{}

	loaded, failed atomic.Int64 // reloads

	// These belong to Load, and then to Watch.
	logger    *slog.Logger
	tried     string    // the last reading that was considered
	baseline  string    // the baseline's digest at the last look
	signedAt  time.Time // of the newest bundle that has been served
	candidate *candidate
}

// An origin is a place that a pack comes from.
type origin interface {
	// look returns what is there, or nil if that is not news or is still being
	// written, which busy tells apart. With anew, anything is news.
	look(ctx context.Context, anew bool) (r *reading, busy bool)
	// served is told of each reading that is in service.
	served(*reading) error
	// pause is the time until the next look.
	pause() time.Duration
}

// A reading is an origin's content at one moment, or why there is none.
type reading struct {
	*rules.Opened
	err      error
	whole    bool // it can't be half written
	download *download
}

// A state is never changed once it is stored.
type state struct {
	engine *engine.Engine
	status Status
}

// Status describes the pack in service. Its digest is empty while there is none.
type Status struct {
	Digest   string            `json:"digest"`
	Name     string            `json:"name"`
	Revision string            `json:"revision"`
	LoadedAt time.Time         `json:"loadedAt,omitzero"`
	SignedAt time.Time         `json:"signedAt,omitzero"`
	Notes    map[string]string `json:"notes,omitempty"` // a bundle's
	// LastReloadError says why the latest content is not in service; it is nil if it is, or is pending.
	LastReloadError *string  `json:"lastReloadError"`
	Pending         *Pending `json:"pending,omitempty"`
}

// Pending is a sound change that drops something, and so waits for the writing to end.
type Pending struct {
	Digest string    `json:"digest"`
	Drops  []string  `json:"drops"`
	LiveAt time.Time `json:"liveAt"` // if the files stay as they are
}

// Fixed returns a Source that is never reloaded.
func Fixed(e *engine.Engine) *Source {
	s := &Source{}
	s.state.Store(&state{e, statusOf(&rules.Opened{Pack: e.Pack()})})
	return s
}

func statusOf(o *rules.Opened) Status {
	return Status{Digest: o.Pack.Digest, Name: o.Pack.Name, Revision: o.Pack.Revision, LoadedAt: time.Now().UTC(), SignedAt: o.SignedAt, Notes: o.Notes}
}

// New returns a Source for "default", a folder, a bundle or a URL. It has no pack until it is loaded.
func New(location string, options Options) (*Source, error) {
	s := &Source{options: options, hangup: make(chan struct{}, 1), logger: slog.New(slog.DiscardHandler)}
	s.state.Store(&state{})
	if !rules.IsURL(location) {
		trusted := options.Trusted
		if location == rules.DefaultName { // it is part of the binary
			trusted = nil
		}
		s.origin = newDisk(location, trusted)
		return s, nil
	}
	if options.Digest == "" && len(options.Trusted) == 0 {
		return nil, errors.New("a pack from a URL needs --trust, or for --rules, --digest")
	}
	var err error
	s.origin, err = newRemote(location, options)
	return s, err
}

// cachePatience is how long a start waits for a URL when the cache could serve instead.
const cachePatience = 5 * time.Second

// Load reads the pack for the first time, and runs its tests. If it fails, Watch goes on trying.
func (s *Source) Load(ctx context.Context) error {
	var cached *reading
	if remote, ok := s.origin.(*remote); ok {
		cached = remote.cached()
	}
	if cached != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cachePatience)
		defer cancel()
		s.signedAt = cached.SignedAt
	}
	s.baseline = s.options.Baseline.digest()
	first := s.lookNow(ctx)
	err := s.consider(first, true)
	if err == nil {
		return nil
	}
	if cached != nil && s.consider(cached, true) == nil {
		s.tried = first.id()
		s.setError(fmt.Errorf("serving from the cache: %w", err))
		return nil
	}
	s.setError(err)
	return err
}

// Engine returns the pack in service, or nil if there is none yet.
func (s *Source) Engine() *engine.Engine { return s.state.Load().engine }

// Status describes the pack in service.
func (s *Source) Status() Status { return s.state.Load().status }

// Reloads counts the changes that have gone live, and those that were refused.
func (s *Source) Reloads() (loaded, failed int64) { return s.loaded.Load(), s.failed.Load() }

// Reload tells Watch that the writing is over, so that it looks now and holds nothing back.
func (s *Source) Reload() {
	select {
	case s.hangup <- struct{}{}:
	default:
	}
}

func (s *Source) update(change func(*state)) {
	next := *s.state.Load()
	change(&next)
	s.state.Store(&next)
}
