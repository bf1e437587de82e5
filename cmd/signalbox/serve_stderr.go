package main

import (
	"bytes"
	"io"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	lossyLines   = 1024
	flushTimeout = 2 * time.Second // at exit
)

// A lossyWriter never makes its callers wait. When nobody reads what it writes,
// it drops lines, and says how many once it can.
type lossyWriter struct {
	lines   chan []byte // a nil one is the last
	dropped atomic.Int64
	done    chan struct{}
}

func newLossyWriter(out io.Writer) *lossyWriter {
	w := &lossyWriter{lines: make(chan []byte, lossyLines), done: make(chan struct{})}
	go func() {
		defer close(w.done)
		for line := <-w.lines; line != nil; line = <-w.lines {
			_, _ = out.Write(line) // there is nowhere else to report it
			if dropped := w.dropped.Swap(0); dropped > 0 {
				slog.New(slog.NewJSONHandler(out, nil)).Warn("standard error was not being read", "linesDropped", dropped)
			}
		}
	}()
	return w
}

func (w *lossyWriter) Write(line []byte) (int, error) {
	if len(line) == 0 {
		return 0, nil
	}
	select {
	case w.lines <- bytes.Clone(line):
	default:
		w.dropped.Add(1)
	}
	return len(line), nil
}

// flush waits a little for the lines in hand to be written. No later one is.
func (w *lossyWriter) flush() {
	go func() { w.lines <- nil }()
	select {
	case <-w.done:
	case <-time.After(flushTimeout):
	}
}
