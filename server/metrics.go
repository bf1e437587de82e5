package server

import (
	"cmp"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// Every label's values come from the code or from the pack, never from a caller.
type metrics struct {
	handler http.Handler

	decisions                   map[string]prometheus.Counter // by outcome
	ruleErrors, refused, shadow *prometheus.CounterVec
	ignored                     prometheus.Counter
	routingTime, branchTime     prometheus.Observer
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), stateCollector{s})
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: "signalbox_" + name + "_total", Help: help}, labels)
	}
	durations := promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name: "signalbox_decision_duration_seconds", Help: "Time from a request's headers to its answer.",
		Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10),
	}, []string{"contract"})
	byOutcome, decisions := counters("decisions", "Decisions, by outcome.", "contract", "outcome"), map[string]prometheus.Counter{}
	for contract, outcomes := range map[engine.Contract][]string{
		engine.Routing: {routing.Recommend, routing.Hold, routing.Invalid},
		engine.Branch:  {branch.Regular, branch.Primary, engine.Refused, engine.Failed},
	} {
		for _, outcome := range outcomes {
			decisions[outcome] = byOutcome.WithLabelValues(string(contract), outcome)
		}
	}
	return &metrics{
		handler:     promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		decisions:   decisions,
		ruleErrors:  counters("rule_errors", "Times that each rule erred.", "rule"),
		refused:     counters("requests_refused", "Requests that were refused, by HTTP status.", "status"),
		shadow:      counters("shadow_decisions", "Requests on which the shadow pack agreed, disagreed or was skipped.", "result"),
		ignored:     counters("ignored_fields", "Unknown fields and part kinds in HiRoute's route requests.").WithLabelValues(),
		routingTime: durations.WithLabelValues(string(engine.Routing)),
		branchTime:  durations.WithLabelValues(string(engine.Branch)),
	}
}

func (m *metrics) observe(d *engine.Decision, fired firings, request engine.Request, took time.Duration) {
	m.decisions[d.Outcome()].Inc()
	for firing := range d.Fired() {
		fired[firing.Rule].Add(1)
	}
	if d.Err != nil && d.Err.Rule != nil {
		m.ruleErrors.WithLabelValues(d.Err.Rule.ID).Inc()
	} else if d.Err != nil {
		m.ruleErrors.WithLabelValues("(no rules)").Inc()
	}
	if d.Contract == engine.Routing {
		m.routingTime.Observe(took.Seconds())
		return
	}
	if m.branchTime.Observe(took.Seconds()); request.Conversation() != nil {
		m.ignored.Add(float64(request.Conversation().Ignored))
	}
}

// firings counts how often each rule of a pack fires. A rule that never has is
// reported as 0, and one that a reload removes is reported no more.
type firings map[*rules.Rule]*atomic.Int64

// after returns the counts for a new pack, which go on from those of rules with the same id.
func (old firings) after(e *engine.Engine) firings {
	byID, next := map[string]*atomic.Int64{}, firings{}
	for rule, count := range old {
		byID[rule.ID] = count
	}
	for _, p := range e.Points() {
		for _, rule := range p.Rules {
			next[rule] = cmp.Or(byID[rule.ID], new(atomic.Int64))
		}
	}
	return next
}

// A stateCollector reports what the Server keeps anyway.
type stateCollector struct{ *Server }

// Describe says nothing, since the labels change with each reload.
func (stateCollector) Describe(chan<- *prometheus.Desc) {}

func (s stateCollector) Collect(out chan<- prometheus.Metric) {
	emit := func(kind prometheus.ValueType, name, help string, value int64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("signalbox_"+name, help, nil, labels), kind, float64(value))
	}
	emit(prometheus.GaugeValue, "in_flight_bytes", "Bytes of request bodies that are held.", s.budget.used.Load(), nil)
	for rule, count := range s.Pack.state.Load().fired {
		emit(prometheus.CounterValue, "rules_fired_total", "Times that each rule fired.", count.Load(), prometheus.Labels{"point": rule.Point, "rule": rule.ID})
	}
	for role, source := range map[string]*Source{"active": s.Pack, "shadow": s.Shadow} {
		if source == nil {
			continue
		}
		status, failing := source.Status(), int64(0)
		if status.LastReloadError != nil {
			failing = 1
		}
		emit(prometheus.GaugeValue, "pack_info", "The pack in service.", 1,
			prometheus.Labels{"pack": role, "digest": status.Digest, "name": status.Name, "revision": status.Revision})
		emit(prometheus.GaugeValue, "reload_failing", "1 while the folder's content is not the pack in service.", failing, prometheus.Labels{"pack": role})
		for result, count := range map[string]*atomic.Int64{"loaded": &source.loaded, "failed": &source.failed} {
			emit(prometheus.CounterValue, "reloads_total", "Reloads, by result.", count.Load(), prometheus.Labels{"pack": role, "result": result})
		}
	}
	if s.Log != nil {
		emit(prometheus.CounterValue, "log_lines_written_total", "Lines written to the decision log.", s.Log.Written(), nil)
		emit(prometheus.CounterValue, "log_lines_lost_total", "Lines that the decision log could not take.", s.Log.Lost(), nil)
	}
}
