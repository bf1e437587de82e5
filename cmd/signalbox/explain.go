package main

import (
	"fmt"
	"strconv"

	"signalbox/engine"
)

// appendExplanation spells a decision's explanation for a person.
func appendExplanation(b []byte, d *engine.Decision) []byte {
	line := func(format string, args ...any) { b = fmt.Appendln(b, printable(fmt.Sprintf(format, args...))) }
	rule := func(r *engine.RuleTrace, gave string) {
		line("  %s %s  (%s)", r.ID, gave, r.At)
		if r.Description != "" {
			line("      %s", r.Description)
		}
		for _, reading := range r.Read {
			line("      %s = %s", reading.Name, reading.Value)
		}
	}
	x := d.Explain()
	line("%s", d.Summary())
	for _, p := range x.Points {
		line("")
		if score, err := strconv.ParseFloat(string(p.Value), 64); err == nil {
			line("%s: %.2f", p.Name, score)
		} else {
			line("%s: %s", p.Name, p.Value)
		}
		for _, r := range p.Fired {
			if r.Add != nil {
				rule(&r, fmt.Sprintf("%+.3g", *r.Add))
			} else {
				rule(&r, "→ "+r.Then)
			}
		}
		if p.Erred != nil {
			rule(p.Erred, "erred")
		} else if len(p.Fired) == 0 {
			line("  no rule fired")
		}
	}
	return fmt.Appendf(b, "\npack %s", x.Digest)
}
