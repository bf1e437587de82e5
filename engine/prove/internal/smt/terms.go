// Package smt builds formulas, and puts them to the z3 program in SMT-LIB.
//
// Equal terms are one pointer, so what two packs have in common is written once,
// and a comparison of a term with itself never reaches the solver.
package smt

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// A Sort is the type of a term.
type Sort uint8

// The sorts. To the solver, Text and Other are whole numbers that are only
// compared for equality: its theory of strings is slow on long lists.
const (
	Bool Sort = iota
	Int
	Real
	Text
	Other
)

// A Term is a constant, an operator with its arguments, or a call of a Func.
type Term struct {
	Sort Sort
	Func *Func // nil unless it is a call
	Args []*Term
	// Values lists all that the term can be, if that is only a few constants.
	Values []*Term
	// Bound is at least the size of a number.
	Bound float64

	id       int
	operator string
	number   *big.Rat // of a constant; for text, its place among the texts
	text     string
	axioms   []*Term
}

// A Func is a function of which the solver knows only the axioms of its calls. A variable is one with no arguments.
type Func struct {
	id     int
	result Sort
}

// The two constants of the sort Bool.
var (
	False = &Term{id: 0, number: big.NewRat(0, 1)}
	True  = &Term{id: 1, number: big.NewRat(1, 1)}
)

// Truth returns True or False.
func Truth(b bool) *Term {
	if b {
		return True
	}
	return False
}

// IsConstant reports whether the term is a constant.
func (t *Term) IsConstant() bool { return t.number != nil }

// Number returns the value of a numeric constant, which the caller must not change.
func (t *Term) Number() *big.Rat { return t.number }

// Text returns the value of a text constant.
func (t *Term) Text() string { return t.text }

// Assume adds what is always true of a call. It goes with every question that mentions the call.
func (t *Term) Assume(axiom *Term) (isNew bool) {
	if isNew = axiom != True && !slices.Contains(t.axioms, axiom); isNew {
		t.axioms = append(t.axioms, axiom)
	}
	return isNew
}

// Choices returns all that a term can be, or nil if that is not a few constants.
func (t *Term) Choices() []*Term {
	switch {
	case t.IsConstant():
		return []*Term{t}
	case t.Sort == Bool:
		return []*Term{False, True}
	}
	return t.Values
}

// Terms makes terms. It is not safe for concurrent use.
type Terms struct {
	lastID int
	made   map[string]*Term
	byText map[string]*Term
	texts  []*Term
}

// New returns an empty set of terms.
func New() *Terms {
	return &Terms{lastID: True.id, made: map[string]*Term{}, byText: map[string]*Term{}}
}

func (ts *Terms) newID() int {
	ts.lastID++
	return ts.lastID
}

// firstText keeps the numbers of texts clear of the small ones that a solver picks for a value that is free.
const firstText = 1 << 20

// Text returns a text constant.
func (ts *Terms) Text(s string) *Term {
	if ts.byText[s] == nil {
		ts.byText[s] = &Term{Sort: Text, id: ts.newID(), number: big.NewRat(int64(firstText+len(ts.texts)), 1), text: s}
		ts.texts = append(ts.texts, ts.byText[s])
	}
	return ts.byText[s]
}

// Texts returns every text constant so far.
func (ts *Terms) Texts() []*Term { return slices.Clip(ts.texts) }

// HasText reports whether a text is a constant already.
func (ts *Terms) HasText(s string) bool { return ts.byText[s] != nil }

// ScratchText returns a text to compute with. It makes no new constant, so the text must not be put in a formula.
func (ts *Terms) ScratchText(s string) *Term {
	return cmp.Or(ts.byText[s], &Term{Sort: Text, number: False.number, text: s})
}

// NewFunc declares a function.
func (ts *Terms) NewFunc(result Sort) *Func { return &Func{ts.newID(), result} }

// Variable declares a variable.
func (ts *Terms) Variable(sort Sort) *Term { return ts.Call(ts.NewFunc(sort)) }

// Call applies a function, whose arguments must have the same sorts each time.
func (ts *Terms) Call(f *Func, args ...*Term) *Term {
	t := ts.node(f.result, f.name(), args...)
	t.Func = f
	return t
}

func (ts *Terms) node(sort Sort, operator string, args ...*Term) *Term {
	key := append([]byte(operator), 0)
	for _, arg := range args {
		key = binary.AppendUvarint(key, uint64(arg.id))
	}
	t := ts.made[string(key)]
	if t == nil {
		t = &Term{Sort: sort, Args: slices.Clone(args), Bound: math.Inf(1), id: ts.newID(), operator: operator}
		ts.made[string(key)] = t
	}
	return t
}

func byID(a, b *Term) int { return cmp.Compare(a.id, b.id) }
