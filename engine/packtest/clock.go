package packtest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"signalbox/engine"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// BaseNow is the time of a test that sets none.
const BaseNow = 1800000000

// lastSecond is the latest time that a request can hold.
const lastSecond = 1e12

// A clock is the times of a test, in Unix seconds.
type clock struct {
	now     int64 // of the decision
	builtIn int64 // to which the built-in request is moved
}

// set returns the clock as a `now` leaves it. Seconds don't move the built-in
// request, so that a test can say how old its snapshot has grown.
func (c clock) set(now string) (clock, error) {
	if now == "" {
		return c, nil
	}
	if seconds, err := strconv.ParseInt(now, 0, 64); err == nil && (now == "0" || !strings.HasPrefix(now, "0")) {
		return clock{seconds, c.builtIn}, nil
	}
	when, err := rules.ParseTime(now)
	return clock{when.Unix(), when.Unix()}, err
}

// MovedTo moves a valid routing case or launch to another time, with its quota and its runtimes' expiry.
func (c Case) MovedTo(now int64) Case {
	if c.Contract != engine.Branch && c.Expect.Decision != routing.Invalid {
		c.Body, c.Now = moveTimes(c.Body, now-c.Now), now
	}
	return c
}

var timeFields = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`("(?:observedAt|expiresAt)"\s*:\s*)([\d.eE+-]+)`)
})

// moveTimes works on a routing request's text, whose spelling some cases are about.
func moveTimes(request []byte, seconds int64) []byte {
	if seconds == 0 {
		return request
	}
	return timeFields().ReplaceAllFunc(request, func(member []byte) []byte {
		parts := timeFields().FindSubmatch(member)
		t, _ := strconv.ParseFloat(string(parts[2]), 64)
		return fmt.Append(nil, string(parts[1]), min(max(int64(t)+seconds, 0), lastSecond))
	})
}
