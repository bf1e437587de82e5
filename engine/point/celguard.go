package point

import (
	"errors"
	"math"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// Stock CEL lets `error && false` be false, and divides a double by zero. Both
// would let a rule that errs pass for one that did not fire, so a binder puts
// these guards into each expression. No source text can name them.
const (
	strictGuard = "@strict"
	finiteGuard = "@finite"
)

var guards = []cel.EnvOption{
	cel.Function(strictGuard, cel.Overload(strictGuard, []*cel.Type{cel.DynType}, cel.DynType, cel.OverloadIsNonStrict(),
		cel.UnaryBinding(strict)), decls.DisableTypeGuards(true)),
	cel.Function(finiteGuard, cel.Overload(finiteGuard, []*cel.Type{cel.DynType}, cel.DynType,
		cel.UnaryBinding(func(v ref.Val) ref.Val {
			if n, ok := v.(types.Double); ok && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
				return types.NewErr("division by zero")
			}
			return v
		})), decls.DisableTypeGuards(true)),
}

// strict ends the run if a value is an error.
func strict(v ref.Val) ref.Val {
	if err, ok := v.(*types.Err); ok && errors.Is(err, interpreter.InterruptError{}) {
		fail(errTooSlow)
	} else if ok {
		fail(err)
	}
	return v
}

// canFail is false only for what plainly can't, which then needs no guard.
func (b *binder) canFail(e ast.Expr) bool {
	if b.variables[e.ID()] != nil {
		return false // a let that fails ends the run by itself
	}
	switch e.Kind() {
	case ast.LiteralKind:
		return false
	case ast.ListKind:
		return slices.ContainsFunc(e.AsList().Elements(), b.canFail)
	case ast.CallKind:
		args := e.AsCall().Args()
		notOfKind := func(kind types.Kind) func(ast.Expr) bool {
			return func(arg ast.Expr) bool {
				t := b.tree.GetType(arg.ID())
				return t.Kind() != kind || t.IsAssignableType(types.NullType)
			}
		}
		switch e.AsCall().FunctionName() {
		case operators.Equals, operators.NotEquals:
			return slices.ContainsFunc(args, b.canFail)
		case operators.In:
			return args[1].Kind() != ast.ListKind || slices.ContainsFunc(args, b.canFail)
		case operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot:
			return slices.ContainsFunc(args, notOfKind(types.BoolKind)) || slices.ContainsFunc(args, b.canFail)
		case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
			return slices.ContainsFunc(args, notOfKind(types.IntKind)) || slices.ContainsFunc(args, b.canFail)
		}
	}
	return true
}

func (b *binder) guard(name string, e ast.Expr) ast.Expr {
	b.nextID++
	return ast.NewExprFactory().NewCall(b.nextID, name, e)
}
