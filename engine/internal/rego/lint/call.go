package lint

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A call is one use of a builtin.
type call struct {
	*scope
	expr *ast.Expr
	name string
	args []value
}

// An operand names a site that is an argument of a call.
type operand struct {
	expr  *ast.Expr
	index int
}

// call follows a call, whose result is its last operand or else a condition.
func (s *scope) call(e *ast.Expr) outcome {
	operator, operands := e.Operator(), e.Operands()
	arity := s.compiler.GetArity(operator)
	if arity < 0 || len(operands) < arity {
		return perhaps // the compiler has reported it
	}
	args := make([]value, arity)
	for i := range args {
		args[i] = s.value(operands[i])
	}
	r, verdict := result{presence: certain}, perhaps
	switch node := s.compiler.RuleTree.Find(operator); {
	case slices.ContainsFunc(args, func(v value) bool { return len(v) == 0 }):
	case node != nil:
		r = s.apply(e, node, args)
	default:
		r, verdict = call{s, e, operator.String(), args}.follow()
	}
	if len(operands) == arity {
		s.conditionOfCall(e, r)
		return verdict
	}
	output := operands[arity]
	if g := s.match(output, r.value); g != nil && g.message != "" {
		s.require(output, g.fault(e.Location))
	}
	if e.Generated && r.presence == certain {
		return binds
	}
	return perhaps
}

// conditionOfCall keeps the verdict on a comparison apart from that on its use as a condition.
func (s *scope) conditionOfCall(e *ast.Expr, r result) {
	if !r.value.only(boolean) {
		s.condition(e, r)
	}
}

var kindTests = map[string]kind{
	"is_null": null, "is_boolean": boolean, "is_number": number, "is_string": text, "is_array": array, "is_set": set, "is_object": object,
}

// follow judges a call of a builtin, and returns its result, and whether it holds as a condition.
func (c call) follow() (result, outcome) {
	boolResult := result{booleans, certain}
	if k, ok := kindTests[c.name]; ok {
		return boolResult, c.testKind(k)
	}
	switch c.name {
	case "equal":
		return boolResult, c.equal(c.expr, c.args[0], c.args[1])
	case "neq":
		return boolResult, c.unequal()
	case "internal.member_2", "internal.member_3":
		return boolResult, c.member()
	case "lt", "lte", "gt", "gte":
		c.order()
		return boolResult, perhaps
	}
	decl := ast.BuiltinMap[c.name].Decl
	for i, arg := range c.args {
		if wanted := decl.FuncArgs().Arg(i); !fits(arg, wanted) {
			c.failOperand(i, "%s takes %s here, and %s is %s", c.written(), describe(wanted), arg.name("this"), arg.inFull())
			return result{}, perhaps
		}
		c.judge(operand{c.expr, i}, nil)
	}
	c.checkLiterals()
	return c.result(decl.Result()), perhaps
}

// written returns the builtin's name as a rule writes it.
func (c call) written() string {
	if infix := ast.BuiltinMap[c.name].Infix; infix != "" {
		return infix
	}
	return c.name
}

// place returns where an argument was written.
func (c call) place(i int) *ast.Location {
	if at := c.expr.Operand(i).Location; at != nil {
		return at
	}
	return c.expr.Location
}

func (c call) failOperand(i int, format string, args ...any) {
	c.require(operand{c.expr, i}, faultf(c.place(i), format, args...))
}

func (c call) testKind(k kind) outcome {
	v := c.args[0]
	switch {
	case v.may(k):
		c.judge(c.expr, nil)
		if v.only(k) {
			return passes
		}
		return perhaps
	case k == null:
		return c.report(c.expr, kindMismatch(v, nullValue))
	case c.inFunction || !v.varies():
		return ruledOut
	}
	return c.report(c.expr, &mismatch{message: v.name("this") + " is " + v.String() + ", never " + k.String()})
}

func (c call) unequal() outcome {
	a, b := c.args[0], c.args[1]
	if !a.chosen() {
		a, b = b, a
	}
	differs := func(s *shape) bool { return s.constant == nil || s.constant != b[0].constant }
	if a.chosen() && !c.inFunction && !a.some(differs) && !b.some(differs) {
		c.require(c.expr, faultf(c.expr.Location, "%s is %s or undefined, so this never holds; write not, and ==", a.name("this"), b[0].constant))
		return perhaps
	}
	return negate(c.equal(c.expr, a, b))
}

func (c call) member() outcome {
	last := len(c.args) - 1
	x, collection := c.args[last-1], c.args[last]
	c.requireCollection(operand{c.expr, last}, c.expr.Operand(last), collection)
	elems := collection.elems()
	if last == 2 {
		c.requireKey(operand{c.expr, 0}, c.place(0), collection, c.args[0], true)
		elems = collection.at(c.args[0])
	} else {
		c.judgeItems(x, c.expr.Operand(last))
	}
	g := c.meet(x, elems)
	if g != nil && g.message != "" && last == 1 && collection.only(object) && !x.only(null) && c.meet(x, collection.keys()) == nil {
		g = &mismatch{message: "in looks among an object's values; to look among its keys, write in object.keys(…)"}
	}
	return c.report(c.expr, g, elems)
}

// judgeItems judges each item of a collection that is written out after in.
func (c call) judgeItems(x value, collection *ast.Term) {
	items, ok := collection.Value.(interface{ Foreach(func(*ast.Term)) })
	if !ok {
		return
	}
	items.Foreach(func(item *ast.Term) {
		site := Step{item, 0}
		switch g := c.meet(x, c.value(item)); {
		case c.value(item).enumerated() != nil && x.enumerated() == nil: // a word need only be a value of one of several facts
		case g == nil:
			c.judge(site, nil)
		case g.message != "" && (!g.nullity || !c.inFunction):
			c.judge(site, g.fault(item.Location))
		}
	})
}

// order judges <, <=, > and >=.
func (c call) order() {
	a, b := c.args[0], c.args[1]
	if !a.varies() && b.varies() {
		a, b = b, a
	}
	shared := func(k kind) bool { return a.may(k) && b.may(k) }
	if b.enumerated() != nil {
		a, b = b, a
	}
	ranks := a.enumerated()
	var f *fault
	switch {
	case !slices.ContainsFunc([]kind{boolean, number, text, array, set, object}, shared):
		f = faultf(c.expr.Location, "%s is %s, so it can't be ordered against %s", a.name("this"), a, b)
	case ranks != nil && ranks.keyOf == nil && a.only(text, null):
		f = &fault{at: c.expr.Location, message: ranks.NoOrder(ranks.name)}
	case unitMismatch(a, b) != nil:
		f = unitMismatch(a, b).fault(c.expr.Location)
	}
	c.require(c.expr, f)
}
