package prove

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/run"
	"signalbox/engine/prove/internal/smt"
)

// evalCall returns nil for a call that is opaque as a whole.
func (c celScope) evalCall(e ast.Expr) *result {
	if r := c.lazyOperator(e); r != nil {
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
	r := c.exactCall(name, nonNull(args))
	if part, isPart := timeParts[name]; r == nil && isPart && args[0].kind == timestamp {
		r = new(c.opaque(integer, e))
		c.AssumeBetween(r.term, c.Int(part.least), c.Int(part.most))
	}
	if r == nil && cel.Plain().HasFunction(name) && !collect(list, entriesOf(args...)).anyPart(isTime) {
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
	celOrders     = map[string]order{operators.Less: less, operators.LessEquals: atMost, operators.Greater: greater, operators.GreaterEquals: atLeast}
	celArithmetic = map[string]string{operators.Add: "plus", operators.Subtract: "minus", operators.Multiply: "mul", operators.Divide: "div", "math.abs": "abs"}
	celPlaces     = map[string]place{"contains": anywhere, "startsWith": atStart, "endsWith": atEnd}
)

// exactCall translates a function of values that are not null, or returns nil.
func (c celScope) exactCall(name string, args []value) *result {
	if o, found := celOrders[name]; found {
		if holds := c.inOrder(o, args[0], args[1]); holds != nil {
			return new(noError(boolValue(holds)))
		}
	}
	if where, found := celPlaces[name]; found && are(args, text, text) {
		return new(noError(boolValue(c.find(where, args[0].term, args[1].term))))
	}
	switch first := args[0]; {
	case name == "size" && first.kind == text:
		return new(noError(number(c.length(first.term))))
	case name == "size" && (first.kind == list || first.kind == mapping):
		return new(noError(c.count(first)))
	case name == "string" && first.kind == text:
		return new(noError(first))
	case name == operators.Add && are(args, list, list) && first.isListed() && args[1].isListed():
		return new(noError(c.listOf(slices.Concat(first.entries(), args[1].entries()))))
	case (name == "math.greatest" || name == "math.least") && are(args, list) && first.isFixed():
		if r := c.calculate(name, first.items()); r != nil && len(first.items()) > 1 {
			return &result{r.value, c.Or(r.errs, c.anyNull(first.items()...))}
		}
	case slices.ContainsFunc(args, isTime) || name == "timestamp" && first.kind == integer:
		return c.timeCall(name, args)
	}
	return c.calculate(name, args)
}

// calculate takes numbers of one kind, as CEL's arithmetic does.
func (c celScope) calculate(name string, args []value) *result {
	if !areAll(args, func(v value) bool { return v.isNumber() && v.kind == args[0].kind }) {
		return nil
	}
	a, b, isWhole := args[0].term, args[len(args)-1].term, args[0].kind == integer
	r := noError(null)
	switch {
	case name == operators.Negate:
		r.value = number(c.Negate(a))
	case name == operators.Divide && isWhole:
		r = result{number(c.quotient(a, b)), c.isZero(b)}
	case name == operators.Modulo && isWhole:
		r = result{number(c.remainder(a, b)), c.Or(c.isZero(b), c.And(c.Equal(b, c.Int(-1)), c.overflows(c.Negate(a))))}
	case name == "math.greatest":
		r.value = number(c.extreme(greater, args))
	case name == "math.least":
		r.value = number(c.extreme(less, args))
	case name == "double":
		r.value = number(c.ToReal(a))
	case name == "int":
		r.value = number(c.truncated(a))
	case celArithmetic[name] != "":
		r = *c.arithmetic(celArithmetic[name], a, b)
	case isWhole:
		return nil
	case name == "math.floor" || name == "math.ceil" || name == "math.round":
		r.value = number(c.ToReal(c.arithmetic(strings.TrimPrefix(name, "math."), a, a).term))
	case name == "math.trunc":
		r.value = number(c.ToReal(c.truncated(a)))
	default:
		return nil
	}
	if r.kind == integer {
		r.errs = c.Or(r.errs, c.overflows(r.term))
	}
	return &r
}
