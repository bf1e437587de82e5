package quality_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/lines"
)

func TestMeasure(t *testing.T) {
	// Of the six pairs of a complex and a simple row, the pack orders three and ties two.
	score := must(quality.Measure(asking(t), parse(t,
		`{"id": 1, "text": "a? b?", "label": "complex", "language": "en"}`,
		`{"id": "flat", "text": "a", "label": "complex", "language": "zh"}`,
		`{"text": "a long one", "label": "simple", "language": "en"}`,
		`{"conversation": [{"user": "a longer one"}], "label": "simple"}`,
		`{"text": "the longest one?", "label": "simple"}`)))
	wantFigures(t, score.Pack, map[*quality.Metric]float64{
		quality.DifficultyAUC: 4.0 / 6, quality.BalancedAccuracy: 7.0 / 12, quality.Accuracy: 0.6, quality.RegularShare: 0.6, quality.ComplexRecall: 0.5,
	})
	wantFigures(t, score.Length, map[*quality.Metric]float64{quality.DifficultyAUC: 0})
	wantFigures(t, score.Languages["en"], map[*quality.Metric]float64{quality.BalancedAccuracy: 1})
	if len(score.Misses) != 2 || score.Misses[0].ID != "flat" || score.Misses[1].ID != "f:5" {
		t.Errorf("misses: %+v", score.Misses)
	}
	// With one label the AUC is undefined, and not a number.
	if zh := string(lines.Encode(score.Languages["zh"])); !strings.Contains(zh, `"auc":null`) || !strings.Contains(zh, `"complexRecall":0,`) {
		t.Errorf("got %s", zh)
	}
}

func TestTranscriptsArePlayedInOrder(t *testing.T) {
	score := must(quality.Measure(asking(t), parse(t, `{"id": "t", "transcript": [
		{"user": "a b?", "label": "complex", "tools": ["failed"], "assistant": "c"},
		{"user": "yes", "label": "same", "lastStage": "success", "status": "interrupted"},
		{"user": "more", "label": "simple", "lastStage": "failure"},
		{"user": "- a b", "label": "either", "lastStage": "failure"},
		{"user": "a b?", "label": "same", "lastStage": null}]}`)))
	wantFigures(t, score.Pack, map[*quality.Metric]float64{
		quality.ComplexRecall: 1, quality.SimpleRecall: 0, quality.SameStays: 0.5, quality.FailedLow: 0.5, quality.GoodLow: 0, quality.RegularShare: 0.2,
	})
	if score.Turns != 5 || score.Rows != 1 || score.Misses[0].ID != "t#3" {
		t.Errorf("got %+v", score)
	}
}

func TestALongTranscriptShowsItsLastRounds(t *testing.T) {
	e := compile(t,
		"pack.yaml", "{format: 1, name: t, revision: r, extends: none, files: [g.yaml]}",
		"g.yaml", "{point: branch.group, rules: [{id: whole, when: '!history.partial && history.failedRounds == history.rounds && stage.rounds <= 1', then: regular}]}")
	turns := slices.Repeat([]string{`{"user": "a", "status": "failed", "label": "simple"}`}, 300)
	score := must(quality.Measure(e, parse(t, `{"transcript": [`+strings.Join(turns, ",")+`]}`)))
	wantFigures(t, score.Pack, map[*quality.Metric]float64{quality.RegularShare: 257.0 / 300})
}

func TestARowGivesContext(t *testing.T) {
	e := compile(t,
		"pack.yaml", "{format: 1, name: t, revision: r, extends: none, files: [g.yaml], context: {team: {type: string, required: true, logged: true}}}",
		"g.yaml", `{point: branch.group, rules: [{id: thrifty, when: 'context.team == "docs"', then: regular}]}`)
	const rows = `{"text": "a", "label": "simple"}` + "\n" + `{"text": "a", "label": "complex", "context": {"team": "core", "undeclared": 1}}`
	if _, err := quality.Measure(e, parse(t, rows)); err == nil || !strings.HasPrefix(err.Error(), "f:1: ") {
		t.Errorf("without a required fact: got %v", err)
	}
	set := quality.Set{Context: engine.Context{{Name: "team", Value: "docs"}}}
	must(0, set.Read("f", strings.NewReader(rows)))
	wantFigures(t, must(quality.Measure(e, &set)).Pack, map[*quality.Metric]float64{quality.BalancedAccuracy: 1})
}

func TestIntervals(t *testing.T) {
	interval := func(source func(i int) int) *quality.Interval {
		var rows []string
		for i := range 100 { // the first half is got right
			rows = append(rows, fmt.Sprintf(`{"source": "%d", "text": "a %d%s", "label": "complex"}`, source(i), i, strings.Repeat("?", 1-i/50)))
		}
		return must(quality.Measure(asking(t), parse(t, rows...))).Pack[quality.ComplexRecall].Interval
	}
	// Wilson's interval for 50 of 100 is 0.404 to 0.596, and for 5 of 10 it is 0.237 to 0.763.
	if got := interval(func(i int) int { return i % 10 }); math.Abs(got.Low-0.404) > 0.001 || math.Abs(got.High-0.596) > 0.001 {
		t.Errorf("sources that are alike: got %v", got)
	}
	if got := interval(func(i int) int { return i / 10 }); math.Abs(got.Low-0.237) > 0.015 || math.Abs(got.High-0.763) > 0.015 {
		t.Errorf("ten sources that each repeat themselves: got %v", got)
	}
}

func TestAStandInJudgesTheUnsureTurns(t *testing.T) {
	score := must(quality.Measure(asking(t), parse(t,
		`{"transcript": [{"user": "a 1", "label": "complex"}, {"user": "more", "label": "complex"}, {"user": "a b?", "label": "simple"}, {"user": "a b", "label": "simple"}]}`)))
	wantFigures(t, score.Pack, map[*quality.Metric]float64{quality.BalancedAccuracy: 0.25})
	// The second turn is not asked about, and stays where the judge put the first.
	if b := score.Judged[0]; len(score.Judged) != 1 || b.Asked != 0.25 || b.BalancedAccuracy != 0.75 {
		t.Errorf("got %+v", score.Judged)
	}
	if text := score.Text(); !strings.Contains(text, "supposing that it is always right") {
		t.Errorf("got %s", text)
	}
}

func TestCompare(t *testing.T) {
	always := compile(t,
		"pack.yaml", "{format: 1, name: t, revision: r, extends: none, files: [g.yaml]}",
		"g.yaml", "{point: branch.group, rules: [{id: always, then: primary}]}")
	set := parse(t,
		`{"id": "t", "transcript": [{"user": "a b", "label": "simple"}, {"user": "- a b?", "label": "complex", "lastStage": "failure"}]}`,
		"{\"id\": \"`x`\\u001b\", \"text\": \"c d\", \"label\": \"complex\"}")
	var seen []string
	c := must(quality.Compare(always, asking(t), set, func(id string, before, after *engine.Decision) {
		seen = append(seen, id[:3]+" "+before.Outcome()+" "+after.Outcome())
	}))
	fixed := []quality.Change{{ID: "t#1", Label: "simple", Before: "primary", After: "regular"}, {ID: "t#2", Label: "failure", Before: "score 0.50", After: "score 0.27"}}
	if !slices.Equal(c.Fixed, fixed) || len(c.Broken) != 1 || !c.Changed() {
		t.Errorf("got %+v and %+v", c.Fixed, c.Broken)
	}
	if want := []string{"t#1 primary regular", "t#2 primary primary", "`x` primary regular"}; !slices.Equal(seen, want) {
		t.Errorf("got %q", seen)
	}
	for _, report := range []string{c.Text(), c.Markdown()} {
		if !strings.Contains(report, "2 fixed and 1 broken") || !strings.Contains(report, "can't tell the two apart") || strings.Contains(report, "\x1b") {
			t.Errorf("got %s", report)
		}
	}
	if strings.Contains(c.Markdown(), "`x`") {
		t.Errorf("an id ends its own code span: %s", c.Markdown())
	}
}
