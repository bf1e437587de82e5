package server

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server/source"
)

const (
	evaluatePath = "/v1/routing/evaluate?now=1800000000"
	decidePath   = "/v1/decisions"
	messagesPath = "/v1/messages/decide"
	chat         = `{"model":"m","messages":[{"role":"user","content":"Fix the typo."},{"role":"assistant","content":"Done."},{"role":"user","content":"That doesn't work, it still fails."}]}`
	conversation = `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"latest_user":[{"kind":"text","text":"Fix the typo in the README."}],` +
		`"visible_conversation":[],"history_partial":false,"preceding_stage":null}`
)

var (
	request = string(packtest.BaseRequest)
	task    = `{"task"` + strings.SplitN(request, `"task"`, 2)[1] // the request without its policy
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var defaultEngine = sync.OnceValue(func() *engine.Engine { return must(engine.Default()) })

// packWith is the default pack with one more rule, and any more keys in its manifest.
func packWith(point, rule string, manifest ...string) *source.Source {
	return Fixed(must(engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("a.yaml", []byte("point: "+point+"\nrules: ["+rule+"]")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: default, files: [a.yaml], "+strings.Join(manifest, ", ")+"}")),
	}))))
}

// A transcript is a log that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(b)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func newServer(config Config) (*Server, *transcript) {
	log := new(transcript)
	config.Logger, config.TestClock = slog.New(slog.NewJSONHandler(log, nil)), true
	if config.Pack == nil {
		config.Pack = Fixed(defaultEngine())
	}
	return New(config), log
}

// ask sends a POST if there is a body, and else a GET. The headers come in pairs.
func ask(s *Server, path, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil)
	if body != "" {
		r = httptest.NewRequest(http.MethodPost, "http://localhost"+path, strings.NewReader(body))
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func expect(t *testing.T, w *httptest.ResponseRecorder, status int, holds string) {
	t.Helper()
	if w.Code != status || !strings.Contains(w.Body.String(), holds) {
		t.Errorf("want %d with %q, got %d: %.1500s", status, holds, w.Code, w.Body)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func write(dir, name, text string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
}

type fetched struct {
	status       int
	digest, body string
	err          error
}

func fetch(client *http.Client, url, body string) fetched {
	r, err := client.Post(url, "application/json", strings.NewReader(body))
	if err != nil {
		return fetched{err: err}
	}
	defer func() { _ = r.Body.Close() }()
	text, err := io.ReadAll(r.Body)
	return fetched{r.StatusCode, r.Header.Get(DigestHeader), string(text), err}
}

// listen serves on loopback until the test ends, and returns the address.
func listen(t testing.TB, s *Server) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { _ = s.Serve(t.Context(), listener, nil, 0) }()
	return listener.Addr().String()
}

func dial(t *testing.T, addr string) net.Conn {
	conn := must(net.Dial("tcp", addr))
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return conn
}

// begin sends a request's headers and the start of its body.
func begin(t *testing.T, addr string, length int, start string) net.Conn {
	conn := dial(t, addr)
	must(fmt.Fprintf(conn, "POST /v1/decisions HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", length, start))
	return conn
}

// statusOn reads an answer, or returns 0 if the connection has been closed.
func statusOn(conn net.Conn) int {
	r, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0
	}
	_, _ = io.Copy(io.Discard, r.Body)
	_ = r.Body.Close()
	return r.StatusCode
}

// padded is a conversation of a size.
func padded(size int) string { return conversation + strings.Repeat(" ", size-len(conversation)) }

func held(s *Server) int64 {
	bytes, _ := s.budget.load()
	return bytes
}
