package judge_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/rules"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The rules give every turn to regular, and what they say of the judge is in its one word.
var pack = sync.OnceValue(func() *engine.Engine {
	return must(engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("group.yaml", []byte(`{point: branch.group, rules: [{id: cheap, advisory: true, then: regular}]}`)),
		rules.NewFile("judge.yaml", []byte(`{point: branch.judge, rules: [
  {id: private, when: latest.text == "private", then: keep},
  {id: errs, when: 'latest.text == "errs" && 1 / (latest.length - 1) > 0', then: keep},
  {id: unsure, when: latest.text != "sure", then: ask}]}`)),
		rules.NewFile("pack.yaml", []byte(`{format: 1, name: default, revision: r, extends: none, files: [group.yaml, judge.yaml]}`)),
	})))
})

func turn(text string) []byte {
	return fmt.Appendf(nil, `{ "route":{"kind":"smart_saving","groups":["regular","primary"]},"history_partial":false,"visible_conversation":[],
"latest_user":[{"kind":"text","text":%q}],"preceding_stage":null,"later_field":1}`, text)
}

func decide(text string) *engine.Decision {
	return pack().Answer(engine.Parse(engine.Branch, turn(text), 0, ""))
}

func ask(j *judge.Judge, text string) (*engine.Decision, *judge.Opinion) {
	return j.Ask(context.Background(), decide(text), turn(text), nil)
}

// A standIn is a judge on loopback that counts its calls.
type standIn struct {
	*httptest.Server
	calls atomic.Int64
}

func serve(t *testing.T, handle http.HandlerFunc) *standIn {
	s := new(standIn)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.calls.Add(1)
		handle(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *standIn) judge(c judge.Config) *judge.Judge {
	c.URL = s.URL + "/v1/decisions"
	if c.Timeout == 0 {
		c.Timeout = time.Minute // so that a busy machine fails no test
	}
	return must(judge.New(c))
}

func says(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }
}

func hangs(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

const primary = `{"group":"primary","reason":"They wrote a secret."}`

func TestAValidAnswerIsUsedAndItsReasonIsNotLogged(t *testing.T) {
	j, ours, path := serve(t, says(primary)).judge(judge.Config{}), decide("unsure"), filepath.Join(t.TempDir(), "log")
	final, o := j.Ask(t.Context(), ours, turn("unsure"), nil)
	if got := string(final.AppendJSON(nil)); got != `{"group":"primary","reason":"The judge decided. They wrote a secret."}` || !o.Disagreed() || ours.Outcome() != "regular" {
		t.Errorf("%s, %+v", got, o)
	}
	log := must(audit.Open(path, audit.Options{}))
	must(0, log.KeepPack(pack().Pack(), nil))
	log.Append(&audit.Entry{ID: "1", Decision: ours, Judge: o})
	must(0, log.Close())
	line := must(os.ReadFile(path))
	if r := must(audit.Parse(line)); bytes.Contains(line, []byte("secret")) || r.Outcome != "primary" || r.Referral != "ask" || !r.Judge.Disagreed() {
		t.Errorf("%s", line)
	}
	if v := must(audit.Verify([]string{path}, nil, &audit.PackStore{Logs: []string{path}})); v.FaultCount > 0 || v.Replayed != 1 {
		t.Errorf("%+v", v)
	}
}

func TestABadAssessmentIsDroppedAndTheChoiceKept(t *testing.T) {
	j := serve(t, says(`{"group":"primary","assessment":{"score":1,"partial":false}}`)).judge(judge.Config{}) // there is no stage to score
	for range 10 {
		if final, o := ask(j, "unsure"); o.Result != judge.Answered || o.Theirs.Score != nil || final.Outcome() != "primary" {
			t.Fatalf("%+v", o)
		}
	}
}

func TestTheRequestGoesAsItCameWithNoHeaderOfTheCallers(t *testing.T) {
	got := make(chan string, 1)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		got <- fmt.Sprintf("%s %s %v %s", r.Method, r.URL, r.Header, must(io.ReadAll(r.Body)))
		says(primary)(w, r)
	})
	body := turn("unsure")
	s.judge(judge.Config{Header: http.Header{"X-Key": {"theirs"}}}).Ask(t.Context(), decide("unsure"), body, http.Header{"Authorization": {"ours"}, "Cookie": {"a=b"}})
	want := fmt.Sprintf("POST /v1/decisions map[Accept:[application/json] Content-Length:[%d] Content-Type:[application/json] "+
		"Signalbox-Second-Opinion:[1] User-Agent:[signalbox] X-Key:[theirs]] %s", len(body), body)
	if sent := <-got; sent != want {
		t.Errorf("sent %s", sent)
	}
}

func TestOnlyWhatTheRulesLetLeaveIsSent(t *testing.T) {
	s := serve(t, says(primary))
	always, never := s.judge(judge.Config{Sample: 1}), s.judge(judge.Config{})
	for name, o := range map[string]*judge.Opinion{
		"a keep rule":         second(ask(always, "private")),
		"a keep rule errs":    second(ask(always, "errs")),
		"the rules are sure":  second(ask(never, "sure")),
		"there is no judge":   second(ask(nil, "unsure")),
		"a refused request":   second(always.Ask(t.Context(), pack().Answer(engine.Parse(engine.Branch, []byte("{}"), 0, "")), []byte("{}"), nil)),
		"a routing request":   second(always.Ask(t.Context(), pack().Answer(engine.Invalid(engine.Routing, "no")), nil, nil)),
		"we are asked as one": second(always.Ask(t.Context(), decide("unsure"), turn("unsure"), http.Header{judge.AskedHeader: {"1"}})),
	} {
		if o != nil || s.calls.Load() > 0 {
			t.Errorf("%s: %+v", name, o)
		}
	}
}

func second[A, B any](_ A, b B) B { return b }

func TestAShareOfTheSureTurnsIsSampled(t *testing.T) {
	j, sampled := serve(t, says(primary)).judge(judge.Config{Sample: 0.2}), 0
	for range 1000 {
		if _, o := ask(j, "sure"); o != nil && o.Asked == judge.BySample && o.Rate == 0.2 {
			sampled++
		}
	}
	if sampled < 110 || sampled > 290 { // seven standard deviations
		t.Errorf("%d of 1000", sampled)
	}
}

func TestTheRulesAnswerStandsWhateverTheJudgeDoes(t *testing.T) {
	elsewhere := serve(t, says(primary))
	var poured atomic.Int64
	raw := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, text)
			_ = conn.Close()
		}
	}
	for name, c := range map[string]struct {
		handle http.HandlerFunc
		result string
	}{
		"hangs": {hangs, judge.Timeout},
		"hangs in its answer": {func(w http.ResponseWriter, r *http.Request) {
			says(`{"group":`)(w, r)
			_ = http.NewResponseController(w).Flush()
			hangs(w, r)
		}, judge.Timeout},
		"refuses connections": {nil, judge.Unreachable},
		"hangs up":            {raw(""), judge.Unreachable},
		"isn't HTTP":          {raw("secret\r\n\r\n"), judge.Unreachable},
		"is cut short":        {raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n" + primary), judge.Unreachable},
		"has endless headers": {raw("HTTP/1.1 200 OK\r\n" + strings.Repeat("A: secret\r\n", 20_000)), judge.Unreachable},
		"fails":               {func(w http.ResponseWriter, _ *http.Request) { http.Error(w, primary, http.StatusBadGateway) }, judge.Refused},
		"redirects":           {http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP, judge.Refused},
		"compresses":          {raw("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + primary), judge.Invalid},
		"answers rubbish":     {says("<html>secret"), judge.Invalid},
		"answers nothing":     {says(""), judge.Invalid},
		"adds a field":        {says(`{"group":"primary","secret":1}`), judge.Invalid},
		"repeats a field":     {says(`{"group":"primary","group":"primary"}`), judge.Invalid},
		"gives a null":        {says(`{"group":"primary","reason":null}`), judge.Invalid},
		"names another group": {says(`{"group":"secret"}`), judge.Invalid},
		"names a branch":      {says(`{"branch_id":"secret"}`), judge.Invalid},
		"answers 100 MB": {func(w http.ResponseWriter, r *http.Request) {
			says(primary)(w, r)
			for padding := bytes.Repeat([]byte(" "), 100_000); poured.Load() < 100e6 && second(w.Write(padding)) == nil; {
				poured.Add(int64(len(padding)))
			}
		}, judge.Invalid},
	} {
		s, config := serve(t, c.handle), judge.Config{}
		if c.handle == nil {
			s.Close()
		} else if c.result == judge.Timeout {
			config.Timeout = 100 * time.Millisecond
		}
		ours := decide("unsure")
		final, o := s.judge(config).Ask(t.Context(), ours, turn("unsure"), nil)
		if final != ours || o.Result != c.result || o.Theirs != nil || o.Why == "" || strings.Contains(o.Why, "secret") {
			t.Errorf("a judge that %s: %+v", name, o)
		}
	}
	if elsewhere.calls.Load() > 0 || poured.Load() > 50e6 {
		t.Errorf("%d redirects were followed, and %d bytes taken", elsewhere.calls.Load(), poured.Load())
	}
}

func TestNobodyWaitsForAPlaceAndLeavingIsNoFailure(t *testing.T) {
	s := serve(t, hangs)
	j := s.judge(judge.Config{MaxInFlight: 6})
	for round := range int64(2) {
		ctx, leave := context.WithCancel(t.Context())
		var callers sync.WaitGroup
		for range 6 {
			callers.Go(func() {
				if _, o := j.Ask(ctx, decide("unsure"), turn("unsure"), nil); o.Result != judge.Abandoned {
					t.Errorf("a caller that left: %+v", o)
				}
			})
		}
		for s.calls.Load() < 6*(round+1) && !t.Failed() {
			time.Sleep(time.Millisecond)
		}
		for range 10 {
			if unsure, sure := second(ask(j, "unsure")), second(ask(j, "sure")); unsure.Result != judge.Busy || sure != nil {
				t.Errorf("while the judge hangs: %+v, %+v", unsure, sure)
			}
		}
		leave()
		callers.Wait()
	}
}

func TestCallsAMinuteAreBounded(t *testing.T) {
	s := serve(t, says(primary))
	j := s.judge(judge.Config{PerMinute: 3})
	for range 20 {
		ask(j, "unsure")
	}
	if _, o := ask(j, "unsure"); o.Result != judge.Limited || s.calls.Load() != 3 {
		t.Errorf("%+v after %d calls", o, s.calls.Load())
	}
}

func TestAJudgeThatKeepsFailingIsLeftAlone(t *testing.T) {
	var mended atomic.Bool
	var reports bytes.Buffer
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if mended.Load() {
			says(primary)(w, r)
		}
	})
	j := s.judge(judge.Config{Pause: time.Hour})
	for range 20 {
		ask(j, "unsure")
	}
	if _, o := ask(j, "unsure"); o.Result != judge.Suspended || s.calls.Load() != 5 {
		t.Errorf("%+v after %d calls", o, s.calls.Load())
	}
	j = s.judge(judge.Config{Pause: time.Millisecond, Logger: slog.New(slog.NewTextHandler(&reports, nil))})
	for range 5 {
		ask(j, "unsure")
	}
	mended.Store(true)
	time.Sleep(5 * time.Millisecond)
	if _, o := ask(j, "unsure"); o.Result != judge.Answered || !strings.Contains(reports.String(), "keeps failing") || !strings.Contains(reports.String(), "answers again") {
		t.Errorf("once it is mended: %+v\n%s", o, &reports)
	}
}

func TestABadConfigIsRefused(t *testing.T) {
	const url = "http://127.0.0.1/v1/decisions"
	for _, c := range []judge.Config{
		{}, {URL: "localhost:8080/v1/decisions"}, {URL: "file:///judge"}, {URL: "http://user:secret@127.0.0.1/"},
		{URL: url, Sample: 5}, {URL: url, Sample: math.NaN()}, {URL: url, Timeout: -1},
	} {
		if _, err := judge.New(c); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
