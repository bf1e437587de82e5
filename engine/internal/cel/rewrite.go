package cel

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// A rewriter makes the expression that is evaluated from the one that was
// checked. Each chain such as task.depth becomes one variable, and each place
// where stock CEL is lenient or unbounded gets a guard.
type rewriter struct {
	*flow
	ast.ExprFactory
	lastID    int64
	steps     steps
	values    map[int64]func(*run.Run) ref.Val // of the steps that are values of the Run's
	sums      map[int64]*sum                   // by node
	all       run.Reads
	gathering []string // the accumulators of the loops around the node in hand
	inLookup  bool     // that node is part of a longer lookup
}

// A rootRewrite rewrites a whole expression for its use.
type rootRewrite func(*rewriter, ast.Expr) ast.Expr

// plan makes an expression that is sound ready to evaluate.
func (f *flow) plan(e *Expression, rewrite rootRewrite) error {
	w := &rewriter{
		flow: f, ExprFactory: ast.NewExprFactory(), lastID: ast.MaxID(f.tree),
		steps: steps{}, values: map[int64]func(*run.Run) ref.Val{}, sums: map[int64]*sum{},
	}
	root := rewrite(w, f.tree.Expr())
	e.Reads, e.Eval = w.all, w.values[root.ID()]
	e.sum, e.isTest = w.sumOf(f.tree.Expr()), w.testOf(f.tree.Expr()) != nil
	if e.Eval != nil { // the whole is one value of the Run's
		return nil
	}
	tree := ast.NewCheckedAST(ast.NewAST(root, f.tree.SourceInfo()), f.tree.TypeMap(), f.tree.ReferenceMap())
	program, err := f.env.PlanProgram(tree, cel.CustomDecoratorV2(w.steps.decorate), cel.EvalOptions(cel.OptOptimize))
	opening := w.opening(f.tree.Expr())
	e.Eval = func(r *run.Run) ref.Val {
		if opening != nil && !opening(r) {
			return types.False
		}
		value, _, err := program.Eval((*activation)(r))
		if err != nil {
			return r.Fail(err)
		}
		return value
	}
	return err
}

// kept rewrites a let, whose value lasts.
func (w *rewriter) kept(e ast.Expr) ast.Expr {
	if e.Kind() == ast.CallKind && w.isSized(e) {
		return w.guard(kept, w.rewrite(e))
	}
	return w.rewrite(e)
}

// known rewrites a node whose value must not be null.
func (w *rewriter) known(e ast.Expr) ast.Expr {
	read, isVariable := w.reads[e.ID()]
	switch t := w.types[e.ID()]; {
	case isVariable && (t == nil || t.Nullable):
		slot := w.slotOf(read)
		return w.value(func(r *run.Run) ref.Val { return r.Known(slot) })
	case t != nil && t.Nullable:
		return w.guard(known(w.text(e)), w.rewrite(e))
	}
	return w.rewrite(e)
}

func (w *rewriter) rewrite(e ast.Expr) ast.Expr {
	if shortcut := w.shortcut(e); shortcut != nil {
		return w.value(shortcut)
	}
	if read, ok := w.reads[e.ID()]; ok {
		slot := w.slotOf(read)
		return w.value(func(r *run.Run) ref.Val { return r.Slot(slot) })
	}
	if w.isLookup(e) && !w.inLookup && len(w.gathering) == 0 {
		w.inLookup = true
		defer func() { w.inLookup = false }()
		return w.guard(found(w.text(e)), w.rewrite(e))
	}
	switch e.Kind() {
	case ast.SelectKind:
		if e.AsSelect().IsTestOnly() {
			return w.NewPresenceTest(e.ID(), w.known(e.AsSelect().Operand()), e.AsSelect().FieldName())
		}
		return w.NewSelect(e.ID(), w.known(e.AsSelect().Operand()), e.AsSelect().FieldName())
	case ast.CallKind:
		return w.guardResult(e, w.call(e))
	case ast.ListKind:
		items := make([]ast.Expr, e.AsList().Size())
		for i, item := range e.AsList().Elements() {
			items[i] = w.rewrite(item)
		}
		return w.collection(e, w.NewList(e.ID(), items, nil))
	case ast.MapKind:
		var entries []ast.EntryExpr
		for _, entry := range e.AsMap().Entries() {
			entries = append(entries, w.NewMapEntry(entry.ID(), w.known(entry.AsMapEntry().Key()), w.rewrite(entry.AsMapEntry().Value()), false))
		}
		return w.collection(e, w.guard(sorted, w.NewMap(e.ID(), entries)))
	case ast.ComprehensionKind:
		return w.comprehension(e.ID(), e.AsComprehension())
	}
	return e
}

// isLookup reports whether a node is a param or a table, or a value that is taken from one.
func (w *rewriter) isLookup(e ast.Expr) bool {
	switch path := w.reads[e.ID()].Path; {
	case path != nil:
		return run.IsConstant(path)
	case e.Kind() == ast.SelectKind:
		return !e.AsSelect().IsTestOnly() && w.isLookup(e.AsSelect().Operand())
	}
	return e.AsCall().FunctionName() == operators.Index && w.isLookup(e.AsCall().Args()[0])
}

// slotOf notes a read, and returns its slot.
func (w *rewriter) slotOf(read run.Read) int {
	if read.Let != nil {
		w.all.Add(read)
		return read.Let.Slot
	}
	slot := w.slot(read.Path)
	w.all.Add(w.Slots[slot])
	return slot
}

// collection counts a list or a map as kept, unless the rule spells all of it out.
func (w *rewriter) collection(original, rewritten ast.Expr) ast.Expr {
	if isConstant(original) {
		return rewritten
	}
	return w.guard(kept, rewritten)
}

func isConstant(e ast.Expr) bool {
	constant := true
	ast.PreOrderVisit(e, ast.NewExprVisitor(func(part ast.Expr) {
		constant = constant && (part.Kind() == ast.LiteralKind || part.Kind() == ast.ListKind || part.Kind() == ast.MapKind)
	}))
	return constant
}

func (w *rewriter) comprehension(id int64, loop ast.ComprehensionExpr) ast.Expr {
	items, steps := w.known(loop.IterRange()), 0
	ast.PreOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(ast.Expr) { steps++ }))
	w.gathering = append(w.gathering, loop.AccuVar())
	goesOn := w.NewCall(w.newID(), operators.LogicalAnd, w.value(func(r *run.Run) ref.Val { return types.Bool(r.Spend(steps)) }), loop.LoopCondition())
	step := w.rewrite(loop.LoopStep())
	w.gathering = w.gathering[:len(w.gathering)-1]
	return w.NewComprehension(id, items, loop.IterVar(), loop.AccuVar(), loop.AccuInit(), goesOn, step, loop.Result())
}

func (w *rewriter) isAccumulator(e ast.Expr) bool { return slices.Contains(w.gathering, e.AsIdent()) }

// call rewrites a call and its operands.
func (w *rewriter) call(e ast.Expr) ast.Expr {
	call := e.AsCall()
	name, args := call.FunctionName(), slices.Clone(operands(call))
	for i, arg := range args {
		args[i] = w.argument(name, i, arg)
	}
	switch {
	case takesZone(name, args):
		args[1] = w.guard(zone, args[1])
	case name == overloads.Matches && args[1].Kind() == ast.LiteralKind: // it is compiled at load
	case costs[name] != nil:
		return w.step(func(s step) interpreter.InterpretableV2 { return &costlyStep{s, name} }, args...)
	}
	if call.IsMemberFunction() {
		return w.NewMemberCall(e.ID(), name, args[0], args[1:]...)
	}
	return w.NewCall(e.ID(), name, args...)
}

func (w *rewriter) argument(function string, i int, arg ast.Expr) ast.Expr {
	switch function {
	case operators.LogicalAnd, operators.LogicalOr:
		if (i == 0 || len(w.gathering) > 0) && w.canFail(arg) {
			return w.guard(strict, w.known(arg))
		}
		return w.known(arg)
	case operators.Conditional:
		if i == 0 {
			return w.known(arg)
		}
		return w.rewrite(arg)
	case overloads.TypeConvertDyn, overloads.TypeConvertType:
		return w.rewrite(arg)
	case operators.Equals, operators.NotEquals:
		return w.scanned(arg, w.rewrite(arg))
	case operators.In:
		if i == 0 {
			return w.scanned(arg, w.rewrite(arg))
		}
		if t := w.of(arg); t != nil && (t.Kind == schema.Map || w.isIndexed(arg)) {
			return w.known(arg)
		}
	case operators.Index:
		return w.known(arg)
	case overloads.Size:
		if t := w.of(arg); t != nil && t.Kind != schema.String {
			return w.known(arg)
		}
	case operators.Add, operators.Subtract:
		if w.isSum(arg) && w.tree.GetType(arg.ID()).Kind() == types.DoubleKind { // what is not finite stays so
			return w.call(arg)
		}
	}
	return w.scanned(arg, w.known(arg))
}

// isIndexed reports whether a node is a whole param or table, which `in` searches in constant time.
func (w *rewriter) isIndexed(e ast.Expr) bool {
	read := w.reads[e.ID()]
	return len(read.Path) == 2 && run.IsConstant(read.Path) && read.Type().Elem.Kind < schema.Object
}

func (w *rewriter) isSum(e ast.Expr) bool {
	return e.AsCall().FunctionName() == operators.Add || e.AsCall().FunctionName() == operators.Subtract
}

// scanned counts an operand that a loop may search many times over.
func (w *rewriter) scanned(original, rewritten ast.Expr) ast.Expr {
	if len(w.gathering) == 0 || !w.isSized(original) || isConstant(original) || w.isAccumulator(original) {
		return rewritten
	}
	return w.guard(scanned, rewritten)
}

// isSized reports whether a node's value may be large.
func (w *rewriter) isSized(e ast.Expr) bool {
	kind := w.tree.GetType(e.ID()).Kind()
	return slices.Contains([]types.Kind{types.StringKind, types.BytesKind, types.ListKind, types.MapKind, types.DynKind}, kind)
}

// guardResult checks the value that a call makes.
func (w *rewriter) guardResult(e, call ast.Expr) ast.Expr {
	switch name, args := e.AsCall().FunctionName(), e.AsCall().Args(); {
	case name == operators.Index || name == operators.Conditional || name == overloads.TypeConvertDyn:
		return call // it passes a value on
	case name == operators.Add && w.isAccumulator(args[0]):
		return call // each item was counted
	}
	if kind := w.tree.GetType(e.ID()).Kind(); kind == types.DoubleKind || kind == types.DynKind {
		call = w.guard(finite, call)
	}
	if w.isSized(e) {
		call = w.guard(made, call)
	}
	return call
}

// canFail is false only for a condition that plainly can't give an error which
// the Run doesn't know of, and so needs no guard.
func (w *rewriter) canFail(e ast.Expr) bool {
	if _, isVariable := w.reads[e.ID()]; isVariable {
		return w.tree.GetType(e.ID()).Kind() == types.DynKind
	}
	name, args := e.AsCall().FunctionName(), e.AsCall().Args()
	switch name {
	case operators.Equals, operators.NotEquals, operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot,
		operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		return slices.ContainsFunc(args, w.canFail)
	case operators.In:
		return w.canFail(args[0]) || !isConstant(args[1])
	}
	return e.Kind() != ast.LiteralKind && !w.isAccumulator(e) && w.sumOf(e) == nil
}

// value returns a node that gives a value of the Run's.
func (w *rewriter) value(of func(*run.Run) ref.Val) ast.Expr {
	node := w.step(func(s step) interpreter.InterpretableV2 { return &valueStep{s, of} }, w.NewLiteral(w.newID(), types.NullValue))
	w.values[node.ID()] = of
	return node
}

func (w *rewriter) guard(check guard, operand ast.Expr) ast.Expr {
	return w.step(func(s step) interpreter.InterpretableV2 { return &guardStep{s, check} }, operand)
}

func (w *rewriter) step(build func(step) interpreter.InterpretableV2, operands ...ast.Expr) ast.Expr {
	id := w.newID()
	w.steps[id] = build
	return w.NewCall(id, stepFunction, operands...)
}

func (w *rewriter) newID() int64 {
	w.lastID++
	return w.lastID
}
