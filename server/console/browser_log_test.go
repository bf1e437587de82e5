package console

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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
	b.realTimers = true // the log must grow between the press and the next poll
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
	p.see("dialog .card", "because the packs differ in a reviewed policy")
}

func TestExplainsUnderThePackOfItsDay(t *testing.T) {
	b := newBench(t)
	e := must(engine.Load(b.dir))
	log := must(audit.Open(b.logFile, audit.Options{Logger: slog.New(slog.DiscardHandler)}))
	entry := audit.Entry{ID: "d1", Time: time.Now(), Notes: map[string]string{"commit": "abc123"}, RequestID: "caller-7", Decision: e.Answer(b.cases[1].Request())}
	check(t, errors.Join(log.Append(&entry).Wait(), log.Close()))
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

// closeDialog closes a decision's dialog, and waits until the address no longer names it.
func (p tab) closeDialog() {
	p.Helper()
	p.click("dialog button", "Close")
	p.until(`!location.hash.includes('id=')`)
}

func TestFindTakesWhatPeoplePaste(t *testing.T) {
	const traceparent = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
	b := newBench(t)
	d := must(engine.Load(b.dir)).Answer(b.cases[0].Request())
	b.appendLog(b.logged(audit.Options{}, audit.Entry{Decision: d, Traceparent: traceparent}, audit.Entry{Decision: d, RequestID: "order-id:77"}, audit.Entry{Decision: d}), 3)
	p := b.open("#decisions")
	for pasted, id := range map[string]string{
		traceparent: "d1", "> traceparent: " + traceparent: "d1", "4bf92f3577b34da6a3ce929d0e0e4736": "d1",
		"order-id:77": "d2", "> X-Request-Id: order-id:77": "d2", "< signalbox-decision-id: d3": "d3",
	} {
		p.enter(".find input", pasted)
		p.keys(kb.Enter)
		p.see("dialog h2", id)
		p.closeDialog()
	}
}

func TestEachPackIsCountedByItself(t *testing.T) {
	b := newBench(t)
	b.start(Pack{Path: b.dir}, Pack{Name: "search", Path: b.dir})
	e := must(engine.Load(b.dir))
	allowed, held := e.Answer(b.cases[0].Request()), e.Answer(b.cases[1].Request())
	b.appendLog(b.logged(audit.Options{}, audit.Entry{Pack: "search", Decision: held}, audit.Entry{Pack: "search", Decision: held}, audit.Entry{Decision: allowed})+
		b.shadowLine(diff.Change{Transition: "RECOMMEND → HOLD"}), 3)
	p := b.open("#rules")
	p.view("Report")
	p.see(".share", "RECOMMEND1 of 1")
	p.seeNo(".share", "TOO_LONG")
	p.click("a", "Clear")
	p.see(".share", "RECOMMEND → HOLD1 of 1")
	p.seeNo("main p", "interval")
	p.until(`!document.querySelector('.share line')`)
	p.click(".note a", "search")
	p.see(".share", "HOLD2 of 2")

	p.view("Decisions")
	p.see(".card:has(.unfired)", "in the 1 decision of bench")
	p.see(".unfired", "too-long")
	p.click("a", "Clear")
	p.click(".bar", "search")
	p.see(".card:has(.unfired)", "in the 2 decisions of bench")
	p.seeNo(".unfired", "too-long")
}

func TestTheShadowsCardSaysWhatDiffersOnceItsPackIsBack(t *testing.T) {
	b := newBench(t)
	served := must(engine.Load(b.dir))
	b.write("pack.yaml", b.edited("pack.yaml", "60", "600"))
	shadow := must(engine.Load(b.dir))
	held, log := served.Answer(b.cases[1].Request()), must(audit.Open(b.logFile, audit.Options{}))
	check(t, errors.Join(log.KeepPack(shadow.Pack(), nil), log.Append(&audit.Entry{ID: "d1", Time: time.Now(), Decision: held}).Wait()))
	log.AppendShadow("d1", "", &audit.Shadow{Digest: shadow.Digest(), Change: *diff.Compare(held, shadow.Answer(held.Request()))})
	packs := filepath.Join(filepath.Dir(b.logFile), audit.PacksFolder)
	check(t, errors.Join(log.Close(), os.Rename(packs, packs+"-away")))
	b.appendLog("", 1)

	p := b.open("#decisions?id=d1")
	p.see("dialog .note", "not the one that decided it")
	p.see("dialog .card", "What differs in that pack is unknown")
	p.closeDialog()
	check(t, os.Rename(packs+"-away", packs))
	p.click(".decision", "shadow differs")
	p.see("dialog .note", "the pack of its day")
	p.see("dialog .card li", "most60 → 600")
}

func TestMessagesEndWithTheirCause(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	check(t, os.Rename(b.logFile, b.logFile+".1"))
	b.compress(b.logFile + ".1")
	whole := must(os.ReadFile(b.logFile + ".1.gz"))
	b.await(func(x *index) bool { return x.err != nil && x.decisions() == 3 })
	p := b.open("#report")
	p.see(".share", "TOO_LONG")
	p.see(".note", "There is no file")
	b.appendLog(b.records(), 6)
	p.seeNo(".note", "There is no file")

	check(t, os.Truncate(b.logFile+".1.gz", int64(len(whole)-4)))
	p.see(".note", "cut short")
	check(t, os.Remove(b.logFile+".1.gz"))
	p.see(".note", "3 decisions seen earlier")
	check(t, os.WriteFile(b.logFile+".1.gz", whole, 0o600))
	p.seeNo(".note", "cut short")
	p.seeNo(".note", "seen earlier")
}

func TestALineThatIsLengthenedInPlace(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	p := b.open("#decisions")
	p.see(".card header", "1–3 of 3")
	check(t, os.WriteFile(b.logFile, []byte(strings.Replace(string(must(os.ReadFile(b.logFile))), `"id":"d1"`, `"id":"d1","pack":"a-longer-line"`, 1)), 0o600))
	b.appendLog(b.records(), 6)
	p.click("button", "Show 3 newer")
	p.see(".card header", "1–6 of 6")
	p.see(".decision", "a-longer-line")
	p.seeNo(".log-head", "unreadable")
	check(t, os.WriteFile(b.logFile, []byte(strings.Replace(string(must(os.ReadFile(b.logFile))), "a-longer-line", "just-as-long!", 1)), 0o600))
	p.see(".bar", "just-as-long!")
}

func TestLaunchesAreListedAndReported(t *testing.T) {
	b := newBench(t)
	b.write("door.yaml", "{point: routing.launch, rules: [{id: nested, when: launch.depth == 2, then: NESTED}]}")
	b.write("pack.yaml", b.edited("pack.yaml", "files: [", "files: [door.yaml, "))
	body := `{"launch":{"harness":"codex","agent":"explorer","model":"owl-5.2","parentModel":null,"effort":null,"depth":2},"quota":null}`
	must(audit.AppendTo(b.logFile, audit.Entry{Decision: must(engine.Load(b.dir)).Answer(engine.Parse(engine.Launch, []byte(body), packtest.BaseNow, ""))}))
	b.appendLog(b.records(), 4)
	p := b.open("#decisions")
	p.click(".bar", "launch")
	p.see(".card header", "1–1 of 1")
	p.click(".decision", "explorer on owl-5.2 NESTED")
	p.see("dialog .verdict", "DENY")
	p.see("dialog .readings", "launch.depth2")
	p.closeDialog()
	p.view("Report")
	p.see(".card", "Denied forNESTED1 of 1")
}
