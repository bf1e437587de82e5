// Package server is Signalbox's HTTP service: both contracts, from one pack or
// many, with auth, limits, metrics, the decision log, a judge and a shadow pack.
package server

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"runtime/debug"
	"sync/atomic"

	"github.com/gorilla/mux"

	"signalbox/engine"
	"signalbox/server/audit"
	"signalbox/server/judge"
	"signalbox/server/source"
)

// Config is what a Server needs. Only Pack is required.
type Config struct {
	Pack  *source.Source
	Named []NamedPack // served under /v1/packs/NAME
	// Baseline is the one that the packs' Sources were given. It may be Pack too.
	Baseline *source.Source
	Shadow   *source.Source // a candidate to compare with Pack on live traffic
	Log      *audit.Writer  // the decision log
	Judge    *judge.Judge   // asked when the rules of any pack say so
	Logger   *slog.Logger

	Auth *Auth
	// AnyHost lifts the checks that keep web pages away from a service with no Auth.
	AnyHost bool
	// TestClock lets a routing request set the time.
	TestClock bool

	MaxRoutingBytes, MaxDecisionBytes, MaxInFlightBytes int64
	// MaxConnections is lowered to fit the process's limit on open files.
	MaxConnections int
}

// The default bounds on what is held at one time.
const (
	MaxInFlightBytes = 128 << 20
	MaxConnections   = 4096
)

// Fixed returns a pack for a Config that is never reloaded.
func Fixed(e *engine.Engine) *source.Source { return source.Fixed(e) }

// A Server is the service. As an http.Handler it answers requests; [Server.Serve]
// also bounds connections and keeps the packs fresh.
type Server struct {
	Config
	router   *mux.Router
	main     *pack
	named    map[string]*pack
	shadow   *shadow
	draining atomic.Bool

	conns  connTable
	budget budget
	lanes  lanes

	idPrefix string
	ids      atomic.Uint64
}

// New returns a Server. Close it when it is no longer served.
func New(config Config) *Server {
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	config.MaxRoutingBytes = cmp.Or(config.MaxRoutingBytes, engine.MaxRoutingBytes)
	config.MaxDecisionBytes = cmp.Or(config.MaxDecisionBytes, engine.MaxDecisionBytes)
	config.MaxInFlightBytes = cmp.Or(config.MaxInFlightBytes, MaxInFlightBytes)
	config.MaxConnections = min(cmp.Or(config.MaxConnections, MaxConnections), roomForConnections())
	s := &Server{
		Config: config, named: map[string]*pack{}, idPrefix: rand.Text()[:12] + "-",
		conns:  connTable{limit: config.MaxConnections, conns: map[*conn]struct{}{}},
		budget: budget{limit: config.MaxInFlightBytes},
		lanes:  newLanes(config.MaxInFlightBytes),
	}
	s.main = s.newPack(NamedPack{Source: config.Pack})
	for _, named := range config.Named {
		s.named[named.Name] = s.newPack(named)
	}
	if config.Shadow != nil {
		s.shadow = startShadow(s)
	}
	s.router = s.routes()
	return s
}

// Close waits for the shadow pack's last decisions to reach the log.
func (s *Server) Close() {
	if s.shadow != nil {
		s.shadow.stop()
	}
}

// ServeHTTP does what must happen for every request, matched or not, and hands it to the router.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer s.recover(w, r)
	if s.draining.Load() {
		w.Header().Set("Connection", "close") // so that no client reuses a connection as it closes
	}
	r.URL.Path = path.Clean(r.URL.Path) // the router would redirect, which HiRoute doesn't follow
	s.router.ServeHTTP(w, r)
}

// recover turns a bug into a 500. It logs no panic's value, which could hold private text.
func (s *Server) recover(w http.ResponseWriter, r *http.Request) {
	if cause := recover(); cause != nil {
		s.Logger.Error("panic", "type", fmt.Sprintf("%T", cause), "stack", string(debug.Stack()))
		s.newCall(w, r).refuse(http.StatusInternalServerError, "an internal error; see the service's log")
	}
}

// A call is one request, on its way to an answer.
type call struct {
	*Server
	w        http.ResponseWriter
	r        *http.Request
	conn     *conn
	pack     *pack // the one that the path names, or else the main one
	deadline waitLimit
}

func (s *Server) newCall(w http.ResponseWriter, r *http.Request) *call {
	return &call{Server: s, w: w, r: r, conn: connOf(r), pack: s.packAt(r.URL.Path)}
}

var jsonType = []string{"application/json"}

func (c *call) reply(status int, contentType []string, body []byte) {
	c.conn.enter(answering)
	c.w.Header()["Content-Type"] = contentType
	c.w.WriteHeader(status)
	_, _ = c.w.Write(body) // a client that has gone can't be told
}
