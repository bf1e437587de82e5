package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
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
	status       int
	digest, body string
	err          error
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
	return reply{r.StatusCode, r.Header.Get(server.DigestHeader), string(text), err}
}

// A service is a running `signalbox serve`.
type service struct {
	client
	cmd    *exec.Cmd
	stderr chan string
}

func startService(t *testing.T, args ...string) *service {
	t.Helper()
	s := &service{cmd: exec.Command("signalbox", append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...), stderr: make(chan string, 1)}
	log := bufio.NewReader(must(s.cmd.StderrPipe()))
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.cmd.Process.Kill(), s.cmd.Wait() })
	var listening struct {
		Addr string `json:"addr"`
	}
	if first, _ := log.ReadBytes('\n'); json.Unmarshal(first, &listening) != nil {
		t.Fatalf("%s", first)
	}
	go func() { text, _ := io.ReadAll(log); s.stderr <- string(text) }()
	s.client = newClient(listening.Addr, os.Getenv(secretVariable))
	return s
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

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

const marker = "zq9marker"

// marked is a conversation with the marker in every field that is private.
const marked = `{"route":{"kind":"branches","default_category":"a","zq9marker":"zq9marker","categories":[` +
	`{"id":"a","condition":"zq9marker","groups":["regular","primary"]},{"id":"b","condition":"Not zq9marker.","groups":["regular"]}]},` +
	`"latest_user":[{"kind":"text","text":"<system-reminder>zq9marker</system-reminder> zq9marker still fails in zq9marker.go"},{"kind":"zq9marker"}],` +
	`"visible_conversation":[{"user":[{"kind":"text","text":"zq9marker"},{"kind":"unavailable","source_kind":"zq9marker"}],"status":"completed",` +
	`"steps":[[{"kind":"text","text":"zq9marker"},{"kind":"tool_activity","tool":"zq9marker","status":"failed"}]]}],` +
	`"history_partial":false,"preceding_stage":{"from":0,"category":"zq9marker","group":"regular","complete":true}}`

func TestEveryDecisionIsLoggedAndNothingPrivateIs(t *testing.T) {
	const decisions = 100_000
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
	s := startService(t, "--rules", pack, "--shadow", "default", "--log", logFile, "--log-max-size", "32MiB")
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
		newClient(s.url[len("http://"):], marker).post(decide, marked).body + s.post("/metrics", "").body + s.post("/v1/status", "").body + s.stop(t)
	if strings.Contains(seen, marker) || !strings.Contains(seen, `"status":401`) || !strings.Contains(seen, "the cause is withheld") {
		t.Errorf("%s", seen)
	}
	lines, files := 0, must(filepath.Glob(logFile+"*"))
	for _, name := range files {
		data := must(os.ReadFile(name))
		if lines += bytes.Count(data, []byte("\n")); bytes.Contains(data, []byte(marker)) {
			t.Errorf("%s holds the marker", name)
		}
	}
	if lines != decisions || len(files) < 2 {
		t.Errorf("%d lines in %d files", lines, len(files))
	}
}

func TestLargeBodiesStayUnderAGibibyte(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("peak memory is read from Linux's /proc")
	}
	s, small := startService(t), compact(must(os.ReadFile("../../docs/examples/conversation.json")))
	// Escapes and wide characters in the latest message make the most copies.
	large := strings.Replace(small, "That doesn't work", strings.Repeat(`为什么，\"why\"\n`, 30<<20/21), 1)
	var clients sync.WaitGroup
	var answered atomic.Int64
	for range 64 {
		clients.Go(func() {
			for range 3 {
				if a := s.post("/v1/decisions", large); a.status == 200 {
					answered.Add(1)
				} else if a.status != 503 {
					t.Errorf("%+v", a)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() { clients.Wait(); close(done) }()
	for waiting := true; waiting; {
		select {
		case <-done:
			waiting = false
		case <-time.After(20 * time.Millisecond):
		}
		if a := s.post("/v1/decisions", small); a.status != 200 {
			t.Errorf("a small request: %+v", a)
		}
	}
	var kib int
	_, line, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))), "VmHWM:")
	must(fmt.Sscan(line, &kib))
	if t.Logf("peak %d MiB, %d answered", kib>>10, answered.Load()); kib >= 1<<20 || answered.Load() == 0 {
		t.Fail()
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
	if _ = rest.Close(); <-inFlight != 200 || !strings.Contains(<-stopped, "draining") {
		t.Error("the request in flight was not answered")
	}
}
