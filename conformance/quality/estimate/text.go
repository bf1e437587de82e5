package estimate

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// screenWidth is the column at which sentences are wrapped.
const screenWidth = 80

// Text gives the report for a terminal.
func (r *Report) Text() string {
	var b strings.Builder
	s := r.summary()
	b.WriteString(wrap(s.scope) + wrap(s.verdict))
	for _, t := range []table{s.groups, s.savings, s.thresholds} {
		if t.rows == nil {
			continue
		}
		b.WriteString("\n" + t.title + ":\n")
		w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		for _, row := range t.rows {
			_, _ = fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
		}
		_ = w.Flush() // a Builder takes every write
	}
	b.WriteString("\n")
	for _, note := range s.notes {
		b.WriteString(wrap(note))
	}
	if r.Samples != nil {
		b.WriteString("\nSample turns, each with its group and difficulty:\n")
	}
	for _, sample := range r.Samples {
		fmt.Fprintf(&b, "  %s  %.2f  %s\n", sample.Group, sample.Difficulty, sample.Text)
	}
	return b.String()
}

func wrap(paragraph string) (wrapped string) {
	line := ""
	for word := range strings.FieldsSeq(paragraph) {
		if line != "" && utf8.RuneCountInString(line+word) > screenWidth {
			wrapped, line = wrapped+strings.TrimSpace(line)+"\n", ""
		}
		line += word + " "
	}
	return wrapped + strings.TrimSpace(line) + "\n"
}
