package audit

import (
	"errors"
	"slices"

	"golang.org/x/text/unicode/norm"

	"signalbox/engine"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// This file holds all that this build knows of what earlier releases wrote.
//
// Format 1 has no link and no difficulty, and no packs were kept beside it. A
// shadow's disagreement is on the decision's own line, so readers look for a
// Shadow on every line. Until engine revision 2, format 2 named no engine, codec
// or baseline, and a bundle's notes were only in the kept pack.

// upgrade fills in what an older record implies.
func (r *Record) upgrade() {
	if r.Engine == 0 && r.IsDecision() {
		r.Engine, r.Codec = 1, firstCodecs[r.Contract]
	}
}

var firstCodecs = map[engine.Contract]string{engine.Routing: routing.Codec.Name, engine.Branch: hiroute.Codec.Name}

// ErrMended is a difference on replay that is no sign of tampering.
var ErrMended = errors.New("a fix since the release that wrote it can explain that")

// fixesSince returns the fixes that can have made d, a replay of the record, differ from it.
func (r *Record) fixesSince(d *engine.Decision) []string {
	if r.Engine != 1 || r.Baseline != "" || r.Contract == engine.Routing && r.hasSameRules(d) {
		return nil
	}
	fixes := d.Engine().Mended(r.Contract)
	if slices.ContainsFunc(d.Pack().Layers(), func(layer *rules.Pack) bool {
		return slices.ContainsFunc(layer.Tables, func(t *rules.Table) bool { return t.Reread })
	}) {
		fixes = append(fixes, "a table is now read as it was meant")
	}
	if !norm.NFC.IsNormal(r.Context) {
		fixes = append(fixes, "accents in context are composed")
	}
	return fixes
}

// hasSameRules reports whether the same rules fired in d, each with an outcome
// that is written out. A routing answer follows from them, so no fix explains another.
func (r *Record) hasSameRules(d *engine.Decision) bool {
	for firing := range d.Fired() {
		if firing.Rule.Pick.Value != "" {
			return false
		}
	}
	return slices.Equal(r.Fired, appendFired(nil, d)) && slices.Equal(r.Warnings, d.Warnings) && r.Error == causeOf(d)
}

// beforeChains reports whether the record is too old to have a link, or a kept pack.
func (r *Record) beforeChains() bool { return r.Format == 1 }

// NotesOf returns the notes of the bundle that gave the decision. For an older
// record they are those of the first bundle with that content, since no others were kept.
func (r *Record) NotesOf(kept *Kept) map[string]string {
	if r.Engine == 1 && kept != nil {
		return kept.Notes
	}
	return r.Notes
}

// upgradeHeadFile makes a record of the head file of engine revision 1, which held only the end of one.
func upgradeHeadFile(line []byte) []byte {
	if len(line) > 0 && line[0] == ',' {
		return append([]byte(`{"format":2`), line...)
	}
	return line
}
