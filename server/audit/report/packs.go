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

type versionKey struct{ pack, digest, baseline string }

func keyOf(r *audit.Record) versionKey { return versionKey{r.Pack, r.Digest, r.Baseline} }

// A version is the decisions of one digest, under one name and one baseline.
type version struct {
	versionKey
	Usage
	latest           time.Time
	decisions, turns int
}

func (v *version) add(key versionKey, o *observation) {
	if v.decisions++; v.decisions == 1 {
		v.versionKey, v.Usage = key, NewUsage()
	}
	if o.Contract == engine.Branch {
		v.turns++
	}
	if o.Time.After(v.latest) {
		v.latest = o.Time
	}
	v.Contracts[o.Contract], v.Referred = true, v.Referred || o.Referral != ""
	for _, id := range o.Fired {
		v.Fired[id] = true
	}
}

// A pack is the versions that go by one name, oldest first.
type pack struct {
	name     string
	versions []*version
}

// groupVersions names each version as the service did, or else as its manifest does.
func groupVersions(versions map[versionKey]*version, shelf *audit.Shelf) (packs []pack) {
	served := map[string]bool{}
	for key := range versions {
		served[key.pack] = true
	}
	byName := map[string][]*version{}
	for _, v := range versions {
		name := v.pack
		if name == "" {
			if name = manifestName(v.digest, shelf); served[name] {
				name += " (" + MainPack + ")"
			}
		}
		byName[name] = append(byName[name], v)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		slices.SortFunc(byName[name], func(a, b *version) int {
			return cmp.Or(a.latest.Compare(b.latest), cmp.Compare(a.digest, b.digest), cmp.Compare(a.baseline, b.baseline))
		})
		packs = append(packs, pack{name, byName[name]})
	}
	return packs
}

// manifestName returns a pack's own name or, if it was not kept, the start of its digest.
func manifestName(digest string, shelf *audit.Shelf) string {
	if kept, err := shelf.Find(digest); err == nil {
		return kept.Engine.Pack().Name
	}
	return digest[:min(len(digest), len("sha256:")+12)]
}

func (p pack) latest() *version { return p.versions[len(p.versions)-1] }

func (p pack) has(key versionKey) bool {
	return slices.ContainsFunc(p.versions, func(v *version) bool { return v.versionKey == key })
}

func (p pack) turns() (n int) {
	for _, v := range p.versions {
		n += v.turns
	}
	return n
}

func (p pack) summary(shelf *audit.Shelf) Pack {
	s, usage := Pack{Name: p.name, ServedAs: p.latest().pack, Digest: p.latest().digest}, NewUsage()
	for _, v := range p.versions {
		s.Decisions, usage.Referred = s.Decisions+v.decisions, usage.Referred || v.Referred
		maps.Copy(usage.Contracts, v.Contracts)
		maps.Copy(usage.Fired, v.Fired)
	}
	if kept, err := shelf.Under(s.Digest, p.latest().baseline); err != nil {
		s.Unknown = err.Error()
	} else {
		s.NeverFired = usage.NeverFired(kept.Engine)
	}
	return s
}
