package engine_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A fault is a pack with one hold, MINE, that is at fault or only looks so. It
// expects to be refused at load; to be noticed, at load or by holding a
// request; or to work.
type fault struct {
	Name   string            `json:"name"`
	Files  map[string]string `json:"files"`
	With   jsontext.Value    `json:"with"`
	Expect string            `json:"expect"`
}

func (f fault) pack() *rules.Pack {
	listed := strings.Join(slices.Sorted(maps.Keys(f.Files)), ", ")
	files := rules.Files{}.
		With(rules.NewFile("pack.yaml", fmt.Appendf(nil, "{format: 1, name: t, revision: r1, extends: default, files: [%s]}", listed))).
		With(rules.NewFile("a_test.yaml", fmt.Appendf(nil, "tests: [{name: a, with: %s, expect: {decision: HOLD}}]", f.With)))
	for name, text := range f.Files {
		files = files.With(rules.NewFile(name, []byte(text)))
	}
	return rules.Parse(files)
}

func TestNoFaultInARulePassesSilently(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("testdata/faults/rules.jsonl"))) {
		var f fault
		if err := json.Unmarshal(line, &f); err != nil {
			t.Fatal(err)
		}
		t.Run(f.Name, func(t *testing.T) {
			e, review := packtest.Check(f.pack(), nil)
			for _, p := range review.Problems {
				if f.Expect == "works" || f.Files[p.File] == "" || p.Line == 0 {
					t.Errorf("want %s, and got %v", f.Expect, p)
				}
			}
			if !review.OK {
				return
			}
			d := e.Answer(must(packtest.Cases(f.pack()))[0].Request())
			held, erred := slices.Contains(d.Answer.(*routing.Result).Reasons, "MINE"), d.Err != nil
			if sound := map[string]bool{"noticed": held || erred, "works": held && !erred}; !sound[f.Expect] {
				t.Errorf("want %s, and got %s: %v", f.Expect, d.Summary(), d.Err)
			}
		})
	}
}
