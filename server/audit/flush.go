package audit

import (
	"runtime"
	"time"
)

// run is the goroutine that writes.
func (l *Log) run() {
	defer close(l.done)
	heads := time.NewTicker(headEvery)
	defer heads.Stop()
	var reported link
	var retry <-chan time.Time
	for closed := false; !closed; {
		select {
		case <-l.wake:
			runtime.Gosched() // requests that are ready to run join this batch, and share its system calls
		case <-retry:
		case <-heads.C:
			if reported != l.sink.head() {
				reported = l.reportHead()
			}
		}
		var owing bool
		closed, owing = l.flush()
		if owing {
			retry = time.After(retryEvery)
		}
	}
	l.reportHead()
}

func (l *Log) reportHead() link {
	head := l.sink.head()
	if head.seq > 0 {
		l.Logger.Info("decision log head", "head", head.hash.String(), "chain", head.chain, "seq", head.seq)
	}
	return head
}

// flush writes what is pending, after a line that counts what was missed.
// With no traffic, that line is also how a failed log is found to work again.
func (l *Log) flush() (closed, owing bool) {
	l.mu.Lock()
	b, gap, closed := l.pending, l.gap, l.closed
	l.pending = nil
	l.mu.Unlock()

	var err error
	var counted, whole int
	if gap != (Gap{}) {
		counted, err = l.sink.write([][]byte{gap.fields()})
	}
	if b != nil && err == nil {
		whole, err = l.sink.write(b.split())
	}
	l.written.Add(int64(counted + whole))

	l.mu.Lock()
	defer l.mu.Unlock()
	l.last, l.stalled = l.sink.head(), false
	if counted > 0 {
		l.gap = Gap{Lost: l.gap.Lost - gap.Lost, Refused: l.gap.Refused - gap.Refused}
	}
	if b != nil && !b.settled {
		l.settle(b, whole, err)
	} else if b != nil || gap != (Gap{}) {
		l.note(err)
	}
	if b != nil && cap(b.data) <= maxSpareBytes {
		l.spare = b.data[:0]
	}
	return closed, l.gap != Gap{}
}
