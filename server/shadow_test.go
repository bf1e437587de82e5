package server

import (
	"log/slog"
	"strings"
	"testing"

	"signalbox/server/audit"
)

func withShadow(shadow *Source) (s *Server, decisions *transcript) {
	decisions = new(transcript)
	s, _ = newServer(Config{Shadow: shadow, Log: audit.New(decisions, false, slog.Default())})
	return s, decisions
}

func TestShadowDisagreementsAreLoggedAndCounted(t *testing.T) {
	s, decisions := withShadow(packWith("routing.holds", "{id: freeze, when: task.writeRequired, then: FREEZE}"))
	held := ask(s, evaluatePath, request)
	expect(t, held, 200, "RECOMMEND")
	expect(t, ask(s, decidePath, conversation), 200, "regular")
	s.Close()
	check(t, s.Log.Close())

	lines := strings.Split(strings.TrimSpace(decisions.String()), "\n")
	first, second := must(audit.Parse([]byte(lines[0]))), must(audit.Parse([]byte(lines[1])))
	if len(lines) != 2 || first.ID != held.Header().Get(IDHeader) || second.Shadow != nil ||
		first.Shadow.Transition != "RECOMMEND → HOLD" || first.Shadow.Rules[0] != "+freeze" || first.Shadow.Digest != s.Shadow.Engine().Digest() {
		t.Error(decisions)
	}
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="agreed"} 1`)
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="disagreed"} 1`)
}

// Were the shadow on the requests' path, this would take more than an hour.
func TestAShadowThatHangsCostsNoAnswerAndNoLine(t *testing.T) {
	spin := strings.Repeat("[0,1,2,3,4,5,6,7,8,9].exists(n, ", 12) + "n < 0" + strings.Repeat(")", 12)
	s, decisions := withShadow(packWith("routing.holds", "{id: spins, when: '"+spin+"', then: X}"))
	const count = shadowQueue + 200
	for range count {
		expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	}
	s.Close()
	if check(t, s.Log.Close()); strings.Count(decisions.String(), "\n") != count {
		t.Errorf("%d lines of %d", strings.Count(decisions.String(), "\n"), count)
	}
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_shadow_decisions_total{result="skipped"}`)
}
