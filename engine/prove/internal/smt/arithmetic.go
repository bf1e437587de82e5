package smt

import (
	"math"
	"math/big"
	"strconv"
)

// Number returns a constant of the sort Int or Real.
func (ts *Terms) Number(sort Sort, n *big.Rat) *Term {
	t := ts.node(sort, string(rune('0'+sort))+n.RatString())
	if t.number == nil {
		size, _ := n.Float64()
		t.number, t.Bound = n, math.Abs(size)
	}
	return t
}

// Int returns a whole number.
func (ts *Terms) Int(n int64) *Term { return ts.Number(Int, big.NewRat(n, 1)) }

// Real returns a finite number as it is written in decimal, so that 0.1 is one tenth.
func (ts *Terms) Real(f float64) *Term {
	n, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
	return ts.Number(Real, n)
}

// ToReal returns a number in the sort Real.
func (ts *Terms) ToReal(t *Term) *Term {
	switch {
	case t.Sort == Real:
		return t
	case t.IsConstant():
		return ts.Number(Real, t.number)
	}
	return ts.bounded(t.Bound, Real, "to_real", t)
}

// Floor rounds a number down.
func (ts *Terms) Floor(t *Term) *Term {
	switch {
	case t.Sort == Int:
		return t
	case t.IsConstant():
		return ts.Number(Int, new(big.Rat).SetInt(new(big.Int).Div(t.number.Num(), t.number.Denom())))
	}
	return ts.bounded(t.Bound+1, Int, "to_int", t)
}

// alike gives two numbers one sort.
func (ts *Terms) alike(a, b *Term) (_, _ *Term) {
	if a.Sort != b.Sort {
		return ts.ToReal(a), ts.ToReal(b)
	}
	return a, b
}

func (ts *Terms) bounded(bound float64, sort Sort, operator string, args ...*Term) *Term {
	t := ts.node(sort, operator, args...)
	if !math.IsNaN(bound) { // as infinity times 0 is
		t.Bound = bound
	}
	return t
}

func (ts *Terms) calculate(operator string, a, b *Term, bound float64, fold func(z, a, b *big.Rat) *big.Rat) *Term {
	a, b = ts.alike(a, b)
	if a.IsConstant() && b.IsConstant() {
		return ts.Number(a.Sort, fold(new(big.Rat), a.number, b.number))
	}
	return ts.bounded(bound, a.Sort, operator, a, b)
}

// Add is a + b.
func (ts *Terms) Add(a, b *Term) *Term {
	return ts.calculate("+", a, b, a.Bound+b.Bound, (*big.Rat).Add)
}

// Subtract is a - b.
func (ts *Terms) Subtract(a, b *Term) *Term {
	return ts.calculate("-", a, b, a.Bound+b.Bound, (*big.Rat).Sub)
}

// Negate is -t.
func (ts *Terms) Negate(t *Term) *Term { return ts.Subtract(ts.Int(0), t) }

// Multiply is a × b.
func (ts *Terms) Multiply(a, b *Term) *Term {
	if a.id > b.id {
		a, b = b, a
	}
	return ts.calculate("*", a, b, a.Bound*b.Bound, (*big.Rat).Mul)
}

// Divide is a / b in the sort Real. It is any number where b is 0.
func (ts *Terms) Divide(a, b *Term) *Term {
	if b.IsConstant() && b.number.Sign() == 0 {
		return ts.ToReal(b)
	}
	return ts.calculate("/", ts.ToReal(a), ts.ToReal(b), math.Inf(1), (*big.Rat).Quo)
}

// Quotient divides whole numbers so as to leave a Remainder that is not negative. It is any number where b is 0.
func (ts *Terms) Quotient(a, b *Term) *Term { return ts.euclid("div", a, b, (*big.Int).Div) }

// Remainder is what Quotient leaves.
func (ts *Terms) Remainder(a, b *Term) *Term { return ts.euclid("mod", a, b, (*big.Int).Mod) }

func (ts *Terms) euclid(operator string, a, b *Term, fold func(z, a, b *big.Int) *big.Int) *Term {
	if b.IsConstant() && b.number.Sign() == 0 {
		return b
	}
	return ts.calculate(operator, a, b, max(a.Bound, b.Bound), func(z, a, b *big.Rat) *big.Rat {
		return z.SetInt(fold(new(big.Int), a.Num(), b.Num()))
	})
}

// Abs is the size of a number.
func (ts *Terms) Abs(t *Term) *Term { return ts.If(ts.Less(t, ts.Int(0)), ts.Negate(t), t) }

// AtMost is a ≤ b.
func (ts *Terms) AtMost(a, b *Term) *Term {
	a, b = ts.alike(a, b)
	switch {
	case a == b:
		return True
	case a.IsConstant() && b.IsConstant():
		return Truth(a.number.Cmp(b.number) <= 0)
	}
	return ts.node(Bool, "<=", a, b)
}

// Less is a < b.
func (ts *Terms) Less(a, b *Term) *Term { return ts.Not(ts.AtMost(b, a)) }

// Between is low ≤ t ≤ high.
func (ts *Terms) Between(t, low, high *Term) *Term {
	return ts.And(ts.AtMost(low, t), ts.AtMost(t, high))
}

// AssumeBetween assumes that a call gives a number from one constant to another.
func (ts *Terms) AssumeBetween(call, low, high *Term) {
	call.Assume(ts.Between(call, low, high))
	call.Bound = max(low.Bound, high.Bound)
}
