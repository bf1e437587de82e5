package prove

import (
	"context"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/prove/internal/smt"
)

// The builtins that the Engine runs as OPA does, on text and whole numbers. The first can't fail on text.
var (
	regoTextFunctions = strings.Fields(`lower upper trim trim_left trim_right trim_prefix trim_suffix trim_space replace split
		strings.count regex.is_valid semver.is_valid`)
	regoOtherFunctions = strings.Fields(`concat sprintf substring indexof format_int to_number regex.match regex.replace glob.match
		semver.compare time.parse_rfc3339_ns time.parse_duration_ns`)
)

// describe describes a builtin of OPA's, as it is called with some values.
func (q *query) describe(stock *ast.Builtin, args []value) builtin {
	isText := func(v value) bool { return v.kind == text && v.null == smt.False }
	b := builtin{name: stock.Name, total: slices.Contains(regoTextFunctions, stock.Name) && areAll(args, isText)}
	switch gives := stock.Decl.Result(); {
	case types.Compare(gives, types.B) == 0:
		b.gives = boolean
	case types.Compare(gives, types.S) == 0:
		b.gives = text
	case slices.Contains([]string{"count", "indexof", "strings.count", "semver.compare", "time.parse_rfc3339_ns", "time.parse_duration_ns"}, b.name):
		b.gives = integer
	case types.Compare(gives, types.N) == 0:
		b.gives = double
	}
	switch b.name {
	case "sprintf":
		b.total = isText(args[0]) && args[1].kind == list && args[1].isFixed()
	case "concat":
		b.total = isText(args[0]) && args[1].kind == list && args[1].isListed() && areAll(args[1].items(), isText)
	case "regex.match":
		b.total = isPattern(args[0]) && isText(args[1])
	case "glob.match":
		if args[1].kind != nullKind && (!args[1].isFixed() || len(args[1].entries()) == 0) { // the Engine is stricter with []
			return b
		}
		b.total = args[0].isConstant() && areAll([]value{args[0], args[2]}, isText) && len(signatureOf(args[1]).terms) == 0 &&
			q.runOPA(b.name, []value{args[0], args[1], q.textOf("")}).errs == smt.False
	}
	if slices.Contains(regoTextFunctions, b.name) || slices.Contains(regoOtherFunctions, b.name) {
		b.run = func(args []value) *result {
			if r := q.runOPA(b.name, args); r.errs != nil {
				if b.gives == double && r.isNumber() {
					r.value = number(q.ToReal(r.term))
				}
				return &r
			}
			return nil
		}
	}
	return b
}

// runOPA runs a builtin on constants. It returns the zero result if the answer is not known.
func (t *translator) runOPA(name string, args []value) (r result) {
	operands := make([]*ast.Term, len(args))
	for i, arg := range args {
		if operands[i] = toRego(arg); operands[i] == nil {
			return r
		}
	}
	err := topdown.GetBuiltin(name)(topdown.BuiltinContext{Context: context.Background(), Cancel: topdown.NewCancel()}, operands, func(out *ast.Term) error {
		if v, ok := t.fromRego(out.Value); ok {
			r = noError(v)
		}
		return nil
	})
	if err != nil {
		return failure
	}
	return r
}

// toRego converts a constant leaf, or a list of them. It returns nil for anything else, and for a double, which has several spellings.
func toRego(v value) *ast.Term {
	switch v.kind {
	case nullKind:
		return ast.NullTerm()
	case boolean:
		return ast.BooleanTerm(v.term == smt.True)
	case integer:
		if n := v.term.Number().Num(); n.IsInt64() {
			return ast.IntNumberTerm(int(n.Int64()))
		}
	case text:
		return ast.StringTerm(v.term.Text())
	case list:
		var items []*ast.Term
		for _, item := range v.items() {
			if items = append(items, toRego(item)); items[len(items)-1] == nil {
				return nil
			}
		}
		return ast.ArrayTerm(items...)
	}
	return nil
}
