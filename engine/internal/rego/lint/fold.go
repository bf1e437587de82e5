package lint

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/model"
)

// folded are the builtins that are tried on each value of an enumerated
// string, with the index of that argument.
var folded = map[string]int{
	"startswith": 0, "endswith": 0, "contains": 0, "strings.any_prefix_match": 0, "strings.any_suffix_match": 0, "regex.match": 1, "glob.match": 2,
	"lower": 0, "upper": 0, "trim": 0, "trim_left": 0, "trim_right": 0, "trim_prefix": 0, "trim_suffix": 0, "trim_space": 0,
}

// fold returns all that a builtin gives for an enumerated string and constants, or nil if that is not its use.
func (c call) fold() value {
	index, ok := folded[c.name]
	if !ok || c.args[index].enumerated() == nil {
		return nil
	}
	values, known := c.args[index].strings()
	args := slices.Clone(c.expr.Operands()[:len(c.args)])
	for i, arg := range c.args {
		if i != index && len(arg) == 1 && arg[0].source != nil {
			args[i] = arg[0].source
		}
		known = known && (i == index || ast.IsConstant(args[i].Value))
	}
	if !known {
		return nil
	}
	few, name := model.Text{OneOf: distinct(values)}, c.args[index].enumerated().name
	gives := func(s string) ast.Value {
		args[index] = ast.StringTerm(s)
		return stock(c.name, args)
	}
	if _, isText := gives(values[0]).(ast.String); isText {
		respelt := few.Through(func(s string) string { return string(gives(s).(ast.String)) })
		return value{{kind: text, name: c.name + "(" + name + ")", Text: respelt}}
	}
	var f *fault
	if few.NeverPasses(func(s string) bool { return gives(s) != ast.Boolean(false) }) {
		f = faultf(c.expr.Location, "this never holds, since %s is one of %s", name, strings.Join(few.OneOf, ", "))
	}
	c.require(c.expr.OperatorTerm(), f)
	return booleans
}
