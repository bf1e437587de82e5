package quality_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/rules"
)

// jargon writes rows in which only a team's own words tell hard from easy.
func jargon(n, sources int) (rows []string) {
	random, filler := rand.New(rand.NewPCG(1, 2)), strings.Fields("red green blue north south east west oak elm ash")
	for i := range n {
		word, label := "zork", "complex"
		if random.IntN(2) == 0 {
			word, label = "plip", "simple"
		}
		random.Shuffle(len(filler), func(a, b int) { filler[a], filler[b] = filler[b], filler[a] })
		rows = append(rows, fmt.Sprintf(`{"source": "%d", "text": "%s %s", "label": %q}`, i%sources, word, strings.Join(filler[:4], " "), label))
	}
	return rows
}

func fit(t *testing.T, options quality.Options, rows ...string) (*quality.Fitted, rules.Files) {
	t.Helper()
	fitted, dir := must(quality.Fit(must(engine.Default()), parse(t, rows...), options)), t.TempDir()
	if err := fitted.Write(dir, rules.DefaultName); err != nil {
		t.Fatal(err)
	}
	return fitted, must(rules.Read(dir))
}

func TestFitLearnsATeamsWords(t *testing.T) {
	rows := jargon(300, 1)
	fitted, files := fit(t, quality.Options{}, rows...)
	if c := fitted.Comparison; fitted.SplitBy != "conversation" || !c.Gain.Clear() || c.After[quality.BalancedAccuracy].Value < 0.9 {
		t.Errorf("got %s", fitted.Text())
	}
	if files.Find("failed.signal.txt") != nil || !strings.Contains(fitted.Text(), "failed: not fitted") {
		t.Errorf("a signal was fitted without labels: %s", fitted.Text())
	}
	// What it did not learn of, it still knows.
	score := must(quality.Measure(must(engine.Compile(rules.Parse(files))), load(t, "testdata/held-out.jsonl")))
	if got := score.Pack[quality.BalancedAccuracy].Value; got < 0.75 {
		t.Errorf("on other cases: got %v", got)
	}

	slices.Reverse(rows)
	if _, again := fit(t, quality.Options{}, rows...); again.Digest() != files.Digest() {
		t.Error("the same rows gave other bytes")
	}
}

// Each source has a word of its own that gives its label away, which is of no use on another source.
func TestFoldsDoNotSeeTheirOwnSource(t *testing.T) {
	var rows []string
	for i := range 400 {
		source := i % 20
		rows = append(rows, fmt.Sprintf(`{"source": "%d", "text": "word%c %d", "label": %q}`, source, 'a'+source/4, i, []string{"simple", "complex"}[source/4%2]))
	}
	fitted, _ := fit(t, quality.Options{FromScratch: true}, rows...)
	// Four sources share each word, so it is learnt in the folds that hold three of them.
	if fitted.SplitBy != "source" || fitted.Folds != 5 || fitted.Comparison.After[quality.DifficultyAUC].Value < 0.9 {
		t.Errorf("got %s", fitted.Text())
	}
	for i := range rows {
		rows[i] = strings.Replace(rows[i], fmt.Sprintf(`"source": "%d"`, i%20), fmt.Sprintf(`"source": "%d"`, i%20/4), 1)
	}
	// Now one source has each word.
	fitted, _ = fit(t, quality.Options{FromScratch: true}, rows...)
	if fitted.Comparison.After[quality.DifficultyAUC].Value > 0.6 {
		t.Errorf("got %s", fitted.Text())
	}
}

func TestPrivateWordsStayOut(t *testing.T) {
	rows := func(word string, conversations, sources int) (rows []string) {
		for i := range conversations {
			turn := fmt.Sprintf(`{"user": "%s %d", "label": "complex"}`, word, i)
			rows = append(rows, fmt.Sprintf(`{"source": "%d", "transcript": [%s]}`, i%sources, strings.Join(slices.Repeat([]string{turn}, 8), ",")))
		}
		return rows
	}
	// As in a log, each turn of this conversation is a row.
	var logged []string
	for i := range 20 {
		logged = append(logged, fmt.Sprintf(`{"source": "%d", "conversation": [{"user": "hi"}, {"assistant": "%d"}, {"user": "logword"}], "label": "complex"}`, i%3, i))
	}
	for i := range 20 { // and of this one, only the last round is left
		logged = append(logged, fmt.Sprintf(`{"source": "%d", "label": "complex", "request": {"route": {"kind": "smart_saving", "groups": ["regular", "primary"]},
		"latest_user": [{"kind": "text", "text": "lostword"}], "history_partial": true, "preceding_stage": null,
		"visible_conversation": [{"user": [{"kind": "text", "text": "%d"}], "status": "completed", "steps": []}]}}`, i%3, i))
	}
	for sources, private := range map[int][]string{
		1: slices.Concat(rows("fewtalk", 4, 1), rows("common", 5, 1)),
		2: slices.Concat(rows("oneteam", 20, 1), rows("common", 6, 2)),
		6: slices.Concat(rows("fewtalk", 4, 4), rows("oneteam", 20, 2), rows("common", 6, 3), logged),
	} {
		_, files := fit(t, quality.Options{FromScratch: true}, append(jargon(120, sources), private...)...)
		hard := files.Find("hard.signal.txt").Text
		if !strings.Contains(hard, "\ncommon\t") || regexp.MustCompile("fewtalk|oneteam|logword|lostword").MatchString(hard) {
			t.Errorf("with %d sources: got\n%s", sources, hard)
		}
	}
}

func TestExtraRowsAreNotMeasured(t *testing.T) {
	fitted, _ := fit(t, quality.Options{FromScratch: true, Extra: *parse(t, jargon(200, 3)...)}, jargon(8, 1)...)
	if fitted.Score.Turns != 8 || fitted.Signals[0].Turns != 208 || fitted.Score.Pack[quality.DifficultyAUC].Value != 1 {
		t.Errorf("got %s", fitted.Text())
	}
}

func TestRegularShare(t *testing.T) {
	rows := jargon(200, 4)
	fitted, files := fit(t, quality.Options{RegularShare: 0.8}, rows...)
	if after := fitted.Score.Pack; math.Abs(after[quality.RegularShare].Value-0.8) > 0.02 || after[quality.ComplexRecall].Value > 0.5 {
		t.Errorf("got %s", fitted.Text())
	}
	if !strings.Contains(fitted.Text(), "Of the complex turns") || !strings.Contains(files.Find("pack.yaml").Text, fmt.Sprintf("primaryFrom: %.3f", fitted.Budget.Threshold)) {
		t.Errorf("got %s and %s", fitted.Text(), files.Find("pack.yaml").Text)
	}
}

func TestAShareNeedsNoLabels(t *testing.T) {
	set := quality.Set{Unlabelled: true}
	must(0, set.Read("f", strings.NewReader(regexp.MustCompile(`,"label":"\w+"|,"lastStage":"\w+"`).ReplaceAllString(
		string(must(os.ReadFile("testdata/written-languages.jsonl"))), ""))))
	fitted, dir := must(quality.Fit(must(engine.Default()), &set, quality.Options{RegularShare: 0.4})), filepath.Join(t.TempDir(), "out")
	must(0, fitted.Write(dir, rules.DefaultName))
	share := must(quality.Measure(must(engine.Load(dir)), &set)).Pack[quality.RegularShare].Value
	if math.Abs(share-0.4) > 0.01 || fitted.Folds != 0 || len(must(os.ReadDir(dir))) != 1 {
		t.Errorf("%v of the turns go to regular, after %s", share, fitted.Text())
	}
}

// A translation of a turn would give its label away, so it is left out with the turn's source.
func TestExtraRowsStayInTheFoldOfTheirSource(t *testing.T) {
	var rows, extra []string
	for i := range 200 {
		const row = `{"source": "%s%d", "text": "word%c %d", "label": %q}`
		source, label := i%4, []string{"simple", "complex"}[i%2]
		rows = append(rows, fmt.Sprintf(row, "", source, 'a'+source, i, label))
		extra = append(extra, fmt.Sprintf(row, "", source, 'a'+source, 200+i, label))
		if i < 8 { // with these, each word has the sources that it needs, and says nothing of the label
			for _, other := range []string{"x", "y", "z"} {
				extra = append(extra, fmt.Sprintf(row, other, source, 'a'+source, 400+i, []string{"simple", "complex"}[i/4]))
			}
		}
	}
	fitted, files := fit(t, quality.Options{FromScratch: true, Extra: *parse(t, extra...)}, rows...)
	whole := must(quality.Measure(must(engine.Compile(rules.Parse(files))), parse(t, rows...)))
	if fitted.Comparison.After[quality.DifficultyAUC].Value > 0.6 || whole.Pack[quality.DifficultyAUC].Value != 1 {
		t.Errorf("cross-validated: %s\non its own rows: %s", fitted.Text(), whole.Text())
	}
}

func TestAPackThatForgetsIsWorse(t *testing.T) {
	rows := strings.Split(string(must(os.ReadFile("testdata/written-languages.jsonl"))), "\n")
	rows = slices.DeleteFunc(rows, func(row string) bool { return !strings.Contains(row, `"same"`) && !strings.Contains(row, "complex") })
	rows = append(rows, jargon(40, 1)...)
	if fitted, _ := fit(t, quality.Options{FromScratch: true}, rows...); !fitted.Worse {
		t.Errorf("from scratch: got %s", fitted.Text())
	}
	if fitted, _ := fit(t, quality.Options{RegularShare: 0.95}, jargon(200, 4)...); fitted.Worse {
		t.Errorf("the cost of a share is taken for a worse fit: %s", fitted.Text())
	}
}

func TestWhatCannotBeFitted(t *testing.T) {
	final := compile(t, "pack.yaml", "{format: 1, name: org, revision: r, extends: default, final: [hard, primaryFrom]}")
	for want, try := range map[string]struct {
		base    *engine.Engine
		rows    []string
		options quality.Options
	}{
		"at least 5 conversations":          {final, jargon(4, 1), quality.Options{}},
		"hard: it is final":                 {final, jargon(50, 1), quality.Options{}},
		"no param primaryFrom that a later": {final, jargon(50, 1), quality.Options{RegularShare: 0.5}},
		"hard: the pack has no such signal": {asking(t), jargon(50, 1), quality.Options{}},
		"hard: it needs 5 turns":            {must(engine.Default()), jargon(8, 1), quality.Options{}},
	} {
		if _, err := quality.Fit(try.base, parse(t, try.rows...), try.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWriteHarmsNothing(t *testing.T) {
	root := t.TempDir()
	org, out := filepath.Join(root, "org"), filepath.Join(root, "teams", "fitted")
	must(0, os.Mkdir(org, 0o755))
	must(0, os.WriteFile(filepath.Join(org, "pack.yaml"), []byte("{format: 1, name: org, revision: r, extends: default}"), 0o644))
	base := must(engine.Load(org))
	fitted := must(quality.Fit(base, parse(t, jargon(50, 1)...), quality.Options{}))
	must(0, quality.CheckFolder(out, org))
	must(0, fitted.Write(out, org))
	if pack := must(engine.Load(out)).Pack(); pack.Parent.Name != "org" || !strings.Contains(pack.Files.Find("pack.yaml").Text, `extends: "../../org"`) {
		t.Errorf("got %s", pack.Files.Find("pack.yaml").Text)
	}

	// A later fit takes the place of an earlier one, and of nothing else.
	must(0, os.WriteFile(filepath.Join(out, "failed.signal.txt"), []byte("a 1"), 0o644))
	must(0, quality.CheckFolder(out, org))
	must(0, fitted.Write(out, org))
	must(engine.Load(out))
	for _, path := range append(must(filepath.Glob(filepath.Join(out, "*"))), out) {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others: %v", path, mode)
		}
	}
	for dir, base := range map[string]string{org: rules.DefaultName, root: rules.DefaultName, filepath.Join(org, "within"): org, out: out} {
		if quality.CheckFolder(dir, base) == nil {
			t.Errorf("%s is accepted for a pack that extends %s", dir, base)
		}
	}
	must(0, os.WriteFile(filepath.Join(out, "pack.yaml"), []byte(must(rules.Read(out)).Find("pack.yaml").Text+"disable: [open-ended]\n"), 0o644))
	if quality.CheckFolder(out, org) == nil {
		t.Error("a manifest that was added to would be written over")
	}
}

// BenchmarkFit fits about 50,000 turns: the real transcripts, nine times over as if from other owners.
func BenchmarkFit(b *testing.B) {
	data, err := os.ReadFile(outside + "transcripts.jsonl")
	if err != nil {
		b.Skip(err)
	}
	var set quality.Set
	for n := range 9 {
		rows := strings.ReplaceAll(string(data), `"source": "`, fmt.Sprintf(`"source": "%d-`, n))
		must(0, set.Read("f", strings.NewReader(rows)))
	}
	e := must(engine.Default())
	for b.Loop() {
		must(quality.Fit(e, &set, quality.Options{}))
	}
}
