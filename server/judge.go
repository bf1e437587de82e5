package server

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"signalbox/engine"
	"signalbox/engine/codec/hiroute"
	"signalbox/server/judge"
)

// consult returns the decision to give, which is the judge's if the rules ask
// for it and it comes in time. The judge has bounds of its own, so the turn
// first gives up the slot and the bytes that other turns need.
func (c *call) consult(d *engine.Decision, q *question, held *slot) (*engine.Decision, *judge.Opinion) {
	if c.Judge == nil || q.codec != hiroute.Codec || !d.Answered() {
		return d, nil
	}
	if c.Log != nil && c.Log.Failing() { // a conversation leaves only if that can be recorded
		return d, nil
	}
	held.leave()
	q.body.uncharge()
	ctx, cancel := context.WithDeadline(c.r.Context(), q.start.Add(c.Judge.Timeout())) // the caller's own clock has run since then
	defer cancel()
	final, opinion := c.Judge.Ask(ctx, d, q.body.data, c.r.Header)
	if opinion != nil {
		c.pack.metrics.judge.count(opinion)
	}
	return final, opinion
}

type judgeMetrics struct {
	turns, disagreements *prometheus.CounterVec
	delay                prometheus.Observer
}

func (m *packMetrics) addJudge() {
	m.judge = &judgeMetrics{
		turns:         m.counters("judge_turns", "Turns that were put to the judge, by why and with what result.", "asked", "result"),
		disagreements: m.counters("judge_disagreements", "Turns on which the judge chose otherwise than the rules.", "asked"),
		delay: promauto.With(m.registry).NewHistogram(prometheus.HistogramOpts{
			Name: "signalbox_judge_duration_seconds", Help: "Time that a call to the judge took.",
			Buckets: []float64{.05, .1, .25, .5, .75, 1, 1.5, 2, 3, 5}, ConstLabels: m.labels,
		}),
	}
	for _, asked := range []string{judge.ByRule, judge.BySample} { // so that a rate is 0, not absent
		m.judge.turns.WithLabelValues(asked, judge.Answered)
		m.judge.disagreements.WithLabelValues(asked)
	}
}

func (m *judgeMetrics) count(o *judge.Opinion) {
	m.turns.WithLabelValues(o.Asked, o.Result).Inc()
	if o.Called() {
		m.delay.Observe(o.Millis / 1000)
	}
	if o.Disagreed() {
		m.disagreements.WithLabelValues(o.Asked).Inc()
	}
}
