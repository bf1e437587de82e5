package server

import (
	"net/http"

	"signalbox/engine/lines"
	"signalbox/server/source"
)

var okBody = []byte(`{"status":"ok"}` + "\n")

func (c *call) health() {
	c.reply(http.StatusOK, jsonType, okBody)
}

func (c *call) readiness() {
	switch {
	case c.draining.Load():
		c.problem(NewProblem(http.StatusServiceUnavailable, "the service is shutting down"))
	case c.Log != nil && c.Log.Err() != nil:
		c.problem(NewProblem(http.StatusServiceUnavailable, "the decision log can't be written"))
	default:
		c.reply(http.StatusOK, jsonType, okBody)
	}
}

type logStatus struct {
	Head  string `json:"head"` // empty before the first line
	Error string `json:"error,omitempty"`
}

func (c *call) status() {
	status := struct {
		source.Status
		Baseline *source.Status           `json:"baseline,omitempty"`
		Shadow   *source.Status           `json:"shadow,omitempty"`
		Packs    map[string]source.Status `json:"packs,omitempty"`
		Log      *logStatus               `json:"log,omitempty"`
	}{Status: c.Pack.Status(), Packs: map[string]source.Status{}}
	if c.Baseline != nil {
		status.Baseline = new(c.Baseline.Status())
	}
	if c.Shadow != nil {
		status.Shadow = new(c.Shadow.Status())
	}
	if c.Log != nil {
		status.Log = &logStatus{Head: c.Log.Head()}
		if err := c.Log.Err(); err != nil {
			status.Log.Error = err.Error()
		}
	}
	for name, p := range c.named {
		status.Packs[name] = p.source.Status()
	}
	c.reply(http.StatusOK, jsonType, append(lines.Encode(status), '\n'))
}

func (c *call) packStatus() {
	if c.requirePack() {
		c.reply(http.StatusOK, jsonType, append(lines.Encode(c.pack.source.Status()), '\n'))
	}
}
