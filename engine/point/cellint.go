package point

import (
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"signalbox/rules"
)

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
		if message := neverEquals(b.pathOf(value), string(constant)); message != "" {
			b.failf(b.at(literal), "%s", message)
		}
	}
}

func (b *binder) at(e ast.Expr) rules.Pos {
	span, _ := b.tree.SourceInfo().GetOffsetRange(e.ID())
	return b.source.Within(int(span.Start))
}
