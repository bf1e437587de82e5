package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server"
)

// A client posts to one address, and never retries.
type client struct {
	url, secret string
	http        *http.Client
}

func newClient(addr, secret string) client {
	return client{"http://" + addr, secret, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: 2 * time.Minute}}
}

type reply struct {
	status           int
	digest, id, body string
	err              error
}

// post sends a GET if there is no body.
func (c client) post(path, body string) reply {
	method := http.MethodPost
	if body == "" && !strings.Contains(path, "evaluate") {
		method = http.MethodGet
	}
	request := must(http.NewRequest(method, c.url+path, strings.NewReader(body)))
	request.Header.Set("Authorization", c.secret)
	request.GetBody = nil
	r, err := c.http.Do(request)
	if err != nil {
		return reply{err: err}
	}
	defer func() { _ = r.Body.Close() }()
	text, err := io.ReadAll(r.Body)
	return reply{r.StatusCode, r.Header.Get(server.DigestHeader), r.Header.Get(server.IDHeader), string(text), err}
}

// A service is a running `signalbox serve`.
type service struct {
	client
	cmd    *exec.Cmd
	stderr chan string
}

func startService(t testing.TB, args ...string) *service {
	t.Helper()
	return startBinary(t, "signalbox", t.TempDir(), args...)
}

// startBinary starts a service whose user keeps caches in home.
func startBinary(t testing.TB, binary, home string, args ...string) *service {
	t.Helper()
	s := &service{cmd: exec.Command(binary, append([]string{"serve"}, args...)...), stderr: make(chan string, 1)}
	s.cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "LocalAppData="+home, variableOf("addr")+"=127.0.0.1:0") // unless a flag says otherwise
	log := bufio.NewReader(must(s.cmd.StderrPipe()))
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.cmd.Process.Kill(), s.cmd.Wait() })
	var listening struct {
		Addr string `json:"addr"`
	}
	if first, _ := log.ReadBytes('\n'); json.Unmarshal(first, &listening) != nil {
		t.Fatalf("%s%s", first, must(io.ReadAll(log)))
	}
	go func() { text, _ := io.ReadAll(log); s.stderr <- string(text) }()
	s.client = newClient(listening.Addr, os.Getenv(secretVariable))
	return s
}

func (s *service) addr() string { return strings.TrimPrefix(s.url, "http://") }

func (s *service) signal(t testing.TB, signal os.Signal) {
	t.Helper()
	if err := s.cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

func (s *service) peakMiB(t testing.TB) int {
	if runtime.GOOS != "linux" {
		t.Skip("peak memory is read from Linux's /proc")
	}
	var kib int
	_, line, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))), "VmHWM:")
	must(fmt.Sscan(line, &kib))
	return kib >> 10
}

// stop sends SIGTERM, waits for a clean exit, and returns the service's log.
func (s *service) stop(t *testing.T) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	signalErr, log := s.cmd.Process.Signal(syscall.SIGTERM), <-s.stderr
	if err := s.cmd.Wait(); err != nil || signalErr != nil {
		t.Fatalf("%v, %v\n%s", signalErr, err, log)
	}
	return log
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

func freeAddr() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func saveFile(t testing.TB, name, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Error(err)
	}
}

// holdsFile is a rule file that holds every request for each of the reasons.
func holdsFile(reasons ...string) string {
	text := "point: routing.holds\nrules:\n"
	for _, reason := range reasons {
		text += fmt.Sprintf("  - {id: %s, when: now > 0, then: %s}\n", strings.ReplaceAll(strings.ToLower(reason), "_", "-"), reason)
	}
	return text
}

// saveHolds writes the default pack with a holdsFile, and returns its digest.
func saveHolds(t *testing.T, dir string, reasons ...string) string {
	saveFile(t, filepath.Join(dir, "pack.yaml"), "{format: 1, name: t, revision: r, extends: default, files: [holds.yaml]}")
	saveFile(t, filepath.Join(dir, "holds_test.yaml"), "tests: [{name: held, expect: {decision: HOLD}}]")
	saveFile(t, filepath.Join(dir, "holds.yaml"), holdsFile(reasons...))
	return must(rules.Open(dir, rules.Demands{})).Pack.Digest
}

func exampleTurn() string { return compact(must(os.ReadFile("../../docs/examples/conversation.json"))) }

const marker = "zq9marker"

// marked is a conversation with the marker in every field that is private.
const marked = `{"route":{"kind":"branches","default_category":"a","zq9marker":"zq9marker","categories":[` +
	`{"id":"a","condition":"zq9marker","groups":["regular","primary"]},{"id":"b","condition":"Not zq9marker.","groups":["regular"]}]},` +
	`"latest_user":[{"kind":"text","text":"<system-reminder>zq9marker</system-reminder> zq9marker still fails in zq9marker.go"},{"kind":"zq9marker"}],` +
	`"visible_conversation":[{"user":[{"kind":"text","text":"zq9marker"},{"kind":"unavailable","source_kind":"zq9marker"}],"status":"completed",` +
	`"steps":[[{"kind":"text","text":"zq9marker"},{"kind":"tool_activity","tool":"zq9marker","status":"failed"}]]}],` +
	`"history_partial":false,"preceding_stage":{"from":0,"category":"zq9marker","group":"regular","complete":true}}`

func TestEveryDecisionIsLoggedAndNothingPrivateIs(t *testing.T) {
	const decisions = 20_000
	pack, logFile := t.TempDir(), filepath.Join(t.TempDir(), "decisions.jsonl")
	for name, text := range map[string]string{
		"pack.yaml": "{format: 1, name: t, revision: r, extends: default, files: [a.yaml, b.yaml]}",
		"a.yaml":    "{point: routing.holds, rules: [{id: leaks, when: 'task.depth == 9 && policy.runtimes[snapshot.evidenceRef].enabled', then: X}]}",
		"b.yaml":    "{point: branch.group, rules: [{id: leaks-too, when: 'history.partial && {\"a\": true}[latest.text]', then: primary}]}",
	} {
		if err := os.WriteFile(filepath.Join(pack, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv(secretVariable, "Bearer "+marker)
	s := startService(t, "--rules", pack, "--shadow", "default", "--log", logFile, "--log-max-size", "4MiB")
	routing := strings.Replace(compact(packtest.BaseRequest), "records/desk-3.8.1", marker, 1)
	const evaluate, decide = "/v1/routing/evaluate", "/v1/decisions"
	kinds := []struct {
		path, body string
		status     int
	}{
		{evaluate, routing, 200}, {decide, marked, 200}, {evaluate, routing, 200}, {decide, marked, 200},
		{evaluate, strings.Replace(routing, `"depth":0`, `"depth":9`, 1), 200},
		{evaluate, strings.Replace(routing, `"included"`, `"`+marker+`"`, 1), 422},
		{evaluate, strings.Replace(routing, `"included"`, marker, 1), 422},
		{decide, strings.Replace(marked, `"history_partial":false`, `"history_partial":true`, 1), 500},
	}
	var next atomic.Int64
	var clients sync.WaitGroup
	for range 8 {
		clients.Go(func() {
			for n := next.Add(1); n <= decisions; n = next.Add(1) {
				kind := kinds[n%int64(len(kinds))]
				if a := s.post(kind.path, kind.body); a.status != kind.status || strings.Contains(a.body, marker) {
					t.Errorf("%+v", a)
					return
				}
			}
		})
	}
	clients.Wait()
	s.post(decide, `{"branches":{"zq9marker":1},"zq9marker":1}`) // refused, and so no decision
	seen := s.post(decide, strings.Replace(marked, `"completed"`, `"zq9marker"`, 1)).body + s.post("/"+marker, "").body +
		newClient(s.addr(), marker).post(decide, marked).body + s.post("/metrics", "").body + s.post("/v1/status", "").body + s.stop(t)
	if strings.Contains(seen, marker) || !strings.Contains(seen, `"status":401`) || !strings.Contains(seen, "the cause is withheld") {
		t.Errorf("%s", seen)
	}
	lines, files := 0, must(filepath.Glob(logFile+"*"))
	for _, name := range files {
		data := must(os.ReadFile(name))
		lines += bytes.Count(data, []byte(`"outcome":`)) // a shadow's disagreements are lines too
		if bytes.Contains(data, []byte(marker)) {
			t.Errorf("%s holds the marker", name)
		}
	}
	if lines != decisions || len(files) < 2 {
		t.Errorf("%d lines in %d files", lines, len(files))
	}
}

func TestSignals(t *testing.T) {
	s := startService(t, "--drain-delay", "3s")
	if err := s.cmd.Process.Signal(syscall.SIGHUP); err != nil {
		t.Skip(err)
	}
	body, rest := io.Pipe()
	inFlight := make(chan int)
	go func() {
		defer close(inFlight)
		if r, err := http.Post(s.url+"/v1/routing/evaluate", "application/json", body); err == nil && r.Body.Close() == nil {
			inFlight <- r.StatusCode
		}
	}()
	must(rest.Write(packtest.BaseRequest[:10]))
	stopped := make(chan string)
	go func() { stopped <- s.stop(t) }()
	eventually(t, "readiness is off", func() bool { return s.post("/readyz", "").status == 503 })
	eventually(t, "the listener is closed", func() bool { return s.post("/healthz", "").err != nil })
	must(rest.Write(packtest.BaseRequest[10:]))
	_ = rest.Close()
	if <-inFlight != 200 || !strings.Contains(<-stopped, "draining") {
		t.Error("the request in flight was not answered")
	}
}

func TestNobodyNeedReadStandardError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	reader, full, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = reader.Close(), full.Close() }()
	_ = full.SetWriteDeadline(time.Now().Add(200 * time.Millisecond))
	if _, err := full.Write(make([]byte, 8<<20)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the pipe didn't fill:", err)
	}
	addr := freeAddr()
	s := &service{client: newClient(addr, ""), cmd: exec.CommandContext(t.Context(), "signalbox", "serve", "--addr", addr, "--drain-delay", "0s")}
	s.cmd.Stderr = full
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "it answers", func() bool { return s.post("/healthz", "").status == 200 })
	for range 50 {
		if a := s.post("/nowhere", ""); a.status != 404 {
			t.Fatalf("%+v", a)
		}
	}
	s.signal(t, syscall.SIGTERM)
	defer time.AfterFunc(time.Minute, func() { _ = s.cmd.Process.Kill() }).Stop()
	if err := s.cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestIdleStrangersAtTheDescriptorLimit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such limit")
	}
	pack, addr := t.TempDir(), freeAddr()
	saveHolds(t, pack, "FIRST")
	s := &service{client: newClient(addr, ""), cmd: exec.CommandContext(t.Context(), "sh", "-c", `ulimit -n 100 && exec signalbox "$@"`, "sh", "serve", "--addr", addr, "--rules", pack)}
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.cmd.Wait() })
	eventually(t, "it answers", func() bool { return s.post("/healthz", "").status == 200 })
	for range 200 {
		conn := must(net.Dial("tcp", addr))
		defer func() { _ = conn.Close() }()
		must(io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	}
	fresh := newClient(addr, "")
	fresh.http.Timeout = 30 * time.Second // before any stranger's time is up
	if a := fresh.post("/v1/status", ""); a.status != 200 {
		t.Fatalf("%+v", a)
	}
	digest := saveHolds(t, pack, "FIRST", "SECOND")
	eventually(t, "it can still read its pack", func() bool { return strings.Contains(fresh.post("/v1/status", "").body, digest) })
}

func TestDroppedLinesAreCounted(t *testing.T) {
	reader, writer := io.Pipe()
	w := newLossyWriter(writer)
	const written = lossyLines + 100
	for range written {
		must(io.WriteString(w, "line\n"))
	}
	go func() { w.lines <- nil; <-w.done; _ = writer.Close() }()
	text := string(must(io.ReadAll(reader)))
	if dropped := written - strings.Count(text, "line\n"); dropped < 99 || !strings.Contains(text, fmt.Sprintf(`"linesDropped":%d}`, dropped)) {
		t.Errorf("%d were dropped: %.300s", dropped, text)
	}
}

func TestSIGHUPWhileThePackLoads(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGHUP")
	}
	pack, bundle := t.TempDir(), filepath.Join(t.TempDir(), "pack.tar.gz")
	digest := saveHolds(t, pack, "HELD")
	must(exec.Command("signalbox", "bundle", pack, "--out", bundle).Output())
	asked, signalled := make(chan struct{}, 8), make(chan struct{})
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		<-signalled
		http.ServeFile(w, r, bundle)
	}))
	defer files.Close()
	addr := freeAddr()
	s := &service{client: newClient(addr, ""), cmd: exec.CommandContext(t.Context(), "signalbox", "serve", "--addr", addr, "--rules", files.URL+"/pack", "--digest", digest)}
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.cmd.Wait() })
	<-asked
	s.signal(t, syscall.SIGHUP)
	close(signalled)
	eventually(t, "it serves the pack", func() bool { return strings.Contains(s.post("/v1/status", "").body, digest) })
}
