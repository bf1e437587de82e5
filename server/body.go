package server

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A budget bounds the bytes of the bodies that are held at one time.
type budget struct {
	limit int64
	used  atomic.Int64
}

// smallBody is the size up to which a body may use the budget's last quarter,
// so that large requests can't starve small ones.
const smallBody = 256 << 10

// take adds more bytes to a body that will then have size. A body that is
// alone in being large always fits, or none of its size could ever be served.
func (b *budget) take(more, size int64) bool {
	limit := b.limit
	if size > smallBody {
		limit = max(limit/4*3, size+limit/4)
	}
	if b.used.Add(more) > max(limit, size) {
		b.used.Add(-more)
		return false
	}
	return true
}

// A body is a request's bytes, held against the budget.
type body struct {
	data   []byte
	budget *budget
	taken  int64
}

// Buffers of up to 1<<maxPooled bytes are reused, by powers of two.
const maxPooled = 22

var bodies [maxPooled + 1]sync.Pool

func sizeClass(size int64) int { return max(bits.Len64(uint64(max(size-1, 0))), 11) }

// reserve returns a body with room for size bytes and the data of old, or nil if the budget is spent.
func (b *budget) reserve(size int64, old *body) *body {
	if !b.take(size-old.taken, size) {
		return nil
	}
	var next *body
	if class := sizeClass(size); class > maxPooled {
		next = &body{data: make([]byte, 0, size)}
	} else if next, _ = bodies[class].Get().(*body); next == nil {
		next = &body{data: make([]byte, 0, 1<<class)}
	}
	next.data, next.budget, next.taken = append(next.data[:0], old.data...), b, size
	return next
}

// keep leaves the data to someone who outlives the request.
func (b *body) keep() { b.data = nil }

func (b *body) release() {
	b.budget.used.Add(-b.taken)
	if class := sizeClass(b.taken); b.data != nil && class <= maxPooled {
		bodies[class].Put(b)
	}
}

// readBody reads the whole body, or refuses the request.
func (c *call) readBody(limit int64) (*body, bool) {
	b := &body{budget: &c.budget}
	fail := func(status int, why string) (*body, bool) {
		b.release()
		c.refuse(status, why)
		return nil, false
	}
	// One byte more than is expected leaves room to see the end.
	size := c.r.ContentLength + 1
	if c.r.ContentLength < 0 {
		size = min(32<<10, limit+1)
	}
	for {
		if int64(len(b.data)) > limit || c.r.ContentLength > limit {
			return fail(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over the limit of %d bytes", limit))
		}
		if int64(len(b.data)) == b.taken {
			next := c.budget.reserve(size, b)
			if next == nil {
				c.w.Header().Set("Retry-After", "1")
				return fail(http.StatusServiceUnavailable, "too many bytes are in flight")
			}
			b, size = next, min(2*size, limit+1)
		}
		n, err := c.Read(b.data[len(b.data):b.taken])
		b.data = b.data[:len(b.data)+n]
		switch {
		case err == nil || int64(len(b.data)) > limit:
		case errors.Is(err, io.EOF):
			return b, true
		case errors.Is(err, os.ErrDeadlineExceeded):
			return fail(http.StatusRequestTimeout, "the body came too slowly")
		default:
			return fail(http.StatusBadRequest, "the body was cut short")
		}
	}
}

// Read reads the request's body. Each further MiB earns the client the timeouts
// anew, so that a large body on a busy machine arrives while a stalled one doesn't.
func (c *call) Read(p []byte) (int, error) {
	n, err := c.r.Body.Read(p)
	if c.received += n; c.received >= 1<<20 && err == nil {
		control, now := http.NewResponseController(c.w), time.Now()
		c.received = 0
		_, _ = control.SetReadDeadline(now.Add(requestTimeout)), control.SetWriteDeadline(now.Add(answerTimeout)) // else the old ones stand
	}
	return n, err
}
