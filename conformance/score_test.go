package conformance_test

import (
	"strings"
	"testing"

	"signalbox/conformance"
	"signalbox/engine"
	"signalbox/rules"
)

func TestMeasure(t *testing.T) {
	e, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("a.yaml", []byte("{point: branch.difficulty, rules: [{id: asks, add: latest.questions - 1}]}")),
		rules.NewFile("b.yaml", []byte("{point: branch.group, rules: [{id: easy, when: difficulty < 0.5, then: regular}]}")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: none, files: [a.yaml, b.yaml]}")),
	}))
	if err != nil {
		t.Fatal(err)
	}
	// Of the six pairs of a complex and a simple row, the pack orders three and ties two.
	score, err := conformance.Measure(e, "f", strings.NewReader("\uFEFF"+`{"id": 1, "text": "a? b?", "label": "complex"}`+"\r\n\n"+`
{"id": "flat", "text": "a", "label": "Complex"}
{"text": "a long one", "label": "simple"}
{"conversation": [{"user": "a longer one"}], "label": "simple"}
{"text": "the longest one?", "label": "simple"}`))
	if err != nil {
		t.Fatal(err)
	}
	m := score.Pack
	for name, pair := range map[string][2]float64{
		"AUC": {*m.AUC, 4.0 / 6}, "balanced": {*m.BalancedAccuracy, 7.0 / 12}, "regular": {*m.Regular, 0.6}, "recall": {*m.Recall, 0.5}, "length": {*score.Length.AUC, 0},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	if len(score.Misses) != 2 || score.Misses[0].ID != "flat" {
		t.Errorf("misses: %+v", score.Misses)
	}

	if one, err := conformance.Measure(e, "f", strings.NewReader(`{"text": "a", "label": "simple"}`)); err != nil || one.Pack.AUC != nil {
		t.Errorf("with one label the AUC is undefined, not a number: %v", err)
	}
	if _, err := conformance.Measure(e, "f", strings.NewReader("\n"+`{"text": "a", "label": "easy"}`)); err == nil || !strings.HasPrefix(err.Error(), "f:2: label:") {
		t.Errorf("an unknown label: %v", err)
	}
}
