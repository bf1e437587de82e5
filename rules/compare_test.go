package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/rules"
	"signalbox/rules/compare"
)

func TestCompare(t *testing.T) {
	before := tree{
		"org/pack.yaml": manifestOf("org", "none", "files: [a.yaml]", "params: {cap: 1, spare: 1}"),
		"org/a.yaml":    "point: routing.holds\nrules: [{id: fixed, final: true, then: F}, {id: off, then: O}]",
		"t/pack.yaml": manifestOf("t", "../org", "files: [a.yaml, a.words.yaml, hard.signal.txt]", "disable: [off]", "params: {cap: 7, order: [a, b]}",
			"tables: {budgets: b.csv}", "context: {team: {type: string, values: [x, y]}}"),
		"t/a.yaml":          "point: branch.group\nlet: {big: n > 10}\nrules:\n- {id: one, when: big, then: a, owner: me}\n- {id: two, then: b, until: 2027-01-01}\n",
		"t/a.words.yaml":    "lists: {risky: {match: [drop, delete]}}\nwrappers: [{open: <a>}]",
		"t/hard.signal.txt": "race 1\n",
		"t/b.csv":           "team,limit\nx,1\ny,2",
		"t/a.rego":          "package a\n# why\nb if input.c",
		"t/p.policy.json":   `{"routes": {"fast": {"model": "m1"}}, "denied": ["z"]}`,
		"t/a_test.yaml":     "tests: []",
	}
	old := sound(t, before.open(t, "t"))
	for _, c := range [][4]string{
		{"t/pack.yaml", "r1", "r2", ""},
		{"t/a.rego", "why", "because", ""},
		{"t/b.csv", "x,1\ny,2", "y, 2\nx, 1", ""},
		{"t/a.yaml", "when: big", "when: '!big'", "changed rule one: when big → !big"},
		{"t/a.yaml", "n > 10", strings.Repeat("n > 10 && ", 20) + "last", "changed let big: n > 10 → " + strings.Repeat("n > 10 && ", 20) + "last"},
		{"t/a.yaml", "owner: me", "owner: you", "changed rule one: owner me → you (cosmetic)"},
		{"t/a.yaml", ", until: 2027-01-01", "", "changed rule two: until 2027-01-02T00:00:00Z → (none) (drops)"},
		{"t/a.yaml", "id: two", "id: three", "added rule three\nremoved rule two (drops)"},
		{"t/a.yaml", "- {id: one, when: big, then: a, owner: me}\n- {id: two, then: b, until: 2027-01-01}", "- {id: two, then: b, until: 2027-01-01}\n- {id: one, when: big, then: a, owner: me}", "changed rule two: now comes ahead of one"},
		{"t/a.yaml", "n > 10", "n > 1", "changed let big: n > 10 → n > 1 (drops)"},
		{"org/a.yaml", "final: true, ", "", "changed rule fixed: final true → (none) (drops)"},
		{"org/pack.yaml", "cap: 1", "cap: 2", "changed param org:cap: 1 → 2"},
		{"org/pack.yaml", "spare: 1", "spare: 2", "changed param spare: 1 → 2"},
		{"t/pack.yaml", "disable: [off]", "", "added rule off (drops)"},
		{"t/pack.yaml", "cap: 7, ", "", "changed param cap: 7 → 1 (drops)"},
		{"t/pack.yaml", "[a, b]", "[b, a]", "changed param order: entries reordered or repeated"},
		{"t/pack.yaml", "[x, y]", "[x], required: true", "changed context team: required (none) → true; values removed: 1 (y) (drops)"},
		{"t/b.csv", "y,2", "y,3\nz,1", "changed table budgets: entries added: 1 (z); entries changed: 1 (y)"},
		{"t/a.words.yaml", ", delete]", "], except: [drop in]", "changed word list risky: phrases added: 1 (except drop in); phrases removed: 1 (delete) (drops)"},
		{"t/hard.signal.txt", "\n", "\ntypo -1\n", "changed signal hard: lines added: 1 (typo -1)"},
		{"t/a.rego", "\nb if input.c", "", "changed rego a.rego: lines removed: 1 (b if input.c) (drops)"},
		{"t/p.policy.json", "m1", "m2", "changed policy p: fields changed: 1 (routes.fast.model)"},
		{"t/a_test.yaml", "[]", "[]\nnow: 1", "changed tests a_test.yaml: lines added: 1 (now: 1) (cosmetic)"},
	} {
		var got []string
		for _, d := range compare.Packs(old, sound(t, before.with(tree{c[0]: strings.Replace(before[c[0]], c[1], c[2], 1)}).open(t, "t"))) {
			s := d.String()
			if d.Drops {
				s += " (drops)"
			}
			if d.Cosmetic {
				s += " (cosmetic)"
			}
			got = append(got, s)
		}
		equal(t, strings.Join(got, "\n"), c[3])
	}
	wrapped := compare.Packs(old, before.with(tree{"t/a.words.yaml": strings.Replace(before["t/a.words.yaml"], "<a>", "<a>, keep: true", 1)}).open(t, "t"))
	if len(wrapped) != 1 || wrapped[0].Kind != compare.ReadingPart || wrapped[0].Name != "wrappers" {
		t.Error(wrapped)
	}
}

func TestCompareSeesLanguages(t *testing.T) {
	words := func(known, phrase string) *rules.Pack {
		return sound(t, tree{
			"pack.yaml":     manifestOf("t", "none", "files: [a.words.yaml, de.words.yaml]"),
			"a.words.yaml":  "{languages: {en: {known: the}, de: {known: " + known + "}}, lists: {wrong: {match: [wrong]}}}",
			"de.words.yaml": "{language: de, lists: {wrong: {match: [" + phrase + "]}}}",
		}.open(t, "."))
	}
	equal(t, fmt.Sprint(compare.Packs(words("der", "falsch"), words("der die", "falsch, kaputt"))),
		"[changed word list wrong: phrases added: 1 (de: kaputt) changed reading languages: entries added: 1 (de: die)]")
}
