package quality_test

import (
	"strings"
	"testing"

	"signalbox/conformance/quality"
)

func TestFaultyRowsAreRefused(t *testing.T) {
	const good = `{"text": "a", "label": "simple"}` + "\n"
	for rows, want := range map[string]string{
		`{"transcript": [{"user": "a"}]}`:         "f has no labelled turn",
		good + "text,label":                       "f:2: expected a JSON object",
		good + `["a"]`:                            "f:2: expected a JSON object",
		good + `{"text": "a", "label": "easy"}`:   "f:2: label: expected one of simple, complex, same, either",
		good + `{"text": "a", "lable": "simple"}`: `f:2: lable: unknown key; did you mean "label"?`,
		good + `{"text": "a"}`:                    "f:2: expected a label",
		good + `{"text": 1, "label": "simple"}`:   "f:2: text: the value is of the wrong type",
		good + `{"label": "simple"}`:              "f:2: expected exactly one of",

		`{"text": "a", "label": "simple", "label": "complex"}`:               "f:1: label: repeated key",
		`{"text": "a", "request": {}, "label": "simple"}`:                    "f:1: expected exactly one of",
		`{"text": "a", "ranOn": "primary", "label": "simple"}`:               "f:1: ranOn, ranIn and categories go only",
		`{"text": "a", "language": "\u001b[2J", "label": "simple"}`:          "f:1: language:",
		`{"text": "a", "context": [], "label": "simple"}`:                    "f:1: context: expected an object",
		`{"text": "a", "label": "simple", "assessment": "bad"}`:              "f:1: assessment: expected one of",
		`{"request": [], "label": "simple"}`:                                 "f:1: request: ",
		`{"transcript": []}`:                                                 "f:1: transcript: expected at least one",
		`{"transcript": [{"user": "a"}], "label": "simple"}`:                 "f:1: the labels of a transcript go on its turns",
		`{"transcript": [{"label": "simple"}]}`:                              "f:1: transcript.0.user: missing",
		`{"transcript": [{"user": "a"}, {"user": "b", "laststage": "x"}]}`:   "f:1: transcript.1.laststage: unknown key",
		`{"transcript": [{"user": "a", "label": "same", "tools": ["ok"]}]}`:  "f:1: transcript.0.tools or status: the tool call",
		`{"transcript": [{"user": "a", "label": "same", "status": "done"}]}`: "f:1: transcript.0.tools or status: a round's status",
	} {
		var set quality.Set
		if err := set.Read("f", strings.NewReader(rows)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s:\ngot %v\nwant %s", rows, err, want)
		}
	}
}

func TestARequestThatIsRefusedNamesItsRow(t *testing.T) {
	const good, bad = `{"text": "a", "label": "simple"}`, `{"request": {}, "label": "simple"}`
	if err := new(quality.Set).Read("f", strings.NewReader(good+"\n"+bad+"\n"+bad)); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptySetIsNoSuccess(t *testing.T) {
	e, empty := asking(t), new(quality.Set)
	_, measuring := quality.Measure(e, empty)
	_, comparing := quality.Compare(e, e, empty, nil)
	_, fitting := quality.Fit(e, empty, quality.Options{})
	if empty.Check("f") == nil || measuring == nil || comparing == nil || fitting == nil {
		t.Errorf("got %v, %v and %v", measuring, comparing, fitting)
	}
}

func TestRowsAsTheyAreSaved(t *testing.T) {
	const rows = "\uFEFF" + `{"text": "a b?", "label": " Complex "}` + "\r\n\r\n" + `{"text": "a b", "label": "simple", "lastStage": null}`
	wantFigures(t, must(quality.Measure(asking(t), parse(t, rows))).Pack, map[*quality.Metric]float64{quality.BalancedAccuracy: 1})
}

func TestIsRow(t *testing.T) {
	for line, want := range map[string]bool{
		"\uFEFF" + `{"text": "a", "label": "simple"}`: true,
		`{"id": 1, "transcript": []}`:                 true,
		`{"request": {}, "lastStage": "failure"}`:     true,
		`{"now": 1, "request": {"label": "x"}}`:       false,
		`{"format": 1}`:                               false,
		`label`:                                       false,
	} {
		if got := quality.IsRow([]byte(line)); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
