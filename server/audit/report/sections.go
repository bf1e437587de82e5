package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// maxRows is how many values of one context fact are written out for people.
const maxRows = 12

// A page is a report as people read it, in either spelling.
type page interface {
	heading(text string)
	paragraph(text string)
	// table's first and last columns are text, and those between are numbers. It is left out if it has no rows.
	table(header []string, rows [][]string)
	// name spells text that came from a log or a pack.
	name(text string) string
}

func (r *Report) write(p page) {
	p.paragraph(fmt.Sprintf("%s from %s to %s.",
		counted(r.Decisions, "decision"), r.From.UTC().Format(time.RFC3339), r.To.UTC().Format(time.RFC3339)))
	if r.Unreadable > 0 || r.Lost > 0 || r.Refused > 0 {
		p.paragraph(fmt.Sprintf("Not counted: %s, %s, and %s for want of a log.",
			counted(r.Unreadable, "unreadable line"), counted(int(r.Lost), "lost line"), counted(int(r.Refused), "refusal")))
	}
	for _, remark := range r.Remarks {
		p.paragraph(p.name(remark))
	}
	if r.Routing != nil {
		r.Routing.write(p, "Routing", "Held")
	}
	if r.Launches != nil {
		r.Launches.write(p, "Launches", "Denied")
	}
	if r.Branch != nil {
		r.Branch.write(p)
	}
	if r.Judge != nil {
		r.Judge.write(p)
	}
	if r.Shadow != nil {
		p.heading("The shadow pack")
		shareTable(p, "Disagreement with the main pack", r.Shadow)
	}
	p.heading("Rules that never fired")
	for _, pack := range r.Packs {
		rules := "none"
		if pack.Unknown != "" {
			rules = "unknown, since " + p.name(pack.Unknown)
		} else if pack.NeverFired != nil {
			rules = list(pack.NeverFired, p.name)
		}
		p.paragraph(fmt.Sprintf("%s, in %s: %s.", p.name(pack.Name), counted(pack.Decisions, "decision"), rules))
	}
}

func (r *Routing) write(p page, title, held string) {
	p.heading(title + ": " + counted(r.Decisions, "decision"))
	shareTable(p, "Outcome", r.Outcomes)
	shareTable(p, held+" for", r.Holds)
	shareTable(p, "Warned of", r.Warnings)
	sliceTable(p, "Pack", held, r.Packs)
	var shown []Slice
	seen, hidden := counts{}, 0
	for _, s := range r.Contexts {
		name, _, _ := strings.Cut(s.Name, "=")
		seen[name]++
		if seen[name] <= maxRows {
			shown = append(shown, s)
		} else {
			hidden++
		}
	}
	sliceTable(p, "Context", held, shown)
	if hidden > 0 {
		p.paragraph(fmt.Sprintf("The JSON format has %s too.", counted(hidden, "rarer value")))
	}
}

func (b *Branch) write(p page) {
	p.heading("Branch choice: " + counted(b.Turns, "turn"))
	shareTable(p, "Group", b.Outcomes)
	shareTable(p, "Category", b.Categories)
	shareTable(p, "Changed group within a stage", b.Changes)
	var rows [][]string
	for _, s := range b.Stages {
		rows = append(rows, []string{s.Group, fmt.Sprint(s.Unscored), fmt.Sprint(s.Badly.Of), fmt.Sprint(s.Badly.Count), s.Badly.percent()})
	}
	p.table([]string{"Stage run by", "No evidence", "Scored", "Went badly", "Share of scored"}, rows)
	p.paragraph(fmt.Sprintf("A stage went badly if the next turn scored it under %g. This is observation, not an experiment: the groups get "+
		"different tasks, so a gap between them is not the effect of the model. A stage is counted at each turn that follows it.", badBelow))
	shareTable(p, "Difficulty at least", b.Difficulty)
	if t := b.Thresholds; t.Unknown != "" {
		p.paragraph("The share under other thresholds is unknown, since " + p.name(t.Unknown) + ".")
	} else {
		shareTable(p, "Primary if "+ThresholdParam+" were", t.Primary)
		p.paragraph(fmt.Sprintf("That is from replaying up to %d turns under the latest rules of %s, each with the history that it had.", sampleSize, p.name(t.Pack)))
	}
}

func (j *Judge) write(p page) {
	p.heading("The judge")
	shareTable(p, "Asked by", j.Asked)
	shareTable(p, "Result", j.Results)
	shareTable(p, "Disagreed when asked by", j.Disagreed)
	if d := j.Delay; d != nil {
		p.paragraph(fmt.Sprintf("Half of the calls ended within %d ms, 95%% within %d ms, and all within %d ms.", d.Median, d.P95, d.Max))
	}
}

func shareTable(p page, title string, shares []Share) {
	var rows [][]string
	for _, s := range shares {
		rows = append(rows, []string{p.name(s.Name), fmt.Sprint(s.Count), fmt.Sprint(s.Of), s.percent()})
	}
	last := "Share"
	if slices.ContainsFunc(shares, func(s Share) bool { return s.Sampled }) {
		last = "Share (95% interval, for a sample)"
	}
	p.table([]string{title, "Count", "Of", last}, rows)
}

func sliceTable(p page, title, held string, parts []Slice) {
	var rows [][]string
	for _, s := range parts {
		var reasons []string
		for _, hold := range s.Holds {
			reasons = append(reasons, fmt.Sprintf("%s %d", p.name(hold.Name), hold.Count))
		}
		for _, warning := range s.Warnings {
			reasons = append(reasons, fmt.Sprintf("%s %d (warned)", p.name(warning.Name), warning.Count))
		}
		rows = append(rows, []string{
			p.name(s.Name), fmt.Sprint(s.Decisions), fmt.Sprint(s.Held.Count), s.Held.percent(), fmt.Sprint(s.Warned.Count), strings.Join(reasons, ", "),
		})
	}
	p.table([]string{title, "Decisions", held, "Share " + strings.ToLower(held), "Warned", "Reasons"}, rows)
}

func (s Share) percent() string {
	if s.Of == 0 {
		return "unknown"
	}
	text := fmt.Sprintf("%.1f%%", 100*float64(s.Count)/float64(s.Of))
	if s.Sampled {
		text += fmt.Sprintf(" (%.1f–%.1f)", 100*s.Low, 100*s.High)
	}
	return text
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func list(names []string, spell func(string) string) string {
	spelt := make([]string, len(names))
	for i, name := range names {
		spelt[i] = spell(name)
	}
	return strings.Join(spelt, ", ")
}
