package lint_test

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
	"signalbox/engine/internal/schema"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// input is that of routing.holds, with some params, tables, context and lets.
func input() *schema.Type {
	type (
		Budget struct {
			Limit float64 `json:"limit"`
			Owner string  `json:"owner"`
		}
		Params struct {
			Efforts []string         `json:"efforts"`
			Cap     string           `json:"cap"`
			Depths  map[string]int64 `json:"depths"`
			Roles   []string         `json:"roles"`
			Role    string           `json:"role"`
			Limits  map[string]int64 `json:"limits"`
			Pattern string           `json:"pattern"`
			None    []string         `json:"none"`
		}
		Tables struct {
			Protected []string          `json:"protected"`
			Budgets   map[string]Budget `json:"budgets"`
			Frozen    map[string]bool   `json:"frozen"`
		}
		Context struct {
			Team       string   `json:"team" oneof:"payments search"`
			Repository *string  `json:"repository"`
			Spend      *float64 `json:"spend"`
			Urgent     *bool    `json:"urgent"`
		}
		more struct {
			Params  Params  `json:"params"`
			Tables  Tables  `json:"tables"`
			Context Context `json:"context"`
			Stated  string  `json:"stated" oneof:"support workhorse"`
		}
	)
	extra := schema.Of(reflect.TypeFor[more](), nil)
	extra.Field("params").Type = schema.OfConstant("params", reflect.ValueOf(Params{
		Efforts: []string{"low"}, Cap: "medium", Depths: map[string]int64{"support": 1},
		Roles: []string{"owner", "bulder"}, Role: "any", Limits: map[string]int64{"suport": 1}, Pattern: "(owl",
	}))
	extra.Field("tables").Type = schema.OfConstant("tables", reflect.ValueOf(Tables{Budgets: map[string]Budget{"payments": {}}}))
	return schema.NewObject("input", slices.Concat(schema.Of(reflect.TypeFor[routing.Facts](), nil).Fields, extra.Fields, []*schema.Field{{Name: "untyped"}})...)
}

// check returns each finding in a module whose condition is hold.
func check(t *testing.T, source string) (findings []lint.Finding) {
	t.Helper()
	module, err := ast.ParseModuleWithOpts("team.rego", "package team\n"+source, ast.ParserOptions{Capabilities: ast.CapabilitiesForThisVersion()})
	if err != nil {
		t.Fatal(err)
	}
	compiler := ast.NewCompiler().WithSkipStages(ast.StageCheckTypes)
	compiler.Compile(map[string]*ast.Module{"team.rego": module})
	if compiler.Failed() {
		t.Fatal(compiler.Errors)
	}
	c, hold := lint.New(new(rules.Pack), compiler, func(string) bool { return false }), ast.MustParseRef("data.team.hold")
	if err := c.Condition(hold, input()); err != nil {
		findings = append(findings, lint.Finding{At: module.Rules[0].Location, Message: err.Error()})
	}
	found, _ := c.Finish([]*schema.Type{input()})
	return slices.Concat(findings, found, c.Unused([]ast.Ref{hold}, nil))
}

var expectation = regexp.MustCompile(`# want: (.*)`)

// Each file holds modules, parted by lines of dashes. A line with a mistake
// ends in a comment that gives part of its message, and no other line has one.
func TestModules(t *testing.T) {
	for _, file := range []string{"sound", "mistakes"} {
		data, err := os.ReadFile("testdata/" + file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		first := 1
		for source := range strings.SplitSeq(string(data), "---\n") {
			lines := strings.Split(source, "\n")
			t.Run(fmt.Sprintf("%s.txt:%d", file, first), func(t *testing.T) {
				got := make([]string, len(lines))
				for _, f := range check(t, source) {
					got[max(f.At.Row-2, 0)] += f.Message + "\n"
				}
				for i, line := range lines {
					want := expectation.FindStringSubmatch(line)
					if (want == nil) != (got[i] == "") || want != nil && (!strings.Contains(got[i], want[1]) || strings.Count(got[i], "\n") > 1) {
						t.Errorf("%s\ngot: %s", line, got[i])
					}
				}
				if file == "mistakes" && !expectation.MatchString(source) {
					t.Error("the module has no mistake")
				}
			})
			first += len(lines)
		}
	}
}

func TestLargeConstantsAreNotTooIntricate(t *testing.T) {
	var source strings.Builder
	source.WriteString(strings.Repeat("hold if input.route.model in denied\n", 120) + "denied := {")
	for i := range 20_000 {
		fmt.Fprintf(&source, `"m%d",`, i)
	}
	if findings := check(t, source.String()+"}"); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestDoublingIsCheckedQuickly(t *testing.T) {
	for _, step := range []string{"f%d(x) := f%d([x, x])", "f%d(x) := [f%[2]d(x), f%[2]d(x)]", `f%d(x) := [f%[2]d([x]), f%[2]d({"a": x})]`} {
		source := "hold if f60(input.task) == f60(input.task)\nf0(x) := x\n"
		for i := range 60 {
			source += fmt.Sprintf(step, i+1, i) + "\n"
		}
		for _, f := range check(t, source) {
			if !strings.Contains(f.Message, "too intricate") {
				t.Errorf("%s: %s", step, f.Message)
			}
		}
	}
}
