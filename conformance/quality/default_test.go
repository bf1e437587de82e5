package quality_test

import (
	"math"
	"path/filepath"
	"testing"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/text"
	"signalbox/rules"
)

// The shipped weights have seen every source, so each fold starts from none.
func TestDefaultPackOnRealTurns(t *testing.T) {
	e := must(engine.Default())
	extra := load(t, outside+"translated.jsonl")
	extra.Add(load(t, "testdata/written.jsonl"))
	extra.Add(load(t, "testdata/written-languages.jsonl"))
	fitted := must(quality.Fit(e, load(t, outside+"transcripts.jsonl"), quality.Options{FromScratch: true, Extra: *extra}))
	wantAtLeast(t, "all", fitted.Score.Pack, 0.08, map[*quality.Metric]float64{
		quality.BalancedAccuracy: 0.71, quality.ComplexRecall: 0.80, quality.SameStays: 0.87, quality.FailedLow: 0.60,
	})
	wantAtLeast(t, "English", fitted.Score.Languages["en"], 0.07, map[*quality.Metric]float64{quality.BalancedAccuracy: 0.725, quality.FailedLow: 0.60})
	wantAtLeast(t, "Chinese", fitted.Score.Languages["zh"], 0.12, map[*quality.Metric]float64{quality.BalancedAccuracy: 0.69, quality.FailedLow: 0.55})
	wantAtLeast(t, "other languages", fitted.Score.Languages["other"], 0.17, map[*quality.Metric]float64{quality.BalancedAccuracy: 0.64})
	if judged := fitted.Score.Judged[0]; judged.Asked > 1.0/3 || judged.BalancedAccuracy < 0.85 {
		t.Errorf("with a judge: got %+v, want at most a third asked and 0.85", judged)
	}

	dir := t.TempDir()
	must(0, fitted.Write(dir, rules.DefaultName))
	for i, signal := range inspect.Vocabulary(must(engine.Load(dir))).Signals {
		if apart := distance(signal, inspect.Vocabulary(e).Signals[i]); apart > 0.01 {
			t.Errorf("the shipped signal %s is %.1f%% from what fit gives; docs/quality.md has the command that makes it", signal.Name, 100*apart)
		}
	}
}

// wantAtLeast holds figures to floors, and the good stages that are scored low to a ceiling.
func wantAtLeast(t *testing.T, of string, got quality.Figures, goodLow float64, floors map[*quality.Metric]float64) {
	t.Helper()
	for metric, least := range floors {
		if got[metric].Value < least {
			t.Errorf("%s, %s: got %v, want at least %v", of, metric.Title, got[metric], least)
		}
	}
	if got[quality.GoodLow].Value > goodLow {
		t.Errorf("%s, %s: got %v, want at most %v", of, quality.GoodLow.Title, got[quality.GoodLow], goodLow)
	}
}

// distance is the share of all weight in which two signals differ. Processors differ in the last digit.
func distance(a, b text.Signal) float64 {
	differences := map[string]float64{}
	var apart, total float64
	for _, w := range a.AllWeights() {
		differences[w.Language+" "+w.Term], total = w.Weight, total+math.Abs(w.Weight)
	}
	for _, w := range b.AllWeights() {
		differences[w.Language+" "+w.Term] -= w.Weight
	}
	for _, difference := range differences {
		apart += math.Abs(difference)
	}
	return apart / total
}

// The signals were fitted to none of these.
func TestDefaultPackOnOtherSets(t *testing.T) {
	for _, floor := range []struct {
		file                  string
		auc, balancedAccuracy float64
	}{
		{outside + "prompts-en.jsonl", 0.92, 0.85},
		{outside + "prompts-zh.jsonl", 0.92, 0.85},
		{"testdata/held-out.jsonl", 0.85, 0.80},
	} {
		t.Run(filepath.Base(floor.file), func(t *testing.T) {
			got := must(quality.Measure(must(engine.Default()), load(t, floor.file))).Pack
			if auc, balanced := got[quality.DifficultyAUC], got[quality.BalancedAccuracy]; auc.Value < floor.auc || balanced.Value < floor.balancedAccuracy {
				t.Errorf("got AUC %v and balanced accuracy %v, want at least %v and %v", auc, balanced, floor.auc, floor.balancedAccuracy)
			}
		})
	}
}
