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
}

// What metrics call the two packs that have no name.
const (
	mainLabel   = "active"
	shadowLabel = "shadow"
)

// CheckPackName refuses a name that could not stand in a path, a label and a file's name.
func CheckPackName(name string) error {
	if name == mainLabel || name == shadowLabel {
		return fmt.Errorf("the name %q is taken: metrics use it for --rules or --shadow", name)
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
	logger   *slog.Logger
	metrics  *packMetrics
	warnings throttle[int] // by status

	mu     sync.Mutex // held to replace latest
	latest atomic.Pointer[edition]
}

// An edition is a pack's content between two reloads, with what each request needs of it.
type edition struct {
	engine       *engine.Engine // nil while the pack has never loaded
	digestHeader []string
	fired        firings
}

func (s *Server) newPack(named NamedPack) *pack {
	p := &pack{name: named.Name, source: named.Source, auth: named.Auth, logger: s.Logger, metrics: newPackMetrics(named.Name)}
	if p.name != "" {
		p.logger = s.Logger.With("pack", p.name)
	}
	if s.Judge != nil {
		p.metrics.addJudge()
	}
	p.latest.Store(&edition{})
	return p
}

// current returns the edition in service.
func (p *pack) current() *edition {
	if latest := p.latest.Load(); latest.engine == p.source.Engine() {
		return latest
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if latest, e := p.latest.Load(), p.source.Engine(); latest.engine != e {
		p.latest.Store(&edition{engine: e, digestHeader: []string{e.Digest()}, fired: latest.fired.after(e)})
	}
	return p.latest.Load()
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
