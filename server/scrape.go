package server

import (
	"cmp"
	"maps"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"signalbox/server/source"
)

// metricsHandler gathers the process's metrics and every pack's.
func (s *Server) metricsHandler() func(*call) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), stateCollector{s})
	all := prometheus.Gatherers{registry}
	for _, p := range s.packs() {
		all = append(all, p.metrics.registry)
	}
	handler := promhttp.HandlerFor(all, promhttp.HandlerOpts{})
	return func(c *call) {
		c.conn.enter(answering)
		handler.ServeHTTP(c.w, c.r)
	}
}

// A stateCollector reports what the Server keeps anyway.
type stateCollector struct{ *Server }

// Describe says nothing, since the labels change with each reload.
func (stateCollector) Describe(chan<- *prometheus.Desc) {}

func (s stateCollector) Collect(metrics chan<- prometheus.Metric) {
	out := scrape(metrics)
	held, waiting := s.budget.load()
	out.gauge("in_flight_bytes", "Bytes of request bodies that are held.", held, nil)
	out.gauge("waiting_bodies", "Request bodies that wait for room.", int64(waiting), nil)
	out.gauge("connections", "Open connections.", int64(s.conns.count()), nil)
	out.counter("connections_displaced", "Connections that were closed to make room for new ones.", s.conns.displaced.Load(), nil)
	for label, source := range s.sources() {
		out.source(label, source)
	}
	if s.Baseline == s.Pack { // so that an alert on the baseline needn't know
		out.source(BaselineLabel, s.Baseline)
	}
	for _, p := range s.packs() {
		out.flag("secret_missing", "1 while the file of a secret holds none.", cmp.Or(p.auth, s.Auth).missing(), prometheus.Labels{"pack": cmp.Or(p.name, MainLabel)})
		for id, count := range p.current().fired {
			labels := prometheus.Labels{"point": count.point, "rule": id}
			maps.Copy(labels, p.metrics.labels)
			out.counter("rules_fired", "Times that each rule fired.", count.Load(), labels)
		}
	}
	if s.Log != nil {
		out.counter("log_lines_written", "Lines written to the decision log.", s.Log.Written(), nil)
		out.counter("log_lines_lost", "Lines that the decision log could not take.", s.Log.Lost(), nil)
		out.flag("log_failing", "1 while decisions are refused because the decision log can't be written.", s.Log.Err() != nil, nil)
	}
}

// A scrape takes the values of one reading of the metrics.
type scrape chan<- prometheus.Metric

func (out scrape) source(name string, s *source.Source) {
	status, labels := s.Status(), prometheus.Labels{"pack": name}
	if status.Digest != "" {
		out.gauge("pack_info", "The pack in service.", 1,
			prometheus.Labels{"pack": name, "digest": status.Digest, "name": status.Name, "revision": status.Revision})
	}
	out.flag("reload_failing", "1 while the pack's latest content can't be fetched or served.", status.LastReloadError != nil, labels)
	out.flag("reload_pending", "1 while a change that drops something waits for the writing to end.", status.Pending != nil, labels)
	if status.BaselineDigest != "" {
		out.gauge("tests_broken_by_baseline", "Tests of the pack that fail under the baseline in service.", int64(len(status.TestsBrokenByBaseline)), labels)
	}
	loaded, failed := s.Reloads()
	for result, count := range map[string]int64{"loaded": loaded, "failed": failed} {
		out.counter("reloads", "Reloads, by result.", count, prometheus.Labels{"pack": name, "result": result})
	}
}

func (out scrape) flag(name, help string, on bool, labels prometheus.Labels) {
	if on {
		out.gauge(name, help, 1, labels)
	} else {
		out.gauge(name, help, 0, labels)
	}
}

func (out scrape) gauge(name, help string, value int64, labels prometheus.Labels) {
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc("signalbox_"+name, help, nil, labels), prometheus.GaugeValue, float64(value))
}

func (out scrape) counter(name, help string, value int64, labels prometheus.Labels) {
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc("signalbox_"+name+"_total", help, nil, labels), prometheus.CounterValue, float64(value))
}
