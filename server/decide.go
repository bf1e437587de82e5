package server

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"signalbox/engine"
	"signalbox/server/audit"
)

// The headers of a decision.
const (
	DigestHeader = "Signalbox-Digest"
	IDHeader     = "Signalbox-Decision-Id" // its line in the decision log
)

var answerBuffers = sync.Pool{New: func() any { return new([]byte) }}

// decide answers a request of either contract, from one pack from start to end.
func (c *call) decide(contract engine.Contract, limit int64) {
	start := time.Now()
	now, explain, err := c.query(start.Unix())
	if err != nil {
		c.refuse(http.StatusBadRequest, err.Error())
		return
	}
	body, ok := c.readBody(limit)
	if !ok {
		return
	}
	defer body.release()

	pack := c.Pack.state.Load()
	request := engine.Parse(contract, body.data, now, c.match.Vars["name"])
	decision := pack.engine.Answer(request)
	c.w.Header()[DigestHeader] = pack.digestHeader

	logged := contract == engine.Routing || decision.Problems == nil
	entry := audit.Entry{Time: start, Decision: decision, Body: body.data}
	if logged && c.Log != nil {
		entry.ID = c.idPrefix + strconv.FormatUint(c.ids.Add(1), 10)
		c.w.Header()[IDHeader] = []string{entry.ID}
	}
	c.answer(decision, explain)
	c.metrics.observe(decision, pack.fired, request, time.Since(start))

	if c.shadow != nil && request.Problems == nil && c.shadow.offer(request, entry) {
		body.keep()
	} else if logged && c.Log != nil {
		c.Log.Write(&entry)
	}
}

func (c *call) query(clock int64) (now int64, explain bool, err error) {
	if c.r.URL.RawQuery == "" {
		return clock, false, nil
	}
	values, err := url.ParseQuery(c.r.URL.RawQuery)
	if err != nil {
		return 0, false, errors.New("the query string is not valid")
	}
	if values.Has("explain") {
		if explain, err = strconv.ParseBool(values.Get("explain")); err != nil {
			return 0, false, errors.New("explain: expected true or false")
		}
	}
	switch {
	case !values.Has("now"):
		return clock, explain, nil
	case !c.TestClock:
		return 0, false, errors.New("now: only a service started with --test-clock takes it")
	}
	if now, err = engine.ParseNow(values.Get("now")); err != nil {
		return 0, false, errors.New("now: " + err.Error())
	}
	return now, explain, nil
}

func (c *call) answer(d *engine.Decision, explain bool) {
	status := http.StatusOK
	switch {
	case !d.Answered():
		status = ProblemOf(d).Status
	case d.Problems != nil:
		status = http.StatusUnprocessableEntity
	}
	if d.Problems != nil {
		c.noteRefusal(status, d.Cause())
	} else if d.Err != nil {
		c.refusals.note(c, "rule error", status, d.Err.Error())
	}
	if !d.Answered() {
		c.problem(ProblemOf(d))
		return
	}
	buffer := answerBuffers.Get().(*[]byte)
	b := append(d.AppendResponse((*buffer)[:0], explain), '\n')
	c.reply(status, jsonType, b)
	*buffer = b
	answerBuffers.Put(buffer)
}
