// Package model is what the checks of CEL and of Rego both know of a value at
// load, and the mistakes that they both find in it. Its type comes from package
// schema. Beyond that, most is known of strings, where a typo would go unseen.
package model

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"signalbox/rules"
)

// Text is what is known of a string. The zero Text may be any string.
type Text struct {
	// OneOf holds every value that a request can give it, if they are few.
	OneOf []string
	// Written yields the strings of the pack's own that it may be. It is nil if there are none.
	Written iter.Seq[string]
	// From names the param or the table that wrote them, if one did.
	From string
	// Closed says that it is always one of them, whatever a later layer sets.
	Closed bool
	// Case is the function that last changed the case of its letters, if one did.
	Case func(string) string
}

// Literal describes a string that a rule writes out.
func Literal(s string) Text { return Text{Written: slices.Values([]string{s}), Closed: true} }

// Words returns the Written strings, sorted and without repeats.
func (t Text) Words() []string {
	if t.Written == nil {
		return nil
	}
	return slices.Compact(slices.Sorted(t.Written))
}

// Join describes a string that may be any of several.
func Join(all ...Text) Text {
	joined := Text{Closed: true}
	var written, allowed []string
	few := slices.ContainsFunc(all, func(t Text) bool { return len(t.OneOf) > 0 })
	for _, t := range all {
		joined.From, joined.Closed = cmp.Or(joined.From, t.From), joined.Closed && t.Closed
		written, allowed = append(written, t.Words()...), append(allowed, t.OneOf...)
		switch {
		case len(t.OneOf) > 0:
		case t.Closed: // such as a stand-in for null, which is then allowed too
			allowed = append(allowed, t.Words()...)
		default:
			few = false
		}
	}
	if few {
		joined.OneOf = distinct(allowed)
	}
	if written != nil {
		joined.Written = slices.Values(distinct(written))
	}
	return joined
}

func distinct(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

// Through describes what a function, such as trim, makes of the string.
func (t Text) Through(f func(string) string) Text {
	out := Text{From: t.From, Closed: t.Closed, Case: t.Case}
	for _, s := range t.OneOf {
		if s = f(s); !slices.Contains(out.OneOf, s) {
			out.OneOf = append(out.OneOf, s)
		}
	}
	if t.Written != nil {
		out.Written = func(yield func(string) bool) { t.Written(func(s string) bool { return yield(f(s)) }) }
	}
	return out
}

// NeverHolds reports whether the string can't have a word in it, since that is of the other case.
func (t Text) NeverHolds(word string) bool { return t.Case != nil && t.Case(word) != word }

// NeverPasses reports whether the string has a few values, and none of them passes a test.
func (t Text) NeverPasses(test func(string) bool) bool {
	return len(t.OneOf) > 0 && !slices.ContainsFunc(t.OneOf, test)
}

// standsForNone reports whether a word is the empty one of a param or a table.
func (t Text) standsForNone(word string) bool { return word == "" && t.From != "" }

// Refused yields each Written string that a function won't take, with its error.
func (t Text) Refused(try func(string) error) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, word := range t.Words() {
			if err := try(word); err != nil && !t.standsForNone(word) && !yield(word, err) {
				return
			}
		}
	}
}

// Mistaken returns the Written strings, sorted, that are not among those allowed.
// A table is data that may serve others too, so there only a near miss of a value
// that the table lacks is a mistake.
func (t Text) Mistaken(allowed []string) []string {
	if len(allowed) == 0 {
		return nil
	}
	words := t.Words()
	absent := slices.DeleteFunc(slices.Clone(allowed), func(s string) bool {
		_, found := slices.BinarySearch(words, s)
		return found
	})
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(allowed, word) || t.standsForNone(word) || strings.HasPrefix(t.From, "tables.") && rules.DidYouMean(word, absent) == ""
	})
}
