//go:build soak

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

// A soak is a minute of good and bad clients of one service.
type soak struct {
	*service
	t       *testing.T
	ctx     context.Context
	clients sync.WaitGroup

	answered   sync.Map     // the ids of the decisions that a client has received
	good, late atomic.Int64 // late ones miss HiRoute's 3 s, as they may on a busy machine
}

// every has some clients do something over and over, with a pause between.
func (s *soak) every(pause time.Duration, clients int, do func()) {
	for range clients {
		s.clients.Go(func() {
			for s.ctx.Err() == nil {
				do()
				s.sleep(pause)
			}
		})
	}
}

func (s *soak) sleep(d time.Duration) {
	select {
	case <-s.ctx.Done():
	case <-time.After(d):
	}
}

// ask returns a client's action, whose answer must be as sound says until the service is killed.
func (s *soak) ask(path, body string, sound func(reply) bool) func() {
	c := newClient(s.addr(), s.secret)
	return func() {
		a := c.post(path, body)
		if a.status == 200 {
			s.answered.Store(a.id, true)
		}
		if !sound(a) && (a.err == nil || s.ctx.Err() == nil) {
			s.t.Errorf("%s, %d bytes: %+v", path, len(body), a)
		}
	}
}

func (s *soak) askWell(path, body, holds string) func() {
	ask := s.ask(path, body, func(a reply) bool { return a.status == 200 && strings.Contains(a.body, holds) })
	return func() {
		start := time.Now()
		ask()
		s.good.Add(1)
		if time.Since(start) > 3*time.Second {
			s.late.Add(1)
		}
	}
}

// stall returns a client's action: it sends some text, and then waits to be cut off.
func (s *soak) stall(text string) func() {
	return func() {
		conn, err := net.Dial("tcp", s.addr())
		if err != nil {
			return
		}
		defer func() { _ = conn.Close() }()
		defer context.AfterFunc(s.ctx, func() { _ = conn.Close() })()
		_, _ = io.WriteString(conn, text)
		_, _ = io.Copy(io.Discard, conn)
	}
}

func (s *soak) stallBody(declared, sent int) func() {
	return s.stall(fmt.Sprintf("POST /v1/decisions HTTP/1.1\r\nHost: x\r\nAuthorization: %s\r\nContent-Length: %d\r\n\r\n%s", s.secret, declared, strings.Repeat(" ", sent)))
}

// rewrite writes the rule file in place with one more rule, and pauses before its last.
func (s *soak) rewrite(pack string, reasons []string) {
	text := holdsFile(append(reasons, "LAST")...)
	first := holdsFile(reasons...)
	file := must(os.Create(filepath.Join(pack, "holds.yaml")))
	must(file.WriteString(first))
	time.Sleep(1500 * time.Millisecond)
	must(file.WriteString(text[len(first):]))
	_ = file.Close()
}

func TestSoak(t *testing.T) {
	pack, log := t.TempDir(), filepath.Join(t.TempDir(), "decisions.jsonl")
	reasons := []string{"FIRST"}
	saveHolds(t, pack, "FIRST", "LAST")
	t.Setenv(secretVariable, "secret")
	ctx, end := context.WithCancel(t.Context())
	defer end()
	s := &soak{service: startService(t, "--rules", pack, "--log", log, "--log-max-size", "2MiB", "--max-connections", "1024"), t: t, ctx: ctx}
	const decide = "/v1/decisions"
	turn := func(size int) string {
		return strings.Replace(exampleTurn(), "That doesn't work", strings.Repeat("It fails again. ", size/16), 1)
	}
	either := func(a reply) bool { return a.status == 200 || a.status == 503 }

	s.every(5*time.Millisecond, 4, s.askWell("/v1/routing/evaluate", string(packtest.BaseRequest), `"LAST"`))
	s.every(10*time.Millisecond, 2, s.askWell(decide, exampleTurn(), `"group"`))
	s.every(200*time.Millisecond, 2, s.askWell(decide, turn(300_000), `"group"`))
	s.every(20*time.Second, 1, s.askWell(decide, exampleTurn(), `"group"`)) // on a connection that idles

	s.every(time.Second, 3, s.stallBody(32<<20, 0))
	s.every(time.Second, 3, s.stallBody(32<<20, 31<<20))
	s.every(time.Second, 128, s.stallBody(256<<10, 0))
	s.every(time.Second, 64, s.stallBody(256<<10, 200<<10))
	s.every(5*time.Second, 600, s.stall(""))
	s.every(5*time.Second, 600, s.stall("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"))
	s.every(2*time.Second, 2, s.ask(decide, turn(33<<20), func(a reply) bool { return a.status == 413 }))
	s.every(5*time.Second, 8, s.ask(decide, turn(30<<20), either))
	s.every(15*time.Second, 150, s.ask(decide, costlyTurn(), either))

	s.every(3*time.Second, 1, func() {
		reasons = append(reasons, fmt.Sprint("MORE_", len(reasons)))
		s.rewrite(pack, reasons)
	})
	rotations := 0
	s.every(7*time.Second, 1, func() { // as logrotate does, beside the service's own
		rotations++
		_ = os.Rename(log, fmt.Sprint(log, ".", rotations)) // it may be between two of its own files
	})

	s.sleep(time.Minute)
	peak, metrics := s.peakMiB(t), s.post("/metrics", "").body
	end() // which leaves requests in flight
	s.signal(t, os.Kill)
	s.clients.Wait()

	logged, files := map[string]bool{}, must(filepath.Glob(log+"*"))
	for _, name := range files {
		for line := range strings.Lines(string(must(os.ReadFile(name)))) {
			if record, err := audit.Parse([]byte(line)); err == nil {
				logged[record.ID] = true
			}
		}
	}
	for id := range s.answered.Range {
		if !logged[id.(string)] {
			t.Errorf("the decision %q was given, and is not in the log", id)
		}
	}
	t.Logf("%d good requests, %d of them late; %d lines in %d files; peak %d MiB", s.good.Load(), s.late.Load(), len(logged), len(files), peak)
	if peak >= 1024 {
		t.Error("the service took a gibibyte")
	}
	for _, happened := range []string{`reloads_total{pack="active",result="loaded"} `, "connections_displaced_total ", `refused_total{status="408"} `, `refused_total{status="413"} `} {
		if line := regexp.MustCompile(`(?m)^signalbox_\w*` + regexp.QuoteMeta(happened) + `[1-9].*`).FindString(metrics); line == "" {
			t.Error("the test caused no", happened)
		} else {
			t.Log(line)
		}
	}
}
