package diff

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// The signs of a rule in [Change.Rules].
const (
	fires  = '+'
	warns  = '?'
	stops  = '-'
	alters = '~'
	errs   = '!'
)

// A move is a rule that does otherwise under the new pack.
type move struct {
	sign  byte
	id    string
	point string
}

// movesOf lists the moves between two decisions, point by point.
func movesOf(old, next *engine.Decision) (moves []move) {
	switch {
	case next.Err != nil && next.Err.Rule != nil:
		if old.Err == nil || old.Err.Rule == nil || old.Err.Rule.ID != next.Err.Rule.ID {
			return []move{{errs, next.Err.Rule.ID, next.Err.Rule.Point}}
		}
	case old.Err != nil && old.Err.Rule != nil:
		return []move{{alters, old.Err.Rule.ID, old.Err.Rule.Point}}
	}
	if old.Problems != nil || next.Problems != nil {
		return nil
	}
	olds, news := results(old, next), results(next, old)
	for _, after := range news {
		before := resultAt(olds, after.Point)
		if after.Err != nil && before.Err == nil {
			moves = append(moves, move{errs, after.Err.Rule.ID, after.Point.Name})
		} else if !slices.EqualFunc(before.Fired, after.Fired, alike) {
			moves = appendMoves(moves, before.Fired, after.Fired)
		}
	}
	for _, before := range olds {
		if resultAt(news, before.Point).Point == nil {
			moves = appendMoves(moves, before.Fired, nil)
		}
	}
	return moves
}

// resultAt returns the zero Result if the point was not evaluated.
func resultAt(results []contract.Result, point *contract.Point) contract.Result {
	if i := slices.IndexFunc(results, func(r contract.Result) bool { return r.Point == point }); i >= 0 {
		return results[i]
	}
	return contract.Result{}
}

func appendMoves(moves []move, before, after []contract.Firing) []move {
	unmatched := make(map[string]contract.Firing, len(before))
	for _, f := range before {
		unmatched[f.Rule.ID] = f
	}
	for _, f := range after {
		was, fired := unmatched[f.Rule.ID]
		delete(unmatched, f.Rule.ID)
		switch {
		case fired && alike(was, f):
		case f.Warns:
			moves = append(moves, move{warns, f.Rule.ID, f.Rule.Point})
		case !fired || was.Warns:
			moves = append(moves, move{fires, f.Rule.ID, f.Rule.Point})
		default:
			moves = append(moves, move{alters, f.Rule.ID, f.Rule.Point})
		}
	}
	for _, f := range before {
		if _, stopped := unmatched[f.Rule.ID]; stopped {
			moves = append(moves, move{stops, f.Rule.ID, f.Rule.Point})
		}
	}
	return moves
}

func alike(a, b contract.Firing) bool {
	return a.Rule.ID == b.Rule.ID && a.Outcome == b.Outcome && a.Add == b.Add && a.Warns == b.Warns
}

// responsible names the cause of a change. One edit can move many later rules,
// so it keeps those that were edited or, if none was, those of the first point to differ.
// If no rule moved, it gives the cause in words.
func responsible(old, next *engine.Decision, moves []move) (rules []string, cause string) {
	switch {
	case moves != nil:
	case old.Problems != nil || next.Problems != nil:
		return nil, "the packs take different context"
	case isUnresolved(old) || isUnresolved(next):
		return nil, "only one of the packs has this reviewed policy"
	case noRuleApplies(old) && !noRuleApplies(next):
		return nil, "the new pack has a rule that applies, and the old one had none"
	case noRuleApplies(next) && !noRuleApplies(old):
		return nil, "the old pack had a rule that applies, and the new one has none"
	case noRuleApplies(old):
		return nil, "only one of the packs has rules for this, and none of them applies"
	default:
		return nil, "the packs differ in a reviewed policy"
	}
	var edited, earliest []string
	for _, m := range moves {
		name := string(m.sign) + m.id
		if rule := old.Engine().Rule(m.id); rule == nil || !rule.Equal(next.Engine().Rule(m.id)) {
			edited = append(edited, name)
		}
		if m.point == moves[0].point {
			earliest = append(earliest, name)
		}
	}
	if edited != nil {
		return edited, ""
	}
	return earliest, ""
}

func isUnresolved(d *engine.Decision) bool {
	return slices.Contains(answerOf[routing.Result](d).Reasons, routing.PolicyUnresolved) ||
		slices.Contains(answerOf[launch.Result](d).Reasons, routing.PolicyUnresolved)
}

// noRuleApplies reports whether a request was held or denied for want of any rule to ask.
func noRuleApplies(d *engine.Decision) bool {
	return d.Err != nil && d.Err.Rule == nil || slices.Contains(answerOf[launch.Result](d).Reasons, launch.NoRule)
}
