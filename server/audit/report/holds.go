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
	packs    map[packKey]*sliceTally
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
	at(&t.packs, o.pack).add(o)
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

func (t *holdTally) report(packs []*packTally) *Routing {
	if t.all.decisions == 0 {
		return nil
	}
	r := &Routing{Slice: t.all.report(""), Outcomes: t.outcomes.shares(t.all.decisions)}
	for _, p := range packs {
		if part := t.packs[p.key]; part != nil {
			r.Packs = append(r.Packs, part.report(p.label))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.contexts)) {
		if all := t.contexts[name].values; len(all) == 1 && all[audit.NotGiven] != nil {
			continue
		}
		var values []Slice
		for value, part := range t.contexts[name].values {
			values = append(values, part.report(name+"="+value))
		}
		slices.SortFunc(values, func(a, b Slice) int {
			return cmp.Or(cmp.Compare(b.Decisions, a.Decisions), cmp.Compare(a.Name, b.Name))
		})
		r.Contexts = append(r.Contexts, values...)
	}
	return r
}

func (t *sliceTally) report(name string) Slice {
	n := t.decisions
	return Slice{name, n, share("held", t.held, n), share("warned", t.warned, n), t.holds.shares(n), t.warnings.shares(n)}
}
