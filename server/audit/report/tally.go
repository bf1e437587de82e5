package report

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/server/audit"
)

// A Tally counts records, in memory that doesn't grow with their number. The zero Tally counts them all.
type Tally struct {
	Since, Until time.Time // the period, which includes Since and not Until; either may be zero
	Pack         string    // if set, only the pack that the service gave this name

	sum      Report // the fields that are plain counts
	versions map[versionKey]*version
	shadow   counts
	routing  routingTally
	branch   branchTally
	judge    judgeTally
	referred bool // there was a judge, so the rules of branch.judge could fire
	sample   sample
}

type versionKey struct{ pack, digest string }

// A version is the decisions of one digest, under one name.
type version struct {
	versionKey
	latest    time.Time
	decisions map[engine.Contract]int
	fired     map[string]bool
	routing   sliceTally
}

// Add counts a record, and keeps nothing that refers to it.
func (t *Tally) Add(r *audit.Record) {
	o, err := t.observe(r)
	if err != nil {
		t.sum.Unreadable++
		return
	}
	t.add(&o)
}

// Read counts the lines in the files of logs, on every core.
func (t *Tally) Read(names []string) error {
	type batch struct {
		observations []observation
		unreadable   int
		err          error
	}
	return audit.Map(names, func(b *batch, line lines.Line) {
		var o observation
		r, err := audit.Parse(line.Data)
		if errors.Is(err, audit.ErrNewer) {
			b.err = err
		} else if err == nil {
			o, err = t.observe(r)
		}
		if err != nil {
			b.unreadable++
		} else {
			b.observations = append(b.observations, o)
		}
	}, func(_ string, b *batch) error {
		t.sum.Unreadable += b.unreadable
		for i := range b.observations {
			t.add(&b.observations[i])
		}
		return b.err
	})
}

func (t *Tally) covers(h *audit.Head) bool {
	ours := t.Pack == "" || h.Pack == t.Pack || h.Kind() == audit.GapLine
	return ours && !h.Time.Before(t.Since) && (t.Until.IsZero() || h.Time.Before(t.Until))
}

func (t *Tally) add(o *observation) {
	if !t.covers(&o.Head) {
		return
	}
	if o.Gap != nil {
		t.sum.Lost += o.Gap.Lost
		t.sum.Refused += o.Gap.Refused
	}
	if o.Shadow != nil {
		t.shadow.add(o.Shadow.Transition)
	}
	if o.Kind() != audit.DecisionLine {
		return
	}
	t.sum.Decisions++
	if t.sum.From.IsZero() || o.Time.Before(t.sum.From) {
		t.sum.From = o.Time
	}
	if o.Time.After(t.sum.To) {
		t.sum.To = o.Time
	}
	v := t.versionOf(o)
	if o.Contract == engine.Routing {
		t.routing.add(o)
		v.routing.add(o)
		return
	}
	t.branch.add(o)
	t.judge.add(o.Judge)
	t.referred = t.referred || o.Referral != ""
	t.sample.add(o.sampled)
}

// versionOf counts a decision for its pack.
func (t *Tally) versionOf(o *observation) *version {
	key := versionKey{o.Pack, o.Digest}
	v := at(&t.versions, key)
	if v.fired == nil {
		*v = version{versionKey: key, decisions: map[engine.Contract]int{}, fired: map[string]bool{}}
	}
	v.decisions[o.Contract]++
	if !o.Time.Before(v.latest) {
		v.latest = o.Time
	}
	for _, id := range o.Fired {
		v.fired[id] = true
	}
	return v
}

// Report sums up what was counted. The packs on the shelf give the names of
// the rules that never fired, and the answers under other thresholds.
func (t *Tally) Report(shelf *audit.Shelf) *Report {
	r := t.sum
	r.Shadow = t.shadow.shares(r.Decisions)
	packs := t.packs(shelf)
	for _, p := range packs {
		r.Packs = append(r.Packs, p.summary(shelf, t.referred))
	}
	r.Routing = t.routing.report(packs)
	r.Branch = t.branch.report()
	if r.Branch != nil {
		r.Judge = t.judge.report(r.Branch.Turns)
		busiest := slices.MaxFunc(packs, func(a, b pack) int { return cmp.Compare(a.decisions(engine.Branch), b.decisions(engine.Branch)) })
		r.Branch.Thresholds = t.sample.thresholds(busiest, shelf)
	}
	return &r
}

// A pack is the versions that go by one name, oldest first.
type pack struct {
	name     string
	versions []*version
}

// packs names each version as the service did, or else as its manifest does, or else by its digest.
func (t *Tally) packs(shelf *audit.Shelf) (packs []pack) {
	byName := map[string][]*version{}
	for _, v := range t.versions {
		name := v.pack
		if name == "" {
			name = v.digest[:min(len(v.digest), len("sha256:")+12)]
			if kept, err := shelf.Find(v.digest); err == nil {
				name = kept.Engine.Pack().Name
			}
		}
		byName[name] = append(byName[name], v)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		slices.SortFunc(byName[name], func(a, b *version) int { return cmp.Or(a.latest.Compare(b.latest), cmp.Compare(a.digest, b.digest)) })
		packs = append(packs, pack{name, byName[name]})
	}
	return packs
}

func (p pack) digest() string { return p.versions[len(p.versions)-1].digest }

func (p pack) decisions(contract engine.Contract) (n int) {
	for _, v := range p.versions {
		n += v.decisions[contract]
	}
	return n
}

func (p pack) summary(shelf *audit.Shelf, referred bool) Pack {
	s := Pack{Name: p.name, Digest: p.digest(), Decisions: p.decisions(engine.Routing) + p.decisions(engine.Branch)}
	kept, err := shelf.Find(s.Digest)
	if err != nil {
		s.Unknown = err.Error()
		return s
	}
	for _, rule := range kept.Engine.Pack().Rules {
		contract, point, _ := strings.Cut(rule.Point, ".")
		reached := p.decisions(engine.Contract(contract)) > 0 && (point != "judge" || referred)
		if reached && !slices.ContainsFunc(p.versions, func(v *version) bool { return v.fired[rule.ID] }) {
			s.NeverFired = append(s.NeverFired, rule.ID)
		}
	}
	return s
}
