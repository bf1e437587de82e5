package report

import (
	"cmp"
	"maps"
	"slices"

	"signalbox/engine/routing"
)

const notGiven = "(not given)"

type routingTally struct {
	all      sliceTally
	outcomes counts
	contexts map[string]*contextTally // by name
}

type contextTally struct{ values map[string]*sliceTally }

type sliceTally struct {
	decisions, held, warned int
	holds, warnings         counts
}

func (t *routingTally) add(o *observation) {
	t.all.add(o)
	t.outcomes.add(o.Outcome)
	for name, value := range o.context {
		text := string(value)
		switch value.Kind() {
		case '0': // an amount, which makes no groups
			continue
		case '"':
			text = unquote(value)
		case 'n':
			text = notGiven
		}
		c := at(&t.contexts, name)
		at(&c.values, bounded(c.values, text)).add(o)
	}
}

func (t *sliceTally) add(o *observation) {
	t.decisions++
	if o.Outcome == routing.Hold {
		t.held++
		t.holds.add(o.answer.Reasons...)
	}
	if len(o.Warnings) > 0 {
		t.warned++
		t.warnings.add(o.Warnings...)
	}
}

func (t *routingTally) report(packs []pack) *Routing {
	if t.all.decisions == 0 {
		return nil
	}
	r := &Routing{Slice: slice("", &t.all), Outcomes: t.outcomes.shares(t.all.decisions)}
	for _, p := range packs {
		var parts []*sliceTally
		for _, v := range p.versions {
			parts = append(parts, &v.routing)
		}
		if s := slice(p.name, parts...); s.Decisions > 0 {
			r.Packs = append(r.Packs, s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.contexts)) {
		if all := t.contexts[name].values; len(all) == 1 && all[notGiven] != nil {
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
