package prove

import (
	"regexp"
	"time"

	"github.com/google/cel-go/common/operators"

	"signalbox/engine/prove/internal/smt"
)

// timeParts are what CEL can ask of a timestamp. It counts some from 0 that a clock counts from 1.
var timeParts = map[string]struct {
	of                func(clock) *smt.Term
	less, least, most int64
}{
	"getSeconds": {clock.second, 0, 0, 59}, "getMinutes": {clock.minute, 0, 0, 59}, "getHours": {clock.hour, 0, 0, 23},
	"getDayOfWeek": {clock.weekday, 0, 0, 6}, "getDate": {clock.day, 0, 1, 31}, "getDayOfMonth": {clock.day, 1, 0, 30},
	"getDayOfYear": {clock.dayOfYear, 1, 0, 365}, "getMonth": {clock.month, 1, 0, 11}, "getFullYear": {clock.year, 0, 0, 10000},
}

var secondsIn = map[string]int64{"getSeconds": 1, "getMinutes": 60, "getHours": 3600}

// timeCall takes timestamps and durations.
func (c celScope) timeCall(name string, args []value) *result {
	checked := func(k kind, seconds *smt.Term) *result {
		if k == timestamp {
			return &result{leaf(k, seconds), c.outside(seconds, minTimestamp, maxTimestamp)}
		}
		return &result{leaf(k, seconds), c.outside(seconds, -maxDuration, maxDuration)}
	}
	a, b := args[0].term, args[len(args)-1].term
	switch part, isPart := timeParts[name]; {
	case name == "timestamp" && (are(args, integer) || are(args, timestamp)), name == operators.Add && are(args, timestamp, duration),
		name == operators.Add && are(args, duration, timestamp):
		if len(args) == 2 {
			a = c.Add(a, b)
		}
		return checked(timestamp, a)
	case name == operators.Add && are(args, duration, duration):
		return checked(duration, c.Add(a, b))
	case name == operators.Subtract && are(args, timestamp, duration):
		return checked(timestamp, c.Subtract(a, b))
	case name == operators.Subtract && (are(args, timestamp, timestamp) || are(args, duration, duration)):
		return checked(duration, c.Subtract(a, b))
	case name == "int" && are(args, timestamp):
		return new(noError(number(a)))
	case secondsIn[name] != 0 && are(args, duration):
		return new(noError(number(c.quotient(a, c.Int(secondsIn[name])))))
	case isPart && args[0].kind == timestamp:
		if local, ok := c.clockAt(append(args, c.textOf(time.UTC.String()))[1], a); ok {
			return new(noError(number(c.Subtract(part.of(local), c.Int(part.less)))))
		}
	}
	return nil
}

// clockAt is clockIn for a zone that may also be an offset, such as +05:30.
func (c celScope) clockAt(zone value, seconds *smt.Term) (clock, bool) {
	if zone.kind == text && zone.isConstant() && isOffset(zone.term.Text()) {
		at, _ := time.Parse("-07:00", zone.term.Text())
		_, offset := at.Zone()
		return clock{c.translator, c.Add(seconds, c.Int(int64(offset)))}, true
	}
	return c.clockIn(zone, seconds)
}

func isOffset(s string) bool {
	matches, _ := regexp.MatchString(`^[+-]([01]\d|2[0-3]):[0-5]\d$`, s) // the pattern is valid
	return matches
}
