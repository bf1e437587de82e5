package prove

import (
	"time"

	"signalbox/engine/prove/internal/smt"
)

const (
	secondsPerDay = 24 * 60 * 60
	// The range of CEL's timestamps, which is the years 1 to 9999.
	minTimestamp, maxTimestamp = -62135596800, 253402300799
	// maxDuration is the most seconds that 64 bits of nanoseconds hold.
	maxDuration = 9223372036
)

// A clock is the time in some zone, as seconds from its own 1970.
type clock struct {
	*translator
	seconds *smt.Term
}

// clockIn returns the time in a named zone, if the zone is a constant that rules may use.
func (t *translator) clockIn(zone value, seconds *smt.Term) (c clock, ok bool) {
	if zone.kind != text || !zone.isConstant() {
		return c, false
	}
	location, err := time.LoadLocation(zone.term.Text())
	switch {
	case err != nil || location == time.Local:
		return c, false
	case location == time.UTC:
		return clock{t, seconds}, true
	}
	const stepsPerZone = 50
	t.spend(stepsPerZone)
	at := func(seconds *smt.Term) time.Time { return time.Unix(seconds.Number().Num().Int64(), 0).In(location) }
	offsetAt := func(args []*smt.Term) *smt.Term {
		if args[0].Bound > 2*maxTimestamp {
			return nil
		}
		_, offset := at(args[0]).Zone()
		return t.Int(int64(offset))
	}
	sameOffset := func(call *smt.Term, args []*smt.Term, _ *smt.Term) lemma {
		where := t.Equal(call.Args[0], args[0])
		if start, end := at(args[0]).ZoneBounds(); !start.After(at(args[0])) && (end.IsZero() || end.After(at(args[0]))) {
			last := int64(maxTimestamp)
			if !end.IsZero() {
				last = end.Unix() - 1
			}
			where = t.Or(where, t.Between(call.Args[0], t.Int(start.Unix()), t.Int(last)))
		}
		return lemma{where, t.Implies(where, t.Equal(call, offsetAt(args)))}
	}
	m := &funcInfo{about: "the time zone " + location.String(), evaluate: offsetAt, lemma: sameOffset}
	offset := t.Call(t.function("zone "+location.String(), smt.Int, m), seconds)
	t.AssumeBetween(offset, t.Int(-secondsPerDay), t.Int(secondsPerDay))
	return clock{t, t.Add(seconds, offset)}, true
}

func (c clock) days() *smt.Term { return c.Quotient(c.seconds, c.Int(secondsPerDay)) }

func (c clock) hour() *smt.Term {
	return c.Quotient(c.Remainder(c.seconds, c.Int(secondsPerDay)), c.Int(3600))
}

func (c clock) minute() *smt.Term { return c.Quotient(c.Remainder(c.seconds, c.Int(3600)), c.Int(60)) }

func (c clock) second() *smt.Term { return c.Remainder(c.seconds, c.Int(60)) }

// weekday is 0 on a Sunday. The first day of 1970 was a Thursday.
func (c clock) weekday() *smt.Term {
	return c.Remainder(c.Add(c.days(), c.Int(int64(time.Thursday))), c.Int(7))
}

// month, day and dayOfYear count from 1.
func (c clock) month() *smt.Term {
	return c.upTo(12, c.calendar("month", func(t time.Time) int { return int(t.Month()) }))
}

func (c clock) day() *smt.Term { return c.upTo(31, c.calendar("day of the month", time.Time.Day)) }
func (c clock) dayOfYear() *smt.Term {
	return c.upTo(366, c.calendar("day of the year", time.Time.YearDay))
}

func (c clock) year() *smt.Term {
	const daysIn400Years, slack = 146097, 3 * 400 // no year starts three days off its average place
	year := c.calendar("year", time.Time.Year)
	intoYear := c.Subtract(c.Multiply(c.days(), c.Int(400)), c.Multiply(c.Subtract(year, c.Int(1970)), c.Int(daysIn400Years)))
	year.Assume(c.Between(intoYear, c.Int(-slack), c.Int(daysIn400Years+slack)))
	return year
}

// calendar returns a part of the date, which within a month either stays or counts the days.
// The solver is told its range, and then the months around any day that it gets wrong.
func (c clock) calendar(part string, of func(time.Time) int) *smt.Term {
	dateOf := func(days *smt.Term) time.Time { return time.Unix(days.Number().Num().Int64()*secondsPerDay, 0).UTC() }
	months := func(call *smt.Term, args []*smt.Term, _ *smt.Term) lemma {
		var where, facts []*smt.Term
		for i := -12; i <= 12; i++ {
			start := time.Date(dateOf(args[0]).Year(), dateOf(args[0]).Month()+time.Month(i), 1, 0, 0, 0, 0, time.UTC)
			first, days := c.Int(start.Unix()/secondsPerDay), call.Args[0]
			inMonth := c.Between(days, first, c.Int(start.AddDate(0, 1, 0).Unix()/secondsPerDay-1))
			perDay := c.Int(int64(of(start.AddDate(0, 0, 1)) - of(start)))
			exact := c.Add(c.Int(int64(of(start))), c.Multiply(perDay, c.Subtract(days, first)))
			where, facts = append(where, inMonth), append(facts, c.Implies(inMonth, c.Equal(call, exact)))
		}
		return lemma{c.Or(where...), c.And(facts...)}
	}
	evaluate := func(args []*smt.Term) *smt.Term {
		if args[0].Bound*secondsPerDay > 2*maxTimestamp {
			return nil
		}
		return c.Int(int64(of(dateOf(args[0]))))
	}
	return c.Call(c.function("the "+part, smt.Int, &funcInfo{about: "the " + part, evaluate: evaluate, lemma: months}), c.days())
}

func (c clock) upTo(most int64, part *smt.Term) *smt.Term {
	c.AssumeBetween(part, c.Int(1), c.Int(most))
	return part
}
