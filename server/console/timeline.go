package console

import (
	"iter"
	"math"
	"time"
)

const maxBars = 60

// A timeline counts each outcome in equal steps of time. Times are Unix milliseconds.
type timeline struct {
	From   int64            `json:"from"`
	Step   int64            `json:"step"`
	Bars   int64            `json:"bars"`
	Series map[string][]int `json:"series"` // by outcome
}

func (x *index) timeline(rows iter.Seq[entry]) timeline {
	first, last := int64(math.MaxInt64), int64(math.MinInt64)
	for r := range rows {
		first, last = min(first, r.time), max(last, r.time)
	}
	if first > last {
		return timeline{}
	}
	t := timeline{Step: stepFor(last - first), Series: map[string][]int{}}
	t.From = first - (first%t.Step+t.Step)%t.Step
	t.Bars = (last-t.From)/t.Step + 1
	series := make([][]int, len(x.tags))
	for r := range rows {
		outcome := x.firstTag(r)
		if series[outcome] == nil {
			series[outcome] = make([]int, t.Bars)
			t.Series[x.tags[outcome].name] = series[outcome]
		}
		series[outcome][(r.time-t.From)/t.Step]++
	}
	return t
}

// stepFor returns the least round step that covers a span in about maxBars.
func stepFor(span int64) int64 {
	const day = 24 * time.Hour
	for _, step := range []time.Duration{
		time.Second, 2 * time.Second, 5 * time.Second, 15 * time.Second, 30 * time.Second,
		time.Minute, 2 * time.Minute, 5 * time.Minute, 15 * time.Minute, 30 * time.Minute,
		time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour,
	} {
		if span < maxBars*step.Milliseconds() {
			return step.Milliseconds()
		}
	}
	return (span/(maxBars*day.Milliseconds()) + 1) * day.Milliseconds()
}
