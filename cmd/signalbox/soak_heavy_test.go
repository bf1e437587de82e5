//go:build soak

package main

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// costlyTurn takes the most memory for its size: it offers 10,000 branches.
func costlyTurn() string {
	branches := make([]string, 10_000)
	for i := range branches {
		branches[i] = fmt.Sprintf(`"b%d":"Fix %[1]d."`, i)
	}
	return `{"branches":{` + strings.Join(branches, ",") + `},"latest_user":[{"kind":"text","text":"Fix it."}],` +
		`"visible_conversation":[],"history_partial":false,"assessment_from":null}`
}

func TestHeavyRequestsStayUnderAGibibyte(t *testing.T) {
	small := exampleTurn()
	for name, c := range map[string]struct {
		body           string
		clients, least int
	}{
		"history": {strings.Replace(small, `"steps":[`, `"steps":[`+strings.Repeat(`[{"kind":"text","text":"`+strings.Repeat("I read it. ", 3000)+`"}],`, 950), 1), 64, 8},
		// Escapes and wide characters in the latest message make the most copies.
		"large":  {strings.Replace(small, "That doesn't work", strings.Repeat(`为什么，\"why\"\n`, 30<<20/21), 1), 16, 2},
		"costly": {costlyTurn(), 300, 30},
	} {
		t.Run(name, func(t *testing.T) {
			s := startService(t)
			var clients sync.WaitGroup
			var answered atomic.Int64
			for range c.clients {
				clients.Go(func() {
					if a := s.post("/v1/decisions", c.body); a.status == 200 {
						answered.Add(1)
					} else if a.status != 503 {
						t.Errorf("%+v", a)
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
			t.Logf("peak %d MiB; %d of %d answered", s.peakMiB(t), answered.Load(), c.clients)
			if s.peakMiB(t) >= 1024 || answered.Load() < int64(c.least) {
				t.Fail()
			}
		})
	}
}
