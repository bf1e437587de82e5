package server

import (
	"io"
	"net/http"
	"strconv"

	"github.com/gorilla/mux"

	"signalbox/engine"
	"signalbox/engine/lines"
)

// A Problem is an error in the form of RFC 9457.
type Problem struct {
	Type     string          `json:"type"`
	Title    string          `json:"title"`
	Status   int             `json:"status"`
	Detail   string          `json:"detail"`
	Problems engine.Problems `json:"problems,omitempty"`
}

// NewProblem returns the problem for a status.
func NewProblem(status int, detail string) Problem {
	return Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

// ProblemOf says why a branch decision has no answer.
func ProblemOf(d *engine.Decision) Problem {
	if d.Err != nil {
		return NewProblem(http.StatusInternalServerError, d.Err.Error())
	}
	p := NewProblem(http.StatusBadRequest, d.Problems.Error())
	p.Problems = d.Problems
	return p
}

var problemType = []string{"application/problem+json"}

func (c *call) problem(p Problem) {
	body := append(lines.Encode(p), '\n')
	c.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if p.Status == http.StatusServiceUnavailable {
		c.w.Header().Set("Retry-After", "1")
	}
	c.reply(p.Status, problemType, body)
}

// maxDiscarded is how much of a refused body is read and thrown away.
const maxDiscarded = 1 << 30

// refuse answers a request whose body may be unread, and then discards the body.
// Closing the connection on a client that is still sending would lose it the answer.
func (c *call) refuse(status int, why string) {
	c.noteRefusal(status, why)
	control := http.NewResponseController(c.w)
	discard := c.r.ContentLength != 0 && control.EnableFullDuplex() == nil
	if discard {
		c.w.Header().Set("Connection", "close")
	}
	c.problem(NewProblem(status, why))
	if discard && control.Flush() == nil {
		c.conn.enter(receiving)
		_, _ = io.CopyN(io.Discard, c.r.Body, maxDiscarded)
	}
}

// fail answers a request whose body has been read.
func (c *call) fail(status int, why string) {
	c.noteRefusal(status, why)
	c.problem(NewProblem(status, why))
}

func (c *call) noteRefusal(status int, why string) {
	c.pack.metrics.refused.WithLabelValues(strconv.Itoa(status)).Inc()
	c.warn("request refused", status, why)
}

// warn tells the operator why a request failed, since HiRoute hides it. The
// reason must hold nothing that the caller wrote.
func (c *call) warn(message string, status int, reason string) {
	suppressed, ok := c.pack.warnings.allow(status)
	if !ok {
		return
	}
	endpoint := "unknown"
	if route := mux.CurrentRoute(c.r); route != nil {
		endpoint, _ = route.GetPathTemplate() // every route has one
	}
	c.pack.logger.Warn(message, "status", status, "endpoint", endpoint, "reason", reason, "client", c.r.RemoteAddr, "suppressed", suppressed)
}
