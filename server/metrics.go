package server

import (
	"cmp"
	"iter"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/inspect"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// packMetrics are those of one pack. A named pack's have the label "pack".
// Every label's values come from the code or from a pack, never from a caller.
type packMetrics struct {
	registry *prometheus.Registry

	decisions               map[string]prometheus.Counter // by outcome
	ruleErrors, refused     *prometheus.CounterVec
	warnings                *prometheus.CounterVec
	ignored                 prometheus.Counter
	routingTime, branchTime prometheus.Observer
	judge                   *judgeMetrics // nil if there is none
	labels                  prometheus.Labels
}

var refusalStatuses = []int{
	http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusRequestTimeout,
	http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError, http.StatusServiceUnavailable,
}

func newPackMetrics(name string) *packMetrics {
	m := &packMetrics{registry: prometheus.NewRegistry(), decisions: map[string]prometheus.Counter{}, labels: prometheus.Labels{}}
	if name != "" {
		m.labels["pack"] = name
	}
	m.ruleErrors = m.counters("rule_errors", "Times that each rule erred.", "rule")
	m.refused = m.counters("requests_refused", "Requests that were refused, by HTTP status.", "status")
	for _, status := range refusalStatuses { // so that an alert on a rate sees the first
		m.refused.WithLabelValues(strconv.Itoa(status))
	}
	m.warnings = m.counters("warnings", "Requests that a rule would have held, were it enforced.", "reason")
	m.ignored = m.counters("ignored_fields", "Unknown fields and part kinds in HiRoute's route requests.").WithLabelValues()

	byOutcome := m.counters("decisions", "Decisions, by outcome.", "contract", "outcome")
	for contract, outcomes := range map[engine.Contract][]string{
		engine.Routing: {routing.Recommend, routing.Hold, routing.Invalid},
		engine.Branch:  {branch.Regular, branch.Primary, engine.Refused, engine.Failed},
	} {
		for _, outcome := range outcomes {
			m.decisions[outcome] = byOutcome.WithLabelValues(string(contract), outcome)
		}
	}
	durations := promauto.With(m.registry).NewHistogramVec(prometheus.HistogramOpts{
		Name: "signalbox_decision_duration_seconds", Help: "Time from a request's headers to its answer.",
		Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10), ConstLabels: m.labels,
	}, []string{"contract"})
	m.routingTime, m.branchTime = durations.WithLabelValues(string(engine.Routing)), durations.WithLabelValues(string(engine.Branch))
	return m
}

func (m *packMetrics) counters(name, help string, labels ...string) *prometheus.CounterVec {
	return promauto.With(m.registry).NewCounterVec(prometheus.CounterOpts{Name: "signalbox_" + name + "_total", Help: help, ConstLabels: m.labels}, labels)
}

func (m *packMetrics) count(d *engine.Decision, fired firings) {
	m.decisions[d.Outcome()].Inc()
	for firing := range d.Fired() {
		fired.add(firing.Rule)
	}
	if d.Referral != nil && d.Referral.Result != nil {
		for _, firing := range d.Referral.Result.Fired {
			fired.add(firing.Rule)
		}
	}
	for err := range harmlessErrors(d) {
		m.ruleErrors.WithLabelValues(err.Rule.ID).Inc()
	}
	for _, reason := range d.Warnings {
		m.warnings.WithLabelValues(reason).Inc()
	}
	if d.Err != nil && d.Err.Rule != nil {
		m.ruleErrors.WithLabelValues(d.Err.Rule.ID).Inc()
	} else if d.Err != nil {
		m.ruleErrors.WithLabelValues("(no rules)").Inc()
	}
	if c := d.Request().Conversation(); c != nil && c.Ignored > 0 {
		m.ignored.Add(float64(c.Ignored))
	}
}

// harmlessErrors yields the errors that leave the answer as it is: those of
// rules that only warn, and that of a rule for the judge.
func harmlessErrors(d *engine.Decision) iter.Seq[*contract.RuleError] {
	return func(yield func(*contract.RuleError) bool) {
		for firing := range d.Fired() {
			if firing.Err != nil && !yield(firing.Err) {
				return
			}
		}
		if r := d.Referral; r != nil && r.Result != nil && r.Result.Err != nil && r.Result.Err.Rule != nil {
			yield(r.Result.Err)
		}
	}
}

func (m *packMetrics) time(contract engine.Contract, took time.Duration) {
	if contract == engine.Routing {
		m.routingTime.Observe(took.Seconds())
	} else {
		m.branchTime.Observe(took.Seconds())
	}
}

// firings counts how often each rule of a pack fires, by its id. A rule that never
// has is reported as 0, and one that a reload removes is reported no more.
type firings map[string]firingCount

type firingCount struct {
	*atomic.Int64
	point string
}

func (f firings) add(rule *rules.Rule) {
	if count, ok := f[rule.ID]; ok {
		count.Add(1)
	}
}

// after returns the counts for a new pack, which go on from those of rules with the same id.
func (f firings) after(e *engine.Engine) firings {
	if e == nil {
		return f
	}
	next := firings{}
	for _, p := range inspect.Points(e) {
		for _, rule := range p.Rules {
			next[rule.ID] = firingCount{cmp.Or(f[rule.ID].Int64, new(atomic.Int64)), rule.Point}
		}
	}
	return next
}
