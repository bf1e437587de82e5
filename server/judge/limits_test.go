package judge

import (
	"testing"
	"time"
)

func TestTheMinuteSlides(t *testing.T) {
	l, start := limits{maxInFlight: 9, perMinute: 2}, time.Now()
	for _, c := range []struct {
		second int
		taken  bool
	}{{0, true}, {50, true}, {59, false}, {60, true}, {61, false}, {109, false}, {110, true}} {
		if err := l.enter(1, start.Add(time.Duration(c.second)*time.Second)); (err == nil) != c.taken {
			t.Errorf("at %d s: %v", c.second, err)
		}
	}
}

func TestTheBytesInFlightAreBounded(t *testing.T) {
	l, now := limits{maxInFlight: 9, perMinute: 9}, time.Now()
	first, second := l.enter(maxBytesInFlight+1, now), l.enter(1, now)
	l.leave(maxBytesInFlight + 1)
	if third := l.enter(1, now); first != nil || second == nil || third != nil {
		t.Errorf("a huge call alone: %v; another beside it: %v; and after it: %v", first, second, third)
	}
}
