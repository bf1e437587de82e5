package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	defaultPatience = 2 * time.Second
	// maxPendingBytes is how far the disk may fall behind. Past it a decision
	// waits or, under best effort, its line is lost.
	maxPendingBytes = 64 << 20
	maxSpareBytes   = 4 << 20 // a buffer that has grown past this is not used again
	retryEvery      = 200 * time.Millisecond
	headEvery       = time.Minute
	closeTimeout    = 10 * time.Second
)

var (
	errStalled = errors.New("the decision log is not being written in time")
	errClosed  = errors.New("the decision log is closed")
)

// Options say how a Log is kept.
type Options struct {
	MaxSize    int64         // of a file, before it is rotated; 0 for no limit
	Keep       int           // rotated files; 0 keeps them all
	Capture    bool          // each line holds the whole request, private text and all
	BestEffort bool          // no decision waits for its line, or fails for it
	Patience   time.Duration // how long a decision waits for its line; 2 s if 0
	Logger     *slog.Logger  // for failures and the head; it must not block
}

// A Log hands lines to the system in groups, from one goroutine. It is safe for concurrent use.
type Log struct {
	Options
	sink sink
	path string // empty unless the log is a file on disk

	mu      sync.Mutex
	pending *batch // the lines that wait while others are written
	spare   []byte
	gap     Gap   // what the log has yet to own up to
	err     error // why the last write failed
	stalled bool  // a write has outlasted the patience, and is still going on
	closed  bool
	last    link

	written, lost atomic.Int64
	wake, done    chan struct{}
}

// Open opens the log at a path, or standard output for "-", and carries on its chain.
func Open(path string, o Options) (*Log, error) {
	if path == "-" {
		return Stream(os.Stdout, o), nil
	}
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	f, err := openFile(path, o)
	if err != nil {
		return nil, err
	}
	if f.state == nil {
		path = ""
	}
	return start(f, path, o), nil
}

// Stream returns a Log that writes a new chain to out.
func Stream(out io.Writer, o Options) *Log {
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return start(&stream{out: out}, "", o)
}

func start(s sink, path string, o Options) *Log {
	o.Patience = cmp.Or(o.Patience, defaultPatience)
	l := &Log{Options: o, sink: s, path: path, last: s.head(), wake: make(chan struct{}, 1), done: make(chan struct{})}
	go l.run()
	return l
}

type buffers struct{ line, facts []byte }

var lineBuffers = sync.Pool{New: func() any { return new(buffers) }}

// Append logs a decision, and keeps nothing of the entry. The caller may give
// its answer once the Ticket's Wait has returned nil.
func (l *Log) Append(e *Entry) Ticket {
	b := lineBuffers.Get().(*buffers)
	b.line = e.appendFields(b.line[:0], &b.facts, l.Capture)
	ticket := l.add(b.line, !l.BestEffort)
	if cap(b.line) <= maxSpareBytes {
		lineBuffers.Put(b)
	}
	return ticket
}

// AppendShadow logs that a shadow pack disagreed with the decision of an id. It never waits.
func (l *Log) AppendShadow(id, pack string, s *Shadow) { l.add(shadowFields(id, pack, s), false) }

func (l *Log) add(fields []byte, awaited bool) Ticket {
	l.mu.Lock()
	defer l.mu.Unlock()
	for awaited && l.full() {
		before := l.pending
		l.mu.Unlock()
		<-before.done
		l.mu.Lock()
	}
	if err := l.refusal(); err != nil {
		l.miss(pendingLine{awaited: awaited})
		if l.BestEffort { // no batch expires to say so
			l.note(err)
		}
		if !awaited {
			return Ticket{}
		}
		return Ticket{err: err}
	}
	if l.pending == nil {
		l.pending = l.newBatch()
		l.signal()
	}
	b := l.pending
	b.data = append(b.data, fields...)
	b.lines = append(b.lines, pendingLine{len(b.data), awaited})
	if !awaited {
		return Ticket{}
	}
	return Ticket{batch: b, index: len(b.lines) - 1}
}

func (l *Log) full() bool { return l.pending != nil && len(l.pending.data) >= maxPendingBytes }

// refusal says why no line can be taken now, if none can.
func (l *Log) refusal() error {
	switch {
	case l.closed:
		return errClosed
	case l.stalled || l.full():
		return errStalled
	}
	return nil
}

func (l *Log) newBatch() *batch {
	b := &batch{data: l.spare, done: make(chan struct{})}
	l.spare = nil
	if !l.BestEffort {
		b.timer = time.AfterFunc(l.Patience, func() { l.expire(b) })
	}
	return b
}

// expire fails the decisions that have waited too long for a batch.
func (l *Log) expire(b *batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if b.settled {
		return
	}
	if b == l.pending {
		l.pending = nil
	}
	l.stalled = true
	l.settle(b, 0, errStalled)
	l.signal()
}

// settle tells those who wait for a batch how it went.
func (l *Log) settle(b *batch, whole int, err error) {
	for _, line := range b.lines[whole:] {
		l.miss(line)
	}
	l.note(err)
	b.settled, b.whole, b.err = true, whole, err
	close(b.done)
	if b.timer != nil {
		b.timer.Stop()
	}
}

// miss counts a line that was not written.
func (l *Log) miss(line pendingLine) {
	if line.awaited {
		l.gap.Refused++
	} else {
		l.gap.Lost++
		l.lost.Add(1)
	}
}

// note keeps the result of a write, and reports when failures start and end.
func (l *Log) note(err error) {
	if err != nil && l.err == nil {
		l.Logger.Error("the decision log can't be written", "error", err)
	} else if err == nil && l.err != nil {
		l.Logger.Info("the decision log is written again")
	}
	l.err = err
}

func (l *Log) signal() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Err says why decisions can't be logged, and so can't be given, just now.
func (l *Log) Err() error {
	if l.BestEffort {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// Head returns the hash of the last line, which vouches for every line before it. It is empty before the first.
func (l *Log) Head() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.last.seq == 0 {
		return ""
	}
	return l.last.hash.String()
}

// Written returns how many lines have been written.
func (l *Log) Written() int64 { return l.written.Load() }

// Lost returns how many lines that no decision waited for could not be written.
func (l *Log) Lost() int64 { return l.lost.Load() }

// Close writes what is pending, and reports the head. Later decisions are refused.
func (l *Log) Close() error {
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	l.signal()
	select {
	case <-l.done:
	case <-time.After(closeTimeout):
		return fmt.Errorf("the decision log was not flushed within %s", closeTimeout)
	}
	if lost := l.Lost(); lost > 0 {
		l.Logger.Error("decision log lines lost", "lost", lost)
	}
	return l.sink.close()
}
