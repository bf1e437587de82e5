package server

import (
	"context"
	"errors"
	"runtime"
)

// A lane bounds how many requests of about one size are decided at once. A
// request can take fifty times its size while it is decided, so bounding the
// bodies doesn't bound memory.
type lane struct {
	upTo  int
	slots chan struct{}
}

// lanes keep sizes apart, so that no request queues behind much larger ones.
type lanes []lane

func newLanes(maxInFlight int64) lanes {
	// More than one for each processor would only hold memory while they wait for it.
	slots := max(min(runtime.GOMAXPROCS(0), int(maxInFlight>>24)), 2)
	return lanes{
		{64 << 10, make(chan struct{}, 4*slots)},
		{256 << 10, make(chan struct{}, slots)},
		{2 << 20, make(chan struct{}, slots)},
		{0, make(chan struct{}, slots)}, // all the rest
	}
}

func (ls lanes) forSize(size int) lane {
	for _, l := range ls {
		if size <= l.upTo {
			return l
		}
	}
	return ls[len(ls)-1]
}

var errNoSlot = errors.New("too many requests are waiting to be decided")

// A slot is a place in a lane.
type slot struct{ lane chan struct{} }

// enter waits for a slot if it must, unless the client has gone. A small request
// needs none: it is decided in less time than the scheduler gives it.
func (ls lanes) enter(ctx context.Context, size int, limit *waitLimit) (slot, error) {
	if size <= firstRead {
		return slot{}, nil
	}
	slots := ls.forSize(size).slots
	select {
	case slots <- struct{}{}:
		return slot{slots}, nil
	default:
	}
	select {
	case slots <- struct{}{}:
		return slot{slots}, nil
	case <-ctx.Done():
	case <-limit.reached():
	}
	return slot{}, errNoSlot
}

// leave gives the slot up, if it hasn't been already.
func (s *slot) leave() {
	if s.lane != nil {
		<-s.lane
		s.lane = nil
	}
}
