package server

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// How long a connection may stay in a phase.
const (
	receiveTimeout  = 10 * time.Second // for the headers, and for each MiB of the body
	answerTimeout   = 30 * time.Second
	strangerTimeout = time.Minute // idle, if no request on it has been admitted
	// stallTimeout is the silence within a request that is borne while others wait for room.
	stallTimeout = 2 * time.Second
	// newcomerGrace is the time that a new connection has to show its secret before it can be displaced.
	newcomerGrace = 300 * time.Millisecond

	sweepEvery = 100 * time.Millisecond
)

// A phase is what a connection is waiting for.
type phase int32

const (
	receiving phase = iota // the rest of a request
	working                // the service, whose waits have their own bounds
	answering              // the client to take its answer
	idle                   // the next request
)

// A connTable bounds the number of connections and the time that each may
// stall. One sweep over them all is cheaper than net/http's timeouts, which set
// three timers for each request, and it can be stricter when room is short.
type connTable struct {
	limit int
	// clock counts the time that has been swept, so a paused process blames no client for the pause.
	clock     atomic.Int64
	full      atomic.Bool // a new connection is waiting for room
	displaced atomic.Int64

	mu    sync.Mutex
	conns map[*conn]struct{}
}

// A conn is a connection in the table. A nil one, as under another http.Server, tracks nothing.
type conn struct {
	net.Conn
	table *connTable

	phase                atomic.Int32
	opened, since, heard atomic.Int64 // by the table's clock: accepted, the phase begun, the last byte
	admitted, cut        atomic.Bool
	received             int // bytes, since they last earned more time
}

func (c *conn) enter(p phase) {
	if c == nil {
		return
	}
	c.since.Store(c.table.clock.Load())
	c.phase.Store(int32(p))
}

func (c *conn) in(p phase) bool { return phase(c.phase.Load()) == p }

// admit marks the connection as that of a real client, which may idle for as long as there is room.
func (c *conn) admit() {
	if c != nil && !c.admitted.Load() {
		c.admitted.Store(true)
	}
}

// Read gives a request its time anew with each MiB, so that a large body on a
// busy machine arrives while one that drips doesn't.
func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n == 0 {
		return 0, err
	}
	c.heard.Store(c.table.clock.Load())
	c.received += n
	if c.in(idle) || c.received >= 1<<20 && c.in(receiving) {
		c.received = 0
		c.enter(receiving)
	}
	return n, err
}

// CloseWrite lets net/http end a refusal without resetting the connection.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func (c *conn) Close() error {
	c.table.mu.Lock()
	delete(c.table.conns, c)
	c.table.mu.Unlock()
	return c.Conn.Close()
}

// age returns how long ago a moment was.
func (t *connTable) age(moment *atomic.Int64) time.Duration {
	return time.Duration(t.clock.Load() - moment.Load())
}

func (t *connTable) all() []*conn {
	t.mu.Lock()
	defer t.mu.Unlock()
	conns := make([]*conn, 0, len(t.conns))
	for c := range t.conns {
		conns = append(conns, c)
	}
	return conns
}

func (t *connTable) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.conns)
}

// sweep moves the clock on and ends what has taken too long. Crowded says that bodies are waiting for room.
func (t *connTable) sweep(elapsed time.Duration, crowded bool) {
	t.clock.Add(int64(elapsed))
	crowded = crowded || t.full.Load()
	for _, c := range t.all() {
		p, age := phase(c.phase.Load()), t.age(&c.since)
		stalled := crowded && min(age, t.age(&c.heard)) > stallTimeout
		switch {
		case p == receiving && (age > receiveTimeout || stalled) && !c.cut.Load():
			c.cut.Store(true)
			_ = c.SetReadDeadline(time.Unix(1, 0)) // not closed, so that it can be told 408
		case (p == receiving || p == answering) && age > answerTimeout,
			p == idle && age > strangerTimeout && !c.admitted.Load():
			_ = c.Close()
		}
	}
}

// toDisplace returns the connection to close for a new one, or nil if it must
// wait: the oldest stranger, and else the client that has been idle longest.
func (t *connTable) toDisplace() *conn {
	var stranger, idler *conn
	strangers := 0
	for _, c := range t.all() {
		switch {
		case !c.admitted.Load():
			strangers++
			if stranger == nil || c.opened.Load() < stranger.opened.Load() {
				stranger = c
			}
		case c.in(idle) && (idler == nil || c.since.Load() < idler.since.Load()):
			idler = c
		}
	}
	switch {
	case stranger != nil && t.age(&stranger.opened) >= newcomerGrace:
		return stranger
	case strangers > t.limit/4: // a flood of them waits its turn, and displaces no more clients
		return nil
	}
	return idler
}

// A boundedListener enters each connection in a table.
type boundedListener struct {
	net.Listener
	table  *connTable
	closed atomic.Bool
}

func (l *boundedListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	t := l.table
	for t.count() >= t.limit && !l.closed.Load() {
		if c := t.toDisplace(); c != nil {
			t.displaced.Add(1)
			_ = c.Close()
			continue
		}
		t.full.Store(true)
		time.Sleep(sweepEvery / 10)
	}
	t.full.Store(false)
	c := &conn{Conn: accepted, table: t}
	c.opened.Store(t.clock.Load())
	c.enter(receiving)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.conns[c] = struct{}{}
	return c, nil
}

func (l *boundedListener) Close() error {
	l.closed.Store(true)
	return l.Listener.Close()
}

type connKey struct{}

func tracked(c net.Conn) *conn {
	if secured, ok := c.(*tls.Conn); ok {
		c = secured.NetConn()
	}
	return c.(*conn)
}

func withConn(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, tracked(c))
}

func connOf(r *http.Request) *conn {
	c, _ := r.Context().Value(connKey{}).(*conn)
	return c
}

func noteState(raw net.Conn, state http.ConnState) {
	if state != http.StateIdle {
		return
	}
	c := tracked(raw)
	c.enter(idle)
	if c.cut.Load() { // its request came in just as it was cut, which may have ended its context
		_ = c.Close()
	}
}
