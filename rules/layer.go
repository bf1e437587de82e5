package rules

import "slices"

// layRulesOver puts p's rules over those of base. New rules come first, and a
// replacement keeps the place of the rule that it replaces, but none of them
// comes ahead of a final rule of its point.
func (p *Pack) layRulesOver(base *Pack, m manifest) {
	inherited := slices.Clone(base.Rules)
	ids := idsOf(inherited)
	var added []*Rule
	for _, r := range p.Rules {
		i := slices.Index(ids, r.ID)
		if i < 0 && r.Replaces && p.noteRetired(RulePart, Text{r.ID, r.At}, "so this one is your own, and comes ahead of the inherited rules") {
			r.Replaces = false
		}
		switch {
		case !r.Replaces:
			added = append(added, r)
		case i < 0:
			p.failf(r.At, "no inherited rule has the id %q, so there is none to replace%s", r.ID, DidYouMean(r.ID, ids))
		case base.Rules[i].Final:
			p.failf(r.At, "the rule %q is final in %s, so it can't be replaced", r.ID, base.Rules[i].finalIn.LayerName())
		case r.Point != base.Rules[i].Point:
			p.failf(r.At, "the rule %q can only be replaced at its own point, %s", r.ID, base.Rules[i].Point)
		default:
			p.notef(Loosened, r.At, "replaces the rule %q of %s", r.ID, base.Rules[i].layer.LayerName())
			inherited[i] = r
		}
	}
	p.disable(m.names("disable", m.Disable), ids, inherited)
	for _, r := range added {
		if i := slices.Index(ids, r.ID); i >= 0 && inherited[i] != nil && inherited[i].layer != p {
			inherited[i] = p.yieldID(inherited[i], r)
		}
	}
	p.Rules = p.behindFinalRules(slices.Concat(added, slices.DeleteFunc(inherited, func(r *Rule) bool { return r == nil })))
}

func idsOf(rules []*Rule) []string {
	ids := make([]string, len(rules))
	for i, r := range rules {
		ids[i] = r.ID
	}
	return ids
}

// disable sets the named rules to nil in inherited, whose ids are given.
func (p *Pack) disable(names []Text, ids []string, inherited []*Rule) {
	for _, id := range names {
		switch i := slices.Index(ids, id.Value); {
		case i < 0 && p.noteRetired(RulePart, id, "so disabling it does nothing"):
		case i < 0:
			p.failf(id.At, "no inherited rule has the id %q, so there is none to disable%s", id.Value, DidYouMean(id.Value, ids))
		case inherited[i] == nil:
			p.failf(id.At, "%q is disabled twice", id.Value)
		case inherited[i].layer == p:
			p.failf(id.At, "%q is both disabled and replaced, at %s", id.Value, inherited[i].At)
		case inherited[i].Final:
			p.failf(id.At, "the rule %q is final in %s, so it can't be disabled", id.Value, inherited[i].finalIn.LayerName())
		default:
			p.notef(Loosened, id.At, "disables the rule %q of %s", id.Value, inherited[i].layer.LayerName())
			p.Disabled = append(p.Disabled, inherited[i])
			inherited[i] = nil
		}
	}
}

// yieldID renames an inherited rule whose id the pack uses too. Both apply, so
// a parent can gain any id without breaking a child, or that child's tests.
func (p *Pack) yieldID(inherited, own *Rule) *Rule {
	renamed := *inherited
	renamed.ID = inherited.layer.LayerName() + ":" + inherited.ID
	advice := "; add `replaces: true` to take its place"
	if inherited.Final {
		advice = ""
	}
	p.notef(SameID, own.At, "the rule at %s has the id %q too, so both apply, and that one is called %q%s", inherited.At, own.ID, renamed.ID, advice)
	return &renamed
}

// behindFinalRules moves each of the pack's own rules that is ahead of an
// inherited final rule of its point to just behind the last of those.
func (p *Pack) behindFinalRules(rules []*Rule) []*Rule {
	last := map[string]int{}
	for i, r := range rules {
		if r.Final && r.layer != p {
			last[r.Point] = i
		}
	}
	ordered := make([]*Rule, 0, len(rules))
	waiting := map[string][]*Rule{}
	for i, r := range rules {
		switch {
		case r.layer == p && i < last[r.Point]:
			waiting[r.Point] = append(waiting[r.Point], r)
		case i == last[r.Point]:
			ordered = append(append(ordered, r), waiting[r.Point]...)
		default:
			ordered = append(ordered, r)
		}
	}
	return ordered
}
