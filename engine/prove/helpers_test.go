package prove

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// needZ3 skips a test if there is no solver on PATH.
func needZ3(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
}

// rounds returns how many cases a seeded test takes: more where the variable CI is set.
func rounds(few, many int) int {
	if os.Getenv("CI") != "" {
		return many
	}
	return few
}

// sample returns all of some cases where the variable CI is set, and otherwise every fourth.
func sample[T any](cases []T) (some []T) {
	for chunk := range slices.Chunk(cases, rounds(4, 1)) {
		some = append(some, chunk[0])
	}
	return some
}

// A source is a pack over the default one, as the cases give it.
type source struct {
	Manifest string            `json:"manifest"`
	Files    map[string]string `json:"files"`
}

func (s source) files() (files rules.Files) {
	var listed []string
	for _, name := range sortedKeys(s.Files) {
		files = files.With(rules.NewFile(name, []byte(s.Files[name])))
		if strings.HasSuffix(name, ".yaml") && !strings.HasSuffix(name, "_test.yaml") {
			listed = append(listed, name)
		}
	}
	manifest := "format: 1\nrevision: r1\nfiles: [" + strings.Join(listed, ", ") + "]\n" + s.Manifest
	for key, value := range map[string]string{"name": "team", "extends": "default"} {
		if !strings.Contains("\n"+s.Manifest, "\n"+key+":") {
			manifest = key + ": " + value + "\n" + manifest
		}
	}
	return files.With(rules.NewFile("pack.yaml", []byte(manifest)))
}

func (s source) compile(t testing.TB) *engine.Engine {
	t.Helper()
	return compile(t, s.files())
}

// over compiles the pack over another.
func (s source) over(t testing.TB, parent *engine.Engine) *engine.Engine {
	t.Helper()
	s.Manifest += "\nextends: ../parent"
	return compile(t, parent.Pack().AllFiles().Under(s.files()))
}

func compile(t testing.TB, files rules.Files) *engine.Engine {
	t.Helper()
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func load(t testing.TB, path string) *engine.Engine {
	t.Helper()
	e, err := engine.Open(path, rules.Demands{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// checkExamples holds each example to what is promised of it: it shows the verdict, and passes as a test of each pack.
func checkExamples(t *testing.T, c *Comparison) {
	t.Helper()
	if (c.Changes == Yes) != (len(c.Differences) > 0) {
		t.Errorf("changes is %s, with %d examples", c.Changes, len(c.Differences))
	}
	for _, d := range c.Differences {
		if loosens := isHeld(d.Old) && !isHeld(d.New) && d.New.Problems == nil; loosens != (c.Loosens == Yes) {
			t.Errorf("loosens is %s, and an example goes from %s to %s", c.Loosens, d.Old.Summary(), d.New.Summary())
		}
		text := "tests:\n" + d.Test("an example", d.New)
		cases, problems := packtest.Parse(rules.Files{rules.NewFile("a_test.yaml", []byte(text))})
		if problems != nil {
			t.Fatalf("%s\n%v", text, problems)
		}
		got, want := cases[0], d.Case()
		if string(encode(untyped(got.Body))) != string(want.Body) || got.Now != want.Now || got.Policy != want.Policy || len(got.Context) != len(want.Context) {
			t.Errorf("%s\nis the request %s, not %s", text, got.Body, want.Body)
		}
	}
}

func describe(c *Comparison) string {
	s := "changes " + string(c.Changes) + ", loosens " + string(c.Loosens) + " " + c.Why
	for _, d := range c.Differences {
		s += "\n  " + strings.Join(d.Fields(), ", ") + ": " + d.Old.Summary() + " → " + d.New.Summary()
	}
	return s
}
