package prove

import (
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/prove/internal/smt"
)

var (
	regoOrders    = map[string]order{"lt": less, "lte": atMost, "gt": greater, "gte": atLeast}
	regoPlaces    = map[string]place{"contains": anywhere, "startswith": atStart, "endswith": atEnd}
	regoAnyPlaces = map[string]place{"strings.any_prefix_match": atStart, "strings.any_suffix_match": atEnd}
	regoKindTests = map[string][]kind{
		"is_boolean": {boolean}, "is_number": {integer, double}, "is_string": {text}, "is_array": {list}, "is_set": {set}, "is_object": {mapping, record},
	}
)

func (q *query) builtin(stock *ast.Builtin, args []value) document {
	if r := q.nullSafeCall(stock.Name, args); r != nil {
		return *defined(*r)
	}
	if r := q.exactCall(stock.Name, nonNull(args)); r != nil {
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
		nulls, args[1] = q.Or(nulls, q.anyNull(args[1].items()...)), q.listOf(entriesOf(nonNull(args[1].items())...))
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

// nullSafeCall translates the builtins for which a null is a value like any other, or returns nil.
func (q *query) nullSafeCall(name string, args []value) *result {
	switch first, last := args[0], args[len(args)-1]; {
	case name == "equal":
		return new(noError(boolValue(q.equal(first, last))))
	case name == "neq":
		return new(noError(boolValue(q.Not(q.equal(first, last)))))
	case name == "is_null":
		return new(noError(boolValue(q.equal(first, null))))
	case regoKindTests[name] != nil && first.kind != opaque:
		return new(noError(boolValue(q.And(q.Not(first.null), smt.Truth(slices.Contains(regoKindTests[name], first.kind))))))
	case name == "internal.member_2" && (last.collection != nil || last.kind == nullKind):
		return &result{boolValue(q.member(first, last)), last.null}
	case name == "internal.member_3" && last.kind >= mapping && canLookUp(last, first):
		found := q.lookUp(last, first)
		return &result{boolValue(q.And(found.present, q.equal(found.value, args[1]))), last.null}
	case name == "object.get" && first.kind >= mapping && args[1].collection == nil && canLookUp(first, args[1]):
		found := q.lookUp(first, args[1])
		return &result{q.either(found.present, found.value, last), first.null}
	}
	return nil
}

// exactCall translates a builtin of values that are not null, or returns nil.
func (q *query) exactCall(name string, args []value) *result {
	if o, found := regoOrders[name]; found {
		if holds := q.inOrder(o, args[0], args[1]); holds != nil {
			return new(noError(boolValue(holds)))
		}
	}
	if where, found := regoPlaces[name]; found && are(args, text, text) {
		return new(noError(boolValue(q.find(where, args[0].term, args[1].term))))
	}
	switch first := args[0]; {
	case name == "count" && first.kind == text:
		return new(noError(number(q.length(first.term))))
	case name == "count" && first.collection != nil:
		return new(noError(q.count(first)))
	case name == "object.keys" && first.kind >= mapping && (first.isListed() || first.sent != nil):
		return new(noError(keys(first)))
	case regoAnyPlaces[name] != anywhere && first.kind == text && args[1].kind <= set && args[1].isListed():
		return q.findAny(regoAnyPlaces[name], first, args[1])
	case strings.HasPrefix(name, "time."):
		return q.readClock(name, first)
	case are(args, set, set) && areAll(args, value.isListed):
		return q.combineSets(name, first, args[1])
	case name == "array.concat" && are(args, list, list) && areAll(args, value.isListed):
		return new(noError(q.listOf(slices.Concat(first.entries(), args[1].entries()))))
	case name == "sum" && first.isListed() && len(first.entries()) == 0:
		return new(noError(number(q.Int(0))))
	case (first.kind == list || first.kind == set && name != "sum") && first.isListed() && areAll(first.items(), value.isNumber):
		return q.aggregate(name, first)
	case areAll(args, value.isNumber) && (name != "rem" || are(args, integer, integer) && max(first.term.Bound, args[1].term.Bound) < 1e18):
		return q.arithmetic(name, first.term, args[len(args)-1].term)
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
	return new(noError(boolValue(q.Or(some...))))
}

// combineSets takes a | b, a & b and a - b.
func (q *query) combineSets(name string, a, b value) *result {
	items := slices.Clone(a.entries())
	switch name {
	case "or":
		return new(noError(unorderedSet(append(items, b.entries()...))))
	case "and", "minus":
		if len(items)*len(b.entries()) > maxSteps {
			return nil
		}
		for i, e := range items {
			items[i].present = q.And(e.present, q.Equal(q.member(e.value, b), smt.Truth(name == "and")))
		}
		kept := collect(set, items)
		kept.unordered = a.unordered
		return new(noError(kept))
	}
	return nil
}

// aggregate takes a collection of numbers, of which a null is an error.
func (q *query) aggregate(name string, numbers value) *result {
	sum, errs := q.Int(0), smt.False
	for _, e := range numbers.entries() {
		sum, errs = q.Add(sum, q.If(e.present, e.value.term, q.Int(0))), q.Or(errs, q.And(e.present, e.value.null))
	}
	switch hasAll := q.And(presence(numbers.entries())...) == smt.True; {
	case name == "sum":
		return &result{number(sum), errs}
	case name == "max" && hasAll:
		return &result{number(q.extreme(greater, numbers.items())), errs}
	case name == "min" && hasAll:
		return &result{number(q.extreme(less, numbers.items())), errs}
	}
	return nil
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
		r.value = q.listOf(entriesOf(number(local.hour()), number(local.minute()), number(local.second())))
	case "time.date":
		r.value = q.listOf(entriesOf(number(local.year()), number(local.month()), number(local.day())))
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
