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
	"signalbox/engine/launch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

//go:embed examples.yaml
var examplesFile []byte

// A form is what the Try view needs before anything is tried.
type form struct {
	Routing  blank    `json:"routing"`
	Launch   blank    `json:"launch"`
	Examples []string `json:"examples"`
}

// A blank is the fields of a contract's form, and the request that it starts from.
type blank struct {
	Contract engine.Contract `json:"contract"`
	Fields   []field         `json:"fields"`
	Base     jsontext.Value  `json:"base"`
	Now      int64           `json:"now"`
}

// A field is one value of a request. Its type is that of its value in the base request.
type field struct {
	Path     []string `json:"path"`
	Doc      string   `json:"doc"`
	OneOf    []string `json:"oneOf"`
	Nullable bool     `json:"nullable"`
}

func (w *workbench) form(*http.Request) (*form, error) {
	cases, err := examples()
	return &form{blankOf(engine.Routing, routing.Fields()), blankOf(engine.Launch, launch.Fields()), labels(cases, caseName)}, err
}

func blankOf(contract engine.Contract, fields []routing.Field) blank {
	now := time.Now().Unix()
	b := blank{Contract: contract, Base: baseAt(contract, now), Now: now}
	for _, each := range fields {
		b.Fields = append(b.Fields, field(each))
	}
	return b
}

// baseAt returns the built-in launch or routing request of pack tests, moved to a time.
func baseAt(contract engine.Contract, now int64) []byte {
	base := packtest.Case{Contract: contract, Body: packtest.BaseRequest, Now: packtest.BaseNow}
	if contract == engine.Launch {
		base.Body = []byte(packtest.BaseLaunch)
	}
	return base.MovedTo(now).Body
}

// sampleContext returns a value for each fact that the pack or its baseline requires.
func sampleContext(e *engine.Engine) engine.Context {
	sample := packtest.SampleContext(e.Pack())
	if e.Baseline() != nil {
		return engine.FillContext(sample, packtest.SampleContext(e.Baseline().Pack()))
	}
	return sample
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

// example finds a case by name among the examples or the pack's tests.
func (w *workbench) example(r *http.Request) (*example, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	var cases []packtest.Case // those that can be read are enough
	sample := sampleContext(e)
	switch r.FormValue("from") {
	case "examples":
		cases, _ = examples()
	case "tests":
		cases, _ = packtest.Cases(e.Pack())
		sample = nil // a test gives its own, or means to give none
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
	x.Sample = asText(sampleContext(e))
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

func trialOf(c packtest.Case) trial {
	return trial{Contract: c.Contract, Text: string(c.Body), Chat: c.Chat, Now: strconv.FormatInt(c.Now, 10), Policy: c.Policy, Context: asText(c.Context)}
}

func exampleOf(e *engine.Engine, c packtest.Case) *example {
	x := &example{trial: trialOf(c), Valid: c.Request().Problems == nil}
	x.Text = string(c.Text())
	if pretty := jsontext.Value(x.Text); x.Valid && pretty.Indent(jsontext.WithIndent("  ")) == nil {
		x.Text, x.Chat = string(pretty), chatOf(e, c)
	}
	return x
}
