package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// listen serves on loopback with the real server, but for its read timeout.
func listen(t *testing.T, s *Server, readTimeout time.Duration) *httptest.Server {
	listener := httptest.NewUnstartedServer(s)
	listener.Config = NewHTTPServer(s, s.Logger)
	listener.Config.ReadTimeout = readTimeout
	listener.Start()
	t.Cleanup(listener.Close)
	return listener
}

// begin sends a request's headers and the start of its body.
func begin(t *testing.T, listener *httptest.Server, length int, start string) net.Conn {
	conn := must(net.Dial("tcp", listener.Listener.Addr().String()))
	t.Cleanup(func() { _ = conn.Close() })
	must(fmt.Fprintf(conn, "POST /v1/decisions HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", length, start))
	return conn
}

func statusOn(t *testing.T, conn net.Conn) int {
	r, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(t, err)
	_, err = io.Copy(io.Discard, r.Body)
	check(t, err, r.Body.Close())
	return r.StatusCode
}

func TestLargeBodiesCannotStarveSmallOnes(t *testing.T) {
	s, _ := newServer(Config{MaxInFlightBytes: 4 << 20})
	listener, large := listen(t, s, time.Minute), conversation+strings.Repeat(" ", 2<<20)
	holder := begin(t, listener, len(large), conversation)
	eventually(t, "the first body is held", func() bool { return s.budget.used.Load() > 0 })

	if status := statusOn(t, begin(t, listener, len(large), large)); status != http.StatusServiceUnavailable {
		t.Errorf("a second large body, sent whole before any answer is read: %d", status)
	}
	if a := fetch(listener.Client(), listener.URL+decidePath, conversation); a.status != http.StatusOK {
		t.Errorf("a small body: %+v", a)
	}
	must(io.WriteString(holder, large[len(conversation):]))
	if status := statusOn(t, holder); status != http.StatusOK {
		t.Errorf("the first body: %d", status)
	}
	eventually(t, "the budget is given back", func() bool { return s.budget.used.Load() == 0 })
}

func TestTooLargeIsRefusedBeforeItIsSent(t *testing.T) {
	s, _ := newServer(Config{})
	if status := statusOn(t, begin(t, listen(t, s, time.Minute), 1<<40, "{")); status != http.StatusRequestEntityTooLarge {
		t.Error(status)
	}
}

func TestBodiesOfUnknownLength(t *testing.T) {
	const limit = 300_000
	s, _ := newServer(Config{MaxDecisionBytes: limit, MaxInFlightBytes: 1000})
	for size, status := range map[int]int{len(conversation): 200, 32 << 10: 200, limit: 200, limit + 1: 413} {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost"+decidePath,
			io.MultiReader(strings.NewReader(strings.Repeat(" ", size-len(conversation))), strings.NewReader(conversation))))
		if expect(t, w, status, ""); s.budget.used.Load() != 0 {
			t.Errorf("%d bytes are still held", s.budget.used.Load())
		}
	}
}

func TestStalledClientsTimeOutAndIdleOnesDoNot(t *testing.T) {
	s, _ := newServer(Config{})
	listener := listen(t, s, 2*time.Second)
	steady := begin(t, listener, 2<<20+len(conversation), strings.Repeat(" ", 2<<20))
	idle := begin(t, listener, len(conversation), conversation)
	statusOn(t, idle)
	if status := statusOn(t, begin(t, listener, 1000, "{")); status != http.StatusRequestTimeout {
		t.Errorf("a stalled body: %d", status)
	}
	if must(io.WriteString(steady, conversation)); statusOn(t, steady) != http.StatusOK {
		t.Error("a large body that had kept coming was given no more time")
	}
	must(io.WriteString(idle, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	if status := statusOn(t, idle); status != http.StatusOK {
		t.Errorf("after idling: %d", status)
	}
}
