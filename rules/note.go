package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// A Note is something that a reviewer should know of a pack, though it is no fault.
type Note struct {
	Kind NoteKind `json:"kind"`
	Problem

	// Part and Name are set for a change to an inherited param, table or signal, which Layer makes.
	Part  Part   `json:"-"`
	Name  string `json:"-"`
	Layer *Pack  `json:"-"`
}

// A NoteKind says what a Note is about.
type NoteKind string

// The kinds of note.
const (
	Loosened NoteKind = "loosened" // the pack drops or changes something that it inherits
	retired  NoteKind = "retired"  // it names something that a parent no longer has
	sameID   NoteKind = "same-id"  // one of its rules has the id of an inherited one
	dated    NoteKind = "date"     // a rule has ended, or will soon start or end
	// Ambiguous is a table that could be read in two ways. It loads as it always has, but `check` fails.
	Ambiguous NoteKind = "ambiguous"
	guessed   NoteKind = "guessed" // the first line of a table could be either a header or a row
)

// noticePeriod is how long before a rule starts or ends that Notes says so.
const noticePeriod = 14 * day

// Notes returns the top layer's notes, the rules whose dates are past or near,
// and what any layer loosens, so that none can hide that behind another. They are sorted by place.
func (p *Pack) Notes(now time.Time) []Note {
	notes := slices.Clone(p.notes)
	for _, layer := range p.Parent.Layers() {
		notes = append(notes, slices.DeleteFunc(slices.Clone(layer.notes), func(n Note) bool { return n.Kind != Loosened })...)
	}
	near := func(t time.Time) bool { return t.After(now) && t.Sub(now) <= noticePeriod }
	for _, r := range p.Rules {
		note := func(what string, t time.Time) {
			notes = append(notes, Note{Kind: dated, Problem: r.At.describe(fmt.Sprintf("the rule %q %s %s", r.ID, what, t.Format(time.RFC3339)))})
		}
		if near(r.EnforceFrom) {
			note("only warns now, and will hold from", r.EnforceFrom)
		}
		if near(r.Until) {
			note("will end at", r.Until)
		} else if !r.Until.IsZero() && !r.Until.After(now) {
			note("ended at", r.Until)
		}
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return notes
}

func (p *Pack) notef(kind NoteKind, at Pos, format string, args ...any) {
	p.notes = append(p.notes, Note{Kind: kind, Problem: at.describe(fmt.Sprintf(format, args...))})
}

// noteOverride notes that the layer changes an inherited param, table or signal.
func (p *Pack) noteOverride(part Part, name Text, format string, args ...any) {
	p.notes = append(p.notes, Note{Loosened, name.At.describe(fmt.Sprintf(format, args...)), part, name.Value, p})
}
