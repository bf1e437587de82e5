// Package diff runs two packs over the same requests, and reports which
// decisions change and which rules are responsible.
package diff

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/point"
	"signalbox/rules"
)

// A Change is how two packs' decisions of one request differ.
type Change struct {
	// Transition is such as "RECOMMEND → HOLD" or "regular → primary".
	Transition string `json:"transition"`
	// Rules is the rules responsible: "+id" fires now, "-id" no longer does,
	// "~id" gives another value, and "!id" errs.
	Rules  []string `json:"rules"`
	Before string   `json:"before"`
	After  string   `json:"after"`
}

// Compare returns how two decisions differ, or nil if only their wording does.
func Compare(old, next *engine.Decision) *Change {
	if same(old, next) {
		return nil
	}
	transition := old.Choice() + " → " + next.Choice()
	switch {
	case old.Choice() != next.Choice():
	case old.Contract == engine.Branch:
		transition += ", with another score"
	case old.Routing.TaskClass != next.Routing.TaskClass || !sameTarget(old.Routing.Route, next.Routing.Route):
		transition += ", on another route"
	case !slices.Equal(old.Routing.Reasons, next.Routing.Reasons):
		transition += ", for other reasons"
	default:
		transition += ", under another revision"
	}
	return &Change{transition, responsible(old, next), old.Summary(), next.Summary()}
}

func same(a, b *engine.Decision) bool {
	if a.Contract == engine.Branch {
		x, y := &a.Branch, &b.Branch
		return a.Outcome() == b.Outcome() && x.Category == y.Category && x.BranchID == y.BranchID && sameTarget(x.Assessment, y.Assessment)
	}
	x, y := &a.Routing, &b.Routing
	return x.PolicyRevision == y.PolicyRevision && x.TaskClass == y.TaskClass && sameTarget(x.Route, y.Route) && slices.Equal(x.Reasons, y.Reasons)
}

func sameTarget[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// responsible returns the rules that fired differently. One edit can move many
// later rules, so it keeps those that were edited or, if none was, those of the
// first point to differ.
func responsible(old, next *engine.Decision) []string {
	if old.Err != nil && old.Err.Rule != nil && next.Err == nil {
		return []string{"~" + old.Err.Rule.ID}
	} else if next.Err != nil && next.Err.Rule != nil {
		return []string{"!" + next.Err.Rule.ID}
	}
	var edited, earliest []string
	for i := range max(len(old.Points), len(next.Points)) {
		var moved []string
		note := func(sign string, rule *rules.Rule, other *engine.Decision) {
			if moved = append(moved, sign+rule.ID); !rule.Equal(other.Pack().Rule(rule.ID)) {
				edited = append(edited, sign+rule.ID)
			}
		}
		before, after := firings(old, i), firings(next, i)
		for _, f := range after.all {
			if was, fired := before.byID[f.Rule.ID]; !fired {
				note("+", f.Rule.Rule, old)
			} else if was.Outcome != f.Outcome || was.Add != f.Add {
				note("~", f.Rule.Rule, old)
			}
		}
		for _, f := range before.all {
			if _, fired := after.byID[f.Rule.ID]; !fired {
				note("-", f.Rule.Rule, next)
			}
		}
		if earliest == nil {
			earliest = moved
		}
	}
	if edited != nil {
		return edited
	}
	return earliest
}

type firingSet struct {
	all  []point.Firing
	byID map[string]point.Firing
}

func firings(d *engine.Decision, i int) (set firingSet) {
	if i < len(d.Points) && d.Points[i].Fired != nil {
		set = firingSet{d.Points[i].Fired, map[string]point.Firing{}}
	}
	for _, f := range set.all {
		set.byID[f.Rule.ID] = f
	}
	return set
}
