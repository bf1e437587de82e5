package prove

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/cel"
	"signalbox/engine/prove/internal/smt"
)

var celKinds = map[types.Kind]kind{
	types.BoolKind: boolean, types.IntKind: integer, types.DoubleKind: double, types.StringKind: text,
}

// builtin describes one of CEL's functions, as it is called with some values.
func (c celScope) builtin(name string, isMethod bool, args []value) builtin {
	b := builtin{name: strings.Trim(name, "_"), total: celCannotFail(name, args)}
	var gives []kind
	for _, overload := range cel.Plain().Functions()[name].OverloadDecls() {
		if len(overload.ArgTypes()) == len(args) && (args[0].term == nil || args[0].kind == opaque || celKinds[overload.ArgTypes()[0].Kind()] == args[0].kind) {
			gives = append(gives, celKinds[overload.ResultType().Kind()])
		}
	}
	if gives = slices.Compact(gives); len(gives) == 1 {
		b.gives = gives[0]
	}
	program := sync.OnceValues(func() (celgo.Program, error) { return celProgram(name, isMethod, len(args)) })
	b.run = func(args []value) *result {
		variables := map[string]any{}
		for i, arg := range args {
			if variables[fmt.Sprint("a", i)] = toCEL(arg); toCEL(arg) == nil {
				return nil
			}
		}
		p, err := program()
		if err != nil {
			return nil
		}
		out, _, err := p.Eval(variables)
		if n, isDouble := out.(types.Double); err != nil || isDouble && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
			return new(failure)
		}
		if v, ok := c.fromCEL(out); ok {
			return new(noError(v))
		}
		return nil
	}
	return b
}

func celCannotFail(name string, args []value) bool {
	switch name {
	case "lowerAscii", "upperAscii", "trim", "reverse", "replace", "split", "strings.quote", operators.Add:
		return areAll(args, func(v value) bool { return v.kind == text })
	case "indexOf", "lastIndexOf":
		return are(args, text, text)
	case "string":
		return args[0].isNumber() || args[0].kind == boolean
	case "matches":
		return args[0].kind == text && isPattern(args[1])
	}
	return false
}

// isPattern reports whether a value is a constant, and a valid regular expression.
func isPattern(v value) bool {
	if v.kind != text || !v.isConstant() {
		return false
	}
	_, err := regexp.Compile(v.term.Text())
	return err == nil
}

// celProgram calls a function on the variables a0, a1 and so on.
func celProgram(name string, isMethod bool, arity int) (celgo.Program, error) {
	factory, args := ast.NewExprFactory(), make([]ast.Expr, arity)
	for i := range args {
		args[i] = factory.NewIdent(int64(i+2), fmt.Sprint("a", i))
	}
	call := factory.NewCall(1, name, args...)
	if isMethod {
		call = factory.NewMemberCall(1, name, args[0], args[1:]...)
	}
	return cel.Plain().PlanProgram(ast.NewAST(call, ast.NewSourceInfo(nil)))
}

// toCEL converts a constant leaf, or a list of them. It returns nil for anything else.
func toCEL(v value) ref.Val {
	switch v.kind {
	case boolean:
		return types.Bool(v.term == smt.True)
	case integer:
		if n := v.term.Number().Num(); n.IsInt64() {
			return types.Int(n.Int64())
		}
	case double:
		f, _ := v.term.Number().Float64()
		return types.Double(f)
	case text:
		return types.String(v.term.Text())
	case list:
		var items []ref.Val
		for _, item := range v.items() {
			if items = append(items, toCEL(item)); items[len(items)-1] == nil {
				return nil
			}
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	}
	return nil
}
