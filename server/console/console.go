// Package console is the local web workbench: a pack's rules, a place to try
// requests and draft changes, and charts of a decision log.
//
// It serves an embedded page and the JSON that the page asks for. It only ever
// reads: a draft lives in the browser, and leaves it as a patch.
package console

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"

	"github.com/gorilla/mux"

	"signalbox/engine/packtest"
	"signalbox/server"
)

//go:embed static
var static embed.FS

// contentPolicy lets the page load only its own files, and makes the browser
// refuse any string that a script tries to use as markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Config says what a Console shows.
type Config struct {
	Rules    string          // the pack's folder; empty for the embedded pack
	Digest   string          // if not empty, a pack with any other digest is a problem
	Log      string          // a decision log, which need not exist yet; empty for none
	Fixtures []packtest.Case // the requests that a draft is compared on
}

// A Console is the workbench for one pack.
type Console struct {
	folder   *folder
	log      *follower
	fixtures []packtest.Case
	router   *mux.Router
}

// New returns a Console, which follows its log until ctx ends.
func New(ctx context.Context, config Config) *Console {
	c := &Console{
		folder:   &folder{dir: config.Rules, pin: config.Digest},
		log:      follow(ctx, config.Log),
		fixtures: config.Fixtures,
		router:   mux.NewRouter(),
	}
	for path, handler := range map[string]http.Handler{
		"/api/status":   get(c.status),
		"/api/pack":     get(c.outline),
		"/api/form":     get(c.form),
		"/api/example":  get(c.example),
		"/api/log":      get(c.selectDecisions),
		"/api/log/line": get(c.explainLine),
	} {
		c.router.Handle(path, handler).Methods(http.MethodGet)
	}
	for path, handler := range map[string]http.Handler{
		"/api/try":           post(c.try),
		"/api/draft":         post(c.review),
		"/api/draft/log":     post(c.replayLog),
		"/api/draft/replace": post(c.replaceRule),
	} {
		c.router.Handle(path, handler).Methods(http.MethodPost)
	}
	page, _ := fs.Sub(static, "static") // the name is valid
	c.router.PathPrefix("/").Handler(http.FileServerFS(page)).Methods(http.MethodGet, http.MethodHead)
	return c
}

// ServeHTTP answers a browser on this machine, and refuses other sites' pages.
func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	if err := server.CheckLocal(r); err != nil {
		fail(w, refusal{http.StatusForbidden, err})
		return
	}
	c.router.ServeHTTP(w, r)
}

// Listen listens on a loopback address, and refuses any other: the console has
// no login, and shows private rules and conversations.
func Listen(ctx context.Context, addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil || !server.IsLoopback(addr) {
		return nil, errors.New("addr: the console listens on loopback only; expected HOST:PORT, such as 127.0.0.1:8081")
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", addr)
}

// Serve serves on a listener until ctx ends. No request has work worth finishing.
func (c *Console) Serve(ctx context.Context, listener net.Listener, logger *slog.Logger) error {
	s := server.NewHTTPServer(c, logger)
	s.WriteTimeout = 0 // replaying a long log takes minutes, and stops when the browser leaves
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	if err := s.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// A status changes whenever the page has something new to fetch.
type status struct {
	Pack string    `json:"pack"` // the folder's content
	Log  logStatus `json:"log"`
}

func (c *Console) status(*http.Request) (status, error) {
	return status{c.folder.read().id, c.log.current().status()}, nil
}
