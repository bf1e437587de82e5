package server

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/server/audit"
)

// A shadow that falls behind by any of these skips requests, and never slows them.
const (
	shadowQueue    = 4096
	shadowBytes    = 96 << 20
	shadowMaxDelay = time.Second
)

// A shadow evaluates a candidate for the main pack on one goroutine, off the requests' path.
type shadow struct {
	*Server
	queue      chan shadowJob
	bytes      atomic.Int64
	results    *prometheus.CounterVec
	logRate    *rate.Limiter
	quit, done chan struct{}
}

type shadowJob struct {
	id       string
	decision *engine.Decision
	body     *body // which the decision refers to
	queued   time.Time
}

// weight is the most memory that a job may hold: its body, and the facts of a request with very many branches.
func (j shadowJob) weight() int64 {
	return int64(cap(j.body.data) + min(50*len(j.body.data), 16<<20))
}

func startShadow(server *Server) *shadow {
	s := &shadow{
		Server: server, queue: make(chan shadowJob, shadowQueue), logRate: rate.NewLimiter(1, 20),
		results: server.main.metrics.counters("shadow_decisions", "Requests on which the shadow pack agreed, disagreed or was skipped.", "result"),
		quit:    make(chan struct{}), done: make(chan struct{}),
	}
	go s.run()
	return s
}

// offer reports whether the shadow has taken the decision, and with it the body.
func (s *shadow) offer(id string, decision *engine.Decision, body *body) bool {
	body.uncharge()
	job := shadowJob{id, decision, body, time.Now()}
	weight := job.weight()
	if s.bytes.Add(weight) <= shadowBytes {
		select {
		case s.queue <- job:
			return true
		default:
		}
	}
	s.bytes.Add(-weight)
	s.results.WithLabelValues("skipped").Inc()
	return false
}

func (s *shadow) run() {
	defer close(s.done)
	for {
		select {
		case job := <-s.queue:
			s.results.WithLabelValues(s.compare(job)).Inc()
			s.bytes.Add(-job.weight())
			job.body.release()
		case <-s.quit:
			if len(s.queue) == 0 {
				return
			}
		}
	}
}

func (s *shadow) compare(job shadowJob) (result string) {
	if time.Since(job.queued) > shadowMaxDelay {
		return "skipped"
	}
	defer func() {
		if recover() != nil { // not even a bug may let the candidate touch the service
			s.Logger.Error("the shadow pack panicked")
			result = "skipped"
		}
	}()
	candidate := s.Shadow.Engine()
	change := diff.Compare(job.decision, candidate.Answer(job.decision.Request()))
	if change == nil {
		return "agreed"
	}
	if s.Log != nil {
		s.Log.AppendShadow(job.id, "", &audit.Shadow{Digest: candidate.Digest(), Change: *change})
	}
	if s.logRate.Allow() {
		s.Logger.Info("the shadow pack disagrees", "id", job.id, "transition", change.Transition, "rules", change.Rules)
	}
	return "disagreed"
}

func (s *shadow) stop() {
	close(s.quit)
	<-s.done
}
