// Package conformance holds Signalbox's fixtures and runs them, on a pack or on
// any service. It also scores branch choice on labelled data, and benchmarks.
package conformance

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

//go:embed fixtures
var embedded embed.FS

// The suites.
const (
	// RoutingSuite is the routing contract, with the default pack's holds.
	RoutingSuite = "routing"
	// APISuite is what any correct Decision API service does.
	APISuite = "decision-api"
	// DefaultPackSuite is the branch choices that only the default pack promises.
	DefaultPackSuite = "default-pack"
)

// Suites lists the suites, in the order in which they run.
var Suites = []string{RoutingSuite, APISuite, DefaultPackSuite}

// A Fixture is one case of a suite.
type Fixture struct {
	packtest.Case
	Suite string
}

// Fixtures returns each embedded case once. Those of the default pack's suite
// serve the API suite too, which holds their answers to the contract alone.
// Callers share the result, and must not change it.
var Fixtures = sync.OnceValues(readFixtures)

func readFixtures() (fixtures []Fixture, err error) {
	for _, source := range []struct {
		suite, file string
		read        func(*rules.File) ([]packtest.Case, error)
	}{
		{RoutingSuite, "routing-decisions.yaml", readYAML},
		{RoutingSuite, "routing-validation.yaml", readYAML},
		{RoutingSuite, "routing-generated.jsonl", readLines},
		{APISuite, "decision-api.yaml", readYAML},
		{DefaultPackSuite, "default-pack.jsonl", readLines},
	} {
		data, readErr := embedded.ReadFile("fixtures/" + source.file)
		cases, parseErr := source.read(rules.NewFile(source.file, data))
		if err := errors.Join(readErr, parseErr); err != nil {
			return nil, err
		}
		for _, c := range cases {
			fixtures = append(fixtures, Fixture{c, source.suite})
		}
	}
	return fixtures, nil
}

func readYAML(f *rules.File) ([]packtest.Case, error) {
	cases, problems := packtest.Parse(rules.Files{f})
	for i, c := range cases { // fixtures are sent to a service
		cases[i].Body, cases[i].Chat = c.Text(), nil
	}
	return cases, problems.Err()
}

// readLines reads recorded cases: routing ones have a time, and conversations don't.
func readLines(f *rules.File) (cases []packtest.Case, err error) {
	for line := range bytes.Lines([]byte(f.Text)) {
		var recorded struct {
			Name    string          `json:"name"`
			Now     *int64          `json:"now"`
			Request jsontext.Value  `json:"request"`
			Expect  packtest.Expect `json:"expect"`
		}
		c := packtest.Case{At: f.At(len(cases)+1, 1), Contract: engine.Branch}
		if err := json.Unmarshal(line, &recorded); err != nil {
			return nil, fmt.Errorf("%s: %w", c.At, err)
		}
		c.Name, c.Body, c.Expect = recorded.Name, recorded.Request, recorded.Expect
		if recorded.Now != nil {
			c.Contract, c.Now = engine.Routing, *recorded.Now
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Cases returns the fixtures as plain cases, for comparing two packs.
func Cases() ([]packtest.Case, error) {
	fixtures, err := Fixtures()
	cases := make([]packtest.Case, len(fixtures))
	for i, f := range fixtures {
		cases[i] = f.Case
	}
	return cases, err
}
