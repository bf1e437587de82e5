package point

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// These messages read the same whether the rule is in CEL or in Rego.

const objectNeverNull = "an object is never null; only the values within it can be"

func unknownField(object *schema.Type, name string) string {
	what := "field"
	if object.Counts {
		what = "word list"
	} else if object.Name == "Params" {
		what = "param"
	}
	return fmt.Sprintf("unknown %s %q%s", what, name, rules.DidYouMean(name, object.Names()))
}

func unknownVariable(p *Point, name string, known []string) string {
	hint := cmp.Or(rules.DidYouMean(name, known), "; it has "+strings.Join(p.variables.Names(), ", "))
	return fmt.Sprintf("%s has no variable %q%s", p.Name, name, hint)
}

// neverEquals returns a message if the value at path can never be the literal.
func neverEquals(path schema.Path, literal string) string {
	if path == nil || len(path.Type().OneOf) == 0 || slices.Contains(path.Type().OneOf, literal) {
		return ""
	}
	values := path.Type().OneOf
	return fmt.Sprintf("%s is never %q%s", path, literal, cmp.Or(rules.DidYouMean(literal, values), "; it is one of "+strings.Join(values, ", ")))
}
