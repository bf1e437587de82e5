package server

import (
	"net/http"

	"signalbox/engine/lines"
	"signalbox/server/source"
)

var okBody = []byte(`{"status":"ok"}` + "\n")

func (s *Server) handleHealth(w http.ResponseWriter, r *http.Request) {
	s.newCall(w, r).reply(http.StatusOK, jsonType, okBody)
}

func (s *Server) handleReadiness(w http.ResponseWriter, r *http.Request) {
	c := s.newCall(w, r)
	switch {
	case s.draining.Load():
		c.problem(NewProblem(http.StatusServiceUnavailable, "the service is shutting down"))
	case s.Log != nil && s.Log.Err() != nil:
		c.problem(NewProblem(http.StatusServiceUnavailable, "the decision log can't be written"))
	default:
		c.reply(http.StatusOK, jsonType, okBody)
	}
}

type logStatus struct {
	Head  string `json:"head"` // empty before the first line
	Error string `json:"error,omitempty"`
}

func (s *Server) handleStatus(w http.ResponseWriter, r *http.Request) {
	status := struct {
		source.Status
		Baseline *source.Status           `json:"baseline,omitempty"`
		Shadow   *source.Status           `json:"shadow,omitempty"`
		Packs    map[string]source.Status `json:"packs,omitempty"`
		Log      *logStatus               `json:"log,omitempty"`
	}{Status: s.Pack.Status(), Packs: map[string]source.Status{}}
	if s.Baseline != nil {
		status.Baseline = new(s.Baseline.Status())
	}
	if s.Shadow != nil {
		status.Shadow = new(s.Shadow.Status())
	}
	if s.Log != nil {
		status.Log = &logStatus{Head: s.Log.Head()}
		if err := s.Log.Err(); err != nil {
			status.Log.Error = err.Error()
		}
	}
	for name, p := range s.named {
		status.Packs[name] = p.source.Status()
	}
	s.newCall(w, r).reply(http.StatusOK, jsonType, append(lines.Encode(status), '\n'))
}

func (s *Server) handlePackStatus(w http.ResponseWriter, r *http.Request) {
	if c := s.newCall(w, r); c.requirePack() {
		c.reply(http.StatusOK, jsonType, append(lines.Encode(c.pack.source.Status()), '\n'))
	}
}
