package cel

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// shortcut returns one step for either of the two commonest ways to read facts
// and keep none: a sum of counts, and a test against null. It returns nil for any other node.
func (w *rewriter) shortcut(e ast.Expr) func(*run.Run) ref.Val {
	if terms := w.counts(e); terms != nil {
		for _, path := range terms {
			w.slotOf(run.Read{Path: path})
		}
		return func(r *run.Run) ref.Val {
			var sum int64
			for _, path := range terms {
				sum += r.Count(path)
			}
			return types.Int(sum)
		}
	}
	name, args := e.AsCall().FunctionName(), e.AsCall().Args()
	if name != operators.Equals && name != operators.NotEquals || args[1].AsLiteral() != types.NullValue {
		return nil
	}
	path := w.reads[args[0].ID()].Path
	if !run.IsFact(path) || !path.Type().Nullable {
		return nil
	}
	w.slotOf(run.Read{Path: path})
	wanted := name == operators.Equals
	return func(r *run.Run) ref.Val { return types.Bool(r.IsNull(path) == wanted) }
}

// counts returns the terms of a node that adds up word counts, or nil. None is large enough to overflow.
func (w *rewriter) counts(e ast.Expr) []schema.Path {
	if path := w.reads[e.ID()].Path; len(path) > 1 && path[len(path)-2].Type.Counts && path.Type().Kind == schema.Int {
		return []schema.Path{path}
	}
	if e.AsCall().FunctionName() != operators.Add {
		return nil
	}
	left, right := w.counts(e.AsCall().Args()[0]), w.counts(e.AsCall().Args()[1])
	if left == nil || right == nil {
		return nil
	}
	return slices.Concat(left, right)
}
