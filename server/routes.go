package server

import (
	_ "embed"
	"net/http"

	"github.com/gorilla/mux"

	"signalbox/engine/codec/hiroute"
	"signalbox/engine/codec/messages"
	"signalbox/engine/routing"
)

//go:embed openapi.json
var openAPI []byte

const (
	healthPath = "/healthz"
	readyPath  = "/readyz"
	packsPath  = "/v1/packs/"
)

// routes returns the router. It tries its routes in order, so decisions come
// first. They are flat, since a subrouter answers a wrong method with 404.
func (s *Server) routes() *mux.Router {
	router := mux.NewRouter().SkipClean(true)
	post := func(path string, h func(*call)) { router.Handle(path, s.guarded(h)).Methods(http.MethodPost) }
	get := func(path string, h http.Handler) { router.Handle(path, h).Methods(http.MethodGet, http.MethodHead) }

	for _, prefix := range []string{"/v1", packsPath + "{pack}"} {
		post(prefix+"/decisions", handleDecision(hiroute.Codec, s.MaxDecisionBytes))
		post(prefix+"/routing/evaluate", handleDecision(routing.Codec, s.MaxRoutingBytes))
		post(prefix+"/routing/policies/{name}/evaluate", handleDecision(routing.Codec, s.MaxRoutingBytes))
		post(prefix+"/messages/decide", handleDecision(messages.Codec, s.MaxDecisionBytes))
	}
	get("/v1/status", s.guarded((*call).status))
	get(packsPath+"{pack}/status", s.guarded((*call).packStatus))
	get(healthPath, s.unguarded((*call).health))
	get(readyPath, s.unguarded((*call).readiness))
	get("/metrics", s.guarded(s.metricsHandler()))
	get("/openapi.json", s.guarded(func(c *call) { c.reply(http.StatusOK, jsonType, openAPI) }))

	// A stranger must not learn which paths exist.
	router.NotFoundHandler = s.guarded((*call).notFound)
	router.MethodNotAllowedHandler = s.guarded((*call).wrongMethod)
	return router
}

func (c *call) notFound() {
	c.refuse(http.StatusNotFound, "no such endpoint; HiRoute posts to /v1/decisions")
}

// wrongMethod finds the right one, which the router doesn't say. A path takes either POST or GET.
func (c *call) wrongMethod() {
	allowed := http.MethodPost
	var match mux.RouteMatch
	c.router.Match(&http.Request{Method: allowed, URL: c.r.URL}, &match)
	if match.MatchErr != nil {
		allowed = http.MethodGet
	}
	c.w.Header().Set("Allow", allowed)
	c.refuse(http.StatusMethodNotAllowed, "this endpoint takes "+allowed)
}
