package rules

import "slices"

// layOver puts p's rules over those of base, which is nil for a pack that
// extends nothing. New rules come first; a replacement keeps the place of the
// rule that it replaces.
func (p *Pack) layOver(base *Pack, m manifest) {
	if base == nil {
		base = &Pack{}
	}
	p.Problems = append(p.Problems, base.Problems...)
	p.Lets = slices.Concat(base.Lets, p.Lets)
	p.inheritParams(base)

	inherited := slices.Clone(base.Rules)
	ids := make([]string, len(inherited))
	for i, r := range inherited {
		ids[i] = r.ID
	}
	var own []*Rule
	for _, r := range p.Rules {
		switch i := slices.Index(ids, r.ID); {
		case i < 0 && r.Replaces:
			p.failf(r.At, "no inherited rule has the id %q, so there is none to replace%s", r.ID, DidYouMean(r.ID, ids))
		case i < 0:
			own = append(own, r)
		case !r.Replaces:
			p.failf(r.At, "the id %q is inherited from %s; add `replaces: true` to take its place, or choose another id", r.ID, base.Rules[i].At)
		case r.Point != inherited[i].Point:
			p.failf(r.At, "the rule %q can only be replaced at its own point, %s", r.ID, inherited[i].Point)
		default:
			inherited[i] = r
		}
	}
	for n, id := range m.Disable {
		at := m.node.Get("disable").Index(n).Pos()
		switch i := slices.Index(ids, id); {
		case id == "": // already reported
		case i < 0:
			p.failf(at, "no inherited rule has the id %q, so there is none to disable%s", id, DidYouMean(id, ids))
		case inherited[i] == nil:
			p.failf(at, "%q is disabled twice", id)
		case inherited[i].Replaces:
			p.failf(at, "%q is both disabled and replaced, at %s", id, inherited[i].At)
		default:
			p.Disabled = append(p.Disabled, inherited[i])
			inherited[i] = nil
		}
	}
	p.Rules = slices.Concat(own, slices.DeleteFunc(inherited, func(r *Rule) bool { return r == nil }))
}
