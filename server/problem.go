package server

import (
	"io"
	"net/http"
	"strconv"
	"sync"

	"golang.org/x/time/rate"

	"signalbox/engine"
	"signalbox/engine/lines"
)

// A Problem is an error as RFC 9457 spells it.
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
	c.reply(p.Status, problemType, body)
}

// maxDiscarded is how much of a refused body is read and thrown away.
const maxDiscarded = 1 << 30

// refuse answers at once, and then discards the body. Closing the connection
// on a client that is still sending would lose it the answer.
func (c *call) refuse(status int, why string) {
	c.noteRefusal(status, why)
	control := http.NewResponseController(c.w)
	discard := c.r.ContentLength != 0 && control.EnableFullDuplex() == nil
	if discard {
		c.w.Header().Set("Connection", "close")
	}
	c.problem(NewProblem(status, why))
	if discard && control.Flush() == nil {
		_, _ = io.CopyN(io.Discard, c, maxDiscarded)
	}
}

func (c *call) noteRefusal(status int, why string) {
	c.metrics.refused.WithLabelValues(strconv.Itoa(status)).Inc()
	c.refusals.note(c, "request refused", status, why)
}

// A refusalLog tells the operator why requests fail, since HiRoute hides it.
// Each status has its own rate, so that a flood of one can't hide another.
type refusalLog struct {
	mu       sync.Mutex
	byStatus map[int]*refusalRate
}

type refusalRate struct {
	limiter    *rate.Limiter
	suppressed int
}

// note logs a failure. The reason must hold nothing that the caller wrote.
func (l *refusalLog) note(c *call, message string, status int, reason string) {
	l.mu.Lock()
	if l.byStatus == nil {
		l.byStatus = map[int]*refusalRate{}
	}
	if l.byStatus[status] == nil {
		l.byStatus[status] = &refusalRate{limiter: rate.NewLimiter(1, 20)}
	}
	r := l.byStatus[status]
	allowed, suppressed := r.limiter.Allow(), r.suppressed
	if r.suppressed++; allowed {
		r.suppressed = 0
	}
	l.mu.Unlock()
	if !allowed {
		return
	}
	endpoint := "unknown"
	if c.endpoint != nil {
		endpoint = c.endpoint.path
	}
	c.Logger.Warn(message, "status", status, "endpoint", endpoint, "reason", reason, "client", c.r.RemoteAddr, "suppressed", suppressed)
}
