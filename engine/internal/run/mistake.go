package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// These messages read the same whether the rule is in CEL or in Rego.

// ObjectNeverNull is the message for testing an object against null.
const ObjectNeverNull = "an object is never null; only the values within it can be"

// ErrLocalZone is the fault of asking for the machine's own time zone.
const ErrLocalZone Fault = "the Local zone differs between machines; name one, such as Europe/Berlin"

// IsLocalZone reports whether a name stands for that zone.
func IsLocalZone(name string) bool { return name == "Local" || name == "localtime" }

// The names of the objects whose fields a pack declares.
const (
	ParamsType  = "Params"
	TablesType  = "Tables"
	ContextType = "Context"
)

// PartOf returns the part of a pack that each field of an object is, or "".
func PartOf(object *schema.Type) rules.Part {
	switch object.Name {
	case ParamsType:
		return rules.ParamPart
	case TablesType:
		return rules.TablePart
	case ContextType:
		return rules.ContextPart
	case "lists":
		return rules.ListPart
	case "signals":
		return rules.SignalPart
	}
	return ""
}

// UnknownField is the message for a field that an object lacks.
func UnknownField(pack *rules.Pack, object *schema.Type, name string) string {
	part := PartOf(object)
	if part == "" {
		return fmt.Sprintf("unknown field %q%s", name, rules.DidYouMean(name, object.Names()))
	}
	noun := strings.NewReplacer(string(rules.ListPart), "word list", string(rules.ContextPart), "context fact").Replace(string(part))
	return fmt.Sprintf("unknown %s %q%s", noun, name, cmp.Or(pack.RetiredHint(part, name), rules.DidYouMean(name, object.Names())))
}

// UnknownVariable is the message for a name that is neither a variable of a point nor one of its lets.
func UnknownVariable(pack *rules.Pack, point, name string, variables, lets []string) string {
	hint := cmp.Or(pack.RetiredHint(rules.LetPart, name), rules.DidYouMean(name, slices.Concat(variables, lets)), "; it has "+strings.Join(variables, ", "))
	if name == Context || name == Tables {
		hint = "; pack.yaml declares none under " + name
	}
	return fmt.Sprintf("%s has no variable %q%s", point, name, hint)
}

// NeverEquals is the message for comparing a value with a string that it can never be.
func NeverEquals(name string, allowed []string, written string) string {
	return fmt.Sprintf("%s is never %q%s", name, written, cmp.Or(rules.DidYouMean(written, allowed), "; it is one of "+strings.Join(allowed, ", ")))
}

// NoOrder is the message for ordering a string that is one of a few.
func NoOrder(name string, allowed []string) string {
	return fmt.Sprintf("%s would be ordered by the alphabet; test whether it is in a list of some of %s", name, strings.Join(allowed, ", "))
}

// Mistaken returns the strings, sorted, that the pack wrote for a value of type
// t, and that are not among those allowed. An empty string in a param or a table
// stands for none. A table is data that may serve others too, so there only a
// near miss of a value that the table lacks is a mistake.
func Mistaken(t *schema.Type, allowed []string) (mistaken []string) {
	if t == nil || t.Written == nil || len(allowed) == 0 {
		return nil
	}
	all := slices.Compact(slices.Sorted(t.Written))
	for _, written := range all {
		if slices.Contains(allowed, written) || written == "" && t.From != "" {
			continue
		}
		if strings.HasPrefix(t.From, Tables+".") {
			absent := slices.DeleteFunc(slices.Clone(allowed), func(value string) bool {
				_, found := slices.BinarySearch(all, value)
				return found
			})
			if rules.DidYouMean(written, absent) == "" {
				continue
			}
		}
		mistaken = append(mistaken, written)
	}
	return mistaken
}
