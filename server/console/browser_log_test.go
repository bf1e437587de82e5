package console

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
	"signalbox/server/judge"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func TestDecisionsView(t *testing.T) {
	p := newBench(t).open("#decisions")
	p.see(".empty", "Waiting for the log")
	p.appendLog(p.records(), 3)
	p.see(".unfired", "too-deep")
	p.see(".bar", "primary → regular")
	p.click(".bar", "TOO_LONG")
	p.see(".card header", "1–1 of 1")
	p.click(".decision", "HOLD")
	p.see("dialog .readings", "task.activeMinutes90")
	p.keys(kb.Escape)
	p.see(".decision:focus", "HOLD")
	p.click("a", "Clear")
	p.see(".card header", "1–3 of 3")
	p.see("main :focus", "")
	p.click(".decision", "shadow differs")
	p.see("dialog .card", "hard no longer fires")
	p.click("dialog button", "Close")
	p.click(".columns a", "")
	p.see("a.badge", "2027-01-15 08:00:00 to")
}

func TestIDsOutlastRotation(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	p := b.open("#decisions")
	p.enter(".find input", "d7")
	p.keys(kb.Enter)
	p.see(".empty", "No decision has this id")
	p.enter(".find input", "Signalbox-Decision-Id: d2 ")
	p.keys(kb.Enter)
	p.see("dialog .verdict", "HOLD")

	check(t, os.Rename(b.logFile, b.logFile+".1"))
	p.see(".note", "There is no file")
	b.compress(b.logFile + ".1")
	b.appendLog(b.records(), 6)
	p.see(".log-head", "6 decisions · in 2 files")
	p.see("dialog h2", "d2")
	p.do(chromedp.Reload())
	p.see("dialog .readings", "task.activeMinutes90")

	p.click("dialog button", "Close")
	check(t, errors.Join(os.Remove(b.logFile+".1.gz"), os.Remove(b.logFile)))
	p.see(".empty", "6 decisions seen earlier")
	p.seeNo(".timeline", "")
}

func TestRowsHoldStillAsTheLogGrows(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	p := b.open("#decisions")
	mouse := p.aim(".decision", "HOLD")
	b.appendLog(b.records(), 6)
	p.see("button", "Show 3 newer")
	mouse(chromedp.MousePressed)
	b.appendLog(b.records(), 9)
	p.until(`performance.getEntriesByType('resource').at(-1).startTime > %s`, p.text("performance.now()"))
	mouse(chromedp.MouseReleased)
	p.see("dialog h2", "d2")
	p.click("dialog button", "Close")
	p.click("button", "Show 6 newer")
	p.see(".card header", "1–9 of 9")
}

func TestShadowThatDiffersInEffort(t *testing.T) {
	b := newBench(t)
	decide := func(effort string) *engine.Decision {
		var base struct {
			Policy jsontext.Value `json:"policy"`
		}
		check(t, json.Unmarshal(packtest.BaseRequest, &base))
		b.write("ours.policy.json", regexp.MustCompile(`"effort": *"\w+"`).ReplaceAllString(string(base.Policy), `"effort": "`+effort+`"`))
		b.write("bench_test.yaml", "tests: [{name: a, policy: ours, expect: {decision: RECOMMEND}}]")
		e := must(engine.Load(b.dir))
		return e.Answer(must(packtest.Cases(e.Pack()))[0].Request())
	}
	shadow, served := decide("high"), decide("low")
	b.appendLog(b.logged(audit.Options{}, audit.Entry{Decision: served})+b.shadowLine(*diff.Compare(served, shadow)), 1)
	p := b.open("#decisions?id=d1")
	p.see("dialog .removed", "low")
	p.see("dialog .added", "high")
	p.see("dialog .card", "as in a reviewed policy")
}

func TestExplainsUnderThePackOfItsDay(t *testing.T) {
	b := newBench(t)
	e := must(engine.Load(b.dir))
	log := must(audit.Open(b.logFile, audit.Options{Logger: slog.New(slog.DiscardHandler)}))
	entry := audit.Entry{ID: "d1", Time: time.Now(), RequestID: "caller-7", Decision: e.Answer(b.cases[1].Request())}
	check(t, errors.Join(log.KeepPack(e.Pack(), map[string]string{"commit": "abc123"}), log.Append(&entry).Wait(), log.Close()))
	b.write("pack.yaml", b.edited("pack.yaml", "60", "600"))
	p := b.open("#decisions")
	p.enter(".find input", "caller-7")
	p.keys(kb.Enter)
	p.see("dialog .note", "the pack of its day")
	p.see("dialog .readings", "params.most60")
	p.see("dialog .readings", "abc123")
	p.see("dialog .card header", "would decide otherwiseHOLD → RECOMMEND")
}

// judged returns a turn on which the judge disagreed, one on which it timed out, and one that it wasn't asked about.
func (b *bench) judged() string {
	d := must(engine.Load(b.dir)).Answer(b.cases[2].Request())
	rules := judge.Choice{Category: "smart_saving", Group: "primary"}
	return b.logged(audit.Options{},
		audit.Entry{Decision: d, Judge: &judge.Opinion{Asked: judge.ByRule, Result: judge.Answered, Millis: 840, Answer: []byte(`{"group":"regular"}`), Rules: rules, Theirs: &judge.Choice{Category: rules.Category, Group: "regular"}}},
		audit.Entry{Decision: d, Judge: &judge.Opinion{Asked: judge.ByRule, Result: judge.Timeout, Millis: 2000, Rules: rules}},
		audit.Entry{Decision: d})
}

func TestDecisionsShowTheJudge(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.judged(), 3)
	p := b.open("#decisions")
	p.click(".decision", "judge: timeout")
	p.see("dialog .card", "The rules decided")
	p.see("dialog .card", "did not answer in time")
	p.click("dialog button", "Close")
	p.click(".bar", "disagreed")
	p.see(".card header", "1–1 of 1")
	p.click(".decision", "by the judge")
	p.see("dialog .card header", "The judge decided")
	p.see("dialog .card header", "840 ms")
}

func TestSeveralPacks(t *testing.T) {
	b := newBench(t)
	e, other := must(engine.Load(b.dir)), t.TempDir()
	check(t, os.CopyFS(other, os.DirFS(b.dir)))
	check(t, os.WriteFile(filepath.Join(other, "pack.yaml"), []byte(b.edited("pack.yaml", "name: bench", "name: other")), 0o600))
	bundle := filepath.Join(t.TempDir(), "search.tar.gz")
	check(t, os.WriteFile(bundle, must(must(engine.Load(other)).Pack().Bundle(map[string]string{"commit": "abc123"})), 0o600))
	b.start(Pack{Name: "payments", Path: b.dir}, Pack{Name: "search", Path: bundle})
	held := e.Answer(b.cases[1].Request())
	b.appendLog(b.logged(audit.Options{}, audit.Entry{Pack: "payments", Decision: held}, audit.Entry{Pack: "search", Decision: held}, audit.Entry{Pack: "search", Decision: held}), 3)

	p := b.open("#draft?file=pack.yaml")
	p.enter(editor, p.edited("pack.yaml", "60", "600"))
	p.see(".badge", "1 of 1 change")
	p.view("Decisions")
	p.see(".card header", "1–1 of 1")
	p.view("Rules")
	must(chromedp.RunResponse(p.ctx, chromedp.Evaluate[chromedp.Void](`const picker = document.querySelector('#packs select');
		picker.value = '/packs/search/'; picker.dispatchEvent(new Event('change'))`)))
	p.see("#packs :focus", "search")
	p.see(".figure", "othera bundle")
	p.see(".readings", "abc123")
	p.view("Draft")
	p.see(".workspace .note", "read-only")
	p.see(".empty", "No changes yet")
	p.view("Decisions")
	p.see(".card header", "1–2 of 2")
	p.click("a", "Clear")
	p.see(".bar", "payments1")
}

func TestDecisionsShowContextAndWarnings(t *testing.T) {
	b := newTeam(t)
	e := must(engine.Load(b.dir))
	from := func(team string) audit.Entry {
		return audit.Entry{Decision: e.Answer(b.cases[0].Request().WithContext(engine.Context{{Name: "team", Value: team}}))}
	}
	b.appendLog(b.logged(audit.Options{}, from("payments"), from("search"), from("search")), 3)
	p := b.open("#decisions")
	p.see(".bar", "SOON_TOO_LONG3")
	p.click(".bar", "team=search")
	p.see(".card header", "1–2 of 2")
	p.click(".decision", "1 warning")
	p.see("dialog .readings", "context.teamsearch")
}

func TestReportView(t *testing.T) {
	b := newBench(t)
	p := b.open("#report")
	p.see(".empty", "Waiting for the log")
	b.appendLog(b.records()+b.judged(), 6)
	p.see(".share", "TOO_LONG1 of 250.0%")
	p.see(".figure", "Asked about50.0%2 of 4 turns")
	p.see(".figure", "Gave no answer50.0%")
	p.see(".card:has(.rule-id)", "too-deep")
	b.appendLog(b.records(), 9)
	p.click("button", "Count newer decisions")
	p.see(".share", "TOO_LONG2 of 4")
	p.use(".report-head input", "", `e.value = '2027-01-16'; e.dispatchEvent(new Event('change'))`)
	p.see(".empty", "No decision matches")
}
