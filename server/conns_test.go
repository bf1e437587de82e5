package server

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"
)

// get asks on a connection, with a secret.
func get(conn net.Conn, path, secret string) int {
	_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\n\r\n", path, secret)
	return statusOn(conn)
}

func awaitPhase(t *testing.T, s *Server, p phase, count int) {
	t.Helper()
	eventually(t, fmt.Sprint(count, " connections in phase ", p), func() bool {
		return len(slices.DeleteFunc(s.conns.all(), func(c *conn) bool { return !c.in(p) })) == count
	})
}

func TestStalledClientsTimeOutAndIdleOnesDoNot(t *testing.T) {
	s, _ := newServer(Config{})
	addr, large := listen(t, s), padded(3<<20)
	client, probe, halfHeaders := dial(t, addr), dial(t, addr), dial(t, addr)
	get(client, "/v1/status", "")
	get(probe, "/healthz", "")
	get(halfHeaders, "/v1/status", "")
	awaitPhase(t, s, idle, 3)
	must(io.WriteString(halfHeaders, "GET /v1/st"))
	silent, stalled, steady := dial(t, addr), begin(t, addr, 10_000, padded(5000)), begin(t, addr, len(large), "")
	awaitPhase(t, s, receiving, 4)
	eventually(t, "the stalled body is read", func() bool { return held(s) > 0 })

	s.conns.sweep(receiveTimeout/2, false)
	must(io.WriteString(steady, large[:2<<20]))
	eventually(t, "the steady body is read", func() bool { return held(s) > 2<<20+10_000 })
	s.conns.sweep(receiveTimeout/2+sweepEvery, false)
	must(io.WriteString(steady, large[2<<20:]))
	for name, c := range map[string]struct{ got, want int }{
		"a large body that kept coming": {statusOn(steady), http.StatusOK},
		"a stalled body":                {statusOn(stalled), http.StatusRequestTimeout},
		"no request at all":             {statusOn(silent), 0},
	} {
		if c.got != c.want {
			t.Errorf("%s: %d", name, c.got)
		}
	}

	if status := statusOn(halfHeaders); status != 0 && status != http.StatusBadRequest {
		t.Errorf("half of the headers: %d", status)
	}
	eventually(t, "only the idle are left", func() bool { return s.conns.count() == 3 })

	s.conns.sweep(24*time.Hour, false)
	if get(client, "/v1/status", "") != http.StatusOK || get(probe, "/healthz", "") != 0 {
		t.Error("a client must outlast a day's idling, and a stranger must not")
	}
}

func TestAClientThatTakesNoAnswerIsDropped(t *testing.T) {
	s, _ := newServer(Config{})
	conn := dial(t, listen(t, s))
	for range 2000 { // far more answers than the sockets hold
		must(io.WriteString(conn, "GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	}
	awaitPhase(t, s, answering, 1)
	eventually(t, "it is dropped", func() bool {
		s.conns.sweep(answerTimeout+sweepEvery, false)
		return s.conns.count() == 0
	})
}

func TestStrangersAreDisplacedFirst(t *testing.T) {
	const limit = 20
	s, _ := newServer(Config{MaxConnections: limit, Auth: must(NewAuth("Authorization", "", "secret"))})
	addr := listen(t, s)
	hiRoute := dial(t, addr)
	get(hiRoute, "/v1/status", "secret")
	for i := range 3 * limit {
		stranger := dial(t, addr)
		if i%2 == 0 {
			get(stranger, "/v1/status", "guess")
		}
	}
	if get(dial(t, addr), "/v1/status", "secret") != http.StatusOK || get(hiRoute, "/v1/status", "secret") != http.StatusOK {
		t.Error("strangers shut a client out")
	}
	if s.conns.count() > limit {
		t.Errorf("%d connections", s.conns.count())
	}
}

func TestTheLongestIdleIsDisplacedNext(t *testing.T) {
	s, _ := newServer(Config{MaxConnections: 4})
	addr := listen(t, s)
	busy := begin(t, addr, 10_000, padded(5000))
	eventually(t, "the body is read", func() bool { return held(s) > 0 })
	idlers := []net.Conn{dial(t, addr), dial(t, addr), dial(t, addr)}
	for n, i := range []int{0, 1, 2, 0} {
		get(idlers[i], "/v1/status", "")
		awaitPhase(t, s, idle, min(n+1, 3))
		s.conns.sweep(sweepEvery, false)
	}
	got := []int{get(dial(t, addr), "/v1/status", ""), get(idlers[0], "/healthz", ""), get(idlers[1], "/healthz", ""), get(idlers[2], "/healthz", "")}
	must(io.WriteString(busy, padded(10_000)[5000:]))
	got = append(got, statusOn(busy))
	if !slices.Equal(got, []int{200, 200, 0, 200, 200}) {
		t.Error(got)
	}
	expect(t, ask(s, "/metrics", ""), 200, "signalbox_connections_displaced_total 1")
}

func TestStalledRequestsCannotHoldEveryConnection(t *testing.T) {
	s, _ := newServer(Config{MaxConnections: 2})
	addr := listen(t, s)
	stalled := begin(t, addr, 10_000, padded(5000))
	begin(t, addr, 10_000, padded(5000))
	eventually(t, "both are read", func() bool { return held(s) == 4*firstRead })
	next := begin(t, addr, len(conversation), conversation)
	eventually(t, "it waits", s.conns.full.Load)
	s.conns.sweep(stallTimeout+sweepEvery, false)
	if statusOn(next) != http.StatusOK || statusOn(stalled) != http.StatusRequestTimeout || s.conns.clock.Load() > int64(receiveTimeout) {
		t.Error("the stalled requests didn't give way before their time was up")
	}
}
