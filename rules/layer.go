package rules

import "slices"

// layRulesOver puts p's rules over those of base. New rules come first, and a
// replacement keeps the place of the rule that it replaces, but none of them
// comes ahead of a final rule of its point.
func (p *Pack) layRulesOver(base *Pack, m manifest) {
	inherited := p.withoutImplied(base.Rules)
	var added []*Rule
	for _, r := range p.Rules {
		old := base.Rule(r.ID)
		if old == nil && r.Replaces && p.noteRetired(RulePart, Text{r.ID, r.At}, "so this one is your own, and comes ahead of the inherited rules") {
			r.Replaces = false
		}
		switch {
		case !r.Replaces:
			added = append(added, r)
		case old == nil:
			p.failf(r.At, "no inherited rule has the id %q, so there is none to replace%s", r.ID, DidYouMean(r.ID, idsOf(base.Rules)))
		case old.Final:
			p.failf(r.At, "the rule %q is final in %s, so it can't be replaced", r.ID, old.finalIn.LayerName())
		case r.Point != old.Point:
			p.failf(r.At, "the rule %q can only be replaced at its own point, %s", r.ID, old.Point)
		default:
			p.notef(Loosened, r.At, "replaces the rule %q of %s", r.ID, old.layer.LayerName())
			inherited = replace(inherited, old, r)
		}
	}
	inherited = p.disable(m.names("disable", m.Disable), base, inherited)
	for _, r := range added {
		if i := slices.Index(inherited, base.Rule(r.ID)); i >= 0 {
			inherited[i] = p.renameInherited(inherited[i], r)
		}
	}
	p.Rules = p.behindFinalRules(slices.Concat(added, inherited))
}

func idsOf(rules []*Rule) []string {
	ids := make([]string, len(rules))
	for i, r := range rules {
		ids[i] = r.ID
	}
	return ids
}

// replace puts a rule in the place of an old one. A replacement with dates is a
// waiver: the old rule stays behind it, for the times when it is not in force.
func replace(rules []*Rule, old, replacement *Rule) (replaced []*Rule) {
	for _, r := range rules {
		if r == old {
			replaced = append(replaced, replacement)
		}
		switch {
		case !r.isOrWaivedBy(old) || r.Final:
			replaced = append(replaced, r)
		case replacement.IsWaiver():
			waived := *r
			waived.Waivers = append(slices.Clip(r.Waivers), replacement)
			if r == old {
				waived.ID = r.qualifiedID()
			}
			replaced = append(replaced, &waived)
		}
	}
	return replaced
}

// disable drops the named rules from those that are inherited.
func (p *Pack) disable(ids []Text, base *Pack, inherited []*Rule) []*Rule {
	for _, id := range ids {
		own := slices.IndexFunc(p.Rules, func(r *Rule) bool { return r.ID == id.Value && r.Replaces })
		switch old := base.Rule(id.Value); {
		case old == nil && p.noteRetired(RulePart, id, "so disabling it does nothing"):
		case old == nil:
			p.failf(id.At, "no inherited rule has the id %q, so there is none to disable%s", id.Value, DidYouMean(id.Value, idsOf(base.Rules)))
		case slices.Contains(p.Disabled, old):
			p.failf(id.At, "%q is disabled twice", id.Value)
		case old.Final:
			p.failf(id.At, "the rule %q is final in %s, so it can't be disabled", id.Value, old.finalIn.LayerName())
		case own >= 0:
			p.failf(id.At, "%q is both disabled and replaced, at %s", id.Value, p.Rules[own].At)
		default:
			p.notef(Loosened, id.At, "disables the rule %q of %s", id.Value, old.layer.LayerName())
			p.Disabled = append(p.Disabled, old)
			inherited = slices.DeleteFunc(inherited, func(r *Rule) bool { return r.isOrWaivedBy(old) && !r.Final })
		}
	}
	return inherited
}

// renameInherited renames an inherited rule whose id the pack uses too. Both apply, so
// a parent can gain any id without breaking a child, or that child's tests.
func (p *Pack) renameInherited(inherited, own *Rule) *Rule {
	renamed := *inherited
	renamed.ID = inherited.qualifiedID()
	advice := "; add `replaces: true` to take its place"
	if inherited.Final {
		advice = ""
	}
	p.notef(sameID, own.At, "the rule at %s has the id %q too, so both apply, and that one is called %q%s", inherited.At, own.ID, renamed.ID, advice)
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
