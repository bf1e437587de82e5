package cel

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// anywhere reports whether a test holds of any node of the expression.
func (f *flow) anywhere(test func(ast.Expr) bool) (found bool) {
	f.each(func(e ast.Expr) { found = found || test(e) })
	return found
}

// callsWith reports whether a node calls a function with a string as one of its arguments.
func callsWith(e ast.Expr, function, text string) bool {
	return e.AsCall().FunctionName() == function &&
		slices.ContainsFunc(e.AsCall().Args(), func(arg ast.Expr) bool { return arg.AsLiteral() == types.String(text) })
}

// testsForKey reports whether the expression asks, with has or in, whether a map has a key.
func (f *flow) testsForKey(key string) bool {
	return f.anywhere(func(e ast.Expr) bool {
		return e.AsSelect().IsTestOnly() && e.AsSelect().FieldName() == key || callsWith(e, operators.In, key)
	})
}

// readsKey reports whether the expression names a key of a map, such as a default beside the others.
func (f *flow) readsKey(key string) bool {
	return f.anywhere(func(e ast.Expr) bool {
		return e.Kind() == ast.SelectKind && e.AsSelect().FieldName() == key || callsWith(e, operators.Index, key)
	})
}

// testsFor reports whether the expression compares anything with a string.
func (f *flow) testsFor(text string) bool {
	return f.anywhere(func(e ast.Expr) bool {
		return callsWith(e, operators.Equals, text) || callsWith(e, operators.NotEquals, text)
	})
}

func (f *flow) literal(text string) ast.Expr { return f.literalWithin(f.tree.Expr(), text) }

func (f *flow) literalWithin(root ast.Expr, text string) (found ast.Expr) {
	ast.PostOrderVisit(root, ast.NewExprVisitor(func(e ast.Expr) {
		if found == nil && e.AsLiteral() == types.String(text) {
			found = e
		}
	}))
	return found
}
