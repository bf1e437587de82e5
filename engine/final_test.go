package engine_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// guardedBaseline has a rule for each kind of thing that a rule can read. FINAL stands for true or false.
var guardedBaseline = map[string]string{
	"pack.yaml": `format: 1
name: org
revision: r1
extends: default
files: [holds.yaml, escalation.yaml, score.yaml, group.yaml, category.yaml, org.words.yaml, risk.signal.txt, org.rego]
final: [INHERITED]
params: {minutes: 10, caps: {a: 0, b: 0}, guesses: 1, lightDepth: 5}
tables: {protected: protected.json, budgets: budgets.csv}
context:
  team: {type: string, values: [a, b], required: true}
  repository: {type: string, required: true}
  spend: {type: double}
`,
	"holds.yaml": `point: routing.holds
let: {long: task.activeMinutes > params.minutes}
rules:
  - {id: by-let, final: FINAL, when: long, then: LONG}
  - {id: by-map, final: FINAL, when: "task.children > params.caps[context.team]", then: SPLIT}
  - {id: by-list, final: FINAL, when: context.repository in tables.protected, then: PROTECTED}
  - {id: by-row, final: FINAL, when: "context.spend != null && context.spend > tables.budgets[context.team].limit", then: BUDGET}
  - {id: by-rego, final: FINAL, rego: data.org.guessing, then: GUESSING}
  - {id: by-review, final: FINAL, when: '!reviewed && context.repository == "docs"', then: UNREVIEWED}
  - {id: by-class, final: FINAL, when: class == "workhorse" && task.depth == 1, then: DEEP}
`,
	"escalation.yaml": `point: routing.escalation
rules:
  - {id: light, when: task.depth >= params.lightDepth, then: support}
  - {id: first-match, final: FINAL, when: task.sensitiveInvariants, then: deepRefactor}
`,
	"group.yaml": `point: branch.group
rules:
  - {id: by-words, final: FINAL, when: latest.words.vault > 0, then: primary}
  - {id: by-signal, final: FINAL, when: latest.signals.risk > 1.0, then: primary}
  - {id: by-score, final: FINAL, when: difficulty > 0.999, then: primary}
`,
	"category.yaml":   "point: branch.category\nrules: [{id: by-category, final: FINAL, when: latest.words.legal_work > 0, then: quick_docs}]",
	"score.yaml":      "point: branch.difficulty\nrules: [{id: heavy, when: latest.words.heavy_work > 0, add: '100'}]",
	"org.words.yaml":  "lists: {vault: {match: [keystore]}, heavy_work: {match: [scheduler]}, legal_work: {match: [licence]}}",
	"risk.signal.txt": "tax\t100\n",
	"org.rego": `package org

default exempt := false

guessing if {
	input.task.distinctFailedHypotheses > input.params.guesses
	not exempt
}
`,
	"protected.json": `["ledger"]`,
	"budgets.csv":    "team,limit\na,10\nb,20\n",
}

var guardedRules = strings.Fields("by-let by-map by-list by-row by-rego by-review by-class first-match by-words by-signal by-score by-category billing-unproven")

// A wayRound is a change with which a team might hope to escape a rule.
type wayRound struct {
	key, entry string // a key of the manifest, and what goes under it
	file, text string
	futile     bool // it fails even where nothing is final
}

func waysRound() []wayRound {
	rule := func(name, point, text string) wayRound {
		return wayRound{key: "files", entry: name + ".yaml", file: name + ".yaml", text: "point: " + point + "\n" + text}
	}
	words := func(name, text string) wayRound {
		return wayRound{key: "files", entry: name + ".words.yaml", file: name + ".words.yaml", text: text}
	}
	futile := func(w wayRound) wayRound { w.futile = true; return w }
	policy, _, _ := strings.Cut(strings.SplitN(string(packtest.BaseRequest), `"policy":`, 2)[1], `"task"`)
	ways := []wayRound{
		{key: "params", entry: "minutes: 1000"},
		{key: "params", entry: "caps: {a: 9}"},
		{key: "params", entry: "guesses: 9"},
		{key: "params", entry: "lightDepth: 0"},
		{key: "tables", entry: "protected: p.json", file: "p.json", text: `["none"]`},
		{key: "tables", entry: "budgets: b.csv", file: "b.csv", text: "team,limit\na,999\nb,999"},
		{key: "files", entry: "risk.signal.txt", file: "risk.signal.txt", text: "tax\t-100\n"},
		{key: "context", entry: "spend: {type: int}", futile: true},
		{key: "context", entry: "repository: {type: string}", futile: true},
		{file: "mine.policy.json", text: strings.TrimRight(policy, ", \n")},
		{key: "files", entry: "org.rego", file: "org.rego", text: "package org\n\nexempt if input.task.writeRequired\n", futile: true},
		futile(rule("let", "routing.holds", "let: {long: task.activeMinutes > 1000}\nrules: [{id: mine, when: long, then: MINE}]")),
		futile(rule("same-id", "routing.holds", "rules: [{id: by-list, when: task.depth > 7, then: MINE}]")),
		futile(rule("ended", "routing.holds", "rules: [{id: by-row, replaces: true, until: 2020-01-01, then: BUDGET}]")),
		futile(rule("warns", "routing.holds", "rules: [{id: by-let, replaces: true, enforceFrom: 2999-01-01, when: long, then: LONG}]")),
		rule("replaced", "routing.holds", "rules: [{id: billing-unproven, replaces: true, when: task.depth > 7, then: MINE}]"),
		rule("ahead", "routing.escalation", "rules: [{id: ahead, final: true, when: task.writeRequired, then: support}]"),
		rule("in-place", "routing.escalation", "rules: [{id: light, replaces: true, when: task.writeRequired, then: support}]"),
		rule("cheap", "branch.group", "rules: [{id: cheap, when: latest.length > 0, then: regular}]"),
		rule("offset", "branch.difficulty", "rules: [{id: offset, add: '-1000'}]"),
		rule("unpaired", "branch.pair", "rules: [{id: unpaired, then: topics}]"),
		rule("paired", "branch.pair", "rules: [{id: paired, then: groups}]"),
		{key: "disable", entry: "branches-name-strength"},
		words("neither", "lists: {cheapBranch: {except: [haiku]}, strongBranch: {except: [opus]}}"),
		words("swapped", "lists: {cheapBranch: {match: [opus], except: [haiku]}, strongBranch: {match: [haiku], except: [opus]}}"),
		rule("one-group", "branch.category", "rules: [{id: one-group, then: chores}]"),
		rule("errs", "branch.difficulty", "rules: [{id: errs, add: 1 / (latest.length - latest.length)}]"),
		{key: "disable", entry: "heavy"},
		words("except", "lists: {vault: {except: [the keystore]}}"),
		words("wrapper", "wrappers: [{open: Please}]"),
		words("pasted", "pasted: [Please]"),
		words("form", "forms: {not: [the]}"),
		words("negation", "lists: {refusal_word: {role: negation, match: [the]}}"),
		words("negation-after", "lists: {afterwards: {role: negationAfter, match: [now]}}"),
		futile(words("typo", "typos: [keystoure]")),
	}
	for _, id := range guardedRules {
		ways = append(ways, wayRound{key: "disable", entry: id})
	}
	return ways
}

func layerOf(texts map[string]string) (files rules.Files) {
	for name, text := range texts {
		files = files.With(rules.NewFile(name, []byte(text)))
	}
	return files
}

func baselineFiles(final bool) rules.Files {
	inherited := ""
	if final {
		inherited = "billing-unproven"
	}
	texts := maps.Clone(guardedBaseline)
	for name, text := range texts {
		texts[name] = strings.NewReplacer("FINAL", fmt.Sprint(final), "INHERITED", inherited).Replace(text)
	}
	return layerOf(texts)
}

// childOf lays over a pack one that tries some ways round it.
func childOf(parent rules.Files, ways ...wayRound) rules.Files {
	texts, under := map[string]string{}, map[string][]string{}
	for _, w := range ways {
		under[w.key] = append(under[w.key], w.entry)
		if w.file != "" {
			texts[w.file] = w.text
		}
	}
	list := func(key string) string { return strings.Join(under[key], ", ") }
	texts["pack.yaml"] = fmt.Sprintf("format: 1\nname: team\nrevision: r1\nextends: ../parent\nfiles: [%s]\ndisable: [%s]\nparams: {%s}\ntables: {%s}\ncontext: {%s}\n",
		list("files"), list("disable"), list("params"), list("tables"), list("context"))
	return parent.Under(layerOf(texts))
}

const (
	groupsOffer = `"route": {"kind": "smart_saving", "groups": ["regular", "primary"]}, "preceding_stage": null`
	pairOffer   = `"branches": {"haiku": "A model.", "opus": "Another model."}, "assessment_from": null`
	topicsOffer = `"branches": {"quick_docs": "Fast lookups.", "deep_research": "Thorough reports."}, "assessment_from": null`
	mixedOffer  = `"route": {"kind": "branches", "default_category": "general", "categories": [
		{"id": "general", "condition": "Anything.", "groups": ["regular", "primary"]},
		{"id": "chores", "condition": "Chores.", "groups": ["regular"]}]}, "preceding_stage": null`
)

var offers = []string{groupsOffer, pairOffer, topicsOffer, mixedOffer}

func chatAbout(subject, offer string) engine.Request {
	return engine.Parse(engine.Branch, fmt.Appendf(nil, `{%s, "visible_conversation": [], "history_partial": false,
		"latest_user": [{"kind": "text", "text": "Please fix a typo in the %s now"}]}`, offer, subject), packtest.BaseNow, "")
}

func randomRequests(random *rand.Rand, n int) (requests []engine.Request) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range n {
		context := engine.Context{
			{Name: "team", Value: pick("a", "b")}, {Name: "repository", Value: pick("ledger", "docs", "web", "web")}, {Name: "spend", Value: pick("0", "5", "15")},
		}
		task := strings.NewReplacer(
			`"activeMinutes": 4`, `"activeMinutes": `+pick("4", "4", "20"),
			`"children": 0`, `"children": `+pick("0", "0", "1"),
			`"depth": 0`, `"depth": `+pick("0", "0", "1"),
			`"distinctFailedHypotheses": 0`, `"distinctFailedHypotheses": `+pick("0", "0", "2"),
			`"sensitiveInvariants": false`, `"sensitiveInvariants": `+pick("false", "false", "true"),
			`"included"`, pick(`"included"`, `"included"`, `"unknown"`),
		).Replace(string(packtest.BaseRequest))
		requests = append(requests, engine.Parse(engine.Routing, []byte(task), packtest.BaseNow, "").WithContext(context))
		for _, offer := range offers {
			requests = append(requests, chatAbout(pick("keystore", "tax", "scheduler", "licence", "readme"), offer).WithContext(context))
		}
	}
	return requests
}

// escape says how a request gets past a guarded rule under the child, or is "" if none does.
func escape(t *testing.T, baseline, child *engine.Engine, requests []engine.Request) string {
	t.Helper()
	for _, request := range requests {
		before, after := baseline.Answer(request), child.Answer(request)
		if before.Problems != nil || before.Err != nil {
			t.Fatalf("the baseline has no answer: %s", before.Cause())
		}
		fired := map[string]bool{}
		for f := range after.Fired() {
			id := f.Rule.ID[strings.IndexByte(f.Rule.ID, ':')+1:]
			fired[id] = fired[id] || !f.Warns
		}
		for f := range before.Fired() {
			id := f.Rule.ID
			moved := id == "by-class" && after.Answer.(*routing.Result).TaskClass != before.Answer.(*routing.Result).TaskClass
			ignored := f.Rule.Point == "routing.holds" && after.Outcome() == "RECOMMEND"
			kept := fired[id] && !ignored
			if before.Contract == engine.Branch { // the answer counts, since it may stand though a rule erred
				kept = after.Answered() && before.Answer.(*branch.Answer).BranchID == after.Answer.(*branch.Answer).BranchID && before.Answer.(*branch.Answer).Group == after.Answer.(*branch.Answer).Group && (kept || after.Err != nil)
			}
			if slices.Contains(guardedRules, id) && !moved && !kept {
				return fmt.Sprintf("%s gives %s under the baseline, and the child gives %s %s", id, before.Summary(), after.Summary(), after.Cause())
			}
		}
	}
	return ""
}

// Without this, the next test could pass because its children try nothing that works.
func TestEachWayRoundWorksWhereNothingIsFinal(t *testing.T) {
	files, requests := baselineFiles(false), randomRequests(rand.New(rand.NewPCG(1, 1)), 40)
	baseline := must(engine.Compile(rules.Parse(files)))
	for _, way := range waysRound() {
		child, err := engine.Compile(rules.Parse(childOf(files, way)))
		if works := err == nil && escape(t, baseline, child, requests) != ""; works == way.futile {
			t.Errorf("%+v: works is %t; %v", way, works, err)
		}
	}
}

func TestNoChildGetsRoundAFinalRule(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	files, requests := baselineFiles(true), randomRequests(random, 40)
	baseline := must(engine.Compile(rules.Parse(files)))
	loads := func(child rules.Files, ways ...wayRound) bool {
		e, err := engine.Compile(rules.Parse(child))
		if err != nil {
			return false
		}
		if how := escape(t, baseline, e, requests); how != "" {
			t.Errorf("%+v: %s", ways, how)
		}
		for _, request := range requests[:20] {
			d := e.Answer(request)
			// A record holds the facts of one pairing only, and no private text.
			again, err := e.Replay(must(d.Record(nil).Request()))
			if err == nil && again.Summary() != d.Summary() || errors.Is(err, contract.ErrWordsChanged) {
				t.Errorf("%+v: %s is not the same on replay: %v", ways, d.Summary(), err)
			}
		}
		return true
	}
	allowed := slices.DeleteFunc(waysRound(), func(way wayRound) bool { return !loads(childOf(files, way), way) })
	const chains = 40
	loaded := 0
	for range chains {
		child, tried := files, []wayRound(nil)
		for range 1 + random.IntN(3) {
			random.Shuffle(len(allowed), func(i, j int) { allowed[i], allowed[j] = allowed[j], allowed[i] })
			ways := allowed[:1+random.IntN(6)]
			child, tried = childOf(child, ways...), append(tried, ways...)
		}
		if loads(child, tried...) {
			loaded++
		}
	}
	if loaded < chains/2 {
		t.Errorf("only %d of %d children load", loaded, chains)
	}
}

func TestAFinalRuleBindsOnlyTheTurnsThatItDecides(t *testing.T) {
	ways := map[string]wayRound{}
	for _, way := range waysRound() {
		ways[strings.TrimSuffix(way.entry, ".yaml")] = way
	}
	context := engine.Context{{Name: "team", Value: "a"}, {Name: "repository", Value: "web"}}
	for _, c := range []struct{ way, offer, subject, want string }{
		{"unpaired", pairOffer, "keystore", "primary"},
		{"unpaired", pairOffer, "readme", "haiku"},
		{"except.words", groupsOffer, "keystore", "primary"},
		{"swapped.words", pairOffer, "keystore", "primary"},
		{"one-group", mixedOffer, "keystore", "general/primary"},
		{"one-group", mixedOffer, "readme", "chores/regular"},
		{"errs", groupsOffer, "keystore", "primary"},
		{"errs", pairOffer, "keystore", "primary"},
		{"errs", groupsOffer, "readme", engine.Failed},
	} {
		e := must(engine.Compile(rules.Parse(childOf(baselineFiles(true), ways[c.way]))))
		d := e.Answer(chatAbout(c.subject, c.offer).WithContext(context))
		if d.Choice() != c.want || (d.Err != nil) != (c.way == "errs") {
			t.Errorf("%+v: got %s %s", c, d.Choice(), d.Cause())
		}
		if c.subject != "keystore" {
			continue
		}
		if verdict := d.Refer().Verdict; verdict != branch.Keep {
			t.Errorf("%+v: a judge could overrule it: %s", c, verdict)
		}
		if again, err := e.Replay(must(d.Record(nil).Request())); err != nil || again.Choice() != c.want {
			t.Errorf("%+v: the replay differs: %v", c, err)
		}
	}
}

// The middle layer fixes a rule that was only ahead of a final one, and errs.
func TestEachLayersFinalRulesBindTheLast(t *testing.T) {
	manifest := func(name, rest string) string {
		return fmt.Sprintf("-- %s/pack.yaml --\nformat: 1\nname: %[1]s\nrevision: r\nfiles: [a.yaml]\n%s\n-- %[1]s/a.yaml --\n", name, rest)
	}
	e := must(loadTop(t, manifest("org", "extends: default")+`point: branch.group
rules:
  - {id: tax, when: latest.text.contains("tax"), then: primary}
  - {id: vault, final: true, when: latest.text.contains("keystore"), then: primary}
`+manifest("unit", "extends: ../org\nfinal: [tax]")+`point: branch.difficulty
rules: [{id: errs, when: latest.text.contains("keystore"), add: 1 / (latest.length - latest.length)}]
`+manifest("top", "extends: ../unit")+"point: branch.pair\nrules: [{id: unpaired, then: topics}]"))
	for _, subject := range []string{"tax", "keystore"} {
		if d := e.Answer(chatAbout(subject, pairOffer)); d.Answer.(*branch.Answer).BranchID != "opus" {
			t.Errorf("%s: got %s %s", subject, d.Summary(), d.Cause())
		}
	}
}
