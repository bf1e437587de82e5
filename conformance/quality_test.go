package conformance_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"signalbox/conformance"
)

func TestQuality(t *testing.T) {
	const outside = "../../shared/quality/"
	e := defaultEngine(t)
	for _, floor := range []struct {
		file                  string
		auc, balancedAccuracy float64
	}{
		{outside + "prompts-en.jsonl", 0.92, 0.85},
		{outside + "prompts-zh.jsonl", 0.92, 0.85},
		{outside + "issues.jsonl", 0.56, 0},
		{"testdata/held-out.jsonl", 0, 0.82},
		{"testdata/tuning.jsonl", 0, 0.95}, // the pack was tuned on it, so it only guards against regressions
	} {
		t.Run(filepath.Base(floor.file), func(t *testing.T) {
			file, err := os.Open(floor.file)
			if errors.Is(err, fs.ErrNotExist) && filepath.Dir(floor.file) != "testdata" {
				t.Skipf("%s is outside data, and is not beside the repository", floor.file)
			} else if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = file.Close() }()
			score, err := conformance.Measure(e, floor.file, file)
			if err != nil {
				t.Fatal(err)
			}
			if auc, balanced := *score.Pack.AUC, *score.Pack.BalancedAccuracy; auc < floor.auc || balanced < floor.balancedAccuracy {
				t.Errorf("got AUC %.3f and balanced accuracy %.3f, want at least %.2f and %.2f", auc, balanced, floor.auc, floor.balancedAccuracy)
			}
		})
	}
}
