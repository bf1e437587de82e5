package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
)

// loadTop writes the folders of an archive, and loads the one named top.
func loadTop(t *testing.T, archive string) (*engine.Engine, error) {
	t.Helper()
	dir := t.TempDir()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		name := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, f.Data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return engine.Load(filepath.Join(dir, "top"))
}

const declaresContext = `
-- top/pack.yaml --
format: 1
name: t
revision: r
extends: default
files: [a.yaml]
context:
  team: {type: string, values: [payments, search], required: true, logged: true}
  spend: {type: double, logged: false}
  tries: {type: int, logged: true}
-- top/a.yaml --
point: routing.holds
rules:
  - {id: spend, when: context.team == "payments" && context.spend > 100.0, then: SPEND}
`

func routed(e *engine.Engine, context string) *engine.Decision {
	return e.Answer(engine.ParseLine(engine.Routing, []byte(`{"context":`+context+`,"request":`+string(packtest.BaseRequest)+`}`), packtest.BaseNow, ""))
}

func TestContextIsCheckedAgainstThePack(t *testing.T) {
	e := must(loadTop(t, declaresContext))
	for context, want := range map[string]string{
		`{"team":"search"}`:                 "RECOMMEND",
		`{"team":"search","tries":null}`:    "RECOMMEND",
		`{"team":"payments","spend":101}`:   "SPEND",
		`{"team":"payments"}`:               "context.spend is unknown (null)",
		`{}`:                                "context.team: missing",
		`{"team":null}`:                     "context.team: expected one of payments, search",
		`{"team":"serach"}`:                 "context.team: expected one of payments, search",
		`{"team":"search","team":"search"}`: "context.team: given more than once",
		`{"team":"search","spend":"5"}`:     "context.spend: expected a number",
		`{"team":"search","tries":1.5}`:     "context.tries: expected a whole number",
		`{"team":"search","SECRET":1}`:      "context.*: the pack declares no such context fact",
	} {
		if d := routed(e, context); !strings.Contains(d.Summary()+" "+d.Cause(), want) {
			t.Errorf("%s: %s %s", context, d.Summary(), d.Cause())
		}
	}
	for text, valid := range map[string]bool{"101": true, "1e3": true, "": false, "null": false, "NaN": false, "1,5": false, "0x10": false, "1e999": false} {
		d := e.Route(*baseRequest(t), "", engine.ContextValue{Name: "team", Value: "payments"}, engine.ContextValue{Name: "spend", Value: text})
		if (d.Problems == nil) != valid {
			t.Errorf("spend=%s: %s %v", text, d.Summary(), d.Problems)
		}
	}
}

func TestContextThatIsNotLoggedIsUnknownAndUnseen(t *testing.T) {
	e := must(loadTop(t, declaresContext))
	held := routed(e, `{"team":"payments","spend":4711}`)
	recording := held.Record(nil)
	if all := string(lines.Encode(held.Explain())) + string(recording.Context); string(recording.Context) != `{"team":"payments","tries":null}` || strings.Contains(all, "4711") {
		t.Error(all)
	}
	if _, err := e.Replay(must(recording.Request())); !errors.Is(err, contract.ErrNotLogged) {
		t.Errorf("a rule read spend, and the replay gave %v", err)
	}
	if d, err := e.Replay(must(routed(e, `{"team":"search","spend":1}`).Record(nil).Request())); err != nil || d.Outcome() != "RECOMMEND" {
		t.Errorf("no rule read spend, and the replay gave %v", err)
	}
	if _, err := e.Replay(must(routed(must(engine.Default()), "null").Record(nil).Request())); !errors.Is(err, contract.ErrNotLogged) {
		t.Errorf("the record is older than the context, and the replay gave %v", err)
	}
}

func TestDatesTurnAHoldIntoAWarningAndEndIt(t *testing.T) {
	e := must(loadTop(t, `
-- top/pack.yaml --
{format: 1, name: t, revision: r, extends: none, files: [a.yaml]}
-- top/a.yaml --
point: routing.holds
rules:
  - {id: freeze, enforceFrom: 2027-02-01, until: 2027-02-01, then: FREEZE}
  - {id: errs, enforceFrom: 2027-01-01, until: 2027-01-01, when: 1 / task.depth > 0, then: NEVER}
`))
	const january, february, day = 1798761600, 1801440000, 86400
	request := baseRequest(t)
	for now, want := range map[int64]string{
		january - 1:        `"RECOMMEND",…"reasons":[],"warnings":["FREEZE","RULE_ERROR"],"b`,
		january:            `"HOLD",…"reasons":["RULE_ERROR"],"b`,
		february - 1:       `"RECOMMEND",…"reasons":[],"warnings":["FREEZE"],"b`,
		february:           `"HOLD",…"reasons":["FREEZE"],"b`,
		february + day - 1: `"HOLD",…"reasons":["FREEZE"],"b`,
		february + day:     `"RECOMMEND",…"reasons":[],"b`,
	} {
		request.Now = now
		d := e.Route(*request, "")
		got := string(d.AppendJSON(nil))
		if start, end, _ := strings.Cut(want, "…"); !strings.Contains(got, start) || !strings.Contains(got, end) {
			t.Errorf("at %d: %s", now, got)
		}
		if again := must(e.Replay(must(d.Record(nil).Request()))).AppendJSON(nil); string(again) != got {
			t.Errorf("at %d it is replayed as %s", now, again)
		}
	}
}

func TestAMisspeltOverrideOfAnInheritedParamIsRefused(t *testing.T) {
	_, err := loadTop(t, `
-- org/pack.yaml --
{format: 1, name: org, revision: r, extends: default, files: [a.yaml], params: {barred: [observer]}}
-- org/a.yaml --
{point: routing.holds, rules: [{id: barred, when: runtime.role in params.barred, then: BARRED}]}
-- top/pack.yaml --
{format: 1, name: t, revision: r, extends: ../org, params: {barred: [observer, bulder]}}
`)
	if err == nil || !strings.Contains(err.Error(), `params.barred holds "bulder", but runtime.role is never "bulder"`) {
		t.Error(err)
	}
}

const countsWords = `
-- top/pack.yaml --
{format: 1, name: t, revision: r, extends: none, files: [a.words.yaml, group.yaml, hard.yaml]}
-- top/hard.yaml --
{point: branch.difficulty, rules: [{id: hard, when: latest.words.hard > 0, add: 5}]}
-- top/group.yaml --
point: branch.group
rules:
  - {id: up, when: difficulty > 0.9, then: primary, final: true}
  - {id: down, when: latest.words.easy > 0, then: regular}
-- top/a.words.yaml --
lists: {hard: {match: [deadlock]}, easy: {match: [typo]}}
`

func decided(e *engine.Engine, said string) *engine.Decision {
	return e.Answer(engine.Parse(engine.Branch, must(packtest.Chat{Conversation: []packtest.Message{{User: said}}}.Request()), packtest.BaseNow, ""))
}

func TestARecordIsReplayableUnlessARuleThatIsReachedReadsAChangedList(t *testing.T) {
	old, next := must(loadTop(t, countsWords)), must(loadTop(t, strings.Replace(countsWords, "[typo]", "[typo, rename]", 1)))
	if d, err := next.Replay(must(decided(old, "a deadlock").Record(nil).Request())); err != nil || d.Outcome() != "primary" {
		t.Error(err)
	}
	if _, err := next.Replay(must(decided(old, "rename it").Record(nil).Request())); !errors.Is(err, contract.ErrWordsChanged) {
		t.Error(err)
	}
}

func TestAFinalRuleKeepsItsOwnLayersWordsAndScores(t *testing.T) {
	baseline := strings.ReplaceAll(countsWords, "-- top/", "-- org/")
	for _, file := range []string{
		"a.words.yaml --\nlists: {hard: {except: [deadlock typo]}}",
		"a.yaml --\n{point: branch.difficulty, rules: [{id: mine, add: -100}]}",
		"a.yaml --\n{point: branch.group, rules: [{id: mine, then: regular}]}",
	} {
		name, _, _ := strings.Cut(file, " ")
		e := must(loadTop(t, baseline+"-- top/pack.yaml --\n{format: 1, name: team, revision: r, extends: ../org, files: ["+name+"]}\n-- top/"+file))
		if d := decided(e, "a deadlock typo"); d.Outcome() != "primary" || decided(e, "a typo").Outcome() != "regular" {
			t.Errorf("%s: %s", file, lines.Encode(d.Explain()))
		}
	}
}

func TestAnExplanationShowsALookupAndCutsALongList(t *testing.T) {
	e := must(loadTop(t, `
-- top/pack.yaml --
{format: 1, name: t, revision: r, extends: none, files: [a.yaml], tables: {limits: limits.csv}, params: {numbers: [`+strings.Repeat("4, ", 5000)+`4]}}
-- top/limits.csv --
runtime,minutes
desk,3
-- top/a.yaml --
point: routing.holds
rules:
  - id: slow
    when: task.activeMinutes > tables.limits[route.runtime].minutes && task.activeMinutes in params.numbers
    then: SLOW
`))
	got := string(lines.Encode(e.Route(*baseRequest(t), "").Explain()))
	if !strings.Contains(got, `{"name":"tables.limits[route.runtime].minutes","value":3}`) || !strings.Contains(got, `4,"(and 4991 more)"]`) {
		t.Error(got)
	}
}

func TestAReasonIsNeverMadeOfUnloggedContext(t *testing.T) {
	for pick, loads := range map[string]bool{
		`context.user`: false, `who`: false, `"BY_" + who`: false, `task.depth > 0 ? "DEEP" : who`: false, `[who, "A"][0]`: false,
		`task.depth > 0 ? who : params.reasons.ada`: false,
		`who == "ada" ? "ADA" : "OTHER"`:            true, `params.reasons[who]`: true, `context.team`: true,
	} {
		_, err := loadTop(t, `
-- top/pack.yaml --
format: 1
name: t
revision: r
extends: none
files: [a.yaml]
params: {reasons: {ada: ADA}}
context: {user: {type: string, required: true}, team: {type: string, required: true, logged: true}}
-- top/a.yaml --
point: routing.holds
let: {who: context.user}
rules: [{id: a, when: who in params.reasons, pick: '`+pick+`'}]`)
		if (err == nil) != loads || err != nil && !strings.Contains(err.Error(), "a reason is logged") {
			t.Errorf("%s: %v", pick, err)
		}
	}
}
