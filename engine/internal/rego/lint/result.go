package lint

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
)

var weekdays = value{{kind: text, name: "the weekday", Text: model.Text{OneOf: strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")}}}

// result returns what a builtin gives: what it declares, unless more is known.
func (c call) result(declared types.Type) result {
	switch c.name {
	case "max", "min":
		return result{c.args[0].elems(), likely} // an empty collection has none
	case "object.get":
		return result{c.get(), certain}
	case "type_name":
		return result{c.args[0].each(typeName), certain}
	case "time.weekday":
		return result{weekdays, certain}
	case "time.parse_duration_ns", "time.parse_rfc3339_ns":
		return result{value{{kind: number, unit: nanoseconds}}, certain}
	case "plus", "minus":
		return result{c.addition(), certain}
	}
	if v := c.collection(); v != nil {
		return result{v, certain}
	}
	if v := c.fold(); v != nil {
		return result{v, certain}
	}
	if v := c.letterCase(); v != nil {
		return result{v, certain}
	}
	if c.name != "count" {
		for _, arg := range c.args {
			c.judgeLiterals(join(arg, arg.elems()), texts) // it has a use besides being compared
		}
	}
	return result{valueOf(declared), certain}
}

// letterCase follows lower and upper, and judges a search in what they give. It returns nil for any other call.
func (c call) letterCase() value {
	switch c.name {
	case "lower":
		return value{{kind: text, name: "what lower gives", Text: model.Text{Case: strings.ToLower}}}
	case "upper":
		return value{{kind: text, name: "what upper gives", Text: model.Text{Case: strings.ToUpper}}}
	case "contains", "startswith", "endswith", "strings.any_prefix_match", "strings.any_suffix_match":
		if c.args[0][0].Case != nil {
			c.judgeLiterals(join(c.args[1], c.args[1].elems()), c.args[0])
			return booleans
		}
	}
	return nil
}

func typeName(s *shape) value {
	if s.kind == unknown {
		return texts
	}
	return value{{kind: text, constant: ast.String([...]string{"null", "boolean", "number", "string", "array", "set", "object"}[s.kind])}}
}

// collection returns the result of a builtin that rearranges collections, or nil for any other.
func (c call) collection() value {
	if len(c.args) == 0 {
		return nil
	}
	first, last := c.args[0], c.args[len(c.args)-1]
	switch c.name {
	case "sort", "array.reverse", "array.slice":
		return arrayOf(first.elems())
	case "array.concat":
		return arrayOf(join(first.elems(), last.elems()))
	case "array.flatten":
		return arrayOf(join(first.elems().of(null, boolean, number, text, set, object), first.elems().of(array).elems()))
	case "or":
		return setOf(join(first.elems(), last.elems()))
	case "and":
		c.overlap(first.elems(), last.elems())
		return setOf(narrower(first.elems(), last.elems()))
	case "union", "intersection":
		return setOf(first.elems().elems())
	case "object.keys":
		return setOf(first.keys())
	case "object.filter", "object.remove":
		c.judgeKeys(first, join(last.of(array, set).elems(), last.of(object).keys()))
		return first.of(object).edit(func(o *shape) {
			o.complete = false
			if o.fields != nil {
				o.fact = nil
			}
		})
	case "object.union":
		return c.merge(first.of(object), last.of(object))
	case "object.subset":
		c.subset(first, last)
		return booleans
	case "walk":
		return tupleOf(arrayOf(anything), c.descend(first))
	}
	return nil
}

// narrower picks the side that says more of the members of an intersection.
func narrower(a, b value) value {
	if _, known := a.strings(); known && (a.enumerated() != nil || b.enumerated() == nil) {
		return a
	}
	return b
}

// overlap judges an operation that is pointless unless two collections could share a member.
func (c call) overlap(a, b value) {
	if g := c.meet(a, b); g == nil {
		c.judge(c.expr.OperatorTerm(), nil)
	} else if g.message != "" {
		c.require(c.expr.OperatorTerm(), g.fault(c.expr.Location))
	}
}

func (c call) addition() value {
	a, b := c.args[0], c.args[1]
	var sum value
	if c.name == "minus" && a.may(set) && b.may(set) {
		c.overlap(a.elems(), b.elems())
		sum = setOf(a.elems())
	}
	switch g := unitMismatch(a, b); {
	case g != nil:
		c.require(c.expr.OperatorTerm(), g.fault(c.expr.Location))
		return nil
	case !a.may(number) || !b.may(number):
		if sum == nil {
			c.require(c.expr.OperatorTerm(), faultf(c.expr.Location, "- takes two numbers or two sets, not %s and %s", a, b))
		}
		return sum
	case a.in(nanoseconds) || b.in(nanoseconds):
		return append(sum, &shape{kind: number, unit: nanoseconds})
	case a.in(factUnit) && b.in(factUnit):
		return append(sum, &shape{kind: number, unit: factUnit})
	}
	c.judge(c.expr.OperatorTerm(), nil)
	return append(sum, numbers...)
}

// get follows object.get. Its default is meant to match nothing, as often as not.
func (c call) get() value {
	found, path := c.args[0], []value{c.args[1]}
	if c.args[1].may(array) {
		if len(c.args[1]) > 1 || c.args[1][0].items == nil {
			return anything
		}
		path = c.args[1][0].items
	}
	for i, key := range path {
		if len(found) > 0 && len(key) > 0 {
			c.askKey(Step{c.expr.OperatorTerm(), i}, found, key)
		}
		found = found.at(key)
		if key.varies() {
			found = found.chosenBy(c.args[0].name("this"))
		}
	}
	return join(found, c.unwritten(c.args[2]))
}

// askKey judges a key that a call allows to be missing, as a constant's may be.
func (c call) askKey(site any, base, key value) {
	at := c.place(1)
	if key[0].source != nil && key[0].source.Location.Row == at.Row {
		at = key[0].source.Location
	}
	if f := c.keyFault(at, base, key, true); f == nil || base.varies() || key.varies() || !base.only(object) {
		c.judge(site, f)
	}
}

// judgeKeys judges each of some keys that an object may lack.
func (c call) judgeKeys(base, keys value) {
	for _, key := range keys {
		if key.source != nil {
			c.askKey(Step{key.source, 0}, base, value{key})
		}
	}
}

// unwritten returns a value whose strings are not held against the place where they were written.
func (c *Checker) unwritten(v value) value {
	for _, s := range c.descend(v) {
		if s.source != nil {
			c.judgeConstant(s.source, nil)
		}
	}
	return v
}

// descend returns a value and everything within it.
func (c *Checker) descend(v value) value {
	all, seen := slices.Clone(v), map[*shape]bool{}
	for i := 0; i < len(all) && c.spend(1); i++ {
		if !seen[all[i]] {
			seen[all[i]], all = true, append(all, all[i].elems...)
		}
	}
	return join(all)
}

// merge follows object.union.
func (c call) merge(a, b value) value {
	if join(a, b).some(func(o *shape) bool { return o.fields == nil }) {
		merged := mapOf(join(a.keys(), b.keys()), join(a.elems(), b.elems()))
		for _, o := range join(a, b) { // a missing key is still an error
			if o.fact != nil && o.fact.From != "" {
				merged[0].fact = &schema.Type{Kind: schema.Map, Text: model.Text{From: o.fact.From}}
			} else if merged[0].fact == nil && (o.fact != nil || o.kind == unknown) {
				merged[0].fact = &schema.Type{Kind: schema.Map}
			}
		}
		return merged
	}
	var keys, elems []value
	for _, o := range join(a, b) {
		for _, key := range o.keys {
			names, _ := value{key}.strings()
			for _, name := range names {
				keys = append(keys, value{{kind: text, constant: ast.String(name), source: key.source}})
				elems = append(elems, o.part(o.fields[name]))
			}
		}
	}
	return objectOf(keys, elems, len(a) == 1 && len(b) == 1 && a[0].complete && b[0].complete)
}

// subset judges object.subset: all that part holds must be possible in whole.
func (c call) subset(whole, part value) {
	if !whole.only(object) || !part.only(object) {
		c.overlap(whole.elems(), part.elems())
		return
	}
	c.judgeKeys(whole, part.keys())
	for _, key := range part.keys() {
		a, b := whole.at(value{key}), part.at(value{key})
		if a.bulky() && b.bulky() && c.spend(exprFuel) {
			c.subset(a, b)
		} else if g := c.meet(a, b); g != nil && g.message != "" {
			c.judge(Step{c.expr.OperatorTerm(), 0}, g.fault(c.expr.Location))
		}
	}
}
