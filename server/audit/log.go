package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	flushAfter   = 50 * time.Millisecond
	flushAtBytes = 256 << 10
	// maxPending is how far the disk may fall behind before lines are lost.
	// Waiting for it instead would stop the decisions.
	maxPending   = 64 << 20
	closeTimeout = 10 * time.Second
	reportEvery  = 5 * time.Second
)

var errBehind = errors.New("the disk is too far behind")

// A Log writes entries in the background. It is safe for concurrent use.
type Log struct {
	out     io.WriteCloser
	capture bool
	logger  *slog.Logger

	mu         sync.Mutex
	pending    []byte
	reportedAt time.Time

	written, lost atomic.Int64
	started, full chan struct{}
	closing, done chan struct{}
}

// New returns a Log that writes to out, and closes it in the end. With
// capture, each line holds the whole request, private text and all.
func New(out io.WriteCloser, capture bool, logger *slog.Logger) *Log {
	l := &Log{
		out: out, capture: capture, logger: logger,
		started: make(chan struct{}, 1), full: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	go l.run()
	return l
}

type buffers struct{ line, facts []byte }

var lineBuffers = sync.Pool{New: func() any { return new(buffers) }}

// Write logs an entry. It never waits for the disk, and keeps nothing of the entry.
func (l *Log) Write(e *Entry) {
	b := lineBuffers.Get().(*buffers)
	b.line = e.appendLine(b.line[:0], &b.facts, l.capture)
	l.mu.Lock()
	before := len(l.pending)
	if before < maxPending {
		l.pending = append(l.pending, b.line...)
	}
	l.mu.Unlock()
	switch {
	case before >= maxPending:
		l.lose(1, errBehind)
	case before == 0:
		signal(l.started)
	case before >= flushAtBytes:
		signal(l.full)
	}
	if cap(b.line) <= flushAtBytes {
		lineBuffers.Put(b)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (l *Log) run() {
	defer close(l.done)
	var batch []byte
	for open := true; open; {
		select {
		case <-l.started:
		case <-l.closing:
		}
		select {
		case <-time.After(flushAfter):
		case <-l.full:
		case <-l.closing:
			open = false
		}
		if cap(batch) > 16*flushAtBytes {
			batch = nil
		}
		l.mu.Lock()
		batch, l.pending = l.pending, batch[:0]
		l.mu.Unlock()
		if len(batch) == 0 {
			continue
		}
		n, err := l.out.Write(batch)
		if l.written.Add(lineCount(batch[:n])); err != nil {
			l.lose(lineCount(batch[n:]), err)
		}
	}
}

func lineCount(b []byte) int64 { return int64(bytes.Count(b, []byte("\n"))) }

func (l *Log) lose(count int64, cause error) {
	total := l.lost.Add(count)
	l.mu.Lock()
	due := time.Since(l.reportedAt) >= reportEvery
	if due {
		l.reportedAt = time.Now()
	}
	l.mu.Unlock()
	if due {
		l.logger.Error("decision log lines lost", "lost", total, "error", cause)
	}
}

// Written returns how many lines have been written.
func (l *Log) Written() int64 { return l.written.Load() }

// Lost returns how many lines could not be written.
func (l *Log) Lost() int64 { return l.lost.Load() }

// Close writes what is pending. Nothing may be written after it.
func (l *Log) Close() error {
	close(l.closing)
	select {
	case <-l.done:
	case <-time.After(closeTimeout):
		return fmt.Errorf("the decision log was not flushed within %s", closeTimeout)
	}
	if lost := l.Lost(); lost > 0 {
		l.logger.Error("decision log lines lost", "lost", lost)
	}
	return l.out.Close()
}
