// Package server is Signalbox's HTTP service: both contracts, with live reload,
// auth, limits, metrics, the decision log and a shadow pack.
package server

import (
	"cmp"
	"crypto/rand"
	_ "embed"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/gorilla/mux"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/server/audit"
)

//go:embed openapi.json
var openAPI []byte

// Config is what a Server needs. Only Pack is required.
type Config struct {
	Pack   *Source
	Shadow *Source    // a candidate to compare with Pack on live traffic
	Log    *audit.Log // the decision log
	Logger *slog.Logger

	Auth *Auth
	// AnyHost lifts the checks that keep web pages away from a service with no Auth.
	AnyHost bool
	// TestClock lets a routing request set the time.
	TestClock bool

	MaxRoutingBytes, MaxDecisionBytes, MaxInFlightBytes int64
}

// MaxInFlightBytes is the default bound on the bodies that are held at one time.
const MaxInFlightBytes = 128 << 20

// A Server is the service, as an http.Handler.
type Server struct {
	Config
	router   *mux.Router
	metrics  *metrics
	refusals refusalLog
	budget   budget
	shadow   *shadow
	draining atomic.Bool

	idPrefix string
	ids      atomic.Uint64
}

// An endpoint is one route's handler.
type endpoint struct {
	method, path string
	open         bool // it needs no secret
	handle       func(*call)
}

// ServeHTTP lets the router hold an endpoint. The Server calls handle itself.
func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }

// New returns a Server. Close it when it is no longer served.
func New(config Config) *Server {
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	config.MaxRoutingBytes = cmp.Or(config.MaxRoutingBytes, engine.MaxRoutingBytes)
	config.MaxDecisionBytes = cmp.Or(config.MaxDecisionBytes, engine.MaxDecisionBytes)
	config.MaxInFlightBytes = cmp.Or(config.MaxInFlightBytes, MaxInFlightBytes)
	s := &Server{Config: config, router: mux.NewRouter(), idPrefix: rand.Text()[:12] + "-"}
	s.budget.limit = config.MaxInFlightBytes
	s.metrics = newMetrics(s)
	if config.Shadow != nil {
		s.shadow = startShadow(s)
	}
	for _, e := range s.endpoints() {
		if strings.Contains(e.path, "{") {
			s.router.Handle(e.path, e)
		} else { // a plain comparison, where Handle would run a regular expression
			s.router.MatcherFunc(func(r *http.Request, _ *mux.RouteMatch) bool { return r.URL.Path == e.path }).Handler(e)
		}
	}
	return s
}

func (s *Server) endpoints() []*endpoint {
	route := func(c *call) { c.decide(engine.Routing, s.MaxRoutingBytes) }
	return []*endpoint{
		{http.MethodPost, "/v1/routing/evaluate", false, route},
		{http.MethodPost, "/v1/decisions", false, func(c *call) { c.decide(engine.Branch, s.MaxDecisionBytes) }},
		{http.MethodPost, "/v1/routing/policies/{name}/evaluate", false, route},
		{http.MethodGet, "/v1/status", false, (*call).status},
		{http.MethodGet, "/healthz", true, func(c *call) { c.reply(http.StatusOK, jsonType, okBody) }},
		{http.MethodGet, "/readyz", true, (*call).ready},
		{http.MethodGet, "/metrics", false, func(c *call) { s.metrics.handler.ServeHTTP(c.w, c.r) }},
		{http.MethodGet, "/openapi.json", false, func(c *call) { c.reply(http.StatusOK, jsonType, openAPI) }},
	}
}

// Close waits for the shadow pack's last decisions to reach the log.
func (s *Server) Close() {
	if s.shadow != nil {
		s.shadow.stop()
	}
}

// ServeHTTP matches with the router but dispatches itself, because the router
// would redirect an unclean path, which HiRoute doesn't follow, and would
// answer an unknown one ahead of auth.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{Server: s, w: w, r: r}
	defer c.recover()
	if s.draining.Load() {
		w.Header().Set("Connection", "close") // so that no client reuses a connection as it closes
	}
	r.URL.Path = path.Clean(r.URL.Path)
	if s.router.Match(r, &c.match) {
		c.endpoint = c.match.Handler.(*endpoint)
	}
	switch e := c.endpoint; {
	case (e == nil || !e.open) && !c.admit():
	case e == nil:
		c.refuse(http.StatusNotFound, "no such endpoint; HiRoute posts to /v1/decisions")
	case r.Method != e.method && (r.Method != http.MethodHead || e.method != http.MethodGet):
		w.Header().Set("Allow", e.method)
		c.refuse(http.StatusMethodNotAllowed, "this endpoint takes "+e.method)
	default:
		e.handle(c)
	}
}

// A call is one request, on its way to an answer.
type call struct {
	*Server
	w        http.ResponseWriter
	r        *http.Request
	match    mux.RouteMatch
	received int       // bytes of the body, since the timeouts were last set
	endpoint *endpoint // nil if there is none at the path
}

// recover turns a bug into a 500. It logs no panic's value, which could hold private text.
func (c *call) recover() {
	if cause := recover(); cause != nil {
		c.Logger.Error("panic", "type", fmt.Sprintf("%T", cause), "stack", string(debug.Stack()))
		c.refuse(http.StatusInternalServerError, "an internal error; see the service's log")
	}
}

var (
	jsonType = []string{"application/json"}
	okBody   = []byte(`{"status":"ok"}` + "\n")
)

func (c *call) reply(status int, contentType []string, body []byte) {
	c.w.Header()["Content-Type"] = contentType
	c.w.WriteHeader(status)
	_, _ = c.w.Write(body) // a client that has gone can't be told
}

func (c *call) ready() {
	if c.draining.Load() {
		c.problem(NewProblem(http.StatusServiceUnavailable, "the service is shutting down"))
		return
	}
	c.reply(http.StatusOK, jsonType, okBody)
}

func (c *call) status() {
	status := struct {
		Status
		Shadow *Status `json:"shadow,omitempty"`
	}{Status: c.Pack.Status()}
	if c.Shadow != nil {
		status.Shadow = new(c.Shadow.Status())
	}
	c.reply(http.StatusOK, jsonType, append(lines.Encode(status), '\n'))
}
