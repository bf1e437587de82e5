package server

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"signalbox/server/audit"
)

func TestADecisionIsLoggedBeforeItIsGiven(t *testing.T) {
	const traceparent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	s, decisions := withLog(Config{Named: []NamedPack{{Name: "team", Source: Fixed(defaultEngine())}}})
	w := ask(s, "/v1/packs/team/decisions", conversation, "X-Request-Id", "turn-7", "Traceparent", traceparent)
	lines := records(decisions)
	if len(lines) != 1 || lines[0].ID != w.Header().Get(IDHeader) || lines[0].Pack != "team" || lines[0].RequestID != "turn-7" || lines[0].Traceparent != traceparent {
		t.Error(decisions)
	}
	if s.Log.Head() == "" {
		t.Error("the log has no head")
	}
	expect(t, ask(s, "/v1/status", ""), 200, `"log":{"head":"`+s.Log.Head()+`"}`)
	check(t, s.Log.Close())
}

// A disk is a log's file that can fill up.
type disk struct{ full atomic.Bool }

func (d *disk) Write(b []byte) (int, error) {
	if d.full.Load() {
		return 0, errors.New("no space left")
	}
	return len(b), nil
}

func TestNoDecisionIsGivenWithoutItsLine(t *testing.T) {
	var d disk
	s, _ := newServer(Config{Log: audit.Stream(&d, audit.Options{})})
	d.full.Store(true)
	for path, body := range map[string]string{evaluatePath: request, decidePath: conversation} {
		w := ask(s, path, body)
		expect(t, w, 503, "could not be logged")
		if w.Header().Get(IDHeader) != "" || strings.Contains(w.Body.String(), "RECOMMEND") {
			t.Error(w)
		}
	}
	expect(t, ask(s, "/readyz", ""), 503, "decision log")
	expect(t, ask(s, "/healthz", ""), 200, "")
	expect(t, ask(s, "/v1/status", ""), 200, "no space left")
	expect(t, ask(s, "/metrics", ""), 200, "signalbox_log_failing 1")

	d.full.Store(false)
	eventually(t, "it is ready again, with no traffic", func() bool { return ask(s, "/readyz", "").Code == 200 })
	expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	check(t, s.Log.Close())
}

func TestUnderBestEffortDecisionsGoOn(t *testing.T) {
	var d disk
	s, _ := newServer(Config{Log: audit.Stream(&d, audit.Options{BestEffort: true})})
	d.full.Store(true)
	expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	eventually(t, "the line is counted", func() bool {
		return strings.Contains(ask(s, "/metrics", "").Body.String(), "signalbox_log_lines_lost_total 1")
	})
	expect(t, ask(s, "/readyz", ""), 200, "")
	_ = s.Log.Close()
}
