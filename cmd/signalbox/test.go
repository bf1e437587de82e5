package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

func newTest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test PACK...",
		Short: "Run packs' own tests",
		Long: `Runs the *_test.yaml files of each pack, shows each difference, and lists the pack's
own rules that no test fired. Exits with 1 if a test fails, if there is none, if
coverage is too low, or if a layer that the pack extends fails its own tests.`,
		Example: `  signalbox test my-rules
  signalbox test --baseline org --min-coverage 100 --format github --junit report.xml teams/*`,
		Args: arguments(1, -1),
	}
	least := cmd.Flags().Float64("min-coverage", 0, "fail unless the tests fire this `PERCENT` of the pack's own rules")
	format := formatFlag(cmd, "the form of the report; github annotates a pull request", "text", "json", "github")
	writeJUnit := junitFlag(cmd)
	guardFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(*least >= 0 && *least <= 100) {
			return errors.New("--min-coverage: expected a percent from 0 to 100")
		}
		g, err := loadGuard(cmd)
		if err != nil {
			return errors.Join(err, writeJUnit(nil, explainError(err)))
		}
		var all packtest.Results
		err = eachPack(cmd, args, format, func(name string) error {
			report, err := runTests(name, g)
			run := summariseTests(report, err, *least)
			run.Pack = name
			all = append(all, run.forJUnit(len(args) > 1)...)
			switch {
			case format.value == "json":
				printJSON(cmd, run)
			case format.value == "github":
				annotateTests(cmd, run)
			case err == nil:
				printTests(cmd, run)
			}
			if err == nil && !run.OK {
				return exitNo
			}
			return err
		})
		return cmp.Or(writeJUnit(all, ""), err)
	}
	return cmd
}

// A testRun is what test finds.
type testRun struct {
	OK       bool           `json:"ok"`
	Error    string         `json:"error,omitempty"` // why it fails, whether or not any test does
	Problems rules.Problems `json:"problems"`        // why the pack doesn't load

	Passed  int              `json:"passed"`
	Failed  int              `json:"failed"`
	Results packtest.Results `json:"results"`

	Coverage *float64                 `json:"coverage"` // null if the tests didn't run
	Layers   []packtest.LayerCoverage `json:"layers"`
	Unfired  []unfiredRule            `json:"unfired"`

	Pack string `json:"pack"` // as it was named
}

type unfiredRule struct {
	ID   string `json:"id"`
	At   string `json:"at"`
	Path string `json:"path,omitempty"`
	Line int    `json:"line"`
}

func runTests(name string, g *guard) (*packtest.Report, error) {
	e, err := g.open(name)
	if err != nil {
		return nil, err
	}
	return runWithLayers(e)
}

// runWithLayers runs a pack's tests, and adds those that its layers or its baseline fail on their own.
func runWithLayers(e *engine.Engine) (*packtest.Report, error) {
	layers := e.Pack().Parent.Layers()
	if baseline := e.Baseline(); baseline != nil && baseline.Digest() != e.Digest() {
		layers = append(layers, baseline.Pack().Layers()...)
	}
	report, err := packtest.Run(e)
	report.Results = append(report.Results, packtest.Failing(layers)...)
	return report, err
}

// forJUnit returns the results, and as one more case why the run as a whole failed.
func (run *testRun) forJUnit(oneOfSeveral bool) packtest.Results {
	results := slices.Clone(run.Results)
	if run.Error != "" {
		results = append(results, packtest.Result{Suite: "signalbox", Name: "signalbox test", Differences: strings.Split(run.Error, "\n")})
	}
	for i := range results {
		if oneOfSeveral {
			results[i].Suite = run.Pack + ": " + results[i].Suite
		}
	}
	return results
}

func summariseTests(report *packtest.Report, err error, leastCoverage float64) *testRun {
	if err != nil {
		problems, _ := errors.AsType[rules.Problems](err)
		return &testRun{Error: explainError(err), Problems: problemsFromHere(problems)}
	}
	run := &testRun{Results: report.Results, Coverage: new(report.Coverage()), Layers: report.Layers}
	run.Passed, run.Failed, _ = report.Results.Count()
	for i := range run.Results {
		run.Results[i].Path = fromHere(run.Results[i].Path)
	}
	for _, rule := range report.Unfired {
		run.Unfired = append(run.Unfired, unfiredRule{rule.ID, rule.At.String(), fromHere(rule.At.File.Path), rule.At.Line})
	}
	switch {
	case len(run.Results) == 0:
		run.Error = "the pack has no tests, so nothing was checked; they go in files named *_test.yaml"
	case *run.Coverage < leastCoverage:
		run.Error = fmt.Sprintf("coverage is below the minimum of %g%%", leastCoverage)
	}
	run.OK = run.Error == "" && run.Failed == 0
	return run
}

func (run *testRun) coverageLine() string {
	own := run.Layers[0]
	return fmt.Sprintf("coverage: %.0f%%, %d of %s", math.Floor(*run.Coverage), own.Fired, plural(own.Rules, "rule"))
}

func printTests(cmd *cobra.Command, run *testRun) {
	cmd.Print(run.Results.Failures())
	for _, rule := range run.Unfired {
		printLine(cmd, "no test fires %s (%s)", rule.ID, rule.At)
	}
	cmd.Println(run.coverageLine())
	inherited := run.Layers[1:]
	if slices.ContainsFunc(inherited, func(l packtest.LayerCoverage) bool { return l.Layer != rules.DefaultName }) {
		for _, l := range inherited {
			printLine(cmd, "  inherited from %s: %d of %s", l.Layer, l.Fired, plural(l.Rules, "rule"))
		}
	}
	cmd.Println(run.Results.Summary())
	if run.Error != "" {
		cmd.Println(run.Error)
	}
}

func annotateTests(cmd *cobra.Command, run *testRun) {
	annotateProblems(cmd, run.Problems)
	for _, r := range run.Results {
		if len(r.Differences) > 0 {
			message := "FAIL " + r.Name + "\n" + strings.Join(r.Differences, "\n")
			annotate(cmd, "error", rules.Problem{File: r.Suite, Path: r.Path, Line: r.Line, Message: message})
		}
	}
	for _, rule := range run.Unfired {
		annotate(cmd, "warning", rules.Problem{Path: rule.Path, Line: rule.Line, Message: "no test fires " + rule.ID})
	}
	if run.Error != "" && run.Problems == nil {
		annotate(cmd, "error", rules.Problem{Message: run.Error})
	}
	if run.Coverage != nil {
		cmd.Printf("%s\n%s\n", run.coverageLine(), run.Results.Summary())
	}
}

func failIfAny(results packtest.Results) error {
	if _, failed, _ := results.Count(); failed > 0 {
		return exitNo
	}
	return nil
}
