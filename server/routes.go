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
	post := func(path string, h http.HandlerFunc) { router.Handle(path, h).Methods(http.MethodPost) }
	get := func(path string, h http.HandlerFunc) { router.Handle(path, h).Methods(http.MethodGet, http.MethodHead) }

	for _, prefix := range []string{"/v1", packsPath + "{pack}"} {
		post(prefix+"/decisions", s.handleDecision(hiroute.Codec, s.MaxDecisionBytes))
		post(prefix+"/routing/evaluate", s.handleDecision(routing.Codec, s.MaxRoutingBytes))
		post(prefix+"/routing/policies/{name}/evaluate", s.handleDecision(routing.Codec, s.MaxRoutingBytes))
		post(prefix+"/messages/decide", s.handleDecision(messages.Codec, s.MaxDecisionBytes))
	}
	get("/v1/status", s.handleStatus)
	get(packsPath+"{pack}/status", s.handlePackStatus)
	get(healthPath, s.handleHealth)
	get(readyPath, s.handleReadiness)
	get("/metrics", s.metricsHandler())
	get("/openapi.json", func(w http.ResponseWriter, r *http.Request) { s.newCall(w, r).reply(http.StatusOK, jsonType, openAPI) })

	// The router runs no middleware without a match, and a stranger must not learn which paths exist.
	router.Use(s.admit)
	router.NotFoundHandler = s.admit(http.HandlerFunc(s.handleNotFound))
	router.MethodNotAllowedHandler = s.admit(http.HandlerFunc(s.handleWrongMethod))
	return router
}

func (s *Server) handleNotFound(w http.ResponseWriter, r *http.Request) {
	s.newCall(w, r).refuse(http.StatusNotFound, "no such endpoint; HiRoute posts to /v1/decisions")
}

// handleWrongMethod finds the right one, which the router doesn't say. A path takes either POST or GET.
func (s *Server) handleWrongMethod(w http.ResponseWriter, r *http.Request) {
	allowed := http.MethodPost
	var match mux.RouteMatch
	s.router.Match(&http.Request{Method: allowed, URL: r.URL}, &match)
	if match.MatchErr != nil {
		allowed = http.MethodGet
	}
	w.Header().Set("Allow", allowed)
	s.newCall(w, r).refuse(http.StatusMethodNotAllowed, "this endpoint takes "+allowed)
}
