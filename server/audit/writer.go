package audit

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"signalbox/rules"
)

const (
	hookMaxSize    = 512 << 20 // at which AppendTo rotates a log
	defaultTimeout = 2 * time.Second
	closeTimeout   = 10 * time.Second
	maxReusedBytes = 4 << 20 // a buffer that has grown past this is not used again
)

var (
	errStalled = errors.New("the decision log is not being written in time")
	errNoFile  = errors.New("the decision log must be a regular file, so that its chain can go on")
	errClosed  = errors.New("the decision log is closed")
)

// Options say how a log is kept.
type Options struct {
	MaxSize    int64         // of a file, before it is rotated; 0 for no limit
	Keep       int           // rotated files; 0 keeps them all
	Capture    bool          // each line holds the whole request, private text and all
	BestEffort bool          // no decision waits for its line, or fails for it
	Timeout    time.Duration // how long a decision waits for its line; 2 s if 0
	Logger     *slog.Logger  // for failures and the head; it must not block
}

func (o Options) withDefaults() Options {
	o.Timeout, o.Logger = cmp.Or(o.Timeout, defaultTimeout), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return o
}

// A Writer appends records to a log. It is safe for concurrent use: each caller
// encodes its own record, and one goroutine writes them in batches.
type Writer struct {
	file *file // whose Options are the Writer's

	mu      sync.Mutex
	pending *batch // the records that wait while others are written
	missed  Gap    // since the last write began
	err     error  // why the last write failed
	stalled bool   // a write has outlasted the timeout, and is still going on
	closed  bool
	head    Link

	lost       atomic.Int64
	wake, done chan struct{}
}

// Open opens the log at a path, or standard output for "-", and carries on its chain.
func Open(path string, o Options) (*Writer, error) {
	if path == "-" {
		return Stream(os.Stdout, o), nil
	}
	f, err := openFile(path, o.withDefaults())
	if err != nil {
		return nil, err
	}
	if f.head != nil {
		if err := f.withLock(func() error { return nil }); err != nil {
			return nil, errors.Join(err, f.close())
		}
	}
	return start(f), nil
}

// Stream returns a Writer of a new chain to out. It keeps no packs.
func Stream(out io.Writer, o Options) *Writer {
	return start(&file{stream: stream{out: out}, Options: o.withDefaults()})
}

func start(f *file) *Writer {
	w := &Writer{file: f, head: f.tip.last, wake: make(chan struct{}, 1), done: make(chan struct{})}
	w.signal() // an earlier run may have left a gap to count
	go w.run()
	return w
}

// AppendTo logs one decision, for a process that makes no other. Any number of
// them may share the log at a path. It gives the entry its time, and an id, which it returns.
func AppendTo(path string, e Entry) (id string, err error) {
	const timeout = 5 * time.Second // for a process that was paused while it held the lock
	if path == "-" {
		return "", errNoFile
	}
	e.ID, e.Time = rand.Text()[:12]+"-1", time.Now()
	record, err := e.encode(false)
	if err != nil {
		return "", err
	}
	f, err := openFile(path, Options{MaxSize: hookMaxSize}.withDefaults())
	if err != nil {
		return "", err
	}
	if f.head == nil {
		return "", errors.Join(errNoFile, f.close())
	}
	done := make(chan error, 1)
	go func() {
		_, err := f.write([]*encoded{record}, e.packs())
		done <- errors.Join(err, f.close())
	}()
	select {
	case err := <-done:
		return e.ID, err
	case <-time.After(timeout):
		return "", errStalled
	}
}

// Append logs a decision, and keeps its pack beside the log. The caller may use
// the entry again at once, and may give its answer when the Ticket's Wait has returned nil.
func (w *Writer) Append(e *Entry) Ticket {
	record, err := e.encode(w.file.Capture)
	if err != nil {
		return Ticket{err: err}
	}
	record.awaited = !w.file.BestEffort
	return w.add(record, e.packs())
}

// AppendShadow logs that a shadow pack disagreed with the decision of an id. It never waits.
func (w *Writer) AppendShadow(id, pack string, s *Shadow) {
	w.add(encode(Record{ID: id, Pack: pack, Shadow: s}), nil)
}

// KeepPack keeps a pack beside the log. Append does that too, but a large pack
// takes long, so a service calls this before the pack gives an answer.
func (w *Writer) KeepPack(pack *rules.Pack, notes map[string]string) error {
	return w.file.keep([]rules.Opened{{Pack: pack, Notes: notes}})
}

// Err says why decisions can't be logged, and so can't be given, just now.
func (w *Writer) Err() error {
	if w.file.BestEffort {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Failing reports whether lines are not being written just now, even under best effort.
func (w *Writer) Failing() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err != nil
}

// Head returns the hash of the last line, which vouches for every line before it. It is empty before the first.
func (w *Writer) Head() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.head.Hash
}

// Written returns how many lines have been written.
func (w *Writer) Written() int64 { return w.file.written.Load() }

// Lost returns how many lines that no decision waited for could not be written.
func (w *Writer) Lost() int64 { return w.lost.Load() }

// Close writes what is pending, syncs the file, and reports the head. Later decisions are refused.
func (w *Writer) Close() error {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.signal()
	select {
	case <-w.done:
	case <-time.After(closeTimeout):
		return fmt.Errorf("the decision log was not flushed within %s", closeTimeout)
	}
	if lost := w.Lost(); lost > 0 {
		w.file.Logger.Error("decision log lines lost", "lost", lost)
	}
	var err error
	if w.file.head != nil && w.file.open != nil { // a device or a pipe can't be synced
		err = w.file.open.Sync()
	}
	return errors.Join(err, w.file.close())
}
