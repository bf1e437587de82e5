package server

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"net/http"
	"os"
	"sync"
)

// firstRead is the room that a body has without charge, as the connection's own buffer does.
const firstRead = 4 << 10

// A body is a request's bytes, held against the budget.
type body struct {
	data    []byte
	budget  *budget
	charged int64
}

// Buffers of up to 1<<maxPooled bytes are reused, by powers of two.
const maxPooled = 22

var buffers [maxPooled + 1]sync.Pool

func sizeClass(size int) int { return bits.Len(uint(max(size, firstRead) - 1)) }

func newBody(size int, budget *budget) *body {
	class := sizeClass(size)
	if class > maxPooled {
		return &body{data: make([]byte, 0, size), budget: budget}
	}
	b, _ := buffers[class].Get().(*body)
	if b == nil {
		b = &body{data: make([]byte, 0, 1<<class)}
	}
	b.data, b.budget = b.data[:0], budget
	return b
}

// grown moves the body, and its charge, to a buffer of a size that has been granted.
func (b *body) grown(size int64) *body {
	next := newBody(int(size), b.budget)
	next.data, next.charged = append(next.data, b.data...), size
	b.charged = 0
	b.release()
	return next
}

// uncharge takes the body off the budget, for a holder with a bound of its own.
func (b *body) uncharge() {
	if b.charged > 0 {
		b.budget.give(b.charged)
		b.charged = 0
	}
}

// release ends the use of a body, unless it is nil, as one that has been passed on is.
func (b *body) release() {
	if b == nil {
		return
	}
	b.uncharge()
	if class := sizeClass(cap(b.data)); class <= maxPooled {
		buffers[class].Put(b)
	}
}

// readBody reads the whole body, or refuses the request and returns nil.
func (c *call) readBody(limit int64) *body {
	b, err := c.receive(limit)
	if err == nil {
		c.conn.enter(working)
		return b
	}
	b.release()
	switch {
	case errors.Is(err, errTooLarge):
		c.refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over the limit of %d bytes", limit))
	case errors.Is(err, errBusy):
		c.refuse(http.StatusServiceUnavailable, "too many bytes are in flight")
	case errors.Is(err, os.ErrDeadlineExceeded):
		c.refuse(http.StatusRequestTimeout, "the body came too slowly")
	default:
		c.refuse(http.StatusBadRequest, "the body was cut short")
	}
	return nil
}

var errTooLarge = errors.New("the body is too large")

// receive doubles the buffer each time that it has been filled, so a client is
// charged at most twice what it has sent.
func (c *call) receive(limit int64) (*body, error) {
	b, room := newBody(firstRead, &c.budget), int64(firstRead)
	if c.r.ContentLength > limit {
		return b, errTooLarge
	}
	// The room that it may come to need, with a byte to spare to see its end. A
	// smaller guess for a body of unknown length could leave it unable to finish.
	size := limit + 1
	if c.r.ContentLength >= firstRead {
		size = c.r.ContentLength + 1
	}
	c.conn.enter(receiving)
	for {
		if int64(len(b.data)) == room {
			room = min(2*room, size)
			c.conn.enter(working) // the wait is not the client's
			if err := c.budget.take(claim{has: b.charged, more: room - b.charged, size: size}, &c.deadline); err != nil {
				return b, err
			}
			c.conn.enter(receiving)
			b = b.grown(room)
		}
		n, err := c.r.Body.Read(b.data[len(b.data):room])
		b.data = b.data[:len(b.data)+n]
		switch {
		case int64(len(b.data)) > limit:
			return b, errTooLarge
		case errors.Is(err, io.EOF):
			return b, nil
		case err != nil:
			return b, err
		}
	}
}
