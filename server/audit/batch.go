package audit

import (
	"runtime"
	"slices"
	"time"

	"signalbox/rules"
)

const (
	// maxPendingBytes is how far the disk may fall behind before lines that no
	// decision waits for are lost. The timeout bounds those that one does wait for.
	maxPendingBytes = 64 << 20
	retryEvery      = 200 * time.Millisecond
	headEvery       = time.Minute
)

// A batch is records that are written together.
type batch struct {
	records []*encoded
	size    int
	packs   []rules.Opened // that the records name
	timer   *time.Timer

	finished bool
	done     chan struct{} // closed once whole and err are set
	whole    int           // how many of the records were written
	err      error
}

// A Ticket lets a caller wait until its line is written.
type Ticket struct {
	batch *batch
	index int
	err   error
}

// Wait returns once the system has the line, or says why it hasn't within the timeout.
func (t Ticket) Wait() error {
	if t.batch == nil {
		return t.err
	}
	<-t.batch.done
	if t.index < t.batch.whole {
		return nil
	}
	return t.batch.err
}

// add puts a record in the pending batch.
func (w *Writer) add(record *encoded, packs []rules.Opened) (ticket Ticket) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.closed:
		ticket.err = errClosed
	case w.stalled || !record.awaited && w.pending != nil && w.pending.size >= maxPendingBytes:
		ticket.err = errStalled
	default:
		b := w.pendingBatch()
		ticket = Ticket{batch: b, index: len(b.records)}
		b.records, b.size = append(b.records, record), b.size+record.Len()
		for _, pack := range packs {
			if !slices.ContainsFunc(b.packs, func(listed rules.Opened) bool { return listed.Pack == pack.Pack }) {
				b.packs = append(b.packs, pack)
			}
		}
	}
	if ticket.err != nil {
		w.countMissed(record)
		if w.file.BestEffort { // no batch times out to say so
			w.setErr(ticket.err)
		}
	}
	if !record.awaited {
		return Ticket{}
	}
	return ticket
}

func (w *Writer) pendingBatch() *batch {
	if w.pending == nil {
		b := &batch{done: make(chan struct{})}
		if !w.file.BestEffort {
			b.timer = time.AfterFunc(w.file.Timeout, func() { w.timeOut(b) })
		}
		w.pending = b
		w.signal()
	}
	return w.pending
}

func (w *Writer) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// run is the goroutine that writes. After a failure it tries again by itself,
// so that a log with no traffic is found to work again.
func (w *Writer) run() {
	defer close(w.done)
	heads := time.NewTicker(headEvery)
	defer heads.Stop()
	var reported Link
	var retry <-chan time.Time
	for closed := false; !closed; {
		select {
		case <-w.wake:
			runtime.Gosched() // requests that are ready to run join this batch, and share its system calls
		case <-retry:
		case <-heads.C:
			if reported != w.file.tip.last {
				reported = w.reportHead()
			}
			continue
		}
		var failed bool
		if closed, failed = w.flush(); failed && closed {
			w.flush() // leaves the count of what was missed for the next run
		} else if failed {
			retry = time.After(retryEvery)
		}
	}
	w.reportHead()
}

func (w *Writer) reportHead() Link {
	head := w.file.tip.last
	if head.linked() {
		w.file.Logger.Info("decision log head", "head", head.Hash, "chain", head.Chain, "seq", head.Seq)
	}
	return head
}

// flush writes the pending batch, if there is one, and counts what was missed before it.
func (w *Writer) flush() (closed, failed bool) {
	w.mu.Lock()
	b, closed := w.pending, w.closed
	w.file.gap = w.file.gap.Plus(w.missed)
	w.pending, w.missed = nil, Gap{}
	w.mu.Unlock()
	if b == nil {
		b = &batch{finished: true}
	}

	whole, err := w.file.write(b.records, b.packs)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.head, w.stalled = w.file.tip.last, false
	w.finish(b, whole, err)
	for _, record := range b.records {
		if record.Cap() <= maxReusedBytes {
			encodedPool.Put(record)
		}
	}
	return closed, err != nil || w.missed != Gap{}
}

// timeOut fails the decisions that have waited too long for a batch.
func (w *Writer) timeOut(b *batch) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if b.finished {
		return
	}
	if b == w.pending {
		w.pending = nil
	}
	w.stalled = true
	w.finish(b, 0, errStalled)
	w.signal()
}

// finish tells those who wait for a batch how it went, unless it has timed out already.
func (w *Writer) finish(b *batch, whole int, err error) {
	w.setErr(err)
	if b.finished {
		return
	}
	for _, record := range b.records[whole:] {
		w.countMissed(record)
	}
	b.finished, b.whole, b.err = true, whole, err
	close(b.done)
	if b.timer != nil {
		b.timer.Stop()
	}
}

// countMissed counts a record that was not written.
func (w *Writer) countMissed(record *encoded) {
	if record.awaited {
		w.missed.Refused++
	} else {
		w.missed.Lost++
		w.lost.Add(1)
	}
}

// setErr keeps the result of a write, and reports when failures start and end.
func (w *Writer) setErr(err error) {
	if err != nil && w.err == nil {
		w.file.Logger.Error("the decision log can't be written", "error", err)
	} else if err == nil && w.err != nil {
		w.file.Logger.Info("the decision log is written again")
	}
	w.err = err
}
