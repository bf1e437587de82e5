package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"signalbox/rules"
)

// maxShown is how many groups of one transition are written out for people.
const maxShown = 10

// Text writes the report for a terminal.
func (r *Report) Text() string {
	var p page
	if r.Proof != nil {
		p.textProof(r)
	}
	if len(r.Differences) > 0 {
		p.line("What differs:")
		for _, difference := range r.Differences {
			p.line("  %s", difference)
		}
		p.line("")
	}
	p.textTally(&r.Tally, "")
	if r.Apart != nil {
		p.line("")
		p.textTally(r.Apart, apartTitle)
	}
	if len(r.Context) > 0 {
		p.line("\n"+contextNote, strings.Join(r.Context, ", "))
	}
	if unexercised := r.Unexercised(); len(unexercised) > 0 {
		p.line("\n" + unexercisedTitle)
		for _, difference := range unexercised {
			difference.Detail = ""
			p.line("  %s", difference)
		}
	}
	return p.String()
}

// Markdown writes the report for a pull request.
func (r *Report) Markdown() string {
	var p page
	if r.Proof != nil {
		p.markdownProof(r)
	}
	p.line("From %s to %s.", Code(r.Old), Code(r.New))
	if len(r.Differences) > 0 {
		p.line("\n### What differs\n")
		for _, difference := range r.Differences {
			p.line("- %s", Code(difference.String()))
		}
	}
	p.markdownTally(&r.Tally, "")
	if r.Apart != nil {
		p.markdownTally(r.Apart, apartTitle)
	}
	if len(r.Context) > 0 {
		p.line("\n"+contextNote, Code(strings.Join(r.Context, ", ")))
	}
	if unexercised := r.Unexercised(); len(unexercised) > 0 {
		p.line("\n### " + unexercisedTitle + "\n")
		for _, difference := range unexercised {
			difference.Detail = ""
			p.line("- %s", Code(difference.String()))
		}
	}
	return p.String()
}

const (
	apartTitle       = "In the packs' tests and policies, "
	contextNote      = "Built-in requests and tests that lacked a value were given %s."
	unexercisedTitle = "No request exercised these, so their effect is unknown:"
)

// A page is text in which only the formats can hold a control character.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	for i, arg := range args {
		args[i] = rules.Printable(fmt.Sprint(arg))
	}
	fmt.Fprintf(&p.Builder, format+"\n", args...)
}

const (
	branchNote = "The change touches branch choice. That reads text, so no proof covers it, and only the requests below were tried."
	moreNote   = "Other rules may be responsible too."
)

func (p *page) textProof(r *Report) {
	p.line("%s", r.Proof.Summary)
	if r.Proof.Why != "" {
		p.line("Why: %s.", r.Proof.Why)
	}
	if r.TouchesBranch {
		p.line(branchNote)
	}
	for _, e := range r.Proof.Effects {
		p.line("\n  Because %s: %s → %s", causeOf(e.Rules, e.Cause, plain), e.Before, e.After)
		p.indented("    ", e.Test)
	}
	if r.Proof.More {
		p.line("\n  " + moreNote)
	}
	p.line("")
}

func (p *page) markdownProof(r *Report) {
	p.line("**%s**\n", r.Proof.Summary)
	if r.Proof.Why != "" {
		p.line("Why: %s\n", Code(r.Proof.Why))
	}
	if r.TouchesBranch {
		p.line(branchNote + "\n")
	}
	for _, e := range r.Proof.Effects {
		p.line("Because %s: %s → %s\n", causeOf(e.Rules, e.Cause, Code), Code(e.Before), Code(e.After))
		p.indented("    ", e.Test) // a code block that no text can close
		p.line("")
	}
	if r.Proof.More {
		p.line(moreNote + "\n")
	}
}

func (p *page) indented(indent, text string) {
	for line := range strings.Lines(text) {
		p.line(indent+"%s", strings.TrimSuffix(line, "\n"))
	}
}

func (p *page) textTally(t *Tally, title string) {
	p.line("%s%s", title, t.headline())
	for _, note := range t.notes() {
		p.line("%s", note)
	}
	for _, refusal := range t.Refusals {
		p.line("  %s", refusal)
	}
	for _, s := range t.sections() {
		p.line("\n%s: %v", s.transition, s.total)
		for _, g := range s.groups {
			p.line("  %v because %s", g.Count, causeOf(g.Rules, g.Cause, plain))
			for _, x := range g.Examples {
				p.line("      %s: %s → %s", x.Request, x.Before, x.After)
			}
		}
		if s.leftOut > 0 {
			p.line("  "+leftOutNote, s.leftOut)
		}
	}
}

func (p *page) markdownTally(t *Tally, title string) {
	p.line("\n### %s%s", title, t.headline())
	for _, note := range t.notes() {
		p.line("\n%s", note)
	}
	for _, refusal := range t.Refusals {
		p.line("- %s", Code(refusal.String()))
	}
	for _, s := range t.sections() {
		p.line("\n#### %s: %v\n\n| Count | Because | Example | Before | After |\n| ---: | --- | --- | --- | --- |", Code(s.transition), s.total)
		for _, g := range s.groups {
			x := g.Examples[0]
			p.line("| %v | %s | %s | %s | %s |", g.Count, causeOf(g.Rules, g.Cause, Code), Code(x.Request), Code(x.Before), Code(x.After))
		}
		if s.leftOut > 0 {
			p.line("\n"+leftOutNote, s.leftOut)
		}
	}
}

// Code makes users' text inert in Markdown, within a table too.
func Code(s string) string {
	return "`" + strings.NewReplacer("`", "'", "|", "¦").Replace(rules.Printable(s)) + "`"
}

func (t *Tally) headline() string {
	if t.Compared == t.Invalid {
		return "No decision could be compared."
	}
	return fmt.Sprintf("%d of %d decisions change.", t.Changed, t.Compared)
}

// notes ends with the requests that are not valid, so that the refusals can follow.
func (t *Tally) notes() (notes []string) {
	if t.SameRules > 0 {
		notes = append(notes, fmt.Sprintf("%d needed no replay, since both packs inherit the same rules for them.", t.SameRules))
	}
	for _, why := range slices.Sorted(maps.Keys(t.Why)) {
		notes = append(notes, fmt.Sprintf("%d not replayable: %s.", t.Why[why], why))
	}
	if t.Invalid > 0 {
		notes = append(notes, fmt.Sprintf("%d not valid, and so refused by both packs.", t.Invalid))
	}
	return notes
}

func (r Refusal) String() string {
	return fmt.Sprintf("%s, read as %s: %s", r.Request, r.ReadAs, r.Why)
}

// A section is the largest groups of one transition.
type section struct {
	transition     string
	total, leftOut int
	groups         []*Group
}

const leftOutNote = "%v smaller groups are left out; --format json has them all."

func (t *Tally) sections() (sections []*section) {
	var s *section
	for _, g := range t.Groups {
		if s == nil || s.transition != g.Transition {
			s = &section{transition: g.Transition}
			sections = append(sections, s)
		}
		s.total += g.Count
		if len(s.groups) < maxShown {
			s.groups = append(s.groups, g)
		} else {
			s.leftOut++
		}
	}
	return sections
}

var verbs = map[byte]string{fires: " fires", warns: " warns", stops: " no longer fires", alters: " gives another value", errs: " errs"}

func plain(id string) string { return id }

// causeOf puts the Rules of a Change in words, or gives its Cause.
func causeOf(moved []string, cause string, quote func(string) string) string {
	if len(moved) == 0 {
		return cause
	}
	causes := make([]string, len(moved))
	for i, rule := range moved {
		causes[i] = quote(rule[1:]) + verbs[rule[0]]
	}
	return strings.Join(causes, ", ")
}
