package diff

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/contract"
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
	transition := transitionOf(old, next)
	if transition == "" {
		return nil
	}
	before, after := summaries(old, next)
	return &Change{transition, responsible(old, next), before, after}
}

// transitionOf names the greatest difference between two decisions, and is
// empty if there is none. The other contract's answer is the same in both.
func transitionOf(old, next *engine.Decision) string {
	a, b := &old.Routing, &next.Routing
	var how string
	switch {
	case old.Outcome() != next.Outcome() || old.Branch.Category != next.Branch.Category || old.Branch.BranchID != next.Branch.BranchID:
	case !sameTarget(old.Branch.Assessment, next.Branch.Assessment):
		how = ", with another score"
	case a.TaskClass != b.TaskClass || !sameTarget(a.Route, b.Route):
		how = ", on another route"
	case !slices.Equal(a.Reasons, b.Reasons):
		how = ", for other reasons"
	case a.PolicyRevision != b.PolicyRevision:
		how = ", under another revision"
	default:
		return ""
	}
	return old.Choice() + " → " + next.Choice() + how
}

// summaries puts two decisions in a few words, to which it adds whatever differs and those leave out.
func summaries(old, next *engine.Decision) (before, after string) {
	before, after = old.Summary(), next.Summary()
	show := func(name, was, is string) {
		if was != is {
			before, after = before+", "+name+" "+was, after+", "+name+" "+is
		}
	}
	if a, b := old.Routing.Route, next.Routing.Route; a != nil && b != nil && old.Routing.TaskClass == next.Routing.TaskClass {
		show("runtime", a.Runtime, b.Runtime)
		show("effort", a.Effort, b.Effort)
		show("revision", old.Routing.PolicyRevision, next.Routing.PolicyRevision)
	}
	return before, after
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
				note("+", f.Rule, old)
			} else if was.Outcome != f.Outcome || was.Add != f.Add {
				note("~", f.Rule, old)
			}
		}
		for _, f := range before.all {
			if _, fired := after.byID[f.Rule.ID]; !fired {
				note("-", f.Rule, next)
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
	all  []contract.Firing
	byID map[string]contract.Firing
}

func firings(d *engine.Decision, i int) (set firingSet) {
	if i < len(d.Points) && d.Points[i].Fired != nil {
		set = firingSet{d.Points[i].Fired, map[string]contract.Firing{}}
	}
	for _, f := range set.all {
		set.byID[f.Rule.ID] = f
	}
	return set
}
