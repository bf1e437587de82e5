package server

import (
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"signalbox/engine"
	"signalbox/server/source"
)

// A NamedPack is one of many packs in a service. While its Source has no pack, its paths answer 503.
type NamedPack struct {
	Name   string
	Source *source.Source
	Auth   *Auth // a secret that opens only this pack
	// Context is set for every request to the pack. A caller who says otherwise is refused.
	Context engine.Context
}

// What metrics and the service's log call the packs that have no name.
const (
	MainLabel     = "active"
	ShadowLabel   = "shadow"
	BaselineLabel = "baseline"
)

// CheckPackName refuses a name that could not stand in a path, a label and a file's name.
func CheckPackName(name string) error {
	if name == MainLabel || name == ShadowLabel || name == BaselineLabel {
		return fmt.Errorf("the name %q is taken: metrics use it for --rules, --shadow or --baseline", name)
	}
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$`).MatchString(name) {
		return fmt.Errorf("%q is not a name for a pack: use up to 63 letters, digits, dots, hyphens and underscores, and begin with a letter or a digit", name)
	}
	return nil
}

// A pack is what the service keeps for the main pack or a named one, across its reloads.
type pack struct {
	name     string // empty for the main one
	source   *source.Source
	auth     *Auth
	context  engine.Context
	logger   *slog.Logger
	metrics  *packMetrics
	warnings throttle[int] // by status

	mu     sync.Mutex // held to replace latest
	latest atomic.Pointer[snapshot]
}

// A snapshot is a pack between two reloads, with the counters of its rules.
type snapshot struct {
	*source.State
	fired firings
}

func (s *Server) newPack(named NamedPack) *pack {
	p := &pack{name: named.Name, source: named.Source, auth: named.Auth, context: named.Context, logger: s.Logger, metrics: newPackMetrics(named.Name)}
	if p.name != "" {
		p.logger = s.Logger.With("pack", p.name)
	}
	if s.Judge != nil {
		p.metrics.addJudge()
	}
	p.latest.Store(&snapshot{})
	return p
}

// current returns the snapshot in service. Its Engine is nil while the pack has never loaded.
func (p *pack) current() *snapshot {
	if latest := p.latest.Load(); latest.State == p.source.Current() {
		return latest
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if latest, state := p.latest.Load(), p.source.Current(); latest.State != state {
		p.latest.Store(&snapshot{state, latest.fired.after(state.Engine)})
	}
	return p.latest.Load()
}

// awaitPack waits for a pack that is still being loaded at the start, and reports whether it is in service.
func (c *call) awaitPack() bool {
	if c.pack.source.Current().Status.Loading {
		c.conn.enter(working)
		select {
		case <-c.pack.source.Started():
		case <-c.r.Context().Done():
		case <-c.deadline.reached():
		}
	}
	return c.pack.source.Engine() != nil
}

// bindContext adds the pack's own context to a caller's, or refuses a caller who contradicts it.
func (p *pack) bindContext(given engine.Context) (engine.Context, error) {
	for _, bound := range p.context {
		if slices.ContainsFunc(given, func(v engine.ContextValue) bool { return v.Name == bound.Name && v.Value != bound.Value }) {
			return nil, fmt.Errorf("context.%s is set by the service for this pack, to another value; leave it out", bound.Name)
		}
	}
	return engine.FillContext(given, p.context), nil
}

// packAt returns the pack that a path names, or else the main one. It doesn't
// ask the router, since a team's secret also goes for a path that matches no route.
func (s *Server) packAt(path string) *pack {
	if rest, ok := strings.CutPrefix(path, packsPath); ok {
		name, _, _ := strings.Cut(rest, "/")
		if p := s.named[name]; p != nil {
			return p
		}
	}
	return s.main
}

// requirePack refuses a request that names a pack which the service doesn't have.
func (c *call) requirePack() bool {
	if c.pack == c.main && strings.HasPrefix(c.r.URL.Path, packsPath) {
		c.refuse(http.StatusNotFound, "no such pack; --pack names each")
		return false
	}
	return true
}

// packs returns the main pack and the named ones.
func (s *Server) packs() []*pack { return slices.AppendSeq([]*pack{s.main}, maps.Values(s.named)) }

// sources returns each Source once, by its label.
func (s *Server) sources() map[string]*source.Source {
	sources := map[string]*source.Source{MainLabel: s.Pack}
	for name, p := range s.named {
		sources[name] = p.source
	}
	if s.Shadow != nil {
		sources[ShadowLabel] = s.Shadow
	}
	if s.Baseline != nil && s.Baseline != s.Pack {
		sources[BaselineLabel] = s.Baseline
	}
	return sources
}
