// Package source keeps a pack in service: it watches the folder, bundle or URL
// that the pack comes from, and takes each change that is complete, trusted and valid.
package source

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"signalbox/engine"
	"signalbox/rules"
)

// Options are what a Source demands of a pack, and how it fetches one. Each is optional.
type Options struct {
	Digest string // the only content to serve
	Trust  *Trust // serve only bundles that one of these keys signed
	// Name is the name that a signed bundle's pack must have. Without it, the pack must keep the name that it had.
	Name string
	// Baseline must be loaded first. Its final rules apply to the pack from the moment that they go live.
	Baseline *Source
	// Check can refuse a pack that has compiled.
	Check func(*engine.Engine) error
	// BeforeServing is called with each pack that is about to go live, and can put that off.
	BeforeServing func(pack *rules.Pack, notes map[string]string) error

	// Cache is the folder that remembers the last bundle across restarts. Label tells apart the Sources that share it.
	Cache, Label string

	// For a URL.
	Poll         time.Duration
	SignatureURL string // if it isn't the bundle's with ".minisig" after its path
	Credential   *Credential
}

// A Source is the pack in service, and the place that it is reloaded from.
type Source struct {
	location string
	options  Options
	origin   origin // nil if the pack never changes
	cache    cache

	mu    sync.Mutex // held to replace state, and for teams
	state atomic.Pointer[State]
	teams []*Source // those whose baseline this is

	load                    sync.Once
	loadErr                 error
	started                 chan struct{} // closed when Load has ended
	hangup, baselineChanged chan struct{}

	loaded, failed atomic.Int64 // reloads

	// These belong to Load, and then to Watch.
	logger       *slog.Logger
	keys         rules.Keys     // as at the last poll
	lastTried    string         // the id of the last snapshot that was considered
	confirmed    string         // the id of the snapshot that SIGHUP declared complete
	watermark    watermark      // of the newest bundle that has been served
	extendsFiles bool           // the pack in service extends the baseline's own files
	lastDigests  string         // of the last pack that was served: its ownDigest, a space, and its digest
	tested       *engine.Engine // the last whose tests were run under the baseline
	candidate    *candidate
}

// An origin is a place that a pack comes from.
type origin interface {
	// snapshot returns the content. It returns nil if that is still being
	// written (busy), or is unchanged and force is not set.
	snapshot(ctx context.Context, trusted rules.Keys, force bool) (r *snapshot, busy bool)
	// served is told of each snapshot that is in service.
	served(*snapshot) error
	// interval is the time until the next poll.
	interval() time.Duration
}

// A snapshot is an origin's content at one moment, or why there is none.
type snapshot struct {
	*rules.Opened
	err      error
	complete bool // it can't be half written
	download *download
}

// Fixed returns a Source that is never reloaded.
func Fixed(e *engine.Engine) *Source {
	s := &Source{started: make(chan struct{})}
	close(s.started)
	s.state.Store(&State{Engine: e, own: e, Status: statusOf(&rules.Opened{Pack: e.Pack()})})
	return s
}

// New returns a Source for "default", a folder, a bundle or a URL. It has no pack until it is loaded.
func New(location string, options Options) (*Source, error) {
	if location == rules.DefaultName { // it is part of the binary
		options.Trust = nil
	}
	s := &Source{
		location: location, options: options, logger: slog.New(slog.DiscardHandler),
		started: make(chan struct{}), hangup: make(chan struct{}, 1), baselineChanged: make(chan struct{}, 1),
	}
	s.state.Store(&State{Status: Status{Loading: true}})
	if err := s.openOrigin(); err != nil {
		return nil, err
	}
	digests, _ := s.cache.read(digestsFile) // without them, the tests are run
	s.watermark, s.lastDigests = s.cache.lastWatermark(), string(digests)
	if options.Baseline != nil {
		options.Baseline.addTeam(s)
	}
	return s, nil
}

func (s *Source) openOrigin() (err error) {
	o := s.options
	if !rules.IsURL(s.location) {
		s.origin = newDisk(s.location, s.ownRoots)
		if o.Cache != "" && (s.signed() || o.Baseline != nil) {
			place, _ := filepath.Abs(s.location) // it fails only where reading the bundle would
			s.cache, err = openCache(o.Cache, o.Label, place)
		}
		if !s.signed() { // no safeguard rests on the cache then
			return nil
		}
		return err
	}
	if o.Digest == "" && !s.signed() {
		return errors.New("a pack from a URL needs --trust, or for --rules, --digest")
	}
	r, err := newRemote(s.location, o)
	if err == nil {
		s.origin, s.cache = r, r.cache
	}
	return err
}

func (s *Source) signed() bool { return s.options.Trust != nil }

// Load reads the pack for the first time, and runs its tests. If it fails, Watch goes
// on trying. A second call waits for the first, and gives the same result.
func (s *Source) Load(ctx context.Context) error {
	s.load.Do(func() {
		defer close(s.started)
		s.loadErr = s.loadFirst(ctx)
		s.update(func(next *State) { next.Status.Loading = false })
	})
	return s.loadErr
}

// cacheTimeout is how long a start waits for a URL when the cache could serve instead.
const cacheTimeout = 5 * time.Second

func (s *Source) loadFirst(ctx context.Context) error {
	cached, cacheErr := s.cache.download()
	if cacheErr == nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cacheTimeout)
		defer cancel()
	}
	first := s.stableSnapshot(ctx)
	err := s.consider(first)
	if err == nil {
		return nil
	}
	if cacheErr == nil && (len(s.keys) > 0 || !s.signed()) && s.consider(cached.open(s.keys)) == nil {
		s.lastTried = first.id()
		s.setError(fmt.Errorf("serving from the cache: %w", err))
		return nil
	}
	s.setError(err)
	return err
}

// Started is closed once the pack has been loaded, or has first failed to.
func (s *Source) Started() <-chan struct{} { return s.started }

// Reloads counts the changes that have gone live, and those that were refused.
func (s *Source) Reloads() (loaded, failed int64) { return s.loaded.Load(), s.failed.Load() }

// Reload tells Watch that the writing is over, so that it reloads now, even if the change drops something.
func (s *Source) Reload() { wake(s.hangup) }

func wake(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
