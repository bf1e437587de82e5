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
	versions  map[versionKey]*version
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
	key := keyOf(&o.Record)
	at(&t.versions, key).add(key, o)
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

func (t *tally) report(shelf *audit.Shelf) *Report {
	packs := groupVersions(t.versions, shelf)
	r := &Report{
		Decisions: t.decisions, From: t.from, To: t.to, Shadow: t.shadow.shares(t.shadowed),
		Routing: t.routing.report(packs), Launches: t.launches.report(packs), Branch: t.branch.report(),
	}
	for _, p := range packs {
		r.Packs = append(r.Packs, p.summary(shelf))
	}
	if r.Branch != nil {
		r.Judge = t.judge.report(r.Branch.Turns)
		busiest := slices.MaxFunc(packs, func(a, b pack) int { return cmp.Compare(a.turns(), b.turns()) })
		r.Branch.Thresholds = t.sample.thresholds(busiest, shelf)
	}
	return r
}
