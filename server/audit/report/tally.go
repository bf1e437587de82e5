package report

import (
	"cmp"
	"slices"
	"time"

	"signalbox/engine"
	"signalbox/server/audit"
)

// A tally counts the records that pass a filter.
type tally struct {
	decisions int
	from, to  time.Time
	packs     map[packKey]*packTally
	shadow    counts
	shadowed  int // the decisions that a shadow pack can have seen: the service's, by its main pack

	routing, launches holdTally
	branch            branchTally
	judge             judgeTally
	sample            sample
}

func (t *tally) add(o *observation) {
	if o.Shadow != nil {
		t.shadow.add(o.Shadow.Transition)
	}
	if !o.IsDecision() {
		return
	}
	if t.decisions++; t.decisions == 1 || o.Time.Before(t.from) {
		t.from = o.Time
	}
	if o.Time.After(t.to) {
		t.to = o.Time
	}
	if o.Pack == "" && o.Contract != engine.Launch {
		t.shadowed++
	}
	at(&t.packs, o.pack).add(o)
	switch o.Contract {
	case engine.Routing:
		t.routing.add(o)
	case engine.Launch:
		t.launches.add(o)
	case engine.Branch:
		t.branch.add(o)
		t.judge.add(o.Judge)
		t.sample.add(o.sampled)
	}
}

func (t *tally) report(store *audit.PackStore) *Report {
	packs := labelPacks(t.packs)
	r := &Report{
		Decisions: t.decisions, From: t.from, To: t.to, Shadow: t.shadow.shares(t.shadowed),
		Routing: t.routing.report(packs), Launches: t.launches.report(packs), Branch: t.branch.report(),
	}
	for _, p := range packs {
		r.Packs = append(r.Packs, p.report(store))
	}
	if r.Branch != nil {
		r.Judge = t.judge.report(r.Branch.Turns)
		busiest := slices.MaxFunc(packs, func(a, b *packTally) int { return cmp.Compare(a.turns, b.turns) })
		r.Branch.Thresholds = t.sample.thresholds(busiest, store)
	}
	return r
}
