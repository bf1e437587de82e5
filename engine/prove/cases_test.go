package prove

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
)

func readCases[T any](t *testing.T, name string) (cases []T) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c T
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func verdictOf(yes bool) Verdict {
	if yes {
		return Yes
	}
	return No
}

// A witness is a request that shows a case to be right. No example may need more fields than it does.
type witness struct {
	With    map[string]any `json:"with"`
	Context map[string]any `json:"context"`
	Now     int64          `json:"now"`
}

func (w witness) check(t *testing.T, x Example) {
	t.Helper()
	edits := editsTo(builtIn(x.Contract, true)[requestKey].(map[string]any), untyped(x.Request).(map[string]any))
	if _, whole := w.With["policy.runtimes"]; len(edits) > len(w.With) && !whole {
		t.Errorf("%v has more fields than %v", x.Fields(), w.With)
	}
}

func TestRecordedChanges(t *testing.T) {
	needZ3(t)
	for _, row := range readCases[struct {
		Name    string  `json:"name"`
		Old     source  `json:"old"`
		New     source  `json:"new"`
		Changes bool    `json:"changes"`
		Loosens bool    `json:"loosens"`
		Witness witness `json:"witness"`
	}](t, "changes.jsonl") {
		t.Run(row.Name, func(t *testing.T) {
			c := Compare(t.Context(), row.Old.compile(t), row.New.compile(t), Solver{}, nil)
			t.Log(describe(c))
			if c.Changes != verdictOf(row.Changes) || c.Loosens != verdictOf(row.Loosens) || c.More || len(c.Differences) > 1 {
				t.Fail()
			}
			checkExamples(t, c)
			for _, d := range c.Differences {
				row.Witness.check(t, d.Example)
			}
		})
	}
}

func kindsOf(r *Review) (kinds []Kind) {
	for _, f := range r.Findings {
		kinds = append(kinds, f.Kind)
	}
	return kinds
}

func TestRecordedPacks(t *testing.T) {
	needZ3(t)
	for _, row := range readCases[struct {
		Name    string  `json:"name"`
		Pack    source  `json:"pack"`
		Finding Kind    `json:"finding"`
		Witness witness `json:"witness"`
	}](t, "packs.jsonl") {
		t.Run(row.Name, func(t *testing.T) {
			r := Check(t.Context(), row.Pack.compile(t), Solver{})
			for _, f := range r.Findings {
				t.Log(f.Problem.Message)
				if f.Example != nil {
					row.Witness.check(t, *f.Example)
				}
			}
			if want := slices.DeleteFunc([]Kind{row.Finding}, func(k Kind) bool { return k == "" }); !slices.Equal(kindsOf(r), want) || r.Rules != 1 {
				t.Errorf("found %v in %d rules, want %v", kindsOf(r), r.Rules, want)
			}
		})
	}
}
