package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

const (
	// pollEvery is also how long files must stay the same before they are
	// loaded. Polling their content survives every way of saving a file, where
	// watching for events does not.
	pollEvery = 500 * time.Millisecond
	// settleFor is that wait after a SIGHUP, which says that the writing is done.
	settleFor = 10 * time.Millisecond
)

// A Source is the pack in service, and the folder that it is reloaded from.
type Source struct {
	dir, pin string
	state    atomic.Pointer[sourceState]
	hangup   chan struct{}

	loaded, failed atomic.Int64 // reloads
}

type sourceState struct {
	engine       *engine.Engine
	digestHeader []string
	fired        firings
	loadedAt     time.Time
	lastError    *string
}

// Status describes the pack in service.
type Status struct {
	Digest   string    `json:"digest"`
	Name     string    `json:"name"`
	Revision string    `json:"revision"`
	LoadedAt time.Time `json:"loadedAt"`
	// LastReloadError says why the folder's content is not in service; it is nil if it is.
	LastReloadError *string `json:"lastReloadError"`
}

// Fixed returns a Source that is never reloaded.
func Fixed(e *engine.Engine) *Source {
	s := &Source{}
	s.serve(e)
	return s
}

// Open loads the pack in a folder and runs its tests. If pin is not empty,
// only content with that digest is ever served.
func Open(dir, pin string) (*Source, error) {
	s := &Source{dir: dir, pin: pin, hangup: make(chan struct{}, 1)}
	files, err := rules.Read(dir)
	if err != nil {
		return nil, err
	}
	e, err := s.vet(files)
	if err != nil {
		return nil, err
	}
	s.serve(e)
	return s, nil
}

func (s *Source) serve(e *engine.Engine) {
	fired := cmp.Or(s.state.Load(), &sourceState{}).fired.after(e)
	s.state.Store(&sourceState{engine: e, fired: fired, digestHeader: []string{e.Digest()}, loadedAt: time.Now().UTC()})
}

// Engine returns the pack in service.
func (s *Source) Engine() *engine.Engine { return s.state.Load().engine }

// Status describes the pack in service.
func (s *Source) Status() Status {
	state := s.state.Load()
	pack := state.engine.Pack()
	return Status{pack.Digest, pack.Name, pack.Revision, state.loadedAt, state.lastError}
}

func (s *Source) vet(files rules.Files) (*engine.Engine, error) {
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		return nil, err
	}
	if err := e.CheckDigest(s.pin); err != nil {
		return nil, err
	}
	report, err := packtest.Run(e)
	if err != nil {
		return nil, err
	}
	if failures := report.Results.Failures(); failures != "" {
		return nil, fmt.Errorf("the pack's own tests fail (%s):\n%s", report.Results.Summary(), strings.TrimSpace(failures))
	}
	return e, nil
}

// Reload asks Watch to look at the folder now.
func (s *Source) Reload() {
	select {
	case s.hangup <- struct{}{}:
	default:
	}
}

// A reading is the folder's content at one moment.
type reading struct {
	files rules.Files
	err   error
	id    string
}

func (s *Source) read() reading {
	files, err := rules.Read(s.dir)
	if err != nil {
		return reading{err: err, id: err.Error()}
	}
	return reading{files: files, id: files.Digest()}
}

// Watch reloads the pack whenever its content changes, until ctx ends. A pack
// that is broken, empty or fails its tests leaves the last good one in service.
func (s *Source) Watch(ctx context.Context, logger *slog.Logger) {
	if s.dir == "" {
		return
	}
	tried := s.Engine().Pack().Files.Digest()
	for previous := tried; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollEvery):
		case <-s.hangup:
			previous, tried = s.read().id, ""
			time.Sleep(settleFor)
		}
		now := s.read()
		if now.id == previous && now.id != tried {
			s.reload(now, logger)
			tried = now.id
		}
		previous = now.id
	}
}

// maxErrorLength cuts the report of a pack with very many faults.
const maxErrorLength = 8 << 10

func (s *Source) reload(r reading, logger *slog.Logger) {
	state := *s.state.Load()
	if r.id == state.engine.Pack().Files.Digest() {
		state.lastError = nil
		s.state.Store(&state)
		logger.Info("the folder holds the pack in service", "digest", state.engine.Digest())
		return
	}
	e, err := s.vet(r.files)
	if err = cmp.Or(r.err, err); err == nil && len(e.Pack().Rules) == 0 {
		err = errors.New("the pack has no rules")
	}
	if err == nil {
		s.serve(e)
		s.loaded.Add(1)
		logger.Info("pack reloaded", "name", e.Pack().Name, "revision", e.Pack().Revision, "digest", e.Digest())
		return
	}
	state.lastError = new(strings.ToValidUTF8(err.Error()[:min(len(err.Error()), maxErrorLength)], ""))
	s.state.Store(&state)
	s.failed.Add(1)
	logger.Error("reload failed; the last good pack stays in service", "digest", state.engine.Digest(), "error", *state.lastError)
}
