package smt

import (
	"slices"
)

// Not negates a term.
func (ts *Terms) Not(t *Term) *Term {
	switch {
	case t.IsConstant():
		return Truth(t == False)
	case t.operator == "not":
		return t.Args[0]
	}
	return ts.node(Bool, "not", t)
}

// And is true if all of some terms are.
func (ts *Terms) And(terms ...*Term) *Term {
	negated := make([]*Term, len(terms))
	for i, t := range terms {
		negated[i] = ts.Not(t)
	}
	return ts.Not(ts.Or(negated...))
}

// Implies is true unless a is and b is not.
func (ts *Terms) Implies(a, b *Term) *Term { return ts.Or(ts.Not(a), b) }

const (
	shortOr = 8  // one of up to this many terms is merged into the Or around it
	longOr  = 32 // one of more than this is searched for ranges
)

// Or is true if any of some terms is.
func (ts *Terms) Or(terms ...*Term) *Term {
	var args []*Term
	for _, t := range terms {
		switch {
		case t == True:
			return True
		case t.operator == "or" && len(t.Args) <= shortOr:
			args = append(args, t.Args...)
		case t != False:
			args = append(args, t)
		}
	}
	if len(args) > longOr {
		args = ts.withRanges(args)
	}
	slices.SortFunc(args, byID)
	args = slices.Compact(args)
	for _, t := range args {
		if t.operator == "not" {
			if _, both := slices.BinarySearchFunc(args, t.Args[0], byID); both {
				return True
			}
		}
	}
	switch len(args) {
	case 0:
		return False
	case 1:
		return args[0]
	}
	return ts.node(Bool, "or", args...)
}

// withRanges puts a range in the place of each run of tests x = 1, x = 2, x = 3.
// The texts of a table are numbered in a row, so a table of any size becomes a few ranges.
func (ts *Terms) withRanges(terms []*Term) (shorter []*Term) {
	var tests []*Term
	for _, t := range terms {
		if t.operator == "=" && t.Args[1].IsConstant() && t.Args[1].Sort != Real && t.Args[1].number.Num().IsInt64() {
			tests = append(tests, t)
		} else {
			shorter = append(shorter, t)
		}
	}
	constant := func(test *Term) int64 { return test.Args[1].number.Num().Int64() }
	slices.SortFunc(tests, func(a, b *Term) int {
		if a.Args[0] != b.Args[0] {
			return byID(a.Args[0], b.Args[0])
		}
		return a.Args[1].number.Num().Cmp(b.Args[1].number.Num())
	})
	for tests = slices.Compact(tests); len(tests) > 0; {
		x, n := tests[0].Args[0], 1
		for n < len(tests) && tests[n].Args[0] == x && constant(tests[n])-1 == constant(tests[n-1]) {
			n++
		}
		if n > 2 {
			shorter = append(shorter, ts.Between(x, tests[0].Args[1], tests[n-1].Args[1]))
		} else {
			shorter = append(shorter, tests[:n]...)
		}
		tests = tests[n:]
	}
	return shorter
}

// Equal compares two terms of one sort, or two numbers.
func (ts *Terms) Equal(a, b *Term) *Term {
	if a.IsConstant() && b.IsConstant() {
		return Truth(a == b || a.Sort != b.Sort && a.number.Cmp(b.number) == 0)
	}
	a, b = ts.alike(a, b)
	if a.IsConstant() || !b.IsConstant() && a.id > b.id {
		a, b = b, a
	}
	switch {
	case a == b:
		return True
	case b == True:
		return a
	case b == False:
		return ts.Not(a)
	case b.IsConstant() && a.Values != nil && !slices.Contains(a.Values, b):
		return False
	}
	return ts.node(Bool, "=", a, b)
}

// Differ is the opposite of Equal.
func (ts *Terms) Differ(a, b *Term) *Term { return ts.Not(ts.Equal(a, b)) }

// OneOf is true if a term equals any of some others.
func (ts *Terms) OneOf(t *Term, others []*Term) *Term {
	tests := make([]*Term, len(others))
	for i, other := range others {
		tests[i] = ts.Equal(t, other)
	}
	return ts.Or(tests...)
}

// maxValues is the most that Term.Values lists.
const maxValues = 64

// AssumeOneOf assumes that a call gives one of some constants.
func (ts *Terms) AssumeOneOf(call *Term, values []*Term) {
	call.Assume(ts.OneOf(call, values))
	if len(values) <= maxValues {
		call.Values = values
	}
}

// If is a where the condition holds, and b elsewhere.
func (ts *Terms) If(condition, a, b *Term) *Term {
	a, b = ts.alike(a, b)
	switch {
	case condition == True || a == b:
		return a
	case condition == False:
		return b
	case a == True || a == False:
		return ts.ifConstant(condition, a, b)
	case b == True || b == False:
		return ts.ifConstant(ts.Not(condition), b, a)
	}
	t := ts.node(a.Sort, "ite", condition, a, b)
	t.Bound = max(a.Bound, b.Bound)
	if t.Sort != Bool && a.Choices() != nil && b.Choices() != nil {
		values := slices.Concat(a.Choices(), b.Choices())
		slices.SortFunc(values, byID)
		if values = slices.Compact(values); len(values) <= maxValues {
			t.Values = values
		}
	}
	return t
}

func (ts *Terms) ifConstant(condition, constant, otherwise *Term) *Term {
	if constant == True {
		return ts.Or(condition, otherwise)
	}
	return ts.And(ts.Not(condition), otherwise)
}
