package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnswers(t *testing.T) {
	s, _ := newServer(Config{})
	for _, c := range []struct {
		path, body string
		status     int
		holds      string
	}{
		{evaluatePath, request, 200, `"decision":"RECOMMEND"`},
		{"/v1/routing/evaluate?now=1800000200", request, 200, `"reasons":["SNAPSHOT_STALE"]`},
		{evaluatePath, "{}", 422, `"reasons":["INVALID_INPUT"],"problems":[{"path":"policy","message":"missing; expected an object"}`},
		{evaluatePath, strings.Repeat("[", 500_000), 422, "nested at most 64 deep"},
		{evaluatePath, request + strings.Repeat(" ", 1<<20), 413, "limit of 1048576 bytes"},
		{"/v1/routing/evaluate?now=-1", request, 400, "now: expected Unix seconds"},
		{evaluatePath + "&explain=maybe", request, 400, "explain: expected true or false"},
		{"/v1/routing/evaluate?now=1800000200&explain=true", request, 200, `"id":"snapshot-too-old","then":"SNAPSHOT_STALE","at":"holds.yaml:`},
		{"/v1/routing/policies/gone/evaluate", task, 200, `"policyRevision":null,"taskClass":"workhorse","route":null`},
		{"/v1/routing/policies/gone/evaluate", request, 422, `{"path":"policy","message":"unknown field"}`},
		{decidePath, conversation, 200, `{"group":"regular"`},
		{"//v1//decisions/", conversation, 200, `{"group":"regular"`},
		{decidePath, `{"decision":{}}`, 400, "upgrade HiRoute"},
		{decidePath, `{"a":1,"b":2,"questions":{}}`, 400, "custom extension"},
		{decidePath, "", 405, "takes POST"},
		{"/decisions", conversation, 404, "/v1/decisions"},
	} {
		w := ask(s, c.path, c.body)
		expect(t, w, c.status, c.holds)
		if decided := c.status == 200 || c.status == 422; decided && w.Header().Get(DigestHeader) != defaultEngine().Digest() {
			t.Errorf("%s: no digest", c.path)
		} else if !decided && w.Header().Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s: not a problem", c.path)
		}
	}
	s.TestClock = false
	expect(t, ask(s, evaluatePath, request), 400, "--test-clock")
}

func TestAWrongMethodIsToldTheRightOne(t *testing.T) {
	s, _ := newServer(Config{})
	for _, e := range endpoints(s) {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, httptest.NewRequest(http.MethodPut, "http://localhost"+strings.NewReplacer("{", "", "}", "").Replace(e.path), nil))
		expect(t, w, 405, "takes "+e.method)
		if allow := w.Header().Get("Allow"); allow != e.method {
			t.Errorf("%s: Allow: %q", e.path, allow)
		}
	}
	s.Auth = must(NewAuth("Authorization", "", "secret"))
	expect(t, ask(s, decidePath, ""), 401, "")
}

func TestContext(t *testing.T) {
	s, _ := newServer(Config{Pack: packWith("routing.holds", `{id: spends, when: 'context.team == "a&b" && context.spend != null && context.spend > 5', then: SPENDS}`,
		`context: {team: {type: string, required: true, logged: true}, spend: {type: double, logged: false}}`)})
	for query, want := range map[string]string{
		"&context.team=a%26b&context.spend=5.5":  `"SPENDS"`,
		"&context%2Eteam=a%26b&context.spend=5":  "RECOMMEND",
		"":                                       `"path":"context.team"`,
		"&context.team=a&context.team=a":         `"path":"context.team"`,
		"&context.team=a&context.spend=much":     `"path":"context.spend"`,
		"&context.team=a&context.repository=one": `"path":"context.repository"`,
	} {
		status := 200
		if strings.Contains(want, "path") {
			status = 422
		}
		expect(t, ask(s, evaluatePath+query, request), status, want)
	}
	for _, query := range []string{"&context=team", "&context[team]=a", "&context.team=%zz", "&context.team=a;context.spend=9"} {
		expect(t, ask(s, evaluatePath+query, request), 400, "")
	}
	expect(t, ask(s, decidePath+"?context.team=a", conversation), 200, "regular")
	expect(t, ask(s, decidePath, conversation), 200, "regular") // no rule for a conversation reads it
}

func TestWarningsAreCounted(t *testing.T) {
	s, _ := newServer(Config{Pack: packWith("routing.holds", "{id: soon, enforceFrom: 2999-01-01, when: task.writeRequired, then: SOON}")})
	expect(t, ask(s, evaluatePath, request), 200, `"warnings":["SOON"]`)
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_warnings_total{reason="SOON"} 1`)
}

func TestAnErrorInARuleThatOnlyWarnsIsReported(t *testing.T) {
	s, log := newServer(Config{Pack: packWith("routing.holds", "{id: soon, enforceFrom: 2999-01-01, when: 1 / task.depth > 0, then: SOON}")})
	expect(t, ask(s, evaluatePath, request), 200, `"decision":"RECOMMEND"`)
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_rule_errors_total{rule="soon"} 1`)
	if !strings.Contains(log.String(), "division by zero") {
		t.Errorf("the log says %s", log)
	}
}

func TestRuleErrors(t *testing.T) {
	s, log := newServer(Config{Pack: packWith("branch.difficulty", "{id: broken, add: 1 / history.rounds}")})
	expect(t, ask(s, decidePath, conversation), 500, `rule \"broken\" at a.yaml:2: division by zero`)
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_rule_errors_total{rule="broken"} 1`)
	if !strings.Contains(log.String(), "division by zero") {
		t.Errorf("the log says %s", log)
	}
}

func TestMetrics(t *testing.T) {
	s, _ := newServer(Config{})
	ask(s, "/v1/routing/evaluate?now=1800000200", request)
	ask(s, decidePath, `{"new":1,`+strings.Replace(conversation[1:], `[{"kind"`, `[{"kind":"audio"},{"kind"`, 1))
	ask(s, decidePath, "[]")
	for _, line := range []string{
		`signalbox_decisions_total{contract="routing",outcome="HOLD"} 1`,
		`signalbox_decisions_total{contract="branch",outcome="regular"} 1`,
		`signalbox_rules_fired_total{point="routing.holds",rule="snapshot-too-old"} 1`,
		`signalbox_requests_refused_total{status="400"} 1`,
		`signalbox_decision_duration_seconds_count{contract="branch"} 2`,
		`signalbox_ignored_fields_total 2`,
		`signalbox_in_flight_bytes 0`,
		`signalbox_pack_info{digest="` + defaultEngine().Digest(),
	} {
		expect(t, ask(s, "/metrics", ""), 200, line)
	}
}

func TestRefusalsAreLoggedAtARate(t *testing.T) {
	s, log := newServer(Config{})
	for range 500 {
		ask(s, "/nowhere", "")
	}
	ask(s, decidePath, "{}")
	if lines := strings.Count(log.String(), "\n"); lines > 250 || !strings.Contains(log.String(), "latest_user: missing") {
		t.Errorf("%d lines:\n%s", lines, log)
	}
}
