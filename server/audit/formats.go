package audit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/inspect"
	"signalbox/engine/routing"
)

// This file holds all that this build knows of what earlier releases wrote.
//
// Format 1 has no link and no difficulty, and no packs were kept beside it. A
// shadow's disagreement is on the decision's own line, so readers look for a
// Shadow on every line. Until engine revision 2, format 2 named no engine, codec,
// baseline or turn, and a bundle's notes were only in the kept pack.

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
	if !r.isOld() || r.Baseline != "" || r.Contract == engine.Routing && r.hasSameRules(d) {
		return nil
	}
	fixes := inspect.Mended(d.Engine(), r.Contract)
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
	return slices.Equal(r.Fired, firedIn(d)) && slices.Equal(r.Warnings, d.Warnings) && r.Error == causeOf(d)
}

// isOld reports whether the record is of engine revision 1.
func (r *Record) isOld() bool { return r.Engine == 1 }

// beforeChains reports whether the record is too old to have a link, or a kept pack.
func (r *Record) beforeChains() bool { return r.Format == 1 }

// NotesOf returns the notes of the bundle that gave the decision. For an older
// record they are those of the first bundle with that content, since no others were kept.
func (r *Record) NotesOf(kept *Kept) map[string]string {
	if r.isOld() && kept != nil {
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

// TurnOf returns the Turn of a decision of branch choice. An older record has
// it in its answer and its facts, which take long to read, so upgrade leaves it out.
func TurnOf(r *Record) (Turn, error) {
	if !r.isOld() {
		return r.Turn, nil
	}
	var answer struct {
		Category   string `json:"category"`
		BranchID   string `json:"branch_id"`
		Assessment struct {
			Score *float64 `json:"score"`
		} `json:"assessment"`
	}
	var facts struct {
		Stage struct {
			Category string `json:"category"`
			Group    string `json:"group"`
		} `json:"stage"`
		Offered struct {
			Tiers []string `json:"tiers"`
		} `json:"wire"`
	}
	err := json.Unmarshal(r.Answer, &answer, lenient)
	if err == nil && r.Facts != nil {
		err = json.Unmarshal(r.Facts, &facts, lenient)
	}
	if !slices.Contains(facts.Offered.Tiers, answer.BranchID) { // a cheap and a strong branch are one category
		answer.Category = cmp.Or(answer.BranchID, answer.Category)
	}
	return Turn{cmp.Or(answer.Category, branch.SmartSaving), answer.Assessment.Score, facts.Stage.Category, facts.Stage.Group}, err
}
