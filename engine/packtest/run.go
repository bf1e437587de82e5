package packtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/rules"
)

// A Report is the outcome of a pack's tests.
type Report struct {
	Results Results
	// Fired counts the tests that fired each rule, by its id.
	Fired map[string]int
	// Unfired is those of the pack's own rules that no test fired.
	Unfired []*rules.Rule
	// Layers is the coverage of each layer, from the pack's own down.
	Layers []LayerCoverage
}

// A LayerCoverage counts the rules of one layer that are in force, and those of them that some test fired.
type LayerCoverage struct {
	Layer string `json:"layer"`
	Rules int    `json:"rules"`
	Fired int    `json:"fired"`
}

// Cases returns those of the pack's own tests that can be read. Its error, a
// [rules.Problems], is for the others.
func Cases(pack *rules.Pack) ([]Case, error) { return casesOf(pack, nil) }

// casesOf is Cases for tests that may name the rules of a baseline too.
func casesOf(pack *rules.Pack, baseline *engine.Engine) ([]Case, error) {
	cases, problems := Parse(pack.Files.OfKind(rules.TestFile))
	if len(pack.Problems) > 0 { // an id that seems unknown may be in a broken file
		return cases, problems.Err()
	}
	known := map[string]bool{}
	for _, rule := range slices.Concat(pack.Rules, pack.Disabled) {
		known[rule.ID] = true
	}
	if baseline != nil {
		for _, rule := range baseline.Rules() {
			known[rule.ID] = true
		}
	}
	cases = slices.DeleteFunc(cases, func(c Case) bool {
		before := len(problems)
		current := slices.DeleteFunc(slices.Clone(c.Expect.NotFired), func(id string) bool { return pack.RetiredIn(rules.RulePart, id) != nil })
		for _, id := range slices.Concat(c.Expect.Fired, current) {
			if !known[id] {
				hint := cmp.Or(pack.RetiredHint(rules.RulePart, id), rules.DidYouMean(id, sortedKeys(known)))
				problems = append(problems, c.At.Problem(fmt.Sprintf("no rule has the id %q%s", id, hint)))
			}
		}
		return len(problems) > before
	})
	return cases, problems.Err()
}

// Run runs the pack's own tests. The error is for tests that can't be read,
// and comes with the Report of the others.
func Run(e *engine.Engine) (*Report, error) {
	cases, err := casesOf(e.Pack(), e.Baseline())
	report := &Report{Fired: map[string]int{}}
	for _, c := range cases {
		d := e.Answer(c.Request())
		result := Result{Suite: c.At.File.String(), Name: c.Name, At: c.At.String(), Path: c.At.File.Path, Line: c.At.Line, Differences: c.Expect.Check(d)}
		if result.Differences != nil {
			result.Case = &c
		}
		report.Results = append(report.Results, result)
		for _, firing := range allFired(d) {
			report.Fired[firing.Rule.ID]++
		}
	}
	report.cover(e.Pack())
	return report, err
}

// Failing runs the tests of some layers, each under that layer alone, and returns those that
// fail or can't be read. A layer is tested once, however many packs extend it, and the
// embedded pack never: it was tested when the binary was built.
func Failing(layers []*rules.Pack) (failed Results) {
	tested := map[string]bool{}
	for _, layer := range layers {
		if !layer.Embedded() && !tested[layer.Digest] {
			failed = append(failed, rules.Derived(layer, func() Results { return failuresOf(layer) })...)
		}
		tested[layer.Digest] = true
	}
	return failed
}

func failuresOf(layer *rules.Pack) (failed Results) {
	if len(layer.Files.OfKind(rules.TestFile)) == 0 {
		return nil
	}
	e, err := engine.Compile(layer)
	if err == nil {
		var report *Report
		report, err = Run(e)
		failed = slices.DeleteFunc(report.Results, func(r Result) bool { return r.Differences == nil })
	}
	if err != nil {
		name := layer.LayerName()
		failed = append(failed, Result{Suite: name, Name: "the tests can't be run", At: name, Differences: strings.Split(err.Error(), "\n")})
	}
	return failed
}

func (r *Report) cover(pack *rules.Pack) {
	for _, layer := range pack.Layers() {
		written := slices.DeleteFunc(slices.Clone(pack.Rules), func(rule *rules.Rule) bool { return pack.LayerOf(rule) != layer || rule.Implied() })
		unfired := slices.DeleteFunc(slices.Clone(written), func(rule *rules.Rule) bool { return r.Fired[rule.ID] > 0 })
		r.Layers = append(r.Layers, LayerCoverage{layer.LayerName(), len(written), len(written) - len(unfired)})
		if layer == pack {
			r.Unfired = unfired
		}
	}
}

// Coverage is the percent of the pack's own rules that some test fired.
func (r *Report) Coverage() float64 {
	own := r.Layers[0]
	if own.Rules == 0 {
		return 100
	}
	return 100 * float64(own.Fired) / float64(own.Rules)
}
