package prove

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/run"
	"signalbox/engine/prove/internal/smt"
)

// evalCall returns nil for a call that is opaque as a whole.
func (c celScope) evalCall(e ast.Expr) *result {
	if r := c.operate(e); r != nil {
		return r
	}
	call := e.AsCall()
	name, operands, isMethod := call.FunctionName(), call.Args(), call.IsMemberFunction()
	if space := call.Target().AsIdent(); space == "math" || space == "strings" {
		if full := space + "." + name; cel.Plain().HasFunction(full) || full == "math.greatest" || full == "math.least" {
			name, isMethod = full, false
		}
	}
	if _, isLoop := loops[name]; isLoop {
		return new(c.loop(e))
	}
	if isMethod {
		operands = slices.Concat([]ast.Expr{call.Target()}, operands)
	}
	switch name {
	case operators.Has:
		if r := c.has(operands[0].AsSelect()); r != nil {
			return r
		}
		return new(c.opaque(boolean, e))
	case operators.Index:
		return c.index(c.eval(operands[0]), c.eval(operands[1]))
	case "dyn":
		return new(c.eval(operands[0]))
	}
	args, errs := c.evalAll(operands)
	nulls := c.anyNull(args...)
	if name == "type" || name == "string" && nulls != smt.False && !c.readsFact(operands[0]) { // those may take a null
		return nil
	}
	if nulls == smt.True {
		return new(failure)
	}
	r := c.exactly(name, nonNull(args))
	if part, isPart := timeParts[name]; r == nil && isPart && args[0].kind == instant {
		r = new(c.opaque(integer, e))
		c.Confine(r.term, c.Int(part.least), c.Int(part.most))
	}
	if r == nil && cel.Plain().HasFunction(name) && !collect(list, always(args...)).holds(isTime) {
		r = new(c.call(c.builtin(name, isMethod, args), nonNull(args)...))
	}
	if r != nil {
		r.errs = c.Or(errs, nulls, r.errs)
	}
	return r
}

// readsFact reports whether an expression is a field of a fact or of a table's row, for which the Engine knows whether it may be null.
func (c celScope) readsFact(e ast.Expr) bool {
	if e.Kind() != ast.SelectKind {
		return false
	}
	if e = e.AsSelect().Operand(); e.AsCall().FunctionName() == operators.Index {
		e = e.AsCall().Args()[0]
		if rootOf(e) != run.Tables {
			return false
		}
	}
	_, isVariable := c.scope.variable(rootOf(e))
	return isVariable && !slices.ContainsFunc(c.locals, func(l local) bool { return l.name == rootOf(e) })
}

var (
	celOrders = map[string]order{operators.Less: less, operators.LessEquals: atMost, operators.Greater: greater, operators.GreaterEquals: atLeast}
	celPlaces = map[string]place{"contains": anywhere, "startsWith": atStart, "endsWith": atEnd}
)

// exactly translates a function of values that are not null, or returns nil.
func (c celScope) exactly(name string, args []value) *result {
	if o, found := celOrders[name]; found {
		if holds := c.inOrder(o, args[0], args[1]); holds != nil {
			return new(sure(truth(holds)))
		}
	}
	if where, found := celPlaces[name]; found && are(args, text, text) {
		return new(sure(truth(c.find(where, args[0].term, args[1].term))))
	}
	switch first := args[0]; {
	case name == "size" && first.kind == text:
		return new(sure(number(c.length(first.term))))
	case name == "size" && (first.kind == list || first.kind == mapping):
		return new(sure(c.count(first)))
	case name == "string" && first.kind == text:
		return new(sure(first))
	case name == operators.Add && are(args, list, list) && first.isListed() && args[1].isListed():
		return new(sure(c.listOf(slices.Concat(first.entries(), args[1].entries()))))
	case (name == "math.greatest" || name == "math.least") && are(args, list) && first.isFixed():
		if r := c.calculate(name, first.items()); r != nil && len(first.items()) > 1 {
			return &result{r.value, c.Or(r.errs, c.anyNull(first.items()...))}
		}
	case slices.ContainsFunc(args, isTime) || name == "timestamp" && first.kind == integer:
		return c.reckonTime(name, args)
	}
	return c.calculate(name, args)
}

// calculate takes numbers of one kind, as CEL's arithmetic does.
func (c celScope) calculate(name string, args []value) *result {
	if !areAll(args, func(v value) bool { return v.isNumber() && v.kind == args[0].kind }) {
		return nil
	}
	a, b, isWhole := args[0].term, args[len(args)-1].term, args[0].kind == integer
	var n *smt.Term
	errs := smt.False
	switch {
	case name == operators.Add:
		n = c.Add(a, b)
	case name == operators.Subtract:
		n = c.Subtract(a, b)
	case name == operators.Multiply:
		n = c.Multiply(a, b)
	case name == operators.Negate:
		n = c.Negate(a)
	case name == operators.Divide && isWhole:
		n, errs = c.quotient(a, b), c.isZero(b)
	case name == operators.Divide:
		n, errs = c.Divide(a, b), c.isZero(b)
	case name == operators.Modulo && isWhole:
		n, errs = c.remainder(a, b), c.Or(c.isZero(b), c.And(c.Equal(b, c.Int(-1)), c.overflows(c.Negate(a))))
	case name == "math.greatest":
		n = c.extreme(greater, args)
	case name == "math.least":
		n = c.extreme(less, args)
	case name == "math.abs":
		n = c.Abs(a)
	case name == "double":
		n = c.ToReal(a)
	case name == "int":
		n = c.truncated(a)
	case isWhole:
		return nil
	case name == "math.floor":
		n = c.ToReal(c.Floor(a))
	case name == "math.ceil":
		n = c.ToReal(c.ceiling(a))
	case name == "math.round":
		n = c.ToReal(c.rounded(a))
	case name == "math.trunc":
		n = c.ToReal(c.truncated(a))
	default:
		return nil
	}
	if n.Sort == smt.Int {
		errs = c.Or(errs, c.overflows(n))
	}
	return &result{number(n), errs}
}
