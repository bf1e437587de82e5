package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/internal/point"
	"signalbox/rules"
)

// The kinds of note that only a compiled pack shows.
const (
	noEffect       rules.NoteKind = "no-effect"
	writablePolicy rules.NoteKind = "writable-policy"
	otherRevision  rules.NoteKind = "other-revision"
)

// Notes returns what a reviewer should know of the pack: [rules.Pack.Notes], and what its compiled rules show.
func Notes(e *engine.Engine, now time.Time) []rules.Note {
	notes := e.Pack().Notes(now)
	for i, note := range notes {
		if note.Layer != nil && onlyFinalRulesRead(e, rules.Name{Part: note.Part, Name: note.Name}, note.Layer) {
			notes[i].Kind = noEffect
			notes[i].Message += ", which has no effect: only final rules read it, and they keep their own layer's"
		}
	}
	return slices.Concat(notes, noteWritablePolicy(e), noteOtherRevision(e))
}

// onlyFinalRulesRead reports whether some rule reads a name, and none reads the value that a layer gives it.
func onlyFinalRulesRead(e *engine.Engine, name rules.Name, changedIn *rules.Pack) (read bool) {
	over := e.Pack().Layers()[:slices.Index(e.Pack().Layers(), changedIn)+1]
	for _, p := range Points(e) {
		for _, r := range p.Rules[:p.Asked] {
			if reads := Reads(e, r); !slices.Contains(reads, name) && !slices.Contains(reads, rules.Name{Part: name.Part}) {
				continue
			}
			if layer := e.Pack().FinalIn(r); layer == nil || slices.Contains(over, layer) {
				return false
			}
			read = true
		}
	}
	return read
}

// noteWritablePolicy names the final rules that take a routing policy's word. A caller sends
// the policy, and a team can add a reviewed one, so either could write its way round them.
func noteWritablePolicy(e *engine.Engine) (notes []rules.Note) {
	exposed := map[*rules.Pack][]*rules.Rule{} // by the layer that made them final
	guarded := map[*rules.Pack]bool{}
	var layers []*rules.Pack
	for _, p := range point.LayerOf(e).RulesetOf(engine.Routing).Points() {
		for _, r := range p.Rules {
			layer := e.Pack().FinalIn(r)
			switch policy, review, other := policyReads(e, r); {
			case !r.Final:
			case review && !policy && !other && p.Combine != contract.First && r.Until.IsZero():
				guarded[layer] = true
			case policy && !review:
				if exposed[layer] == nil {
					layers = append(layers, layer)
				}
				exposed[layer] = append(exposed[layer], r)
			}
		}
	}
	for _, layer := range layers {
		if slices.ContainsFunc(layer.Layers(), func(under *rules.Pack) bool { return guarded[under] }) {
			continue
		}
		rule, subject := exposed[layer][0], "the final rule %s reads"
		if len(exposed[layer]) > 1 {
			subject = "the final rules %s read"
		}
		var ids []string
		for _, r := range exposed[layer] {
			ids = append(ids, strconv.Quote(r.ID))
		}
		message := fmt.Sprintf(subject+" the routing policy, which a caller or a team can write; trust it only if `reviewed`, or add a final hold on `!reviewed`", strings.Join(ids, ", "))
		notes = append(notes, rules.Note{Kind: writablePolicy, Problem: rule.At.Problem(message)})
	}
	return notes
}

// policyReads reports whether a rule reads what a routing policy says, whether that policy is a reviewed one, and any other fact.
func policyReads(e *engine.Engine, r *rules.Rule) (policy, review, other bool) {
	for _, read := range point.LayerOf(e).Reads(r) {
		switch variable, _, _ := strings.Cut(read.Name(), "."); {
		case read.Let != nil || variable == "params" || variable == "tables":
		case variable == "reviewed" || read.Name() == "policy.name":
			review = true
		case variable == "policy" || variable == "route" || variable == "runtime":
			policy = true
		default:
			other = true
		}
	}
	return policy, review, other
}

// noteOtherRevision says so when the pack holds the baseline as it once was.
func noteOtherRevision(e *engine.Engine) []rules.Note {
	if e.Baseline() == nil {
		return nil
	}
	baseline := e.Baseline().Pack()
	held := e.Pack().RevisionOf(baseline)
	if held.Digest == baseline.Digest {
		return nil
	}
	message := fmt.Sprintf("this is %s %s, which differs from the baseline, %s; the baseline's final rules apply, and its other rules don't", held.Name, held.Revision, baseline.Revision)
	return []rules.Note{{Kind: otherRevision, Problem: held.Files.OfKind(rules.ManifestFile)[0].At(1, 1).Problem(message)}}
}
