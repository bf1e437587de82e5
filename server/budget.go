package server

import (
	"errors"
	"slices"
	"sync"
	"time"
)

// maxWait bounds all that a request waits for room and for its turn. HiRoute
// never retries, so any wait within its longest deadline beats a refusal.
const maxWait = 10 * time.Second

var errBusy = errors.New("the service is too busy")

// A waitLimit is what one request has left of maxWait, counted from its first wait.
type waitLimit struct{ until time.Time }

func (w *waitLimit) reached() <-chan time.Time {
	if w.until.IsZero() {
		w.until = time.Now().Add(maxWait)
	}
	return time.After(time.Until(w.until))
}

// A budget bounds the bytes of the bodies that are held at one time. A body is
// charged as it arrives, so one that is only declared costs nothing.
type budget struct {
	limit int64

	mu   sync.Mutex
	held int64
	// expected is the rest of the bodies that have just outgrown largeBody. It lapses at the next review.
	expected int64
	waiting  []*claim // oldest first
}

// largeBody is the size past which a body may grow only if the rest of it would fit beside the rest of the
// other large ones. Without this, many half-read bodies could use up the budget, and be finished one at a time.
const largeBody = 64 << 10

// A claim asks for more bytes for a body that has some, and may come to size.
type claim struct {
	has, more, size int64
	granted         chan struct{}
}

// grant charges a claim only if all the rest of its body would fit. So the body
// that grew last can always finish, and half-read bodies never block each other.
// Up to a quarter of the budget is kept for smaller bodies, but a body that is alone always fits.
func (b *budget) grant(c claim) bool {
	ceiling := b.limit - min(8*c.size, b.limit/4)
	others, becomesLarge := b.held-c.has, c.has == largeBody
	if becomesLarge {
		others += b.expected
	}
	if others+c.size > max(ceiling, c.size+b.limit/4) {
		return false
	}
	b.held += c.more
	if becomesLarge {
		b.expected += c.size - c.has - c.more
	}
	return true
}

// take charges a claim, waiting for room if it must.
func (b *budget) take(c claim, limit *waitLimit) error {
	b.mu.Lock()
	if b.grant(c) {
		b.mu.Unlock()
		return nil
	}
	waiter := &claim{c.has, c.more, c.size, make(chan struct{})}
	b.waiting = append(b.waiting, waiter)
	b.mu.Unlock()

	select {
	case <-waiter.granted:
		return nil
	case <-limit.reached():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if i := slices.Index(b.waiting, waiter); i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
		return errBusy
	}
	return nil // it was granted as the time ran out
}

func (b *budget) give(bytes int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held -= bytes
	b.review()
}

// crowded reviews the waiting claims, and reports whether any are left.
func (b *budget) crowded() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.review()
	return len(b.waiting) > 0
}

func (b *budget) review() {
	b.expected = 0
	b.waiting = slices.DeleteFunc(b.waiting, func(c *claim) bool {
		granted := b.grant(*c)
		if granted {
			close(c.granted)
		}
		return granted
	})
}

func (b *budget) load() (held int64, waiting int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.held, len(b.waiting)
}
