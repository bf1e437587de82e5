package lint

import (
	"fmt"
	"strings"
)

// checkFormat reports a format that doesn't suit its values, of which sprintf would only make a note in the string.
func (c call) checkFormat() {
	formats, known := c.args[0].strings()
	if !known || len(formats) != 1 || len(c.args[1]) != 1 || c.args[1][0].items == nil {
		return
	}
	var samples []any
	for _, item := range c.args[1][0].items {
		samples = append(samples, sample(item))
	}
	var f *fault
	if format := strings.ReplaceAll(formats[0], "%%", ""); strings.Contains(fmt.Sprintf(format, samples...), "%!") {
		f = faultf(c.place(0), "this format doesn't suit the number or the types of its values; %%v takes any")
	}
	c.require(c.expr.OperatorTerm(), f)
}

// A sample stands for a value in a format.
type sample value

// Format complains, as fmt does, of a verb that can't show the value.
func (s sample) Format(out fmt.State, verb rune) {
	v := value(s)
	forNumbers, forText := strings.ContainsRune("bcdeEfFgGoOU", verb), strings.ContainsRune("sq", verb)
	if len(v) > 0 && (forNumbers && !v.may(number) || forText && v.only(number) || verb == 't') {
		_, _ = fmt.Fprint(out, "%!")
	}
}
