package diff_test

import (
	"bytes"
	"testing"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// Any two children of one baseline must replay as if each were asked on its own.
func TestOnlyWhatCannotChangeGoesUnreplayed(t *testing.T) {
	baseline := team().edited(t, "rego: data.team.sensitive", "when: task.sensitiveInvariants", ", team.rego", "", "words.hard == 0", "words.hard < params.least", "{maxMinutes: 20}", "{maxMinutes: 20, least: 1}")
	delete(baseline, "team.rego")
	under := baseline.compile(t).Pack().AllFiles()
	var children []*engine.Engine
	for _, c := range []struct{ manifest, file, text string }{
		{manifest: "disable: []"},
		{manifest: "disable: [long]"},
		{manifest: "disable: [easy]"},
		{manifest: "params: {maxMinutes: 30}"},
		{manifest: "params: {least: 2}"},
		{manifest: "context: {team: {type: string, required: true}}"},
		{"tables: {protected: a.json}", "a.json", `["docs"]`},
		{"files: [a.words.yaml]", "a.words.yaml", "lists: {hard: {match: [typo]}}"},
		{"files: [a.yaml]", "a.yaml", "{point: routing.holds, rules: [{id: own, then: OWN}]}"},
		{"files: [a.yaml]", "a.yaml", "{point: branch.group, rules: [{id: easy, replaces: true, then: primary}]}"},
		{"disable: []", "other.policy.json", baseline["standard.policy.json"]},
	} {
		files := rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, name: child, revision: r1, extends: ../team, "+c.manifest+"}"))}
		if c.file != "" {
			files = files.With(rules.NewFile(c.file, []byte(c.text)))
		}
		e, err := engine.Compile(rules.Parse(under.Under(files)))
		if err != nil {
			t.Fatal(err)
		}
		children = append(children, e)
	}
	shared := map[engine.Contract]int{}
	for i := range len(children) * len(children) {
		d := &diff.Differ{Old: children[i/len(children)], New: children[i%len(children)]}
		for _, c := range d.TestsAndPolicies(packtest.BaseNow) {
			pairs, err := d.Replay("", c.Request())
			if err != nil {
				t.Fatal(err)
			}
			got, want := pairs[0], d.Ask(c.Request())
			if got.Old == nil {
				got.Old, got.New = want.New, want.Old
				shared[c.Contract]++
			}
			if !bytes.Equal(got.Old.AppendJSON(nil), want.Old.AppendJSON(nil)) || !bytes.Equal(got.New.AppendJSON(nil), want.New.AppendJSON(nil)) {
				t.Fatalf("%s: %s → %s, but on their own %s → %s", c.Name, got.Old.Summary(), got.New.Summary(), want.Old.Summary(), want.New.Summary())
			}
		}
	}
	if shared[engine.Routing] == 0 || shared[engine.Branch] == 0 {
		t.Errorf("requests that needed no replay: %v", shared)
	}
}
