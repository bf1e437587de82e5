package console

import (
	_ "embed"
	"net/http"
	"slices"
	"strconv"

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

func (c *Console) form(*http.Request) (*form, error) {
	f := &form{Base: packtest.BaseRequest, Now: packtest.BaseNow}
	for _, each := range routing.Fields() {
		f.Fields = append(f.Fields, field(each))
	}
	cases, err := examples()
	for _, each := range cases {
		f.Examples = append(f.Examples, each.Name)
	}
	return f, err
}

func examples() ([]packtest.Case, error) {
	cases, problems := packtest.Parse(rules.Files{rules.NewFile("examples.yaml", examplesFile)})
	return cases, problems.Err()
}

// An example is a case to start a trial from. One that isn't valid can only be shown as text.
type example struct {
	trial
	Valid bool `json:"valid"`
}

// example finds a case by name among the examples, the pack's tests or the fixtures.
func (c *Console) example(r *http.Request) (*example, error) {
	e, err := c.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	var cases []packtest.Case // those that can be read are enough
	switch r.FormValue("from") {
	case "examples":
		cases, _ = examples()
	case "tests":
		cases, _ = packtest.Cases(e.Pack())
	case "fixtures":
		cases = c.fixtures
	}
	name := r.FormValue("name")
	if i := slices.IndexFunc(cases, func(c packtest.Case) bool { return c.Name == name }); i >= 0 {
		return exampleOf(e, cases[i]), nil
	}
	return nil, notFound("no case has the name %q", name)
}

func exampleOf(e *engine.Engine, c packtest.Case) *example {
	x := &example{
		trial: trial{Name: c.Name, Contract: c.Contract, Text: string(c.Body), Now: strconv.FormatInt(c.Now, 10), Policy: c.Policy},
		Valid: c.Request().Problems == nil,
	}
	if pretty := jsontext.Value(c.Body).Clone(); x.Valid && pretty.Indent(jsontext.WithIndent("  ")) == nil {
		x.Text, x.Chat = string(pretty), chatOf(e, c)
	}
	return x
}
