package rules

import (
	"cmp"
	"slices"
)

// RevisionOf returns the pack's own revision of a baseline: the lowest of its layers with that name, or nil.
func (p *Pack) RevisionOf(baseline *Pack) *Pack {
	for _, layer := range slices.Backward(p.Layers()) {
		if layer.Name == baseline.Name {
			return layer
		}
	}
	return nil
}

// RulesUnder returns the pack's rules under a baseline in service, whose final
// rules come first, and take the place of those in the pack's own revision of it.
func (p *Pack) RulesUnder(baseline *Pack) []*Rule {
	revision := p.RevisionOf(baseline)
	inRevision := map[Pos]*Rule{}
	for _, r := range revision.Rules {
		inRevision[r.At] = r
	}
	untouched := map[string]bool{} // by the revision's ids
	for _, r := range p.Rules {
		if old := inRevision[r.At]; old != nil {
			untouched[old.ID] = len(r.Waivers) == len(old.Waivers)
		}
	}
	// A rule that is only ahead of a final one is still the team's to disable or replace.
	binds := func(r *Rule) bool {
		return r != nil && r.finalIn != nil && (r.Final || untouched[r.ID] || revision.Rule(r.ID) == nil)
	}

	var own []*Rule
	taken := map[string]bool{}
	for _, r := range p.Rules {
		if old := inRevision[r.At]; old != nil && r.finalIn == old.finalIn {
			live := baseline.Rule(old.ID)
			if binds(live) || live == nil && old.Final {
				continue
			}
			r = new(*r)
			r.Final, r.finalIn = false, nil
		}
		own, taken[r.ID] = append(own, r), true
	}
	var final []*Rule
	shown := map[*File]*File{} // the baseline's own files, named as inherited ones are
	for _, f := range baseline.Files.OfKind(RuleFile) {
		shown[f] = Files{f}.inLayer(baseline.Name)[0]
	}
	for _, r := range baseline.Rules {
		if !binds(r) {
			continue
		}
		r = new(*r)
		r.origin, r.At.File = r.At, cmp.Or(shown[r.At.File], r.At.File)
		if taken[r.ID] {
			r.ID = r.qualifiedID()
		}
		final = append(final, r)
	}
	return append(final, own...)
}

// Origin tells a rule from every other, and is the same in each copy of it.
func (r *Rule) Origin() Pos { return cmp.Or(r.origin, r.At) }
