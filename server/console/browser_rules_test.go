package console

import (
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
