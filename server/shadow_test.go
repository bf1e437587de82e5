package server

import (
	"strings"
	"testing"

	"signalbox/server/audit"
)

func withLog(config Config) (s *Server, decisions *transcript) {
	decisions = new(transcript)
	config.Log = audit.Stream(decisions, audit.Options{})
	s, _ = newServer(config)
	return s, decisions
}

func records(decisions *transcript) (all []*audit.Record) {
	for line := range strings.Lines(decisions.String()) {
		all = append(all, must(audit.Parse([]byte(line))))
	}
	return all
}

func TestShadowDisagreementsAreLoggedAndCounted(t *testing.T) {
	const context = "context: {team: {type: string, logged: true}}"
	s, decisions := withLog(Config{
		Pack:   packWith("routing.holds", `{id: freeze, when: context.team == "b", then: FREEZE}`, context),
		Shadow: packWith("routing.holds", `{id: freeze, when: context.team == "a", then: FREEZE}`, context),
	})
	expect(t, ask(s, decidePath, conversation), 200, "regular")
	held := ask(s, evaluatePath+"&context.team=a", request)
	expect(t, held, 200, "RECOMMEND")
	s.Close()
	check(t, s.Log.Close())

	lines := records(decisions)
	last := lines[len(lines)-1]
	if len(lines) != 3 || lines[1].ID != held.Header().Get(IDHeader) || last.ID != lines[1].ID || last.IsDecision() ||
		last.Shadow.Transition != "RECOMMEND → HOLD" || last.Shadow.Rules[0] != "+freeze" || last.Shadow.Digest != s.Shadow.Engine().Digest() {
		t.Error(decisions)
	}
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="agreed"} 1`)
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="disagreed"} 1`)
}

func TestAShadowThatHangsCostsNoAnswerAndNoLine(t *testing.T) {
	s, decisions := withLog(Config{Shadow: Fixed(defaultEngine())})
	s.Close() // nothing takes from its queue now
	const count = shadowQueue + 200
	for range count {
		expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	}
	if lines := strings.Count(decisions.String(), "\n"); lines != count || s.shadow.bytes.Load() > shadowBytes {
		t.Errorf("%d lines of %d, and %d bytes in the queue", lines, count, s.shadow.bytes.Load())
	}
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="skipped"}`)
	check(t, s.Log.Close())
}
