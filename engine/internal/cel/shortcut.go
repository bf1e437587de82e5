package cel

import (
	"math"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// shortcut returns one step for the commonest ways to read facts and keep none:
// a sum of whole numbers, and a test. It returns nil for any other node.
func (w *rewriter) shortcut(e ast.Expr) func(*run.Run) ref.Val {
	var step func(*run.Run) ref.Val
	if s := w.sumOf(e); s != nil && len(s.terms) > 0 {
		step = func(r *run.Run) ref.Val { return types.Int(s.value(r)) }
	} else if holds := w.testOf(e); holds != nil {
		step = func(r *run.Run) ref.Val { return types.Bool(holds(r)) }
	}
	if step != nil {
		w.noteReads(e)
	}
	return step
}

// A test is a condition that can't fail: a fact that is true or false, a
// comparison of two sums, one of a fact with null or with a text, a let that is
// a test, or such tests under !, && and ||.
type test func(*run.Run) bool

// testOf returns a node as a test, or nil if it is none.
func (w *rewriter) testOf(e ast.Expr) test {
	if let := w.reads[e.ID()].Let; let != nil && w.lets[let.Name.Value].isTest {
		return func(r *run.Run) bool { return r.Slot(let.Slot) == types.True }
	}
	if path := w.knownFact(e, schema.Bool); path != nil {
		return func(r *run.Run) bool { return r.Leaf(path).Bool() }
	}
	switch name, args := e.AsCall().FunctionName(), e.AsCall().Args(); name {
	case operators.LogicalNot:
		if holds := w.testOf(args[0]); holds != nil {
			return func(r *run.Run) bool { return !holds(r) }
		}
	case operators.LogicalAnd, operators.LogicalOr:
		if left, right := w.testOf(args[0]), w.testOf(args[1]); left != nil && right != nil {
			return joinTests(left, right, name == operators.LogicalOr)
		}
	default:
		if comparisons[name] != nil {
			return w.comparison(name, args[0], args[1])
		}
	}
	return nil
}

func joinTests(left, right test, either bool) test {
	if either {
		return func(r *run.Run) bool { return left(r) || right(r) }
	}
	return func(r *run.Run) bool { return left(r) && right(r) }
}

// opening returns the test with which a chain of && starts, or nil. Where it
// doesn't hold, the rest would not be evaluated.
func (w *rewriter) opening(e ast.Expr) test {
	if holds := w.testOf(e); holds != nil || e.AsCall().FunctionName() != operators.LogicalAnd {
		return holds
	}
	return w.opening(e.AsCall().Args()[0])
}

// comparisons tests the difference of two whole numbers.
var comparisons = map[string]func(int64) bool{
	operators.Equals: func(d int64) bool { return d == 0 }, operators.NotEquals: func(d int64) bool { return d != 0 },
	operators.Less: func(d int64) bool { return d < 0 }, operators.LessEquals: func(d int64) bool { return d <= 0 },
	operators.Greater: func(d int64) bool { return d > 0 }, operators.GreaterEquals: func(d int64) bool { return d >= 0 },
}

func (w *rewriter) comparison(operator string, left, right ast.Expr) test {
	if difference, holds := w.sumOf(left).plus(-1, w.sumOf(right)), comparisons[operator]; difference != nil {
		return func(r *run.Run) bool { return holds(difference.value(r)) }
	}
	wanted := operator == operators.Equals
	if !wanted && operator != operators.NotEquals {
		return nil
	}
	if path := w.reads[left.ID()].Path; right.AsLiteral() == types.NullValue && run.IsFact(path) && path.Type().Nullable {
		return func(r *run.Run) bool { return r.Leaf(path).IsNil() == wanted }
	}
	text, isText := right.AsLiteral().(types.String)
	if path := w.knownFact(left, schema.String); path != nil && isText {
		return func(r *run.Run) bool { return (r.Leaf(path).String() == string(text)) == wanted }
	}
	return nil
}

// knownFact returns the path of a node that is a fact of some kind and never null, or nil.
func (w *rewriter) knownFact(e ast.Expr, kind schema.Kind) schema.Path {
	if path := w.reads[e.ID()].Path; run.IsFact(path) && path.Type().Kind == kind && !path.Type().Nullable {
		return path
	}
	return nil
}

// noteReads notes all that a node reads, in the order written.
func (w *rewriter) noteReads(e ast.Expr) {
	if read, ok := w.reads[e.ID()]; ok {
		w.slotOf(read)
	}
	for _, arg := range e.AsCall().Args() {
		w.noteReads(arg)
	}
}

// A sum is whole facts, each times a factor, and a constant. The facts' ranges keep it from overflowing.
type sum struct {
	terms    []term
	constant int64
	bound    float64 // of its size
}

type term struct {
	factor int64
	path   schema.Path
}

// The most that a sum may have, and be.
const (
	maxTerms = 64
	maxSum   = 1e18
)

// sumOf returns a node as a sum, or nil if it is none.
func (w *rewriter) sumOf(e ast.Expr) *sum {
	s, known := w.sums[e.ID()]
	if !known {
		s = w.newSum(e)
		w.sums[e.ID()] = s
	}
	return s
}

func (w *rewriter) newSum(e ast.Expr) *sum {
	if n, ok := e.AsLiteral().(types.Int); ok {
		return &sum{constant: int64(n), bound: math.Abs(float64(n))}
	}
	switch read, args := w.reads[e.ID()], e.AsCall().Args(); {
	case read.Let != nil:
		return w.lets[read.Name()].sum
	case w.knownFact(e, schema.Int) != nil:
		return &sum{terms: []term{{1, read.Path}}, bound: max(-read.Type().Min, read.Type().Max)}
	case e.AsCall().FunctionName() == operators.Add:
		return w.sumOf(args[0]).plus(1, w.sumOf(args[1]))
	case e.AsCall().FunctionName() == operators.Subtract:
		return w.sumOf(args[0]).plus(-1, w.sumOf(args[1]))
	case e.AsCall().FunctionName() == operators.Multiply:
		if factor, ok := args[0].AsLiteral().(types.Int); ok {
			return new(sum).plus(int64(factor), w.sumOf(args[1]))
		}
	}
	return nil
}

// plus adds a multiple of another sum. It returns nil if either is nil, or if the result could be too large.
func (s *sum) plus(factor int64, other *sum) *sum {
	if s == nil || other == nil {
		return nil
	}
	out := &sum{slices.Clone(s.terms), s.constant + factor*other.constant, s.bound + max(math.Abs(float64(factor)), 1)*other.bound}
	for _, t := range other.terms {
		out.terms = append(out.terms, term{factor * t.factor, t.path})
	}
	if len(out.terms) > maxTerms || out.bound > maxSum {
		return nil
	}
	return out
}

func (s *sum) value(r *run.Run) int64 {
	total := s.constant
	for _, t := range s.terms {
		total += t.factor * r.Leaf(t.path).Int()
	}
	return total
}
