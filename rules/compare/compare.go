// Package compare lists what differs between two packs, for a reviewer and for a service that reloads one.
package compare

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"signalbox/rules"
	"signalbox/rules/internal/table"
)

// A Difference is one thing in which two packs differ.
type Difference struct {
	Kind   rules.Part `json:"kind"`
	Name   string     `json:"name"`
	Point  string     `json:"point,omitempty"` // of a rule or a let
	Change Change     `json:"change"`
	// Detail says what is different about a part that both packs have.
	Detail string `json:"detail,omitempty"`
	// Drops is set when the new pack lacks something that the old one says, as
	// it would if a file were cut short: the whole part, a key or the end of
	// one, a row, a phrase, a line, or an override of what is inherited.
	Drops bool `json:"drops"`
	// Cosmetic is set when no decision can depend on the difference, as with a
	// description, an owner or a test.
	Cosmetic bool `json:"cosmetic"`
}

// The kinds of difference, besides the parts that rules read.
const (
	ReadingPart rules.Part = "reading" // what word files say besides their lists
	RegoPart    rules.Part = "rego"
	PolicyPart  rules.Part = "policy"
	TestPart    rules.Part = "tests"
)

// A Change is what became of a part.
type Change string

// The changes.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

func (d Difference) String() string {
	s := fmt.Sprintf("%s %s %s", d.Change, d.Kind.Noun(), d.Name)
	if d.Detail != "" {
		s += ": " + d.Detail
	}
	return rules.Printable(s)
}

// Packs lists all that differs between two packs, in any layer, by kind and then by name.
func Packs(before, after *rules.Pack) []Difference {
	var differences []Difference
	for _, kind := range []partKind{
		{rules.RulePart, ruleItems}, {rules.LetPart, letItems}, {RegoPart, fileItems(rules.RegoFile)}, {rules.ParamPart, paramItems},
		{rules.TablePart, tableItems}, {rules.ContextPart, contextItems}, {rules.ListPart, listItems}, {ReadingPart, readingItems},
		{rules.SignalPart, signalItems}, {PolicyPart, policyItems}, {TestPart, fileItems(rules.TestFile)},
	} {
		found := kind.compare(before, after)
		switch kind.part {
		case rules.RulePart:
			found = append(found, reordered(before, after)...)
		case rules.ParamPart, rules.TablePart, rules.SignalPart:
			found = append(found, kind.overridden(before, after, found)...)
		}
		differences = append(differences, found...)
	}
	return differences
}

// A partKind is a Part, with the function that lays out a pack's parts of that kind.
type partKind struct {
	part  rules.Part
	items func(*rules.Pack) map[string]item
}

func (kind partKind) compare(before, after *rules.Pack) (differences []Difference) {
	olds, news := kind.items(before), kind.items(after)
	names := slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if d, differs := compareItems(olds[name], news[name]); differs {
			d.Kind, d.Cosmetic = kind.part, d.Cosmetic || kind.part == TestPart
			d.Drops = d.Drops || kind.part == rules.RulePart && slices.ContainsFunc(before.Disabled, func(r *rules.Rule) bool { return r.ID == name })
			differences = append(differences, d)
		}
	}
	return differences
}

// overridden finds the changes that a later layer's value hides from all but
// final rules, and names them "LAYER:NAME".
func (kind partKind) overridden(before, after *rules.Pack, seen []Difference) (differences []Difference) {
	earlier := before.Parent.Layers()
	for _, layer := range after.Parent.Layers() {
		i := slices.IndexFunc(earlier, func(old *rules.Pack) bool { return old.LayerName() == layer.LayerName() })
		if i < 0 || earlier[i] == layer || !slices.ContainsFunc(after.Rules, func(r *rules.Rule) bool { return after.FinalIn(r) == layer }) {
			continue
		}
		for _, d := range kind.compare(earlier[i], layer) {
			if d.Change == Changed && !slices.Contains(seen, d) {
				d.Name = layer.LayerName() + ":" + d.Name
				differences = append(differences, d)
			}
		}
	}
	return differences
}

// An item is a part of a pack, laid out for comparison.
type item struct {
	name, point string
	own         bool // the top layer wrote it
	fields      []field
	member      string        // the noun for its rows, phrases or lines
	members     reflect.Value // those, as a value that package table can compare
	sequence    reflect.Value // the same in order, if that matters
	isCode      bool          // so each line that differs is shown
	table       *rules.Table
	layer       *rules.Pack // that wrote the table
}

type field struct {
	name, value string
	cosmetic    bool
}

// show returns a value of the field on one line. What decides is shown whole, since the change may lie at its end.
func (f field) show(value string) string {
	if f.cosmetic || value == "" {
		return table.Shorten(value)
	}
	return strings.Join(strings.Fields(value), " ")
}

func compareItems(before, after item) (d Difference, differs bool) {
	switch {
	case before.name == "":
		return Difference{Name: after.name, Point: after.point, Change: Added}, true
	case after.name == "":
		return Difference{Name: before.name, Point: before.point, Change: Removed, Drops: true}, true
	}
	d = Difference{Name: after.name, Point: after.point, Change: Changed, Cosmetic: true, Drops: before.own && !after.own}
	var details []string
	for i, f := range after.fields {
		if was := before.fields[i].value; was != f.value {
			details = append(details, strings.TrimSpace(fmt.Sprintf("%s %s → %s", f.name, f.show(was), f.show(f.value))))
			d.Cosmetic, d.Drops = d.Cosmetic && f.cosmetic, d.Drops || strings.HasPrefix(was, f.value)
		}
	}
	changes := after.changesFrom(before)
	for _, group := range []struct {
		change Change
		keys   []string
	}{{Added, changes.Added}, {Removed, changes.Removed}, {Changed, changes.Changed}} {
		if len(group.keys) > 0 {
			sample := table.Shorten(strings.Join(group.keys[:min(len(group.keys), 20)], ", "))
			if after.isCode {
				sample = field{}.show(strings.Join(group.keys, ", "))
			}
			details = append(details, fmt.Sprintf("%s %s: %d (%s)", after.member, group.change, len(group.keys), sample))
		}
	}
	if changes.reordered {
		details = append(details, after.member+" reordered or repeated")
	}
	d.Cosmetic = d.Cosmetic && changes.None() && !changes.reordered
	d.Drops = d.Drops || len(changes.Removed) > 0 || changes.cutShort
	d.Detail = strings.Join(details, "; ")
	return d, len(details) > 0
}

type memberChanges struct {
	table.Changes
	reordered bool // and otherwise the same
	cutShort  bool // a table's last line is the start of what it was
}

// changesFrom compares the members of two items. Two tables are compared once, however many packs inherit them.
func (it item) changesFrom(before item) memberChanges {
	compare := func() (c memberChanges) {
		c.Changes = table.Compare(before.members, it.members)
		c.reordered = c.None() && it.sequence.IsValid() && (!before.sequence.IsValid() || !table.Equal(before.sequence, it.sequence))
		c.cutShort = it.table != nil && len(c.Changed) > 0 && endsEarly(before.table.File.Text, it.table.File.Text)
		return c
	}
	switch {
	case it.table == nil:
		return compare()
	case it.table.File.Text == before.table.File.Text && it.members.Type() == before.members.Type():
		return memberChanges{}
	}
	known := rules.Derived(it.layer, func() *tableChanges { return new(tableChanges) })
	once, _ := known.LoadOrStore([2]string{it.name, before.layer.Digest}, sync.OnceValue(compare))
	return once.(func() memberChanges)()
}

// tableChanges holds how a layer's tables differ from earlier ones, by the table's name and the earlier layer's digest.
type tableChanges struct{ sync.Map }

// endsEarly reports whether a file's last line is only the start of a line that it had.
func endsEarly(before, after string) bool {
	after = strings.TrimRight(after, "\n")
	last := after[max(strings.LastIndexByte(after, '\n'), 0):]
	return strings.Contains(before, last) && !strings.Contains(before+"\n", last+"\n")
}

// reordered names the rules that come in another order where that matters.
func reordered(before, after *rules.Pack) (differences []Difference) {
	shared := func(p, other *rules.Pack) map[string][]string {
		ids := map[string][]string{}
		for _, r := range p.Rules {
			if twin := other.Rule(r.ID); twin != nil && twin.Point == r.Point && r.Preempts() && twin.Preempts() {
				ids[r.Point] = append(ids[r.Point], r.ID)
			}
		}
		return ids
	}
	olds, news := shared(before, after), shared(after, before)
	for _, point := range slices.Sorted(maps.Keys(news)) {
		waiting := olds[point]
		for _, id := range news[point] {
			i := slices.Index(waiting, id)
			if i > 0 {
				differences = append(differences, Difference{Kind: rules.RulePart, Name: id, Point: point, Change: Changed, Detail: "now comes ahead of " + waiting[0]})
			}
			waiting = slices.Delete(waiting, i, i+1)
		}
	}
	return differences
}

func showFlag(set bool) string {
	if set {
		return "true"
	}
	return ""
}

func showTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
