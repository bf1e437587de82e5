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
	"slices"
	"strings"
	"time"

	"github.com/gorilla/mux"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/prove"
	"signalbox/rules"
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
	Packs    []Pack          // at least one
	Baseline *Pack           // whose final rules apply to every pack and draft; nil for none
	History  []string        // files and folders of saved conversations, to label
	Log      string          // a decision log, which need not exist yet; empty for none
	Fixtures []packtest.Case // the requests that a draft is compared on
	Solver   prove.Solver    // which proves what a draft changes
}

// A Pack is one pack that a Console shows.
type Pack struct {
	Name    string         // as `serve --pack` names it; empty for the pack of `--rules`
	Path    string         // a folder, a bundle or "default"
	Demands rules.Demands  // content that doesn't meet them is a problem
	Context engine.Context // that the service sets for every request to it
}

// address returns where the pack's page is.
func (p Pack) address() string {
	if p.Name == "" {
		return "/"
	}
	return "/packs/" + p.Name + "/"
}

// A Console is a workbench for each of some packs, which share a log.
type Console struct {
	packs    []*workbench
	log      *follower
	fixtures []packtest.Case
	solver   prove.Solver
	router   *mux.Router
}

// A workbench answers the page of one pack.
type workbench struct {
	*Console
	folder *folder
	saved  *saved
}

// New returns a Console, which follows its log until ctx ends.
func New(ctx context.Context, config Config) *Console {
	c := &Console{log: follow(ctx, config.Log), fixtures: config.Fixtures, solver: config.Solver, router: mux.NewRouter()}
	var baseline *folder
	if config.Baseline != nil {
		baseline = &folder{Pack: *config.Baseline}
	}
	for _, pack := range config.Packs {
		f := &folder{Pack: pack}
		// A draft of the baseline itself must be free to change its final rules.
		if baseline != nil && baseline.location() != f.location() {
			f.baseline = baseline
		}
		c.packs = append(c.packs, &workbench{c, f, &saved{paths: config.History}})
	}
	if c.named("") == nil {
		c.router.Handle("/", http.RedirectHandler(config.Packs[0].address(), http.StatusFound))
	}
	// The page at the root takes every path, so it comes last.
	for _, w := range slices.SortedFunc(slices.Values(c.packs), func(a, b *workbench) int { return strings.Compare(b.folder.Name, a.folder.Name) }) {
		w.route(w.folder.address())
	}
	return c
}

// named returns the workbench of a pack, or nil.
func (c *Console) named(name string) *workbench {
	for _, w := range c.packs {
		if w.folder.Name == name {
			return w
		}
	}
	return nil
}

func (w *workbench) route(address string) {
	for path, handler := range map[string]http.Handler{
		"status":  get(w.status),
		"pack":    get(w.outline),
		"table":   get(w.searchTable),
		"form":    get(w.form),
		"example": get(w.example),
		"report":  get(w.report),
		"log":     get(w.selectDecisions),
	} {
		w.router.Handle(address+"api/"+path, handler).Methods(http.MethodGet)
	}
	for path, handler := range map[string]http.Handler{
		"try":          post(w.try),
		"try/forms":    post(w.inEachForm),
		"draft":        post(w.review),
		"draft/diff":   post(w.compare),
		"draft/log":    post(w.replayLog),
		"draft/rule":   post(w.editRule),
		"draft/add":    post(w.addFile),
		"draft/drop":   post(w.dropFile),
		"draft/merge":  post(mergeFile),
		"label/turns":  post(w.nextTurns),
		"label/rows":   post(w.labelRows),
		"log/decision": post(w.explainDecision),
	} {
		w.router.Handle(address+"api/"+path, handler).Methods(http.MethodPost)
	}
	page, _ := fs.Sub(static, "static") // the name is valid
	w.router.PathPrefix(address).Handler(http.StripPrefix(strings.TrimSuffix(address, "/"), http.FileServerFS(page))).Methods(http.MethodGet, http.MethodHead)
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
	// Answers have no time limit: replaying a long log takes minutes, and stops when the browser leaves.
	s := &http.Server{Handler: c, ReadHeaderTimeout: time.Minute, IdleTimeout: time.Minute, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn)}
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	if err := s.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// A status changes whenever the page has something new to fetch.
type status struct {
	Folder  string     `json:"folder"` // which pack this is, whatever it holds
	Pack    string     `json:"pack"`   // the folder's content
	Log     logStatus  `json:"log"`
	History bool       `json:"history"` // there are saved conversations to label
	Packs   []packLink `json:"packs"`
}

type packLink struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Current bool   `json:"current"`
}

func (w *workbench) status(*http.Request) (status, error) {
	s := status{Folder: w.folder.identity(), Pack: w.folder.read().id, Log: w.log.current().status(), History: w.saved.paths != nil}
	for _, each := range w.packs {
		s.Packs = append(s.Packs, packLink{each.folder.Name, each.folder.address(), each == w})
	}
	return s, nil
}
