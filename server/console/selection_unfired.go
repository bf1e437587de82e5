package console

import (
	"slices"

	"signalbox/engine"
	"signalbox/server/audit/report"
)

// unfired is the rules of one pack that fired in none of that pack's decisions, in any period.
type unfired struct {
	Pack      string   `json:"pack"` // the name in its manifest
	Here      bool     `json:"here"` // it is the page's pack
	Decisions int      `json:"decisions"`
	Rules     []string `json:"rules"`
}

// unfired tells of the pack that a filter names, or else of the workbench's. It is nil if the console lacks that pack.
func (w *workbench) unfired(x *index, f filter) *unfired {
	name, decisions := w.folder.Name, w.ownFilter()
	if i := slices.IndexFunc(f.tags, func(t tag) bool { return t.kind == packTag }); i >= 0 {
		name, decisions = f.tags[i].name, filterOf(f.tags[i])
	} else if w.takesAll() && slices.Contains(x.tags, tag{packTag, ""}) {
		decisions = filterOf(tag{packTag, ""})
	}
	other := w.named(name)
	if other == nil || other.folder.read().engine == nil {
		return nil
	}
	e, usage := other.folder.read().engine, report.NewUsage()
	u := &unfired{Pack: e.Pack().Name, Here: other == w}
	if name == "" {
		decisions.without = w.otherDigests(x, u.Pack)
	}
	for id, total := range x.totals(x.matching(decisions), nil) {
		switch t := x.tags[id]; {
		case total == 0:
		case t.kind == ruleTag:
			usage.Fired[t.name] = true
		case t.kind == contractTag:
			u.Decisions += total
		case t.kind == askedTag:
			usage.Contracts[engine.Contract(t.name)] = true
		case t == referredTurn:
			usage.Referred = true
		}
	}
	u.Rules = usage.NeverFired(e)
	return u
}

// otherDigests returns the tags of the log's packs that have another name in their manifest.
// A hook's pack, or one that the service had before, has no name in the log, as the main one hasn't.
func (c *Console) otherDigests(x *index, name string) (others []tag) {
	store := c.newPackStore()
	for _, t := range x.tags {
		if t.kind != digestTag {
			continue
		}
		if _, known := c.log.packNames.Load(t.name); !known {
			if kept, err := store.Find(t.name); err == nil {
				c.log.packNames.Store(t.name, kept.Engine.Pack().Name)
			}
		}
		if other, known := c.log.packNames.Load(t.name); known && other != name {
			others = append(others, t)
		}
	}
	return others
}
