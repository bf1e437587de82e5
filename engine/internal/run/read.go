package run

import (
	"slices"

	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Let is a compiled let. It is evaluated when a rule first needs it, and not again.
type Let struct {
	Name  rules.Text
	Type  *schema.Type // nil if it may be anything
	Reads Reads
	Slot  int
	Eval  func(*Run) ref.Val
}

// A Read is a fact, a constant or a let that a rule names. Reads are found when
// the rule is compiled, so an explanation costs nothing until it is asked for.
type Read struct {
	Path     schema.Path
	Let      *Let
	Indirect bool // only a let reads it
}

// Name returns what a rule writes for it.
func (r Read) Name() string {
	if r.Let != nil {
		return r.Let.Name.Value
	}
	return r.Path.String()
}

// Type returns the type of its value, or nil.
func (r Read) Type() *schema.Type {
	if r.Let != nil {
		return r.Let.Type
	}
	return r.Path.Type()
}

// Private reports whether its value may hold private text.
func (r Read) Private() bool {
	if r.Let != nil {
		return r.Let.Reads.Private()
	}
	return r.Path.Type().HoldsPrivate()
}

func (r Read) is(other Read) bool { return r.Let == other.Let && slices.Equal(r.Path, other.Path) }

// Reads is a set, in the order written.
type Reads []Read

// Add adds a read and, for a let, all that the let reads.
func (rs *Reads) Add(read Read) {
	rs.add(read)
	if read.Let != nil {
		for _, needed := range read.Let.Reads {
			needed.Indirect = true
			rs.add(needed)
		}
	}
}

// Join adds another set.
func (rs *Reads) Join(more Reads) {
	for _, read := range more {
		rs.add(read)
	}
}

func (rs *Reads) add(read Read) {
	if i := slices.IndexFunc(*rs, read.is); i >= 0 {
		(*rs)[i].Indirect = (*rs)[i].Indirect && read.Indirect
	} else {
		*rs = append(*rs, read)
	}
}

// Private reports whether any of the values may hold private text.
func (rs Reads) Private() bool {
	return slices.ContainsFunc(rs, func(r Read) bool { return r.Let == nil && r.Private() })
}

// Slots numbers what the CEL of a point reads, so that a Run works each out
// once. A layer's slots begin with those of the layer below.
type Slots []Read
