package packtest

import (
	"fmt"
	"slices"

	"signalbox/engine"
	"signalbox/rules"
)

// A Report is the outcome of a pack's tests.
type Report struct {
	Results Results
	// Fired counts the tests that fired each rule, by its id.
	Fired map[string]int
	// Rules is the pack's own rules, and Unfired those that no test fired.
	Rules, Unfired []*rules.Rule
}

// Cases returns the pack's own tests. Its error is a [rules.Problems].
func Cases(pack *rules.Pack) ([]Case, error) {
	cases, problems := Parse(pack.Files.OfKind(rules.TestFile))
	known := map[string]bool{}
	for _, rule := range slices.Concat(pack.Rules, pack.Disabled) {
		known[rule.ID] = true
	}
	for _, c := range cases {
		for _, id := range slices.Concat(c.Expect.Fired, c.Expect.NotFired) {
			if !known[id] && len(pack.Problems) == 0 {
				problems = append(problems, c.At.Problem(fmt.Sprintf("no rule has the id %q%s", id, rules.DidYouMean(id, sortedKeys(known)))))
			}
		}
	}
	return cases, problems.Err()
}

// Run runs the pack's own tests. The error is for tests that can't be read.
func Run(e *engine.Engine) (*Report, error) {
	cases, err := Cases(e.Pack())
	if err != nil {
		return nil, err
	}
	report := &Report{Fired: map[string]int{}}
	for _, c := range cases {
		d := e.Answer(c.Request())
		for firing := range d.Fired() {
			report.Fired[firing.Rule.ID]++
		}
		report.Results = append(report.Results, Result{Suite: c.At.File.Name, Name: c.Name, At: c.At.String(), Differences: c.Expect.Check(d)})
	}
	for _, rule := range e.Pack().Rules {
		if rule.Inherited() {
			continue
		}
		if report.Rules = append(report.Rules, rule); report.Fired[rule.ID] == 0 {
			report.Unfired = append(report.Unfired, rule)
		}
	}
	return report, nil
}

// Coverage is the percent of the pack's own rules that some test fired.
func (r *Report) Coverage() float64 {
	if len(r.Rules) == 0 {
		return 100
	}
	return 100 * float64(len(r.Rules)-len(r.Unfired)) / float64(len(r.Rules))
}
