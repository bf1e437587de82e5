package rego

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
	"signalbox/rules"
)

func (c *compilation) fail(at rules.Pos, message string) {
	c.problems = append(c.problems, at.Problem(message))
}

// report gives one problem for each line, since the rest most often follow from the first.
func (c *compilation) report(f lint.Finding) {
	at := c.place(f.At)
	if line := at.File.At(at.Line, 1); !c.reported[line] {
		c.reported[line] = true
		c.fail(at, f.Message)
	}
}

func (c *compilation) reportAll(findings []lint.Finding) {
	for _, f := range findings {
		c.report(f)
	}
}

func (c *compilation) place(at *ast.Location) rules.Pos {
	if at == nil || c.files[at.File] == nil {
		return c.files[slices.Min(slices.Collect(maps.Keys(c.files)))].At(1, 1)
	}
	return c.files[at.File].At(max(at.Row, 1), max(at.Col, 1))
}

func (c *compilation) reportSyntax(f *rules.File, err error) {
	first, _ := errors.AsType[*ast.Error](err)
	if all, ok := errors.AsType[ast.Errors](err); ok {
		first = all[0] // the rest follow from it
	}
	if first == nil || first.Location == nil {
		c.fail(f.At(1, 1), err.Error())
		return
	}
	at := c.place(first.Location)
	line := at.Problem("").Source
	if i := slices.IndexFunc(habits, func(h habit) bool { return strings.Contains(line, h.written) }); i >= 0 {
		first.Message += "; " + habits[i].advice
	}
	c.fail(at, first.Message)
}

// A habit is something that other languages allow.
type habit struct{ written, advice string }

var habits = []habit{
	{"&&", "in Rego, each line of a rule's body must hold"},
	{"||", "in Rego, each definition of a rule is an alternative"},
	{" and ", "and needs import future.keywords.and"},
	{" or ", "or needs import future.keywords.or"},
	{" not in ", "write not x in y"},
	{"!input", "write not"},
	{"'", "Rego takes only straight double quotes"},
	{"“", "Rego takes only straight double quotes"},
}

// OPA gives these names only in the text of its errors.
var (
	undefinedFunction = regexp.MustCompile(`^undefined function (\S+)`)
	unsafeVariable    = regexp.MustCompile(`^var (\w+) is unsafe`)
)

func (c *compilation) reword(err *ast.Error) string {
	var defined []string
	for _, module := range c.compiler.Modules {
		for _, rule := range module.Rules {
			defined = append(defined, rule.Head.Ref()[0].String(), lint.Path(rule).String())
		}
	}
	slices.Sort(defined)
	function, variable := undefinedFunction.FindStringSubmatch(err.Message), unsafeVariable.FindStringSubmatch(err.Message)
	switch {
	case function != nil && ast.BuiltinMap[function[1]] != nil:
		return function[1] + " is not an allowed builtin; rules get no network, clock, randomness, environment or unbounded work"
	case function != nil:
		return fmt.Sprintf("unknown function %q%s", function[1], rules.DidYouMean(function[1], slices.Concat(Builtins, defined)))
	case variable != nil && variable[1] == "_":
		return "nothing gives _ a value; to go through a collection after not, write every, or a rule of its own"
	case variable != nil:
		hint := rules.DidYouMean(variable[1], append(defined, "input", "true", "false", "null"))
		if hint == "" {
			hint = "; a fact starts with input, and a string needs quotes"
		}
		return fmt.Sprintf("nothing gives %s a value%s", variable[1], hint)
	case err.Details == nil:
		return err.Message
	}
	return err.Message + ": " + strings.Join(strings.Fields(strings.Join(err.Details.Lines(), ", ")), " ")
}
