package server

import (
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/gorilla/mux"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/server/audit"
)

// The headers of a decision.
const (
	DigestHeader   = "Signalbox-Digest"
	BaselineHeader = "Signalbox-Baseline"    // the digest of the baseline that applied
	IDHeader       = "Signalbox-Decision-Id" // its line in the decision log
)

// A question is a request for a decision, as far as it has been read.
type question struct {
	query
	codec  *contract.Codec
	policy string // the name of a reviewed policy
	start  time.Time
	body   *body
}

// An answer is ready to be sent, once its line is in the log. It holds nothing of the request.
type answer struct {
	status      int
	contentType []string
	text        *[]byte
	id          string
	logged      audit.Ticket
}

var errNoPack = errors.New("the pack doesn't load; its status says why")

var answerBuffers = sync.Pool{New: func() any { return new([]byte) }}

// handleDecision returns the handler for requests in one codec's form.
func handleDecision(codec *contract.Codec, limit int64) func(*call) {
	return func(c *call) {
		q := question{codec: codec}
		if codec == routing.Codec {
			q.policy = mux.Vars(c.r)["name"]
		}
		c.serveDecision(&q, limit)
	}
}

func (c *call) serveDecision(q *question, limit int64) {
	if !c.read(q, limit) {
		return
	}
	a, err := c.decide(q)
	if err != nil {
		c.fail(http.StatusServiceUnavailable, err.Error())
		return
	}
	defer answerBuffers.Put(a.text)
	if a.logged.Wait() != nil {
		c.fail(http.StatusServiceUnavailable, "the decision could not be logged, so it is not given")
		return
	}
	if a.id != "" {
		c.w.Header()[IDHeader] = []string{a.id}
	}
	c.reply(a.status, a.contentType, *a.text)
	c.pack.metrics.time(q.codec.Contract, time.Since(q.start))
}

// read reads the query and the body, or refuses the request.
func (c *call) read(q *question, limit int64) bool {
	q.start = time.Now()
	if !c.requirePack() {
		return false
	}
	if !c.awaitPack() {
		c.refuse(http.StatusServiceUnavailable, errNoPack.Error())
		return false
	}
	var err error
	q.query, err = parseQuery(c.r.URL.RawQuery, q.start.Unix(), c.TestClock)
	if err != nil {
		c.refuse(http.StatusBadRequest, err.Error())
		return false
	}
	q.context, err = c.pack.bindContext(q.context)
	if err != nil {
		c.refuse(http.StatusForbidden, err.Error())
		return false
	}
	q.body = c.readBody(limit)
	return q.body != nil
}

// decide does all the work that needs the request in memory, from one snapshot
// of the pack, and lets go of the body.
func (c *call) decide(q *question) (answer, error) {
	defer func() { q.body.release() }()
	slot, err := c.lanes.enter(c.r.Context(), len(q.body.data), &c.deadline)
	if err != nil {
		return answer{}, err
	}
	defer slot.leave()

	pack := c.pack.current()
	if pack.Engine == nil {
		return answer{}, errNoPack
	}
	decision := pack.Engine.Answer(engine.ParseAs(q.codec.Contract, q.codec.Name, q.body.data, q.now, q.policy).WithContext(q.context))
	c.w.Header().Set(DigestHeader, pack.Status.Digest)
	if pack.Status.BaselineDigest != "" {
		c.w.Header().Set(BaselineHeader, pack.Status.BaselineDigest)
	}
	final, opinion := c.consult(decision, q, &slot)
	c.pack.metrics.count(final, pack.fired)

	a := c.encode(final, q.explain)
	if c.Log != nil && (q.codec.Contract == engine.Routing || decision.Problems == nil) {
		a.id = c.nextID()
		a.logged = c.Log.Append(&audit.Entry{
			ID: a.id, Time: q.start, Pack: c.pack.name, Notes: pack.Status.Notes, Decision: decision, Judge: opinion, Body: q.body.data,
			RequestID: c.r.Header.Get("X-Request-Id"), Traceparent: c.r.Header.Get("Traceparent"),
		})
	}
	if c.shadow != nil && c.pack == c.main && decision.Problems == nil && c.shadow.offer(a.id, decision, q.body) {
		q.body = nil
	}
	return a, nil
}

func (s *Server) nextID() string {
	return string(strconv.AppendUint(append(make([]byte, 0, 40), s.idPrefix...), s.ids.Add(1), 10))
}

// encode writes a decision as its contract does, and tells the operator of any fault.
func (c *call) encode(d *engine.Decision, explain bool) answer {
	a := answer{status: http.StatusOK, contentType: jsonType, text: answerBuffers.Get().(*[]byte)}
	if d.Answered() {
		*a.text = append(d.AppendResponse((*a.text)[:0], explain), '\n')
	} else {
		problem := ProblemOf(d)
		a.status, a.contentType, *a.text = problem.Status, problemType, append(lines.Encode(problem), '\n')
	}
	if d.Answered() && d.Problems != nil {
		a.status = http.StatusUnprocessableEntity
	}
	if d.Problems != nil {
		c.noteRefusal(a.status, d.Cause())
	} else if d.Err != nil {
		c.warn("rule error", a.status, d.Cause())
	}
	for err := range harmlessErrors(d) {
		c.warn("rule error", a.status, err.Error())
	}
	return a
}
