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

// Text spells the report for a terminal.
func (r *Report) Text() string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(rules.Printable(fmt.Sprintf(format, args...)) + "\n") }
	line("%s", r.headline())
	for _, note := range r.notes() {
		line("%s", note)
	}
	r.eachTransition(func(transition string, total int, groups []*Group, more string) {
		line("")
		line("%s: %d", transition, total)
		for _, g := range groups {
			line("  %d because %s", g.Count, g.cause(func(id string) string { return id }))
			for _, x := range g.Examples {
				line("      %s: %s → %s", x.Request, x.Before, x.After)
			}
		}
		if more != "" {
			line("  %s", more)
		}
	})
	return b.String()
}

// Markdown spells the report for a pull request.
func (r *Report) Markdown() string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(fmt.Sprintf(format, args...) + "\n") }
	line("### %s\n\nFrom %s to %s.", r.headline(), code(r.Old), code(r.New))
	for _, note := range r.notes() {
		line("\n%s", note)
	}
	r.eachTransition(func(transition string, total int, groups []*Group, more string) {
		line("\n#### %s: %d\n\n| Count | Because | Example | Before | After |\n| ---: | --- | --- | --- | --- |", code(transition), total)
		for _, g := range groups {
			x := g.Examples[0]
			line("| %d | %s | %s | %s | %s |", g.Count, g.cause(code), code(x.Request), code(x.Before), code(x.After))
		}
		if more != "" {
			line("\n%s", more)
		}
	})
	return b.String()
}

// code makes users' text inert in Markdown, within a table too.
func code(s string) string {
	return "`" + strings.NewReplacer("`", "'", "|", "¦").Replace(rules.Printable(s)) + "`"
}

func (r *Report) headline() string {
	return fmt.Sprintf("%d of %d decisions change.", r.Changed, r.Compared)
}

func (r *Report) notes() (notes []string) {
	if r.Invalid > 0 {
		notes = append(notes, fmt.Sprintf("%d not valid, and so refused by both packs.", r.Invalid))
	}
	for _, why := range slices.Sorted(maps.Keys(r.Why)) {
		notes = append(notes, fmt.Sprintf("%d not replayable: %s.", r.Why[why], why))
	}
	return notes
}

func (r *Report) eachTransition(show func(transition string, total int, groups []*Group, more string)) {
	totals := r.transitions()
	for rest := r.Groups; len(rest) > 0; {
		n, more := 1, ""
		for n < len(rest) && rest[n].Transition == rest[0].Transition {
			n++
		}
		if n > maxShown {
			more = fmt.Sprintf("%d smaller groups are left out; --format json has them all.", n-maxShown)
		}
		show(rest[0].Transition, totals[rest[0].Transition], rest[:min(n, maxShown)], more)
		rest = rest[n:]
	}
}

var verbs = map[byte]string{'+': " fires", '-': " no longer fires", '~': " gives another value", '!': " errs"}

func (g *Group) cause(quote func(string) string) string {
	if len(g.Rules) == 0 {
		return "the packs differ outside their rules, as in a reviewed policy or a word list"
	}
	causes := make([]string, len(g.Rules))
	for i, rule := range g.Rules {
		causes[i] = quote(rule[1:]) + verbs[rule[0]]
	}
	return strings.Join(causes, ", ")
}
