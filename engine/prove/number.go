package prove

import (
	"math"
	"math/big"

	"signalbox/engine/prove/internal/smt"
)

// Numbers are exact: a double is a real number, with no rounding and no largest one.

// outside says whether a whole number lies outside a range that reaches at least as far below 0 as above.
func (t *translator) outside(n *smt.Term, least, most int64) *smt.Term {
	if n.Bound < 0.99*min(-float64(least), float64(most)) {
		return smt.False
	}
	return t.Not(t.Between(n, t.Int(least), t.Int(most)))
}

// overflows says whether a whole number needs more than 64 bits.
func (t *translator) overflows(n *smt.Term) *smt.Term {
	return t.outside(n, math.MinInt64, math.MaxInt64)
}

func (t *translator) isZero(n *smt.Term) *smt.Term { return t.Equal(n, t.Int(0)) }

// onMagnitude applies a function to the size of a number, and gives the result the number's sign.
func (t *translator) onMagnitude(n *smt.Term, f func(*smt.Term) *smt.Term) *smt.Term {
	return t.If(t.Less(n, t.Int(0)), t.Negate(f(t.Negate(n))), f(n))
}

// quotient and remainder divide whole numbers as Go does, towards 0.
func (t *translator) quotient(a, b *smt.Term) *smt.Term {
	return t.onMagnitude(a, func(a *smt.Term) *smt.Term { return t.Quotient(a, b) })
}

func (t *translator) remainder(a, b *smt.Term) *smt.Term {
	return t.onMagnitude(a, func(a *smt.Term) *smt.Term { return t.Remainder(a, b) })
}

func (t *translator) ceiling(n *smt.Term) *smt.Term { return t.Negate(t.Floor(t.Negate(n))) }

func (t *translator) truncated(n *smt.Term) *smt.Term { return t.onMagnitude(n, t.Floor) }

// rounded takes a half away from 0.
func (t *translator) rounded(n *smt.Term) *smt.Term {
	return t.onMagnitude(n, func(n *smt.Term) *smt.Term { return t.Floor(t.Add(n, t.Number(smt.Real, big.NewRat(1, 2)))) })
}

// arithmetic applies an operator, by Rego's name for it. One that takes one number is given it twice. It returns nil for other names.
func (t *translator) arithmetic(name string, a, b *smt.Term) *result {
	binary := map[string]func(a, b *smt.Term) *smt.Term{"plus": t.Add, "minus": t.Subtract, "mul": t.Multiply, "div": t.Divide, "rem": t.remainder}
	unary := map[string]func(*smt.Term) *smt.Term{"abs": t.Abs, "floor": t.Floor, "ceil": t.ceiling, "round": t.rounded}
	switch {
	case name == "div" || name == "rem":
		return &result{number(binary[name](a, b)), t.isZero(b)}
	case binary[name] != nil:
		return new(noError(number(binary[name](a, b))))
	case unary[name] != nil:
		return new(noError(number(unary[name](a))))
	}
	return nil
}

// An order is one of <, <=, > and >=.
type order struct{ reversed, orEqual bool }

var (
	less    = order{}
	atMost  = order{orEqual: true}
	greater = order{reversed: true}
	atLeast = order{reversed: true, orEqual: true}
)

// inOrder compares two numbers, two times, two durations or two texts. It returns nil for other values.
func (t *translator) inOrder(o order, a, b value) *smt.Term {
	if o.reversed != o.orEqual {
		a, b = b, a
	}
	var below *smt.Term
	switch {
	case a.isNumber() && b.isNumber() || a.kind == b.kind && (a.kind == timestamp || a.kind == duration):
		below = t.Less(a.term, b.term)
	case a.kind == text && b.kind == text:
		below = t.sortsBefore(a.term, b.term)
	default:
		return nil
	}
	if o.orEqual {
		return t.Not(below)
	}
	return below
}

// extreme returns the number that comes first in an order.
func (t *translator) extreme(o order, numbers []value) *smt.Term {
	best := numbers[0]
	for _, n := range numbers[1:] {
		best = number(t.If(t.inOrder(o, n, best), n.term, best.term))
	}
	return best.term
}
