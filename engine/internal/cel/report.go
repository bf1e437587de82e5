package cel

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// offsetOf returns where in the source CEL found an error, in characters.
func offsetOf(source rules.Text, issue *cel.Error) int {
	offset := issue.Location.Column()
	for _, line := range strings.Split(source.Value, "\n")[:max(issue.Location.Line()-1, 0)] {
		offset += len([]rune(line)) + 1
	}
	return max(offset, 0)
}

// reportSyntax names the usual causes of a syntax error, by what stands at its place.
func (s *Scope) reportSyntax(source rules.Text, issue *cel.Error) {
	offset, all := offsetOf(source, issue), []rune(source.Value)
	rest := strings.TrimSpace(string(all[min(offset, len(all)):]))
	message, _, _ := strings.Cut(issue.Message, " expecting {") // every token that could follow
	for _, cause := range []struct{ pattern, message string }{
		{`^$`, "the expression is not complete"},
		{`^=`, "to compare, write =="},
		{`^[“”‘’]`, "CEL takes only straight quotes"},
		{`^(and|or)\b`, "CEL writes && for and, and || for or"},
	} {
		if regexp.MustCompile(cause.pattern).MatchString(rest) {
			message = cause.message
		}
	}
	s.failf(source.Within(offset), "%s", message)
}

var plainTypes = strings.NewReplacer(run.TypePrefix, "", "wrapper(", "nullable(")

// reportTypes words the checker's errors, by the kind of node that each is about.
func (s *Scope) reportTypes(source rules.Text, f *flow, issues []*cel.Error) {
	nodes := map[int64]ast.Expr{}
	f.each(func(e ast.Expr) { nodes[e.ID()] = e })
	for _, issue := range issues {
		offset, message := offsetOf(source, issue), plainTypes.Replace(issue.Message)
		switch e := nodes[issue.ExprID]; {
		case e == nil:
		case strings.Contains(message, "range of a comprehension"):
			message = "a loop goes through a list or a map; for an object, list the names of its fields, and read each as object[name]"
		case e.Kind() == ast.IdentKind:
			if s.pack.Partial { // it may be a let of a file that couldn't be read
				continue
			}
			message = run.UnknownVariable(s.pack, s.point, e.AsIdent(), s.variables.Names(), slices.Sorted(maps.Keys(s.lets)))
		case e.Kind() == ast.SelectKind:
			if object := f.of(e.AsSelect().Operand()); object != nil && object.Kind == schema.Object {
				if s.pack.Partial && run.PartOf(object) != "" {
					continue
				}
				message, offset = run.UnknownField(s.pack, object, e.AsSelect().FieldName()), offset+1
			}
		case e.Kind() == ast.CallKind && !s.env.HasFunction(e.AsCall().FunctionName()):
			name := e.AsCall().FunctionName()
			message, offset = fmt.Sprintf("unknown function %q%s", name, rules.DidYouMean(name, Functions())), offset-len(name)
		case e.Kind() == ast.CallKind && f.mixesNumbers(e.AsCall()):
			message += "; write a whole number as 1.0, or as double(n)"
		}
		s.failf(source.Within(offset), "%s", message)
	}
}

func (f *flow) mixesNumbers(call ast.CallExpr) bool {
	has := func(kind schema.Kind) bool {
		return slices.ContainsFunc(call.Args(), func(arg ast.Expr) bool { return f.of(arg) != nil && f.of(arg).Kind == kind })
	}
	return has(schema.Int) && has(schema.Double)
}
