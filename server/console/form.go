package console

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

//go:embed examples.yaml
var examplesFile []byte

// A form is what the Try view needs before anything is tried.
type form struct {
	Fields   []field        `json:"fields"`
	Base     jsontext.Value `json:"base"` // the routing request that it starts from
	Now      int64          `json:"now"`
	Examples []string       `json:"examples"`
}

// A field is one value of a task or a snapshot. Its type is that of its value in the base request.
type field struct {
	Path     []string `json:"path"`
	Doc      string   `json:"doc"`
	OneOf    []string `json:"oneOf"`
	Nullable bool     `json:"nullable"`
}

func (w *workbench) form(*http.Request) (*form, error) {
	base := baseAt(time.Now().Unix())
	f := &form{Base: base.Body, Now: base.Now}
	for _, each := range routing.Fields() {
		f.Fields = append(f.Fields, field(each))
	}
	cases, err := examples()
	f.Examples = labels(cases, caseName)
	return f, err
}

// baseAt returns the built-in routing request, moved to a time.
func baseAt(now int64) packtest.Case {
	return movedTo(packtest.Case{Contract: engine.Routing, Body: packtest.BaseRequest, Now: packtest.BaseNow}, now)
}

// examples returns the built-in examples, moved to the present.
func examples() ([]packtest.Case, error) {
	cases, problems := packtest.Parse(rules.Files{rules.NewFile("examples.yaml", examplesFile)})
	for i := range cases {
		cases[i] = movedTo(cases[i], time.Now().Unix())
	}
	return cases, problems.Err()
}

// An example is a case to start a trial from. One that isn't valid can only be shown as text.
type example struct {
	trial
	Valid  bool              `json:"valid"`
	Sample map[string]string `json:"sample"` // of the context that the pack requires
}

// example finds a case by name among the examples, the pack's tests or the fixtures.
func (w *workbench) example(r *http.Request) (*example, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	var cases []packtest.Case // those that can be read are enough
	sample := packtest.SampleContext(e.Pack())
	switch r.FormValue("from") {
	case "examples":
		cases, _ = examples()
	case "tests":
		cases, _ = packtest.Cases(e.Pack())
		sample = nil // a test gives its own, or means to give none
	case "fixtures":
		cases = w.fixturesFor(e)
	}
	name := r.FormValue("name")
	if i := slices.Index(labels(cases, caseName), name); i >= 0 {
		x := exampleOf(e, cases[i])
		x.Sample = asText(sample)
		if r.FormValue("from") == "examples" {
			x.followClock()
		}
		return x, nil
	}
	return nil, notFound("no case has the name %q", name)
}

// labels returns the names of some tests, with a number after each one that came before.
func labels[T any](tests []T, nameOf func(T) string) []string {
	all, taken := make([]string, len(tests)), map[string]int{}
	for i, test := range tests {
		name := nameOf(test)
		label := name
		for taken[label] > 0 {
			taken[name]++
			label = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		all[i], taken[label] = label, 1
	}
	return all
}

func caseName(c packtest.Case) string { return c.Name }

// inEachForm returns a trial as text and, if it can be one, as a chat.
func (w *workbench) inEachForm(_ context.Context, t trial) (*example, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	t.On = "" // the form keeps its date, and so must keep its times
	asked, _ := t.parse()
	x := exampleOf(e, asked)
	if t.Now == "" && t.envelope().Now == nil {
		x.followClock()
	}
	return x, nil
}

// followClock leaves a conversation with no time of its own. Other requests hold times, which would grow old.
func (x *example) followClock() {
	if x.Contract == engine.Branch {
		x.Now = ""
	}
}

func exampleOf(e *engine.Engine, c packtest.Case) *example {
	x := &example{
		trial: trial{Contract: c.Contract, Text: string(c.Body), Now: strconv.FormatInt(c.Now, 10), Policy: c.Policy, Context: asText(c.Context)},
		Valid: c.Request().Problems == nil,
	}
	if pretty := jsontext.Value(c.Body).Clone(); x.Valid && pretty.Indent(jsontext.WithIndent("  ")) == nil {
		x.Text, x.Chat = string(pretty), chatOf(e, c)
	}
	return x
}
