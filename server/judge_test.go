package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

const askUnlessPartial = "{id: own-ask, when: '!history.partial', then: ask}, {id: own-keep, when: history.partial, then: keep}"

func TestTheJudgesAnswerIsGivenLoggedAndCounted(t *testing.T) {
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"group":"primary","reason":"It quotes a typo."}`)
	}))
	defer standIn.Close()
	pack := packWith("branch.judge", askUnlessPartial)
	s, decisions := withLog(Config{Pack: pack, Shadow: pack, Judge: must(judge.New(judge.Config{URL: standIn.URL, Timeout: time.Minute}))})
	expect(t, ask(s, decidePath, conversation), 200, `{"group":"primary"`)
	expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	s.Close()
	check(t, s.Log.Close())
	if first := records(decisions)[0]; first.Judge == nil || !first.Judge.Disagreed() || strings.Contains(decisions.String(), "a typo") {
		t.Error(decisions)
	}
	for _, line := range []string{
		`signalbox_judge_turns_total{asked="rule",result="answered"} 1`,
		`signalbox_judge_disagreements_total{asked="rule"} 1`,
		`signalbox_judge_duration_seconds_count 1`,
		`signalbox_decisions_total{contract="branch",outcome="primary"} 1`,
		`signalbox_rules_fired_total{point="branch.judge",rule="own-ask"} 1`,
		`signalbox_shadow_decisions_total{result="agreed"} 2`, // with the rules, not with the judge
	} {
		expect(t, ask(s, "/metrics", ""), 200, line)
	}
}

func TestAModelRequestIsDecidedLoggedAndShadowedButNeverJudged(t *testing.T) {
	standIn := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the judge was asked") }))
	defer standIn.Close()
	team := packWith("branch.group", `{id: own, when: context.team == "a", then: regular}`, "context: {team: {type: string, required: true, logged: true}}")
	s, decisions := withLog(Config{
		Pack: packWith("branch.judge", "{id: own-ask, then: ask}"), Shadow: packWith("branch.group", "{id: own, then: regular}"),
		Named: []NamedPack{{Name: "a", Source: team, Context: engine.Context{{Name: "team", Value: "a"}}}},
		Judge: must(judge.New(judge.Config{URL: standIn.URL, Sample: 1})),
	})
	expect(t, ask(s, messagesPath, chat), 200, `{"group":"primary"`)
	expect(t, ask(s, "/v1/packs/a/messages/decide", chat), 200, `{"group":"regular"`)
	expect(t, ask(s, messagesPath, `{"messages":[]}`), 400, "")
	s.Close()
	check(t, s.Log.Close())
	if log := decisions.String(); strings.Count(log, `"codec":"messages"`) != 2 || !strings.Contains(log, `"team":"a"`) || strings.Contains(log, "typo.") {
		t.Error(log)
	}
	if metrics := ask(s, "/metrics", "").Body.String(); !strings.Contains(metrics, `signalbox_shadow_decisions_total{result="disagreed"} 1`) {
		t.Error(metrics)
	}
}

func TestNoConversationLeavesWhileTheLogFails(t *testing.T) {
	var calls atomic.Int64
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		_, _ = io.WriteString(w, `{"group":"primary"}`)
	}))
	defer standIn.Close()
	for bestEffort, status := range map[bool]int{false: 503, true: 200} {
		var d disk
		s, _ := newServer(Config{
			Pack: packWith("branch.judge", askUnlessPartial), Log: audit.Stream(&d, audit.Options{BestEffort: bestEffort}),
			Judge: must(judge.New(judge.Config{URL: standIn.URL, Timeout: time.Minute})),
		})
		d.full.Store(true)
		ask(s, evaluatePath, request)
		eventually(t, "the log fails", s.Log.Failing)
		calls.Store(0)
		expect(t, ask(s, decidePath, conversation), status, "")
		if calls.Load() != 0 {
			t.Error("the judge was asked")
		}
		d.full.Store(false)
		eventually(t, "the judge is asked again", func() bool { return strings.Contains(ask(s, decidePath, conversation).Body.String(), "judge decided") })
		_ = s.Log.Close()
	}
}

func TestATurnThatWaitsForTheJudgeHoldsNothing(t *testing.T) {
	arrived, answer := make(chan struct{}), make(chan struct{})
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		arrived <- struct{}{}
		<-answer
		w.WriteHeader(http.StatusInternalServerError)
	}))
	defer standIn.Close()
	s, _ := newServer(Config{
		Pack: packWith("branch.judge", askUnlessPartial), MaxInFlightBytes: 400_000,
		Judge: must(judge.New(judge.Config{URL: standIn.URL, Timeout: time.Minute})),
	})
	turn := padded(200_000)
	var waiting sync.WaitGroup
	for range 2 * cap(s.lanes.forSize(len(turn)).slots) {
		waiting.Go(func() { expect(t, ask(s, decidePath, turn), 200, `{"group":"regular"`) })
		select {
		case <-arrived:
		case <-time.After(2 * maxWait):
			t.Error("a turn never reached the judge")
		}
	}
	expect(t, ask(s, decidePath, strings.Replace(turn, `"history_partial":false`, `"history_partial":true`, 1)), 200, "regular")
	close(answer)
	waiting.Wait()
	expect(t, ask(s, "/metrics", ""), 200, `signalbox_judge_turns_total{asked="rule",result="refused"} 4`)
}
