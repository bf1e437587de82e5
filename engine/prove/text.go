package prove

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"signalbox/engine/prove/internal/smt"
)

// A substring is a text that is sought at some place in another.
type substring struct {
	place  place
	sought string
}

type place uint8

const (
	anywhere place = iota
	atStart
	atEnd
)

var finders = [...]func(in, sought string) bool{anywhere: strings.Contains, atStart: strings.HasPrefix, atEnd: strings.HasSuffix}

func (s substring) succeedsIn(text string) bool { return finders[s.place](text, s.sought) }

// after gives the outcome of a search in any text where another succeeds, or nil if that depends on the text.
func (s substring) after(other substring) *smt.Term {
	switch {
	case s.place != anywhere && s.place != other.place:
		return nil
	case s.succeedsIn(other.sought):
		return smt.True
	case s.place != anywhere && !other.succeedsIn(s.sought):
		return smt.False
	}
	return nil
}

// shortText is the length up to which all the parts of a text are listed.
const shortText = 64

// find says whether one text is at a place in another.
func (l language) find(where place, in, sought *smt.Term) *smt.Term {
	switch {
	case in == sought:
		return smt.True
	case sought.IsConstant():
		s := substring{where, sought.Text()}
		if s.sought == "" {
			return smt.True
		}
		return l.test(fmt.Sprint("find ", s), in, s.succeedsIn, &funcInfo{substring: &s, follows: s.after, shortest: utf8.RuneCountInString(s.sought)})
	case in.IsConstant() && len(in.Text()) <= shortText:
		return l.OneOf(sought, l.partsOf(in.Text(), where))
	case sought.Choices() != nil:
		var some []*smt.Term
		for _, choice := range sought.Choices() {
			some = append(some, l.And(l.Equal(sought, choice), l.find(where, in, choice)))
		}
		return l.Or(some...)
	}
	run := func(args []value) *result {
		return new(noError(boolValue(smt.Truth(finders[where](args[0].term.Text(), args[1].term.Text())))))
	}
	name := [...]string{anywhere: "contains", atStart: "startsWith", atEnd: "endsWith"}[where] + ", of two facts"
	found := l.cel().call(builtin{name, boolean, true, run}, leaf(text, in), leaf(text, sought)).term
	if where != anywhere && found.Func != nil {
		found.Assume(l.Implies(found, l.find(anywhere, in, sought)))
	}
	return l.Or(l.Equal(in, sought), found)
}

func (t *translator) partsOf(whole string, where place) (parts []*smt.Term) {
	for from := range len(whole) + 1 {
		for to := from; to <= len(whole); to++ {
			if part := whole[from:to]; utf8.ValidString(part) && finders[where](whole, part) {
				parts = append(parts, t.Text(part))
			}
		}
	}
	return parts
}

// test applies a test of text that Go can run. It is named once for both languages.
func (t *translator) test(name string, of *smt.Term, passes func(string) bool, m *funcInfo) *smt.Term {
	if of.Choices() != nil {
		var passing []*smt.Term
		for _, choice := range of.Choices() {
			if passes(choice.Text()) {
				passing = append(passing, choice)
			}
		}
		return t.OneOf(of, passing)
	}
	m.evaluate = func(args []*smt.Term) *smt.Term { return smt.Truth(passes(args[0].Text())) }
	return t.Call(t.function(name, smt.Bool, m), of)
}

// sortsBefore is a < b for texts. The solver knows that it is a total order, and where each constant stands in it.
func (t *translator) sortsBefore(a, b *smt.Term) *smt.Term {
	run := func(args []value) *result {
		return new(noError(boolValue(smt.Truth(args[0].term.Text() < args[1].term.Text()))))
	}
	before := t.cel().call(builtin{"< on text", boolean, true, run}, leaf(text, a), leaf(text, b)).term
	if before.Func != nil {
		x, y := t.rank(a), t.rank(b)
		before.Assume(t.And(t.Equal(before, t.Less(x, y)), t.Equal(t.Equal(x, y), t.Equal(a, b))))
	}
	return before
}

// rank reads a text as the digits of a fraction, so that ranks are in the order of their texts.
func (t *translator) rank(of *smt.Term) *smt.Term {
	if !of.IsConstant() {
		return t.Call(t.function("rank", smt.Real, nil), of)
	}
	rank := t.Real(0)
	for _, b := range slices.Backward([]byte(of.Text())) {
		rank = t.Divide(t.Add(rank, t.Int(int64(b)+1)), t.Int(257))
	}
	return rank
}

const lengthFunction = "length"

// length counts the characters of a text.
func (t *translator) length(of *smt.Term) *smt.Term {
	count := func(args []*smt.Term) *smt.Term { return t.Int(int64(utf8.RuneCountInString(args[0].Text()))) }
	if choices := of.Choices(); choices != nil {
		n := count(choices)
		for _, choice := range choices {
			n = t.If(t.Equal(of, choice), count([]*smt.Term{choice}), n)
		}
		return n
	}
	n := t.Call(t.function(lengthFunction, smt.Int, &funcInfo{about: "the length of a text", evaluate: count}), of)
	t.AssumeBetween(n, t.Int(0), t.Int(1<<32))
	n.Assume(t.Equal(t.Equal(n, t.Int(0)), t.Equal(of, t.Text(""))))
	return n
}
