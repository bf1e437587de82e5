package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/branch"
)

// An explanation is the text that tells a person why a decision fell as it did.
type explanation struct{ text []byte }

// appendExplanation appends that text, without its last line end.
func appendExplanation(b []byte, d *engine.Decision) []byte {
	e, x := explanation{b}, d.Explain()
	e.line("%s", d.Summary())
	if d.Judged {
		e.line("The judge decided. The rules had found what follows.")
	}
	for _, point := range x.Points {
		e.line("")
		e.point(&point)
	}
	for _, wording := range x.Words {
		e.line("")
		e.wording(wording)
	}
	return fmt.Appendf(e.text, "\npack %s", x.Digest)
}

func (e *explanation) line(format string, args ...any) {
	e.text = fmt.Appendln(e.text, printable(fmt.Sprintf(format, args...)))
}

func (e *explanation) point(p *engine.PointTrace) {
	if score, err := strconv.ParseFloat(string(p.Value), 64); err == nil {
		e.line("%s: %.2f", p.Name, score)
	} else {
		e.line("%s: %s", p.Name, p.Value)
	}
	for _, r := range p.Fired {
		switch {
		case r.Add != nil:
			e.rule(&r, fmt.Sprintf("%+.3g", *r.Add))
		case !r.EnforceFrom.IsZero():
			e.rule(&r, fmt.Sprintf("warns %s, and holds from %s", r.Then, r.EnforceFrom.Format(time.RFC3339)))
		default:
			e.rule(&r, "→ "+r.Then)
		}
	}
	if p.Erred != nil {
		e.rule(p.Erred, "erred")
	} else if len(p.Fired) == 0 {
		e.line("  no rule fired")
	}
}

func (e *explanation) rule(r *engine.RuleTrace, gave string) {
	about := []string{r.At} // which names the layer
	if r.Final {
		about = append(about, "final")
	}
	if r.Owner != "" {
		about = append(about, "owned by "+r.Owner)
	}
	e.line("  %s %s  (%s)", r.ID, gave, strings.Join(about, ", "))
	for _, text := range []string{r.Description, r.Error} {
		if text != "" {
			e.line("      %s", strings.TrimSpace(text))
		}
	}
	for _, reading := range r.Read {
		e.line("      %s = %s", reading.Name, reading.Value)
	}
}

func (e *explanation) wording(w branch.Wording) {
	e.line("in %s:", w.Message)
	for _, signal := range w.Signals {
		var terms []string
		for _, term := range signal.Terms {
			terms = append(terms, fmt.Sprintf("%q %+.2f", term.Term, term.Weight))
		}
		e.line("  %s", strings.TrimSuffix(fmt.Sprintf("signals.%s = %.2f: %s", signal.Signal, signal.Sum, strings.Join(terms, ", ")), ": "))
	}
	for _, match := range w.Matches {
		e.line("  %s matched %q", match.Count, match.Phrases)
	}
}
