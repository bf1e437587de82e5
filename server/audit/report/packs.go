package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/launch"
	"signalbox/server/audit"
)

// A Usage is what some decisions asked of a pack's rules.
type Usage struct {
	Contracts map[engine.Contract]bool
	Referred  bool // there was a judge, so the rules of branch.judge could fire
	Fired     map[string]bool
}

// NewUsage returns the Usage of no decisions.
func NewUsage() Usage { return Usage{Contracts: map[engine.Contract]bool{}, Fired: map[string]bool{}} }

// NeverFired returns the rules of a pack that were asked, and fired in none of the decisions.
func (u Usage) NeverFired(e *engine.Engine) (ids []string) {
	for _, rule := range e.Rules() {
		contract, point, _ := strings.Cut(rule.Point, ".")
		if rule.Point == launch.Point {
			contract = string(engine.Launch)
		}
		if u.Contracts[engine.Contract(contract)] && (point != "judge" || u.Referred) && !u.Fired[rule.ID] && !rule.Implied() {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// A packKey stands for one pack through all its revisions.
type packKey struct {
	name string // the service's for it or, for the main pack, the one in its manifest
	main bool
}

func packKeyOf(r *audit.Record, store *audit.PackStore) packKey {
	if r.Pack != "" || !r.IsDecision() {
		return packKey{name: r.Pack}
	}
	if kept, err := store.Find(r.Digest); err == nil {
		return packKey{kept.Engine.Pack().Name, true}
	}
	return packKey{r.Digest[:min(len(r.Digest), len("sha256:")+12)], true}
}

// A packTally counts the decisions of one pack.
type packTally struct {
	Usage
	key              packKey
	label            string // what the report calls it
	decisions, turns int

	// Of its latest decision.
	time                       time.Time
	servedAs, digest, baseline string
}

func (p *packTally) add(o *observation) {
	if p.decisions++; p.decisions == 1 {
		p.key, p.Usage = o.pack, NewUsage()
	}
	if o.Contract == engine.Branch {
		p.turns++
	}
	if !o.Time.Before(p.time) {
		p.time, p.servedAs, p.digest, p.baseline = o.Time, o.Pack, o.Digest, o.Baseline
	}
	if o.Valid() {
		p.Contracts[o.Contract], p.Referred = true, p.Referred || o.Referral != ""
	}
	for _, id := range o.Fired {
		p.Fired[id] = true
	}
}

// labelPacks tells the main pack from one that was served under its name, and sorts the packs by label.
func labelPacks(packs map[packKey]*packTally) []*packTally {
	for key, p := range packs {
		p.label = key.name
		if key.main && packs[packKey{name: key.name}] != nil {
			p.label += " (" + MainPack + ")"
		}
	}
	return slices.SortedFunc(maps.Values(packs), func(a, b *packTally) int { return cmp.Compare(a.label, b.label) })
}

func (p *packTally) report(store *audit.PackStore) Pack {
	s := Pack{Name: p.label, ServedAs: p.servedAs, Digest: p.digest, Decisions: p.decisions}
	if kept, err := store.Under(p.digest, p.baseline); err != nil {
		s.Unknown = err.Error()
	} else {
		s.NeverFired = p.NeverFired(kept.Engine)
	}
	return s
}
