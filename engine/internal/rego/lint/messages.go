package lint

import (
	"cmp"
	"fmt"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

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

func neverEquals(subject, literal string, values []string) string {
	return fmt.Sprintf("%s is never %q%s", subject, literal, cmp.Or(rules.DidYouMean(literal, values), "; it is one of "+strings.Join(values, ", ")))
}
