package server

import (
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/server/audit"
)

// A shadow that falls behind by any of these skips requests, and never slows them.
const (
	shadowQueue    = 4096
	shadowBytes    = 48 << 20
	shadowPatience = time.Second
)

// A shadow evaluates a candidate pack on one goroutine, off the requests' path.
// A decision that it takes is logged by it, on one line with any disagreement.
type shadow struct {
	*Server
	queue      chan shadowJob
	bytes      atomic.Int64
	logRate    *rate.Limiter
	quit, done chan struct{}
}

type shadowJob struct {
	request engine.Request
	entry   audit.Entry
	queued  time.Time
}

func startShadow(server *Server) *shadow {
	s := &shadow{
		Server: server, queue: make(chan shadowJob, shadowQueue), logRate: rate.NewLimiter(1, 20),
		quit: make(chan struct{}), done: make(chan struct{}),
	}
	go s.run()
	return s
}

// offer reports whether the shadow has taken the request, and with it its body.
func (s *shadow) offer(request engine.Request, entry audit.Entry) bool {
	size := int64(cap(entry.Body))
	if s.bytes.Add(size) <= shadowBytes {
		select {
		case s.queue <- shadowJob{request, entry, time.Now()}:
			return true
		default:
		}
	}
	s.bytes.Add(-size)
	s.metrics.shadow.WithLabelValues("skipped").Inc()
	return false
}

func (s *shadow) run() {
	defer close(s.done)
	for {
		select {
		case job := <-s.queue:
			s.metrics.shadow.WithLabelValues(s.compare(&job)).Inc()
			if s.bytes.Add(-int64(cap(job.entry.Body))); s.Log != nil {
				s.Log.Write(&job.entry)
			}
		case <-s.quit:
			if len(s.queue) == 0 {
				return
			}
		}
	}
}

func (s *shadow) compare(job *shadowJob) (result string) {
	if time.Since(job.queued) > shadowPatience {
		return "skipped"
	}
	defer func() {
		if recover() != nil { // not even a bug may let the candidate touch the service
			s.Logger.Error("the shadow pack panicked")
			result = "skipped"
		}
	}()
	candidate := s.Shadow.Engine()
	change := diff.Compare(job.entry.Decision, candidate.Answer(job.request))
	if change == nil {
		return "agreed"
	}
	job.entry.Shadow = &audit.Shadow{Digest: candidate.Digest(), Change: *change}
	if s.logRate.Allow() {
		s.Logger.Info("the shadow pack disagrees", "id", job.entry.ID, "transition", change.Transition, "rules", change.Rules)
	}
	return "disagreed"
}

func (s *shadow) stop() {
	close(s.quit)
	<-s.done
}
