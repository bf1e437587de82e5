package quality_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compile makes a pack of names and texts, in turn.
func compile(t *testing.T, namesAndTexts ...string) *engine.Engine {
	t.Helper()
	var files rules.Files
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = files.With(rules.NewFile(namesAndTexts[i], []byte(namesAndTexts[i+1])))
	}
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// asking is a pack for which a question is hard, a message of one word goes on,
// and a list item is a complaint. It is unsure of a message with a number.
func asking(t *testing.T) *engine.Engine {
	t.Helper()
	return compile(t,
		"pack.yaml", "{format: 1, name: asking, revision: r, extends: none, files: [c.yaml, d.yaml, g.yaml, j.yaml]}",
		"c.yaml", "{point: branch.competence, rules: [{id: lists, when: latest.items > 0, add: '-1.0'}]}",
		"d.yaml", "{point: branch.difficulty, rules: [{id: asks, add: latest.questions - 1}]}",
		"g.yaml", `{point: branch.group, rules: [{id: stays, when: latest.length == 1 && stage.group != null, pick: stage.group, advisory: true},
			{id: easy, when: difficulty < 0.5, then: regular, advisory: true}, {id: hard, then: primary, advisory: true}]}`,
		"j.yaml", "{point: branch.judge, rules: [{id: unsure, when: latest.numbers > 0, then: ask}]}")
}

// parse reads rows, each of which may go on over indented lines.
func parse(t *testing.T, rows ...string) *quality.Set {
	t.Helper()
	set := new(quality.Set)
	if err := set.Read("f", strings.NewReader(strings.ReplaceAll(strings.Join(rows, "\n"), "\n\t\t", " "))); err != nil {
		t.Fatal(err)
	}
	return set
}

// outside is where the data lies that the repository may not hold.
const outside = "../../../shared/quality/"

func load(t *testing.T, path string) *quality.Set {
	t.Helper()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(path, outside) {
		t.Skipf("%s is outside data, and is not beside the repository", path)
	} else if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(data))
}

func wantFigures(t *testing.T, got quality.Figures, want map[*quality.Metric]float64) {
	t.Helper()
	for metric, value := range want {
		if figure, defined := got[metric]; !defined || math.Abs(figure.Value-value) > 1e-9 {
			t.Errorf("%s: got %v, want %v", metric.Title, figure, value)
		}
	}
}
