package prove

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/cel"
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

// readsFact reports whether an expression is a fact's name, for which the Engine knows whether it may be null.
func (c celScope) readsFact(e ast.Expr) bool {
	_, isRead := c.read(e)
	_, isVariable := c.scope.variable(rootOf(e))
	return isRead && isVariable && len(c.locals) == 0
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

// timeParts are what CEL can ask of a timestamp. It counts some from 0 that a clock counts from 1.
var timeParts = map[string]struct {
	of                func(clock) *smt.Term
	less, least, most int64
}{
	"getSeconds": {clock.second, 0, 0, 59}, "getMinutes": {clock.minute, 0, 0, 59}, "getHours": {clock.hour, 0, 0, 23},
	"getDayOfWeek": {clock.weekday, 0, 0, 6}, "getDate": {clock.day, 0, 1, 31}, "getDayOfMonth": {clock.day, 1, 0, 30},
	"getDayOfYear": {clock.dayOfYear, 1, 0, 365}, "getMonth": {clock.month, 1, 0, 11}, "getFullYear": {clock.year, 0, 0, 10000},
}

var secondsIn = map[string]int64{"getSeconds": 1, "getMinutes": 60, "getHours": 3600}

// reckonTime takes timestamps and durations.
func (c celScope) reckonTime(name string, args []value) *result {
	checked := func(k kind, seconds *smt.Term) *result {
		if k == instant {
			return &result{leaf(k, seconds), c.outside(seconds, firstInstant, lastInstant)}
		}
		return &result{leaf(k, seconds), c.outside(seconds, -longestSpan, longestSpan)}
	}
	a, b := args[0].term, args[len(args)-1].term
	switch part, isPart := timeParts[name]; {
	case name == "timestamp" && (are(args, integer) || are(args, instant)), name == operators.Add && are(args, instant, span),
		name == operators.Add && are(args, span, instant):
		if len(args) == 2 {
			a = c.Add(a, b)
		}
		return checked(instant, a)
	case name == operators.Add && are(args, span, span):
		return checked(span, c.Add(a, b))
	case name == operators.Subtract && are(args, instant, span):
		return checked(instant, c.Subtract(a, b))
	case name == operators.Subtract && (are(args, instant, instant) || are(args, span, span)):
		return checked(span, c.Subtract(a, b))
	case name == "int" && are(args, instant):
		return new(sure(number(a)))
	case secondsIn[name] != 0 && are(args, span):
		return new(sure(number(c.quotient(a, c.Int(secondsIn[name])))))
	case isPart && args[0].kind == instant:
		if local, ok := c.clockAt(append(args, c.textOf(time.UTC.String()))[1], a); ok {
			return new(sure(number(c.Subtract(part.of(local), c.Int(part.less)))))
		}
	}
	return nil
}

// clockAt is clockIn for a zone that may also be an offset, such as +05:30.
func (c celScope) clockAt(zone value, seconds *smt.Term) (clock, bool) {
	if zone.kind == text && zone.isConstant() && isOffset(zone.term.Text()) {
		at, _ := time.Parse("-07:00", zone.term.Text())
		_, offset := at.Zone()
		return clock{c.translator, c.Add(seconds, c.Int(int64(offset)))}, true
	}
	return c.clockIn(zone, seconds)
}

func isOffset(s string) bool {
	matches, _ := regexp.MatchString(`^[+-]([01]\d|2[0-3]):[0-5]\d$`, s) // the pattern is valid
	return matches
}

var celKinds = map[types.Kind]kind{
	types.BoolKind: boolean, types.IntKind: integer, types.DoubleKind: double, types.StringKind: text,
}

// builtin describes one of CEL's functions, as it is called with some values.
func (c celScope) builtin(name string, isMethod bool, args []value) builtin {
	b := builtin{name: strings.Trim(name, "_"), total: celCannotFail(name, args)}
	var gives []kind
	for _, overload := range cel.Plain().Functions()[name].OverloadDecls() {
		if len(overload.ArgTypes()) == len(args) && (args[0].term == nil || args[0].kind == opaque || celKinds[overload.ArgTypes()[0].Kind()] == args[0].kind) {
			gives = append(gives, celKinds[overload.ResultType().Kind()])
		}
	}
	if gives = slices.Compact(gives); len(gives) == 1 {
		b.gives = gives[0]
	}
	program := sync.OnceValues(func() (celgo.Program, error) { return celProgram(name, isMethod, len(args)) })
	b.run = func(args []value) *result {
		variables := map[string]any{}
		for i, arg := range args {
			if variables[fmt.Sprint("a", i)] = toCEL(arg); toCEL(arg) == nil {
				return nil
			}
		}
		p, err := program()
		if err != nil {
			return nil
		}
		out, _, err := p.Eval(variables)
		if n, isDouble := out.(types.Double); err != nil || isDouble && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
			return new(failure)
		}
		if v, ok := c.fromCEL(out); ok {
			return new(sure(v))
		}
		return nil
	}
	return b
}

func celCannotFail(name string, args []value) bool {
	switch name {
	case "lowerAscii", "upperAscii", "trim", "reverse", "replace", "split", "strings.quote", operators.Add:
		return areAll(args, func(v value) bool { return v.kind == text })
	case "indexOf", "lastIndexOf":
		return are(args, text, text)
	case "string":
		return args[0].isNumber() || args[0].kind == boolean
	case "matches":
		return args[0].kind == text && isPattern(args[1])
	}
	return false
}

// isPattern reports whether a value is a constant, and a valid regular expression.
func isPattern(v value) bool {
	if v.kind != text || !v.isConstant() {
		return false
	}
	_, err := regexp.Compile(v.term.Text())
	return err == nil
}

// celProgram calls a function on the variables a0, a1 and so on.
func celProgram(name string, isMethod bool, arity int) (celgo.Program, error) {
	factory, args := ast.NewExprFactory(), make([]ast.Expr, arity)
	for i := range args {
		args[i] = factory.NewIdent(int64(i+2), fmt.Sprint("a", i))
	}
	call := factory.NewCall(1, name, args...)
	if isMethod {
		call = factory.NewMemberCall(1, name, args[0], args[1:]...)
	}
	return cel.Plain().PlanProgram(ast.NewAST(call, ast.NewSourceInfo(nil)))
}

// toCEL converts a constant leaf, or a list of them. It returns nil for anything else.
func toCEL(v value) ref.Val {
	switch v.kind {
	case boolean:
		return types.Bool(v.term == smt.True)
	case integer:
		if n := v.term.Number().Num(); n.IsInt64() {
			return types.Int(n.Int64())
		}
	case double:
		f, _ := v.term.Number().Float64()
		return types.Double(f)
	case text:
		return types.String(v.term.Text())
	case list:
		var items []ref.Val
		for _, item := range v.items() {
			if items = append(items, toCEL(item)); items[len(items)-1] == nil {
				return nil
			}
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	}
	return nil
}
