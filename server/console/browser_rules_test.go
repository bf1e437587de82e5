package console

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	search     = `[aria-label="Search"]`
	showFilter = `[aria-label="Show"]`
)

func TestRulesView(t *testing.T) {
	p := newBench(t).open("")
	p.see(".rule p", "<img src=x onerror=alert(1)>")
	p.see(".rule .badge", "no test")
	p.use(`[aria-label="Edit too-deep"]`, "", "e.focus(); scrollTo(0, document.body.scrollHeight)")
	good := p.read("holds.yaml")
	p.write("holds.yaml", p.edited("holds.yaml", "task.depth", "task.dept"))
	p.use("#banner .note", "1 problem", `const r = e.getBoundingClientRect(); if (!scrollY || r.top < 0 || r.bottom > innerHeight) return false`)
	p.see(".problems", "holds.yaml:8")
	p.write("holds.yaml", strings.Replace(good, "Long tasks", "Slow tasks", 1))
	p.see(".rule p", "Slow tasks")
	p.see(`[aria-label="Edit too-deep"]:focus`, "")
	p.enter(search, "nothing like it")
	p.see(".empty", "Nothing matches")
}

func TestATypoInOneTestFile(t *testing.T) {
	b := newBench(t)
	b.write("more_test.yaml", "tests:\n  - {name: deep, expcet: {decision: HOLD}}\n")
	p := b.open("")
	p.see(".problems", "expcet")
	p.see(".figure", "Tests3+")
	p.see(".rule .badge", "1 test")
	p.seeNo(".badge", "no test")
}

func TestSearchAndFilters(t *testing.T) {
	p := newTeam(t).open("")
	for sought, found := range map[string]string{"Hypotheses > 40": ".rule", "depth > 2": ".lets", "own.yaml": ".rule", "livelock": ".part"} {
		p.enter(search, sought)
		p.see(found, "")
		p.seeNo(".rule", "too-long")
	}
	p.use(search, "", "e.value = ''")
	p.choose(showFilter, "This pack’s own")
	p.see(".rule.disabled", "too-deep")
	p.see(".definitions", "most")
	p.see(".part", "1 added")
	p.seeNo(".rule", "too-long")
	p.choose(showFilter, "fired by no test")
	p.until(`[...document.querySelectorAll('.rule h3')].map(e => e.textContent).join() === 'nested,busy'`)
}

func TestRulesShowLayers(t *testing.T) {
	p := newTeam(t).open("")
	p.see(".figure", "extends bench")
	p.see(".notes", `Disables the rule "too-deep" of bench`)
	for _, mark := range []string{"from bench", "final", "owner: finance"} {
		p.see(`[data-key="rule spending"]`, mark)
	}
	p.seeNo(`[data-key="rule spending"] a`, "Replace")
	p.see(`[data-key="rule soon-shorter"]`, "warns, and holds from 2999-01-01until 2999-12-31")
	p.see(".definitions", "payments | search")
	p.click(".part summary", "budgets")
	p.see(".table-rows", "payments")
	p.enter(".part input", "sear")
	p.seeNo(".table-rows", "payments")
	p.see(".table-rows", `"limit": 5`)
	p.click(`[data-key="rule spending"] .source`, "bench/holds.yaml")
	p.see(".workspace .note", "The rule spending is final")
	p.seeNo(".workspace .note", "Replace")
	p.view("Rules")
	p.choose(showFilter, "Final")
	p.until(`[...document.querySelectorAll('.rule h3')].map(e => e.textContent).join() === 'spending'`)
}

func TestRulesShowAWaiverWithItsRule(t *testing.T) {
	b := newTeam(t)
	b.write("own.yaml", b.read("own.yaml")+"  - {id: too-long, replaces: true, until: 2999-01-31, when: task.activeMinutes > 500, then: TOO_LONG}\n")
	p := b.open("")
	p.click(`[data-key="rule too-long"] .waiver a`, "bench:too-long")
	p.see(".rule:focus", "Applies only while too-long is not in force")
	p.see(".rule:focus .badge", "waived today")
	p.seeNo(".rule:focus a", "Replace")
}

// The baseline in service is a later revision than the one that the pack extends.
func TestABaselineHoldsInEveryView(t *testing.T) {
	b := newTeam(t)
	baseline := *b
	baseline.dir = t.TempDir()
	check(t, os.CopyFS(baseline.dir, os.DirFS(filepath.Join(b.dir, "..", "pack"))))
	baseline.write("pack.yaml", baseline.edited("pack.yaml", "r1", "r9"))
	b.workbench = New(t.Context(), Config{Packs: []Pack{{Path: b.dir}}, Baseline: &Pack{Path: baseline.dir}}).packs[0]
	p := b.open("")
	p.see(".figure", "under the final rules of bench r9")
	baseline.write("holds.yaml", baseline.read("holds.yaml")+"  - {id: no-writes, final: true, when: task.writeRequired, then: NO_WRITES}\n")
	p.see(`[data-key="rule no-writes"]`, "from bench (in service)final")
	p.click(`[data-key="rule no-writes"] .source`, "holds.yaml")
	p.caretAt("  - {id: no-writes")
	p.choose(".workspace select", "own.yaml")
	p.enter(editor, p.edited("own.yaml", "> 2", "> 3"))
	p.view("Try")
	p.choose(`[aria-label="Example"]`, "Everyday work")
	p.see(".verdict", "NO_WRITES")
	p.click(".check", "Decide with the draft")
	p.see(`.firing a[href^="#draft"].rule-id`, "no-writes")

	baseline.write("pack.yaml", baseline.edited("pack.yaml", "name: bench", "name: other"))
	p.view("Rules")
	p.see(".problems", "doesn't inherit the baseline")
}
