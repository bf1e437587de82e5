package prove

import (
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// A builtin is a function of a language that is not translated, but can be run.
type builtin struct {
	name  string
	gives kind
	total bool // it can't fail on these arguments
	// run takes constants. It returns nil if its answer is not known.
	run func(args []value) *result
}

// maxCases is the most combinations of arguments on which a builtin is simply run.
const maxCases = 256

// call applies a builtin. That is exact if its arguments are constants, or can only be a few.
func (l language) call(b builtin, args ...value) result {
	f := signatureOf(args...)
	if b.run == nil || slices.ContainsFunc(args, func(v value) bool { return v.anyPart(hasUnknownContent) }) {
		b.run = func([]value) *result { return nil }
	}
	run := func(constants []*smt.Term) *result { return b.run(fill(args, f.terms, constants)) }
	if exact := l.everyCase(f.terms, run); exact != nil {
		return *exact
	}
	part := func(k kind, name string, of func(*result) *smt.Term) value {
		return l.apply(k, name, f, &funcInfo{about: "the function " + b.name, hints: f.texts, evaluate: func(constants []*smt.Term) *smt.Term {
			if r := run(constants); r != nil {
				return of(r)
			}
			return nil
		}})
	}
	r := noError(part(b.gives, b.name, func(r *result) *smt.Term {
		if r.kind != b.gives {
			return nil
		}
		return r.term
	}))
	if !b.total {
		r.errs = part(boolean, "errs: "+b.name, func(r *result) *smt.Term { return r.errs }).term
	}
	return r
}

func hasUnknownContent(v value) bool {
	return v.kind == opaque || v.collection != nil && (v.entries == nil || v.unordered)
}

// failure is the result of what is an error for certain.
var failure = result{null, smt.True}

// everyCase runs a function on all that some terms can be. It returns nil if that is too much, or not known.
func (l language) everyCase(terms []*smt.Term, run func([]*smt.Term) *result) *result {
	cases := [][]*smt.Term{nil}
	for _, term := range terms {
		if term.Choices() == nil || len(cases)*len(term.Choices()) > maxCases {
			return nil
		}
		var longer [][]*smt.Term
		for _, c := range cases {
			for _, choice := range term.Choices() {
				longer = append(longer, append(slices.Clip(c), choice))
			}
		}
		cases = longer
	}
	var options []entry
	errs := smt.False
	for _, c := range cases {
		applies := smt.True
		for i, term := range terms {
			applies = l.And(applies, l.Equal(term, c[i]))
		}
		switch r := run(c); {
		case r == nil:
			return nil
		case r.errs == smt.True:
			errs = l.Or(errs, applies)
		default:
			options = append(options, entry{present: applies, value: r.value})
		}
	}
	return &result{l.choose(options), errs}
}

// fill puts constants in the place of the terms of some values, and drops the entries that are then absent.
func fill(values []value, terms, constants []*smt.Term) []value {
	settle := func(t *smt.Term) *smt.Term {
		if i := slices.Index(terms, t); i >= 0 {
			return constants[i]
		}
		return t
	}
	filled := make([]value, len(values))
	for i, v := range values {
		switch {
		case settle(v.null) == smt.True:
			filled[i] = null
		case v.collection == nil:
			filled[i] = leaf(v.kind, settle(v.term))
		default:
			filled[i] = lazyCollection(v.kind, func() (entries []entry) {
				for _, e := range v.entries() {
					if settle(e.present) == smt.True {
						parts := fill([]value{e.key, e.value}, terms, constants)
						entries = append(entries, entry{smt.True, parts[0], parts[1]})
					}
				}
				return entries
			})
		}
	}
	return filled
}
