package console

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/text"
)

const (
	latestMessage = ".request .stack > .field textarea"
	activeMinutes = `[name="task.activeMinutes"]`
	pasted        = `[aria-label="Request"]`
)

func (p tab) form(name string) { p.Helper(); p.click(".segments button", name) }

func TestTryView(t *testing.T) {
	p := newBench(t).open("#try")
	const script = "<script>console.error('it ran')</script>"
	p.enter(latestMessage, "<system-reminder>hi</system-reminder> "+script+" a deadlock")
	p.see(".turns dd", script)
	p.see(".turns mark.matched", "deadlock")
	p.see(".turns mark.wrapper", "hi")
	p.see(".waterfall .total", "+2.00")
	p.see(".verdict .reason", "primary")
	p.form("Routing")
	p.enter(activeMinutes, "75")
	p.see(".readings", "task.activeMinutes75")
	p.see(".verdict .reason", "Long tasks wait")

	p.do(chromedp.Reload())
	p.see(".readings", "task.activeMinutes75")
	p.form("Conversation")
	p.see(latestMessage, "a deadlock")
}

func TestPaste(t *testing.T) {
	p := newBench(t).open("#try")
	p.form("Routing")
	p.enter(activeMinutes, "75")
	p.form("Paste")
	p.see(pasted, `"activeMinutes": 75`)
	p.see(".verdict", "TOO_LONG")

	p.enter(pasted, strings.Replace(string(packtest.BaseRequest), `"activeMinutes": 4`, `"activeMinutes": 81`, 1))
	p.form("Routing")
	p.see(activeMinutes, "81")

	p.form("Paste")
	p.enter(pasted, strings.Replace(string(packtest.BaseRequest), `"policy"`, `"polcy"`, 1))
	p.see(".problems", "polcy")
	p.seeNo(".problems", "latest_user")
}

func TestABrokenPasteIsNotLostUnasked(t *testing.T) {
	p := newBench(t).open("#try")
	p.form("Routing")
	p.see(".verdict", "RECOMMEND")
	p.form("Paste")
	p.enter(pasted, `{"task": {"mine"`)
	p.see(".verdict", "INVALID")
	p.answer(false)
	p.form("Routing")
	p.until(`window.asked?.includes('Discard it?') && document.querySelector('.try .result').ariaBusy === 'false'`)
	p.see(pasted, "mine")
	p.see(".verdict", "INVALID")
	p.answer(true)
	p.form("Routing")
	p.see(activeMinutes, "4")
}

func TestPasteAfterAnInvalidForm(t *testing.T) {
	p := newBench(t).open("#try")
	p.form("Routing")
	p.enter(activeMinutes, "many")
	p.form("Paste")
	p.see(".problems", "task.activeMinutes")
	p.enter(pasted, string(must(packtest.Chat{Conversation: []packtest.Message{{User: "A deadlock."}}}.Request())))
	p.see(".verdict", "primary")
}

func TestTryDecidesAsOnToday(t *testing.T) {
	b := newBench(t)
	// The rule is in force on the other side of the tests' usual day from today.
	today, dated := "RECOMMEND", "enforceFrom: 2027-01-15"
	if time.Now().Unix() > packtest.BaseNow-24*3600 {
		dated = "until: 2027-01-15"
	}
	b.write("holds.yaml", b.read("holds.yaml")+"  - {id: dated, when: task.depth == 0, then: DATED, "+dated+"}\n")
	p := b.open("#try")
	p.form("Routing")
	p.see(".verdict", today)
	p.seeNo(".as-on", "")
	p.choose(`[aria-label="Example"]`, "short work goes ahead")
	p.see(".verdict", "HOLD")
	p.see(".as-on", "Decided as on 2027-01-15")
	p.click(".as-on button", "today")
	p.see(".verdict", today)
}

func TestAnEnvelopeShowsInTheContextFields(t *testing.T) {
	p := newTeam(t).open("#try")
	p.choose(`[aria-label="Example"]`, "Everyday work")
	p.see(".verdict", "RECOMMEND")
	p.enter(`[name="context.spend"]`, "50")
	p.see(".verdict", "RECOMMEND")
	p.form("Paste")
	p.enter(pasted, `{"now": 1800000000, "context": {"team": "search"}, "request": `+string(packtest.BaseRequest)+`}`)
	p.see(".verdict", "OVER_BUDGET") // by the envelope's team, and the field's spend
	p.see(".field", "team (pasted)")
	p.until(`document.querySelector('[name="context.team"]:disabled')?.value === 'search'`)
	p.see(".as-on", "the time in the pasted envelope")
}

func TestTryKeepsToAPacksContext(t *testing.T) {
	b := newTeam(t)
	b.start(Pack{Path: b.dir, Context: engine.Context{{Name: "team", Value: "search"}}})
	p := b.open("#try")
	p.see(".field", "team (set by --pack-context)")
	p.form("Routing")
	p.see(activeMinutes, "")
	p.enter(`[name="context.spend"]`, "50")
	p.see(".verdict", "OVER_BUDGET")
	p.form("Paste")
	p.enter(pasted, `{"context": {"team": "payments"}, "request": `+string(packtest.BaseRequest)+`}`)
	p.see(".result .note", "The service would refuse this")
}

func TestRuleLinksFollowTheDraft(t *testing.T) {
	p := newBench(t).open("#draft")
	p.enter(editor, p.edited("holds.yaml", "rules:\n", "rules:\n  - id: drafted\n    when: task.depth == 0\n    then: DRAFTED\n"))
	p.see(".patch .added", "DRAFTED")
	p.view("Try")
	p.form("Routing")
	p.click(".check", "Decide with the draft")
	p.click(".firing a.rule-id", "drafted")
	p.caretAt("  - id: drafted")
	p.view("Rules")
	p.click(`[data-key="rule too-deep"] .source`, "holds.yaml:7")
	p.caretAt("  - id: too-deep")
}

func TestAQuickSecondClickKeepsTheChosenForm(t *testing.T) {
	p := newBench(t).open("#try")
	p.see(".verdict", "")
	p.use(".segments button", "Routing", `e.click(); document.querySelector('.check input').dispatchEvent(new Event('change'))`)
	p.see(".verdict", "RECOMMEND")
}

func TestPolicyBoxBlamesOnlyItself(t *testing.T) {
	p := newBench(t).open("#try")
	p.form("Routing")
	p.click("summary", "own policy")
	p.enter(`[aria-label="Policy"]`, `{"revision": "r1"`)
	p.see(".result .note", "own policy is not valid JSON")
	p.seeNo(".problems", "")
}

func TestCopyIsOfTheFormAsItIs(t *testing.T) {
	p := newBench(t).open("#try")
	p.form("Routing")
	p.see(".verdict", "RECOMMEND")
	p.until(`window.copied = [], navigator.clipboard.writeText = async text => copied.push(text), true`)
	for i, minutes := range []string{"75", "76"} {
		p.use(activeMinutes, "", `e.value = `+minutes+`; e.dispatchEvent(new Event('input')); document.querySelector('[data-key=copy]').click()`)
		p.until(`copied[%d]?.includes('task.activeMinutes: %s')`, i, minutes)
		p.see(".readings", minutes)
	}
	first, second := p.text("copied[0]"), p.text("copied[1]")
	if name := strings.Split(first, "\n")[1]; strings.Contains(second, name) {
		t.Errorf("both have the%s", name)
	}

	// Tests of one name can be written by hand too.
	p.write("more_test.yaml", "tests:\n  - {name: long work is held, with: {task.activeMinutes: 91}, expect: {decision: HOLD}}\n")
	p.choose(`[aria-label="Example"]`, "long work is held (2)")
	p.see(activeMinutes, "91")
}

func TestTryKeepsTheFocus(t *testing.T) {
	p := newBench(t).open("#try")
	const calls = `document.querySelectorAll('[aria-label^="Remove the"][aria-label$="tool call"]').length`
	p.use(`[aria-label^="Add a tool call"]`, "", "e.focus()")
	p.keys(kb.ArrowDown + kb.ArrowRight)
	p.until(calls + ` === 3`)
	p.keys(kb.Enter)
	p.until(calls + ` === 4`)
	p.click(`[aria-label="Remove the failed tool call"]`, "")
	p.until(calls + ` === 3 && document.activeElement.ariaLabel.endsWith('tool call')`)

	p.form("Routing")
	p.enter(activeMinutes, "75")
	p.see(".verdict", "HOLD")
	p.write("pack.yaml", p.edited("pack.yaml", "60", "600"))
	p.see(".verdict", "RECOMMEND")
	p.keys("0")
	p.see(activeMinutes+":focus", "750")
}

func TestRecoversFromARestart(t *testing.T) {
	p := newBench(t).open("#try")
	p.see(".verdict", "")
	p.site.console.Store(nil)
	p.enter(latestMessage, "a deadlock")
	p.see(".result .note", "is it still running?")
	p.see("#banner", "not answering")
	p.seeNo(".note", "?.")
	p.site.console.Store(p.Console)
	p.see(".turns mark", "deadlock")
	p.seeNo(".note", "not answering")
}

// splitWords lists the short words that are drawn across two lines, and says if the page scrolls sideways.
const splitWords = `(() => {
	const found = document.documentElement.scrollWidth > innerWidth ? ['(too wide)'] : [];
	const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
	while (texts.nextNode()) {
		if (!texts.currentNode.parentElement.checkVisibility()) continue;
		for (const word of texts.currentNode.data.matchAll(/(?<!\S)[A-Za-z_]{2,30}(?!\S)/g)) {
			range.setStart(texts.currentNode, word.index);
			range.setEnd(texts.currentNode, word.index + word[0].length);
			if (new Set([...range.getClientRects()].map(r => r.top)).size > 1) found.push(word[0]);
		}
	}
	return found;
})()`

func TestNoWordIsSplit(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records()+b.judged()+b.captured("Rename it."), 7)
	p := b.open("#try")
	p.do(chromedp.EmulateViewport(375, 700))
	p.form("Routing")
	p.enter(activeMinutes, "75")
	p.use(".verdict", "HOLD", `const r = e.getBoundingClientRect(); if (r.top < 0 || r.bottom > innerHeight) return false`)
	for view, drawn := range map[string]string{"Try": ".firing", "Rules": ".rule", "Draft": ".empty", "Decisions": ".decision", "Report": ".share", "Label": ".asked"} {
		p.view(view)
		p.see(drawn, "")
		for _, width := range []int64{1280, 375} {
			p.do(chromedp.EmulateViewport(width, 700))
			if split := p.text(splitWords); split != "" {
				t.Errorf("at %d px, %s splits %s", width, view, split)
			}
		}
	}
}

func TestTryWithContextAndDates(t *testing.T) {
	p := newTeam(t).open("#try")
	p.choose(`[aria-label="Example"]`, "Everyday work")
	p.see(".verdict", "warning: SOON_TOO_LONG")
	p.see(".firing .badge", "holds from 2999-01-01")
	p.choose(`[name="context.team"]`, "search")
	p.enter(`[name="context.spend"]`, "many")
	p.see(".problems", "context.spend")
	p.enter(`[name="context.spend"]`, "6")
	p.see(".firing", "spendingOVER_BUDGETfrom benchfinalowner: finance")
	p.click("summary", "As a pack test")
	p.see(".test-text", "context: {spend: 6, team: search}")
	p.use("[type=date]", "", `e.value = '2999-06-01'; e.dispatchEvent(new Event('change'))`)
	p.see(".test-text", "reasons: [OVER_BUDGET, SOON_TOO_LONG]")
	p.do(chromedp.Reload())
	p.see(`[name="context.spend"]`, "6")
}

func TestShowsSignals(t *testing.T) {
	b := newBench(t)
	b.write("tricky.signal.txt", string(text.Signal{Description: "How tricky it is.", Weights: []text.Weight{{Term: "deadlock", Weight: 2}, {Term: "typo", Weight: -1}}}.Text()))
	b.write("pack.yaml", b.edited("pack.yaml", "group.yaml", "group.yaml, tricky.signal.txt"))
	b.write("difficulty.yaml", b.read("difficulty.yaml")+"  - {id: tricky, add: latest.signals.tricky}\n")
	p := b.open("#try")
	p.enter(latestMessage, "A deadlock, and a typo.")
	p.see(".weighing .term.raises", "deadlock")
	p.see(".weighing .term.lowers", "typo")
	p.see(".counted .readings", "words.harddeadlock")
	p.view("Rules")
	p.click(".part summary", "How tricky it is.")
	p.see(".term", "deadlock+2.00")
}

func TestTrySaysWhetherAJudgeWouldBeAsked(t *testing.T) {
	b := newBench(t)
	b.write("judge.yaml", "point: branch.judge\nrules:\n  - {id: stays-home, when: latest.words.hard > 0, then: keep}\n")
	b.write("pack.yaml", b.edited("pack.yaml", "group.yaml", "group.yaml, judge.yaml"))
	p := b.open("#try")
	p.enter(latestMessage, "A deadlock.")
	p.see(".verdict", "second opinionnot allowed")
	p.see(".firing", "stays-home")
}

const anthropicBody = `{"model": "m", "system": "Avoid a deadlock.", "messages": [
	{"role": "user", "content": "Run the tests."},
	{"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "Bash", "input": {}}]},
	{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "is_error": true, "content": "no"}]},
	{"role": "assistant", "content": "They hang."},
	{"role": "user", "content": "Find the deadlock."},
	{"role": "assistant", "content": [{"type": "tool_use", "id": "b", "name": "Read", "input": {}}]},
	{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "b", "content": "text"}]}]}`

func TestPasteAModelRequest(t *testing.T) {
	p := newBench(t).open("#try")
	p.see(".verdict", "")
	p.form("Paste")
	p.enter(pasted, `{"model": "m", "messages": [{"role": "system", "content": "Avoid a deadlock."}, {"role": "user", "content": "Fix the typo."}]}`)
	p.see(".turns", "Fix the typo.")
	p.see(".verdict h2", "regular")
	p.enter(pasted, anthropicBody)
	p.see(".turns", "They hang.")
	p.see(".verdict h2", "primary")
	p.click("summary", "As a pack test")
	p.see(".test-text", "tools: [Bash failed]")
	p.form("Conversation")
	p.see(latestMessage, "Find the deadlock.")
	p.see("button.badge.bad", "Bash failed")
}

func TestLaunches(t *testing.T) {
	b := newBench(t)
	b.write("pack.yaml", b.edited("pack.yaml", "group.yaml", "group.yaml, launch.yaml"))
	b.write("launch.yaml", "point: routing.launch\nrules:\n  - id: nested\n    description: No nesting.\n    when: launch.depth != null && launch.depth > 1\n    then: NESTED\n")
	p := b.open("#try")
	p.see(".verdict", "")
	p.form("Launch")
	p.see(".verdict", "SILENT")
	p.enter(`[name="launch.depth"]`, "2")
	p.see(".verdict", "DENY")
	p.see(".verdict .reason", "No nesting.")
	p.click("summary", "As a pack test")
	p.see(".test-text", "launch: {depth: 2}")
	p.write("launch_test.yaml", p.text(`document.querySelector('.test-text').textContent`))
	p.click(".firing a", "nested")
	p.see(".rule:focus .badge", "1 test")
	p.click(`[aria-label="Edit nested"]`, "")
	p.caretAt("  - id: nested")
	p.enter(editor, p.edited("launch.yaml", "> 1", "> 2"))
	p.see(".change", "DENY → SILENT")
}
