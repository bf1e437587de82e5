package point

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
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
		cel.UnaryBinding(func(v ref.Val) ref.Val {
			if err, ok := v.(*types.Err); ok {
				panic(interpreter.EvalCancelledError{Message: err.Error()}) // Program.Eval returns it as an error
			}
			return v
		})), decls.DisableTypeGuards(true)),
	cel.Function(finiteGuard, cel.Overload(finiteGuard, []*cel.Type{cel.DynType}, cel.DynType,
		cel.UnaryBinding(func(v ref.Val) ref.Val {
			if n, ok := v.(types.Double); ok && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
				return types.NewErr("division by zero")
			}
			return v
		})), decls.DisableTypeGuards(true)),
}

// A binder rewrites one checked expression. Each chain such as task.depth
// becomes one variable, found by its place in the facts and not by name.
type binder struct {
	*scope
	source    rules.Text
	tree      *ast.AST
	variables map[int64]read // by the id of the node
	nextID    int64
	loops     bool
}

func (s *scope) bind(source rules.Text, tree *ast.AST) *binder {
	b := &binder{scope: s, source: source, tree: tree, variables: map[int64]read{}, nextID: ast.MaxID(tree)}
	for _, ident := range freeIdents(tree.Expr()) {
		if f := s.point.variables.Field(ident.AsIdent()); f != nil {
			b.set(ident, read{path: schema.Path{f}})
		} else if l := s.lets[ident.AsIdent()]; l != nil {
			b.set(ident, read{let: l})
		}
	}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(b.visit))
	return b
}

func (b *binder) set(e ast.Expr, r read) {
	name := "@" + strconv.FormatInt(e.ID(), 10)
	b.variables[e.ID()] = r
	e.SetKindCase(ast.NewExprFactory().NewIdent(e.ID(), name))
	b.tree.SetReference(e.ID(), ast.NewIdentReference(name, nil))
}

func (b *binder) visit(e ast.Expr) {
	switch e.Kind() {
	case ast.ComprehensionKind:
		b.loops = true
	case ast.SelectKind:
		selection := e.AsSelect()
		path := b.variables[selection.Operand().ID()].path
		if path != nil && path.Type().Kind == schema.Object && !selection.IsTestOnly() {
			delete(b.variables, selection.Operand().ID())
			b.set(e, read{path: append(path, path.Type().Field(selection.FieldName()))})
		}
	case ast.CallKind:
		b.lint(e.AsCall())
		switch call := e.AsCall(); call.FunctionName() {
		case operators.LogicalAnd, operators.LogicalOr:
			if left := call.Args()[0]; b.canFail(left) {
				e.SetKindCase(ast.NewExprFactory().NewCall(e.ID(), call.FunctionName(), b.guard(strictGuard, left), call.Args()[1]))
			}
		case operators.Divide:
			b.nextID++
			e.SetKindCase(b.guard(finiteGuard, ast.NewExprFactory().NewCall(b.nextID, operators.Divide, call.Args()...)))
			b.tree.SetReference(e.ID(), ast.NewFunctionReference(finiteGuard))
		}
	}
}

// canFail is false only for what plainly can't, which then needs no guard.
func (b *binder) canFail(e ast.Expr) bool {
	if r, ok := b.variables[e.ID()]; ok {
		return r.let != nil && r.let.expression.canFail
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

// lint reports comparisons that are well typed and still can never be true.
func (b *binder) lint(call ast.CallExpr) {
	args := call.Args()
	switch name := call.FunctionName(); {
	case name == operators.Equals || name == operators.NotEquals:
		b.lintComparison(args[0], args[1])
		b.lintComparison(args[1], args[0])
	case name == operators.In && args[1].Kind() == ast.ListKind:
		for _, item := range args[1].AsList().Elements() {
			b.lintComparison(args[0], item)
		}
	case strings.HasPrefix(name, "get") && len(args) == 1 && args[0].AsLiteral() == types.String("Local"):
		b.failf(b.at(args[0]), "the Local zone differs between machines; name one, such as Europe/Berlin")
	}
}

func (b *binder) lintComparison(value, literal ast.Expr) {
	switch constant := literal.AsLiteral().(type) {
	case types.Null:
		if b.tree.GetType(value.ID()).Kind() == types.StructKind {
			b.failf(b.at(literal), objectNeverNull)
		}
	case types.String:
		if message := neverEquals(b.variables[value.ID()].path, string(constant)); message != "" {
			b.failf(b.at(literal), "%s", message)
		}
	}
}

func (b *binder) at(e ast.Expr) rules.Pos {
	span, _ := b.tree.SourceInfo().GetOffsetRange(e.ID())
	return b.source.Within(int(span.Start))
}

// reads returns what the expression reads, in the order written.
func (b *binder) reads() (all reads) {
	ids := make([]int64, 0, len(b.variables))
	for id := range b.variables {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	for _, id := range ids {
		all = all.with(b.variables[id].andNeeds()...)
	}
	return all
}

// decorate puts a variable in the place of each identifier that set made.
func (b *binder) decorate(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	r, bound := b.variables[step.ID()]
	attribute, ok := step.(interpreter.InterpretableAttribute)
	if !bound || !ok {
		return step, nil
	}
	if _, ok := attribute.Attr().(interpreter.NamespacedAttribute); !ok {
		return step, nil // the planner's own wrapper around the variable
	}
	if r.path != nil && r.path[0] == b.params {
		return interpreter.NewConstValue(step.ID(), celValue(r.path.Type(), r.path.Of(noFacts))), nil
	}
	v := &variable{id: step.ID(), read: r}
	if r.path != nil {
		v.holds = r.path.Type()
	}
	return v, nil
}
