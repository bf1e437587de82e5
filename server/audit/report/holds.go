package report

import (
	"cmp"
	"maps"
	"slices"

	"signalbox/server/audit"
)

// A holdTally counts the decisions of a contract that gives reasons: routing, or launches.
type holdTally struct {
	all      sliceTally
	outcomes counts
	versions map[versionKey]*sliceTally
	contexts map[string]*contextTally // by name
}

type contextTally struct{ values map[string]*sliceTally }

type sliceTally struct {
	decisions, held, warned int
	holds, warnings         counts
}

func (t *holdTally) add(o *observation) {
	t.all.add(o)
	t.outcomes.add(o.Outcome)
	at(&t.versions, keyOf(&o.Record)).add(o)
	for name, value := range o.labels {
		c := at(&t.contexts, name)
		at(&c.values, bounded(c.values, value)).add(o)
	}
}

func (t *sliceTally) add(o *observation) {
	t.decisions++
	if o.Held() {
		t.held++
		t.holds.add(o.reasons...)
	}
	if len(o.Warnings) > 0 {
		t.warned++
		t.warnings.add(o.Warnings...)
	}
}

func (t *holdTally) report(packs []pack) *Routing {
	if t.all.decisions == 0 {
		return nil
	}
	r := &Routing{Slice: slice("", &t.all), Outcomes: t.outcomes.shares(t.all.decisions)}
	for _, p := range packs {
		var parts []*sliceTally
		for _, v := range p.versions {
			if part := t.versions[v.versionKey]; part != nil {
				parts = append(parts, part)
			}
		}
		if parts != nil {
			r.Packs = append(r.Packs, slice(p.name, parts...))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.contexts)) {
		if all := t.contexts[name].values; len(all) == 1 && all[audit.NotGiven] != nil {
			continue
		}
		var values []Slice
		for value, part := range t.contexts[name].values {
			values = append(values, slice(name+"="+value, part))
		}
		slices.SortFunc(values, func(a, b Slice) int {
			return cmp.Or(cmp.Compare(b.Decisions, a.Decisions), cmp.Compare(a.Name, b.Name))
		})
		r.Contexts = append(r.Contexts, values...)
	}
	return r
}

// slice adds tallies together.
func slice(name string, parts ...*sliceTally) Slice {
	t := sliceTally{holds: counts{}, warnings: counts{}}
	for _, p := range parts {
		t.decisions, t.held, t.warned = t.decisions+p.decisions, t.held+p.held, t.warned+p.warned
		for reason, n := range p.holds {
			t.holds[reason] += n
		}
		for reason, n := range p.warnings {
			t.warnings[reason] += n
		}
	}
	n := t.decisions
	return Slice{name, n, share("held", t.held, n), share("warned", t.warned, n), t.holds.shares(n), t.warnings.shares(n)}
}
