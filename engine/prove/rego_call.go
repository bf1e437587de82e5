package prove

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/prove/internal/smt"
)

// The Engine's guards, and the start of the names of their variables. It also puts @ before each builtin that it makes strict.
const (
	guardLet        = "@let"
	guardKey        = "@key"
	guardRow        = "@row"
	guardCollection = "@collection"
	guardKnown      = "@known"
	guardBoolean    = "@boolean"
	guardWeigh      = "@weigh"
	guardShow       = "@show"
	guardCompare    = "@compare"
	guardVariable   = "@guard"
)

var guardArity = map[string]int{
	guardLet: 2, guardKey: 2, guardRow: 2, guardCollection: 1, guardKnown: 1, guardBoolean: 1, guardWeigh: 1, guardShow: 2, guardCompare: 2,
}

// callExpr follows a call. Its result goes to its last operand, or else must not be false.
func (q *query) callExpr(e *ast.Expr, p path, next func(path)) {
	name, operands := e.Operator().String(), e.Operands()
	stock := ast.BuiltinMap[strings.TrimPrefix(name, "@")]
	var arity int
	var apply func(args []value) *document
	switch node, _ := q.ruleAt(e.Operator()); {
	case node != nil && takesOutput(operands[len(node.Values[0].Head.Args):], p):
		arity, apply = len(node.Values[0].Head.Args), func(args []value) *document { return new(q.document(node, args)) }
	case guardArity[name] > 0:
		arity, apply = guardArity[name], func(args []value) *document { return q.guard(name, args) }
	case stock != nil && !stock.Relation && stock.Decl.Result() != nil:
		arity, apply = stock.Decl.Arity(), func(args []value) *document { return new(q.builtin(stock, args)) }
	default:
		q.passOver(p)
		return
	}
	q.terms(operands[:arity], nil, p, func(p path, args []value) {
		d := apply(args)
		if d == nil {
			q.passOver(p)
			return
		}
		q.fail(p, d.errs)
		q.where(p, d.defined, func(p path) {
			if len(operands) > arity {
				q.match(operands[arity], d.value, p, next)
			} else {
				q.where(p, q.isNotFalse(d.value), next)
			}
		})
	})
}

// takesOutput reports whether a function's result, if it is taken, goes to a new variable.
// OPA would match any other pattern with each definition's head first, and skip some.
func takesOutput(output []*ast.Term, p path) bool {
	if len(output) == 0 {
		return true
	}
	_, isVar := output[0].Value.(ast.Var)
	return isVar && isOpen(output[0], p.vars)
}

func defined(r result) *document { return &document{r, smt.True} }

// guard returns nil if it can't be translated.
func (q *query) guard(name string, args []value) *document {
	switch first := args[0]; {
	case name == guardWeigh || name == guardCompare:
		return defined(sure(truth(smt.True)))
	case name == guardShow:
		return defined(sure(args[1]))
	case name == guardLet:
		if v, found := q.scope.variable(args[1].term.Text()); found {
			return defined(sure(v))
		}
		if r, found := q.scope.plainLet(args[1].term.Text()); found {
			return defined(r)
		}
	case first.kind == opaque:
	case first.kind == nothing:
		return &document{result{null, smt.Truth(name != guardRow)}, smt.False}
	case name == guardKnown:
		return defined(result{first, first.null})
	case name == guardBoolean:
		return defined(result{first, q.Or(first.null, smt.Truth(first.kind != boolean))})
	case name == guardCollection:
		return defined(result{truth(smt.True), q.Or(first.null, smt.Truth(first.collection == nil))})
	case canLookUp(first, args[1]):
		found := q.lookUp(first, args[1])
		d := &document{sure(found.value), q.And(q.Not(first.null), found.present)}
		if name == guardKey { // an array or a set may lack a key, and an object may not
			d.errs = q.Or(first.null, q.And(smt.Truth(first.kind >= mapping), q.Not(found.present)))
		}
		return d
	}
	return nil
}

var (
	regoOrders    = map[string]order{"lt": less, "lte": atMost, "gt": greater, "gte": atLeast}
	regoPlaces    = map[string]place{"contains": anywhere, "startswith": atStart, "endswith": atEnd}
	regoAnyPlaces = map[string]place{"strings.any_prefix_match": atStart, "strings.any_suffix_match": atEnd}
	regoKindTests = map[string][]kind{
		"is_boolean": {boolean}, "is_number": {integer, double}, "is_string": {text}, "is_array": {list}, "is_set": {set}, "is_object": {mapping, record},
	}
)

func (q *query) builtin(stock *ast.Builtin, args []value) document {
	if r := q.takingNull(stock.Name, args); r != nil {
		return *defined(*r)
	}
	if r := q.exactly(stock.Name, nonNull(args)); r != nil {
		return *defined(result{r.value, q.Or(q.anyNull(args...), r.errs)})
	}
	nulls := smt.False
	args = slices.Clone(args)
	for i, arg := range args {
		if _, isOrder := regoOrders[stock.Name]; isOrder || stock.Name == "to_number" || !types.Contains(stock.Decl.FuncArgs().Arg(i), types.Nl) {
			nulls, args[i] = q.Or(nulls, arg.null), nonNull(args)[i]
		}
	}
	if stock.Name == "concat" && args[1].kind == list && args[1].isFixed() {
		nulls, args[1] = q.Or(nulls, q.anyNull(args[1].items()...)), q.listOf(always(nonNull(args[1].items())...))
	}
	if nulls == smt.True {
		return *defined(failure)
	}
	b := q.describe(stock, args)
	d := defined(q.call(b, args...))
	d.errs = q.Or(nulls, d.errs)
	if stock.Name == "max" || stock.Name == "min" { // of nothing, they are undefined
		d.defined = q.unknown(boolean, "defined: "+stock.Name, "the function "+stock.Name, args...).term
	}
	if stock.Name == "count" && !d.term.IsConstant() && d.term.Func != nil {
		d.term.Assume(q.AtMost(q.Int(0), d.term))
	}
	return *d
}

// takingNull translates the builtins for which a null is a value like any other, or returns nil.
func (q *query) takingNull(name string, args []value) *result {
	switch first, last := args[0], args[len(args)-1]; {
	case name == "equal":
		return new(sure(truth(q.equal(first, last))))
	case name == "neq":
		return new(sure(truth(q.Not(q.equal(first, last)))))
	case name == "is_null":
		return new(sure(truth(q.equal(first, null))))
	case regoKindTests[name] != nil && first.kind != opaque:
		return new(sure(truth(q.And(q.Not(first.null), smt.Truth(slices.Contains(regoKindTests[name], first.kind))))))
	case name == "internal.member_2" && (last.collection != nil || last.kind == nothing):
		return &result{truth(q.member(first, last)), last.null}
	case name == "object.get" && first.kind >= mapping && args[1].collection == nil && canLookUp(first, args[1]):
		found := q.lookUp(first, args[1])
		return &result{q.either(found.present, found.value, last), first.null}
	}
	return nil
}

// exactly translates a builtin of values that are not null, or returns nil.
func (q *query) exactly(name string, args []value) *result {
	if o, found := regoOrders[name]; found {
		if holds := q.inOrder(o, args[0], args[1]); holds != nil {
			return new(sure(truth(holds)))
		}
	}
	if where, found := regoPlaces[name]; found && are(args, text, text) {
		return new(sure(truth(q.find(where, args[0].term, args[1].term))))
	}
	switch first := args[0]; {
	case name == "count" && first.kind == text:
		return new(sure(number(q.length(first.term))))
	case name == "count" && first.collection != nil:
		return new(sure(q.count(first)))
	case name == "object.keys" && first.kind >= mapping && (first.isListed() || first.sent != nil):
		return new(sure(keys(first)))
	case regoAnyPlaces[name] != anywhere && first.kind == text && args[1].kind <= set && args[1].isListed():
		return q.findAny(regoAnyPlaces[name], first, args[1])
	case strings.HasPrefix(name, "time."):
		return q.readClock(name, first)
	case name == "sum" && first.isListed() && len(first.entries()) == 0:
		return new(sure(number(q.Int(0))))
	case first.kind == list && first.isListed() && areAll(first.items(), value.isNumber):
		return q.aggregate(name, first)
	case areAll(args, value.isNumber):
		return q.calculate(name, first.term, args[len(args)-1].term)
	}
	return nil
}

func (q *query) findAny(where place, in, sought value) *result {
	var some []*smt.Term
	for _, e := range sought.entries() {
		if e.value.kind != text || e.value.null != smt.False {
			return nil
		}
		some = append(some, q.And(e.present, q.find(where, in.term, e.value.term)))
	}
	return new(sure(truth(q.Or(some...))))
}

// aggregate takes an array of numbers, of which a null is an error.
func (q *query) aggregate(name string, numbers value) *result {
	sum, errs := q.Int(0), smt.False
	for _, e := range numbers.entries() {
		sum, errs = q.Add(sum, q.If(e.present, e.value.term, q.Int(0))), q.Or(errs, q.And(e.present, e.value.null))
	}
	switch {
	case name == "sum":
		return &result{number(sum), errs}
	case name == "max" && numbers.isFixed():
		return &result{number(q.extreme(greater, numbers.items())), errs}
	case name == "min" && numbers.isFixed():
		return &result{number(q.extreme(less, numbers.items())), errs}
	}
	return nil
}

func (q *query) calculate(name string, a, b *smt.Term) *result {
	var n *smt.Term
	errs := smt.False
	switch {
	case name == "plus":
		n = q.Add(a, b)
	case name == "minus":
		n = q.Subtract(a, b)
	case name == "mul":
		n = q.Multiply(a, b)
	case name == "div":
		n, errs = q.Divide(a, b), q.isZero(b)
	case name == "rem" && a.Sort == smt.Int && b.Sort == smt.Int && max(a.Bound, b.Bound) < 1e18:
		n, errs = q.remainder(a, b), q.isZero(b)
	case name == "abs":
		n = q.Abs(a)
	case name == "floor":
		n = q.Floor(a)
	case name == "ceil":
		n = q.ceiling(a)
	case name == "round":
		n = q.rounded(a)
	default:
		return nil
	}
	return &result{number(n), errs}
}

// readClock takes whole nanoseconds, alone or with a zone.
func (q *query) readClock(name string, arg value) *result {
	parts := []value{arg, q.textOf(time.UTC.String())}
	if arg.kind == list && arg.isFixed() {
		parts = arg.items()
	}
	if !are(parts, integer, text) {
		return nil
	}
	local, ok := q.clockIn(parts[1], q.Quotient(parts[0].term, q.Int(int64(time.Second))))
	if !ok {
		return nil
	}
	r := &result{errs: q.Or(parts[0].null, q.overflows(parts[0].term))}
	switch name {
	case "time.clock":
		r.value = q.listOf(always(number(local.hour()), number(local.minute()), number(local.second())))
	case "time.date":
		r.value = q.listOf(always(number(local.year()), number(local.month()), number(local.day())))
	case "time.weekday":
		var days []entry
		for day := time.Sunday; day <= time.Saturday; day++ {
			days = append(days, entry{present: q.Equal(local.weekday(), q.Int(int64(day))), value: q.textOf(day.String())})
		}
		r.value = q.choose(days)
	default:
		return nil
	}
	return r
}

// The builtins that the Engine runs as OPA does, on text and whole numbers. The first can't fail on text.
var (
	regoTextFunctions = strings.Fields(`lower upper trim trim_left trim_right trim_prefix trim_suffix trim_space replace split
		strings.count regex.is_valid semver.is_valid`)
	regoOtherFunctions = strings.Fields(`concat sprintf substring indexof format_int to_number regex.match regex.replace glob.match
		semver.compare time.parse_rfc3339_ns time.parse_duration_ns`)
)

// describe describes a builtin of OPA's, as it is called with some values.
func (q *query) describe(stock *ast.Builtin, args []value) builtin {
	isText := func(v value) bool { return v.kind == text && v.null == smt.False }
	b := builtin{name: stock.Name, total: slices.Contains(regoTextFunctions, stock.Name) && areAll(args, isText)}
	switch gives := stock.Decl.Result(); {
	case types.Compare(gives, types.B) == 0:
		b.gives = boolean
	case types.Compare(gives, types.S) == 0:
		b.gives = text
	case slices.Contains([]string{"count", "indexof", "strings.count", "semver.compare", "time.parse_rfc3339_ns", "time.parse_duration_ns"}, b.name):
		b.gives = integer
	case types.Compare(gives, types.N) == 0:
		b.gives = double
	}
	switch b.name {
	case "sprintf":
		b.total = isText(args[0]) && args[1].kind == list && args[1].isFixed()
	case "concat":
		b.total = isText(args[0]) && args[1].kind == list && args[1].isListed() && areAll(args[1].items(), isText)
	case "regex.match":
		b.total = isPattern(args[0]) && isText(args[1])
	case "glob.match":
		if args[1].kind != nothing && (!args[1].isFixed() || len(args[1].entries()) == 0) { // the Engine is stricter with []
			return b
		}
		b.total = args[0].isConstant() && areAll([]value{args[0], args[2]}, isText) && len(formOf(args[1]).terms) == 0 &&
			q.runOPA(b.name, []value{args[0], args[1], q.textOf("")}).errs == smt.False
	}
	if slices.Contains(regoTextFunctions, b.name) || slices.Contains(regoOtherFunctions, b.name) {
		b.run = func(args []value) *result {
			if r := q.runOPA(b.name, args); r.errs != nil {
				if b.gives == double && r.isNumber() {
					r.value = number(q.ToReal(r.term))
				}
				return &r
			}
			return nil
		}
	}
	return b
}

// runOPA runs a builtin on constants. It returns the zero result if the answer is not known.
func (t *translator) runOPA(name string, args []value) (r result) {
	operands := make([]*ast.Term, len(args))
	for i, arg := range args {
		if operands[i] = toRego(arg); operands[i] == nil {
			return r
		}
	}
	err := topdown.GetBuiltin(name)(topdown.BuiltinContext{Context: context.Background(), Cancel: topdown.NewCancel()}, operands, func(out *ast.Term) error {
		if v, ok := t.fromRego(out.Value); ok {
			r = sure(v)
		}
		return nil
	})
	if err != nil {
		return failure
	}
	return r
}

// toRego converts a constant leaf, or a list of them. It returns nil for anything else, and for a double, which has several spellings.
func toRego(v value) *ast.Term {
	switch v.kind {
	case nothing:
		return ast.NullTerm()
	case boolean:
		return ast.BooleanTerm(v.term == smt.True)
	case integer:
		if n := v.term.Number().Num(); n.IsInt64() {
			return ast.IntNumberTerm(int(n.Int64()))
		}
	case text:
		return ast.StringTerm(v.term.Text())
	case list:
		var items []*ast.Term
		for _, item := range v.items() {
			if items = append(items, toRego(item)); items[len(items)-1] == nil {
				return nil
			}
		}
		return ast.ArrayTerm(items...)
	}
	return nil
}
