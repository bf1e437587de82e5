package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"signalbox/engine/inspect"
)

func TestADeclaredBodyCostsNothing(t *testing.T) {
	s, _ := newServer(Config{})
	addr := listen(t, s)
	for range 3 {
		begin(t, addr, 32<<20, "")
	}
	for range 128 {
		begin(t, addr, 256<<10, "{")
	}
	const sent = 100_000
	begin(t, addr, 32<<20, padded(sent))
	eventually(t, "what was sent is charged", func() bool { return held(s) >= sent })
	if held(s) > 2*sent {
		t.Errorf("%d bytes are charged for %d", held(s), sent)
	}
	for _, size := range []int{len(conversation), 300_000, 8 << 20} {
		if a := fetch(http.DefaultClient, "http://"+addr+decidePath, padded(size)); a.status != http.StatusOK {
			t.Errorf("%d bytes: %+v", size, a)
		}
	}
}

func TestLargeBodiesWaitTheirTurn(t *testing.T) {
	s, _ := newServer(Config{MaxInFlightBytes: 4 << 20})
	url, large := "http://"+listen(t, s)+decidePath, padded(1<<20)
	var clients sync.WaitGroup
	for i := range 32 {
		clients.Go(func() {
			var body io.Reader = strings.NewReader(large)
			if i%8 == 0 {
				body = io.MultiReader(body) // of unknown length
			}
			r, err := http.Post(url, "application/json", body)
			if err != nil || r.Body.Close() != nil || r.StatusCode != http.StatusOK {
				t.Errorf("%+v, %v", r, err)
			}
		})
	}
	clients.Wait()
	if held(s) != 0 {
		t.Errorf("%d bytes are still held", held(s))
	}
}

func TestAStalledBodyGivesWayToOneThatWaits(t *testing.T) {
	s, _ := newServer(Config{MaxInFlightBytes: 4 << 20})
	addr, large := listen(t, s), padded(2<<20)
	holder := begin(t, addr, len(large), large[:len(large)-1])
	eventually(t, "the first body is held", func() bool { return held(s) >= 2<<20 })
	for _, size := range []int{len(conversation), 300_000} {
		if a := fetch(http.DefaultClient, "http://"+addr+decidePath, padded(size)); a.status != http.StatusOK || held(s) < 2<<20 {
			t.Errorf("a smaller body, which needs nobody cut off: %+v", a)
		}
	}
	if a := fetch(http.DefaultClient, "http://"+addr+decidePath, large); a.status != http.StatusOK {
		t.Errorf("a second large body: %+v", a)
	}
	if status := statusOn(holder); status != http.StatusRequestTimeout {
		t.Errorf("the stalled body: %d", status)
	}
	eventually(t, "the budget is given back", func() bool { return held(s) == 0 })
}

// Whatever the order in which their bytes arrive, some body can always go on, and the limit holds.
func TestHalfReadBodiesNeverBlockEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := budget{limit: 1000}
		var bodies []claim
		for _, size := range rapid.SliceOfN(rapid.Int64Range(1, 750), 1, 30).Draw(t, "sizes") {
			bodies = append(bodies, claim{size: size})
		}
		for len(bodies) > 0 {
			bodies = rapid.Permutation(bodies).Draw(t, "order")
			moved := false
			for i := 0; i < len(bodies) && !moved; i++ {
				c := &bodies[i]
				c.more = min(max(c.has, 8), c.size-c.has)
				if c.more == 0 {
					b.give(c.has)
					bodies, moved = append(bodies[:i], bodies[i+1:]...), true
				} else if b.grant(*c) {
					c.has, moved = c.has+c.more, true
				}
			}
			if !moved || b.held > b.limit {
				t.Fatalf("%d held by %+v", b.held, bodies)
			}
		}
	})
}

func TestACrowdDoesNotFillTheBudgetWithItsBeginnings(t *testing.T) {
	b := budget{limit: MaxInFlightBytes, held: 64 * largeBody}
	setOut := func() (count int) {
		for range 64 {
			if b.grant(claim{has: largeBody, more: largeBody, size: 30 << 20}) {
				count++
			}
		}
		return count
	}
	first := setOut()
	b.crowded() // those have stalled, and must not keep the others out
	if next := setOut(); first != 3 || next != 3 {
		t.Errorf("%d set out, and then %d", first, next)
	}
}

func TestAWaitIsBounded(t *testing.T) {
	inspect.Points(defaultEngine())
	synctest.Test(t, func(t *testing.T) {
		s, _ := newServer(Config{})
		s.budget.held = MaxInFlightBytes
		start := time.Now()
		w := ask(s, decidePath, padded(10_000))
		expect(t, w, 503, "too many bytes")
		if time.Since(start) != maxWait || w.Header().Get("Retry-After") == "" || len(s.budget.waiting) > 0 {
			t.Errorf("after %s: %v", time.Since(start), w.Header())
		}
	})
}

func TestOnlySoManyAreDecidedAtOnce(t *testing.T) {
	inspect.Points(defaultEngine())
	synctest.Test(t, func(t *testing.T) {
		s, _ := newServer(Config{})
		const size = 199_000
		var taken []slot
		for range cap(s.lanes.forSize(size).slots) {
			taken = append(taken, must(s.lanes.enter(t.Context(), size, new(waitLimit))))
		}
		for _, other := range []int{len(conversation), 41_000, 300_000} {
			expect(t, ask(s, decidePath, padded(other)), 200, "regular")
		}
		expect(t, ask(s, decidePath, padded(size)), 503, "waiting to be decided")

		gone, leave := context.WithCancel(t.Context())
		leave()
		start := time.Now()
		if _, err := s.lanes.enter(gone, size, new(waitLimit)); !errors.Is(err, errNoSlot) || time.Since(start) > 0 {
			t.Error("a client that has gone kept its place")
		}
		time.AfterFunc(time.Second, taken[0].leave)
		expect(t, ask(s, decidePath, padded(size)), 200, "regular")
		if held(s) != 0 {
			t.Errorf("%d bytes are still held", held(s))
		}
	})
}

func TestTooLargeIsRefusedBeforeItIsSent(t *testing.T) {
	s, _ := newServer(Config{})
	if status := statusOn(begin(t, listen(t, s), 1<<40, "{")); status != http.StatusRequestEntityTooLarge {
		t.Error(status)
	}
}

func TestBodiesOfEachLength(t *testing.T) {
	const limit = 300_000
	s, _ := newServer(Config{MaxDecisionBytes: limit, MaxInFlightBytes: 1000})
	for size, status := range map[int]int{firstRead - 1: 200, firstRead: 200, firstRead + 1: 200, 32 << 10: 200, largeBody: 200, limit: 200, limit + 1: 413} {
		expect(t, ask(s, decidePath, padded(size)), status, "")
		unknown := httptest.NewRecorder()
		s.ServeHTTP(unknown, httptest.NewRequest(http.MethodPost, "http://localhost"+decidePath, io.MultiReader(strings.NewReader(padded(size)))))
		expect(t, unknown, status, "")
		if held(s) != 0 {
			t.Errorf("%d bytes are still held", held(s))
		}
	}
}
