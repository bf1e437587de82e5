package judge

import (
	"sync"
	"time"
)

// maxBytesInFlight bounds the conversations that are with the judge at once.
const maxBytesInFlight = 64 << 20

// limits bounds the calls. Nobody waits for a place, since the rules have an answer ready.
type limits struct {
	maxInFlight, perMinute int

	mu           sync.Mutex
	calls, bytes int
	started      []time.Time // within the last minute, oldest first
}

// enter takes a place for a call of some size, which leave gives back.
func (l *limits) enter(size int, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.started) > 0 && now.Sub(l.started[0]) >= time.Minute {
		l.started = l.started[1:]
	}
	switch {
	case l.calls >= l.maxInFlight || l.calls > 0 && l.bytes+size > maxBytesInFlight:
		return &failure{Busy, "too many calls are in flight"}
	case len(l.started) >= l.perMinute:
		return &failure{Limited, "the calls of this minute are spent"}
	}
	l.calls, l.bytes, l.started = l.calls+1, l.bytes+size, append(l.started, now)
	return nil
}

func (l *limits) leave(size int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls, l.bytes = l.calls-1, l.bytes-size
}
