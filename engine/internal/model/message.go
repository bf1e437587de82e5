package model

import (
	"cmp"
	"fmt"
	"strings"

	"signalbox/rules"
)

// These messages read the same whether the rule is in CEL or in Rego.

// ObjectNeverNull is the message for testing an object against null.
const ObjectNeverNull = "an object is never null; only the values within it can be"

// NeverEquals is the message for comparing a value with a string that it can never be.
func NeverEquals(name string, allowed []string, written string) string {
	return fmt.Sprintf("%s is never %q%s", name, written, cmp.Or(rules.DidYouMean(written, allowed), "; it is one of "+strings.Join(allowed, ", ")))
}

// Holds is the message for a string that is written elsewhere than in the rule which it fails.
func (t Text) Holds(name, word, why string) string {
	return fmt.Sprintf("%s holds %q, but %s", cmp.Or(t.From, name), word, why)
}

// NoOrder is the message for ordering a string that is one of a few.
func (t Text) NoOrder(name string) string {
	return fmt.Sprintf("%s would be ordered by the alphabet; test whether it is in a list of some of %s", name, strings.Join(t.OneOf, ", "))
}

// NoKey is the message for a key that a map of the pack's lacks.
func NoKey(name, key string, keys []string) string {
	return fmt.Sprintf("%s has no key %q%s", name, key, rules.DidYouMean(key, keys))
}
