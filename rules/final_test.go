package rules_test

import (
	"testing"

	"signalbox/rules"
)

var baseline = tree{
	"base/pack.yaml": manifestOf("base", "none", "files: [a.yaml]", "params: {fromBase: 1}"),
	"base/a.yaml":    "point: routing.holds\nrules: [{id: b1, then: B}, {id: b2, then: B}]",
	"org/pack.yaml": manifestOf("org", "../base", "files: [a.yaml, a.words.yaml, risk.signal.txt]", "final: [b1, fromBase, secret, risk, table:repos]",
		"params: {loose: 1, repos: 1}", "tables: {repos: repos.json}", "context: {team: {type: string, values: [a, b], required: true}}"),
	"org/a.yaml": `point: routing.escalation
rules: [{id: early, when: x, then: a}, {id: fixed, final: true, when: x, then: a}, {id: late, then: a}]`,
	"org/a.words.yaml":    "lists: {secret: {match: [password]}, other: {match: [x]}, not: {role: negation, match: [not]}}",
	"org/risk.signal.txt": "",
	"org/repos.json":      `["a"]`,
	"dept/pack.yaml":      manifestOf("dept", "../org"),
}

// team returns a pack two layers above the baseline.
func team(t *testing.T, line string, files tree) *rules.Pack {
	all := baseline.with(tree{"t/pack.yaml": manifestOf("t", "../dept", line)})
	for name, text := range files {
		all["t/"+name] = text
	}
	return all.open(t, "t")
}

func TestWhatIsFinalCannotBeChanged(t *testing.T) {
	rule := func(point, rule string) *rules.Pack {
		return team(t, "files: [a.yaml]", tree{"a.yaml": "point: " + point + "\nrules: [" + rule + "]"})
	}
	words := func(text string) *rules.Pack { return team(t, "files: [a.words.yaml]", tree{"a.words.yaml": text}) }
	const counts = ` would change what the word list "secret" counts, which is made final at org/pack.yaml:6`
	for _, c := range []struct {
		pack *rules.Pack
		want string
	}{
		{team(t, "disable: [fixed]", nil), `pack.yaml:5:11: the rule "fixed" is final in org, so it can't be disabled`},
		{team(t, "disable: [b1]", nil), `the rule "b1" is final in org, so it can't be disabled`},
		{team(t, "disable: [b1]\nretired: [b1]", nil), `the rule "b1" is final in org`},
		{rule("routing.holds", "{id: b1, replaces: true, then: X}"), `the rule "b1" is final in org, so it can't be replaced`},
		{team(t, "params: {fromBase: 2}", nil), `pack.yaml:5:10: the param "fromBase" is made final at org/pack.yaml:6, so it can't be changed`},
		{team(t, "tables: {repos: r.json}", tree{"r.json": "[]"}), `the table "repos" is made final`},
		{team(t, "files: [risk.signal.txt]", tree{"risk.signal.txt": ""}), `the signal "risk" is made final`},
		{words("lists: {secret: {except: [password]}}"), `the word list "secret" is made final`},
		{words("wrappers: [{open: pass}]"), "a.words.yaml:1:1: wrappers" + counts},
		{words("<<: {pasted: [p]}"), "pasted" + counts},
		{words("forms: {not: [my]}"), "forms" + counts},
		{words("typos: [password]"), "typos" + counts},
		{words("lists: {mine: {role: negationAfter, match: [my]}}"), "a list with the role negationAfter" + counts},
		{words("negationReach: 0"), "negationReach" + counts},
		{words("lists: {not: {match: [my]}}"), "a list with the role negation" + counts},
		{words("lists: {mine: {role: break, match: [my]}}"), "a list with the role break" + counts},
		{team(t, "context: {team: {type: string, values: [a, b]}}", nil), `the context fact "team" is declared otherwise at org/pack.yaml:9`},
		{team(t, "context: {team: {type: string, values: [a, b, c], required: true}}", nil), "is declared otherwise"},
		{team(t, "context: {n: {type: int, values: [1]}}", nil), "needs the type string"},
		{team(t, "final: [lose]", nil), `there is none to make final; did you mean "loose"?`},
		{team(t, "final: [b2]\ndisable: [b2]", nil), "there is none to make final"},
	} {
		wantError(t, c.pack.Problems, c.want)
	}
}

func TestWhatIsNotFinalCan(t *testing.T) {
	p := sound(t, team(t, `files: [a.words.yaml]
disable: [b2]
params: {loose: 2, repos: 1}
context: {cost: {type: double}, team: {type: string, values: [b, a], required: true}}`, tree{"a.words.yaml": "lists: {other: {except: [x y]}}\nwrappers: []"}))
	equal(t, notes(p, someDay), `loosened a.words.yaml:1 adds exceptions to the word list "other" of org
loosened org/a.words.yaml:1 a list with the role negation can change what the inherited word lists count
loosened pack.yaml:6 disables the rule "b2" of base
loosened pack.yaml:7 changes the param "loose" of org from 1 to 2
`)
	equal(t, p.Context[0].Name.Value+" "+p.Context[1].Name.Value, "team cost")
	equal(t, len(p.Context), 2)
}

func TestAPointStandsForItsRules(t *testing.T) {
	p := sound(t, team(t, "final: [routing.holds]", nil))
	same(t, p.FinalIn(p.Rule("b1")), p.Parent.Parent)
	same(t, p.FinalIn(p.Rule("b2")), p)
	same(t, p.FinalIn(p.Rule("late")), nil)
}

func TestNoLaterRuleComesAheadOfAFinalOne(t *testing.T) {
	p := sound(t, team(t, "", nil))
	org := p.Parent.Parent
	equal(t, ids(p), "early fixed late b1 b2")
	for id, want := range map[string]*rules.Pack{"early": org, "fixed": org, "late": nil, "b1": org, "b2": nil} {
		same(t, p.FinalIn(p.Rule(id)), want)
	}
	equal(t, org.Parent.Rule("b1").Final, false)

	p = sound(t, team(t, "files: [a.yaml]", tree{"a.yaml": `point: routing.escalation
rules: [{id: mine, final: true, then: b}, {id: early, replaces: true, then: b}, {id: fixed, then: b}]`}))
	equal(t, ids(p), "org:fixed mine fixed early late b1 b2")
	equal(t, p.Rule("org:fixed").Final, true)
}
