package prove

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"signalbox/engine/prove/internal/smt"
)

// loops gives the kind of each macro that goes through a list, or through a map's keys.
var loops = map[string]kind{
	operators.Exists: boolean, operators.All: boolean, operators.ExistsOne: boolean, "existsOne": boolean,
	operators.Filter: opaque, operators.Map: opaque,
}

// loop writes out every turn of a loop, unless the request decides how many there are, or they are too many.
func (c celScope) loop(e ast.Expr) result {
	call, before := e.AsCall(), c.steps
	over := c.eval(call.Target())
	if over.errs == smt.True {
		return failure
	}
	if over.collection != nil && over.sent != nil && len(c.locals) == 0 {
		if r := c.stopsAt(e, over.sent); r != nil {
			return result{r.value, c.Or(over.errs, r.errs)}
		}
	}
	if over.kind != record && over.isListed() && !over.anyPart(isTime) && c.spend(len(over.entries())) {
		if r := c.unroll(call, over.value); c.spend(0) {
			return result{r.value, c.Or(over.errs, over.null, r.errs)}
		}
	}
	if len(c.locals) == 0 {
		c.steps = before
	}
	return c.opaque(loops[call.FunctionName()], e)
}

func (c celScope) unroll(call ast.CallExpr, over value) result {
	name, body := call.FunctionName(), call.Args()[1:]
	var kept []entry
	var hits, errs []*smt.Term
	settled, counted := smt.False, 0 // exists and all stop at their first hit, and so meet no later error
	for _, e := range over.entries() {
		if !c.spend(0) {
			break
		}
		item, inner := e.value, c
		if over.kind == mapping {
			item = e.key
		}
		inner.locals = append(slices.Clip(c.locals), local{call.Args()[0].AsIdent(), item})
		test := noError(boolValue(smt.True))
		if name != operators.Map || len(body) == 2 {
			test = inner.condition(body[0])
		}
		hit, fails := c.And(e.present, c.Equal(test.term, smt.Truth(name != operators.All))), c.And(e.present, test.errs)
		switch {
		case name == operators.Map:
			mapped := inner.eval(body[len(body)-1])
			item, fails = mapped.value, c.Or(fails, c.And(hit, mapped.errs))
		case fails != smt.False && (name == operators.Exists || name == operators.All):
			settled, counted = c.Or(settled, c.Or(hits[counted:]...)), len(hits)
			fails = c.And(c.Not(settled), fails)
		}
		hits, errs = append(hits, hit), append(errs, fails)
		if hit != smt.False {
			kept = append(kept, entry{present: hit, value: item})
		}
	}
	r := result{errs: c.Or(errs...)}
	switch name {
	case operators.Exists:
		r.value = boolValue(c.anyOf(hits))
	case operators.All:
		r.value = boolValue(c.Not(c.anyOf(hits)))
	case operators.Filter, operators.Map:
		r.value = c.listOf(kept)
	default:
		r.value = boolValue(c.Equal(c.count(collect(list, kept)).term, c.Int(1)))
	}
	return r
}

// stopsAt translates a loop over a collection of the request by the item at which it stops. Any loop stops
// at an error, and exists and all stop at a hit too. Which item that is, is opaque; but if some item would
// stop the loop, that one does. It returns nil for nested loops, which could run into the bound on work.
func (c celScope) stopsAt(e ast.Expr, over *sentCollection) *result {
	call, nested := e.AsCall(), false
	for _, arg := range call.Args() {
		ast.PreOrderVisit(arg, ast.NewExprVisitor(func(e ast.Expr) {
			_, isLoop := loops[e.AsCall().FunctionName()]
			nested = nested || isLoop
		}))
	}
	if nested {
		return nil
	}
	macro := call.FunctionName()
	stopsAtHit := macro == operators.Exists || macro == operators.All
	turn := func(item *smt.Term) (r result, stops *smt.Term) {
		r = c.unroll(call, collect(list, []entry{{present: over.at(item).present, value: leaf(text, item)}}))
		if stopsAtHit {
			return r, c.Or(r.errs, c.Equal(r.term, smt.Truth(macro == operators.Exists)))
		}
		return r, r.errs
	}
	name, about := nameOf(e)
	item, known := c.someItem(name, about, c.inputs(e, nil)...), over.keys()
	r, stops := turn(item)
	wouldStop := smt.False
	for _, key := range known {
		_, stopsThere := turn(key)
		wouldStop = c.Or(wouldStop, stopsThere)
	}
	if !c.spend(0) { // some turn was left out
		return nil
	}
	item.Assume(c.Implies(wouldStop, stops))
	if !stopsAtHit {
		r.value = c.opaque(loops[macro], e).value
	}
	if r.kind == opaque {
		r.value = opaqueCollection(list, r.term, nil)
	}
	return &r
}
