package server

import (
	"log/slog"
	"strings"
	"sync"

	"golang.org/x/time/rate"
)

// A throttle lets 20 log lines of a kind through at once, and then one a
// second. Each kind has its own rate, so that a flood of one can't hide another.
type throttle[Kind comparable] struct {
	mu     sync.Mutex
	byKind map[Kind]*lineRate
}

type lineRate struct {
	limiter    *rate.Limiter
	suppressed int
}

// allow reports whether a line may be written, and how many were not since the last.
func (t *throttle[Kind]) allow(kind Kind) (suppressed int, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byKind == nil {
		t.byKind = map[Kind]*lineRate{}
	}
	if t.byKind[kind] == nil {
		t.byKind[kind] = &lineRate{limiter: rate.NewLimiter(1, 20)}
	}
	r := t.byKind[kind]
	if !r.limiter.Allow() {
		r.suppressed++
		return 0, false
	}
	suppressed, r.suppressed = r.suppressed, 0
	return suppressed, true
}

// An httpErrorLog takes net/http's own complaints, which any client can cause.
type httpErrorLog struct {
	logger *slog.Logger
	lines  throttle[string]
}

func (l *httpErrorLog) Write(line []byte) (int, error) {
	message, text := "connection failed", strings.TrimSpace(string(line))
	if strings.Contains(text, "TLS handshake") {
		message = "TLS handshake failed"
	}
	if suppressed, ok := l.lines.allow(message); ok {
		l.logger.Warn(message, "error", text, "suppressed", suppressed)
	}
	return len(line), nil
}
