package point

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A binder rewrites one checked expression. Each chain such as task.depth
// becomes one variable, found by its place in the facts and not by name. So do
// the two commonest ways to read several values and keep none: a test against
// null, and a sum of counts.
type binder struct {
	*scope
	source    rules.Text
	tree      *ast.AST
	variables map[int64]*variable // by the id of the node
	nextID    int64
	loops     bool
}

func (s *scope) bind(source rules.Text, tree *ast.AST) *binder {
	b := &binder{scope: s, source: source, tree: tree, variables: map[int64]*variable{}, nextID: ast.MaxID(tree)}
	for _, ident := range freeIdents(tree.Expr()) {
		if f := s.point.variables.Field(ident.AsIdent()); f != nil {
			b.set(ident, newVariable(schema.Path{f}))
		} else if l := s.lets[ident.AsIdent()]; l != nil {
			b.set(ident, &variable{let: l, reads: reads{{let: l}}})
		}
	}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(b.visit))
	return b
}

// set puts a variable in the place of a node, and of the variables within it.
func (b *binder) set(e ast.Expr, v *variable, within ...ast.Expr) {
	for _, part := range within {
		delete(b.variables, part.ID())
	}
	name := "@" + strconv.FormatInt(e.ID(), 10)
	b.variables[e.ID()], v.id = v, e.ID()
	e.SetKindCase(ast.NewExprFactory().NewIdent(e.ID(), name))
	b.tree.SetReference(e.ID(), ast.NewIdentReference(name, nil))
}

// pathOf returns the fact or param that a node is, or nil.
func (b *binder) pathOf(e ast.Expr) schema.Path {
	if v := b.variables[e.ID()]; v != nil {
		return v.path
	}
	return nil
}

func (b *binder) visit(e ast.Expr) {
	switch e.Kind() {
	case ast.ComprehensionKind:
		b.loops = true
	case ast.SelectKind:
		selection := e.AsSelect()
		if path := b.pathOf(selection.Operand()); path != nil && path.Type().Kind == schema.Object && !selection.IsTestOnly() {
			b.set(e, newVariable(append(path, path.Type().Field(selection.FieldName()))), selection.Operand())
		}
	case ast.CallKind:
		if b.lint(e.AsCall()); len(e.AsCall().Args()) == 2 {
			b.visitOperator(e, e.AsCall().FunctionName(), e.AsCall().Args()[0], e.AsCall().Args()[1])
		}
	}
}

func (b *binder) visitOperator(e ast.Expr, operator string, left, right ast.Expr) {
	l, r := b.variables[left.ID()], b.variables[right.ID()]
	switch {
	case operator == operators.NotEquals && l != nil && l.nullable && right.AsLiteral() == types.NullValue:
		b.set(e, &variable{ifKnown: true, place: l.place, reads: l.reads}, left)
	case operator == operators.Add && l != nil && l.terms != nil && r != nil && r.terms != nil:
		b.set(e, &variable{terms: append(l.terms, r.terms...), reads: l.reads.with(r.reads...)}, left, right)
	case (operator == operators.LogicalAnd || operator == operators.LogicalOr) && b.canFail(left):
		e.SetKindCase(ast.NewExprFactory().NewCall(e.ID(), operator, b.guard(strictGuard, left), right))
	case operator == operators.Divide:
		b.nextID++
		e.SetKindCase(b.guard(finiteGuard, ast.NewExprFactory().NewCall(b.nextID, operator, left, right)))
		b.tree.SetReference(e.ID(), ast.NewFunctionReference(finiteGuard))
	}
}

// reads returns what the expression reads, in the order written.
func (b *binder) reads() (all reads) {
	for _, id := range slices.Sorted(maps.Keys(b.variables)) {
		for _, r := range b.variables[id].reads {
			all = all.with(r.andNeeds()...)
		}
	}
	return all
}

// decorate puts a variable in the place of each identifier that set made.
func (b *binder) decorate(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	v, bound := b.variables[step.ID()]
	attribute, ok := step.(interpreter.InterpretableAttribute)
	if !bound || !ok {
		return step, nil
	}
	if _, ok := attribute.Attr().(interpreter.NamespacedAttribute); !ok {
		return step, nil // the planner's own wrapper around the variable
	}
	if v.path != nil && v.path.IsConstant() {
		return interpreter.NewConstValue(step.ID(), celValue(v.path.Type(), v.path.Of(reflect.Value{}))), nil
	}
	return v, nil
}
