package console

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	search     = `[aria-label="Search"]`
	showFilter = `[aria-label="Show"]`
)

// newTeam returns a bench whose pack extends the usual one, as the layer "bench".
func newTeam(t *testing.T) *bench {
	b := newBench(t)
	b.write("holds.yaml", b.read("holds.yaml")+`  - id: spending
    description: A team stays within its budget.
    owner: finance
    final: true
    when: context.spend != null && context.spend > tables.budgets[context.team].limit
    then: OVER_BUDGET
  - id: soon-shorter
    enforceFrom: 2999-01-01
    until: 2999-12-31
    when: task.activeMinutes > 3
    then: SOON_TOO_LONG
`)
	b.write("budgets.csv", "team,limit\npayments,100\nsearch,5\n")
	b.write("pack.yaml", b.read("pack.yaml")+`tables: {budgets: budgets.csv}
context:
  team: {type: string, values: [payments, search], required: true, logged: true}
  spend: {type: int}
`)
	b.dir = filepath.Join(b.dir, "..", "team")
	b.write("pack.yaml", "format: 1\nname: team\nrevision: r2\nextends: ../pack\nfiles: [own.yaml, own.words.yaml, own.rego]\ndisable: [too-deep]\nparams: {most: 70}\n")
	b.write("own.yaml", "point: routing.holds\nlet:\n  nested: task.depth > 2\nrules:\n  - {id: nested, when: nested, then: NESTED}\n  - {id: busy, rego: data.team.busy, then: BUSY}\n")
	b.write("own.rego", "package team\n\nbusy if input.task.distinctFailedHypotheses > 40\n")
	b.write("own.words.yaml", "lists:\n  hard: {match: [livelock]}\n")
	b.start(Pack{Path: b.dir})
	return b
}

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
	p.see(".workspace .note", "comes from bench")
}
