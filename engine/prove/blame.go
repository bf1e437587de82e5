package prove

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
)

// blame says, for each rule of either pack that may have a part in what a question asks, where it has.
func (p pair) blame(q question) map[string]*smt.Term {
	if p.before.ruleResults == nil || p.after.ruleResults == nil { // one lacks the policy, and no rule is to blame for that
		return nil
	}
	idle := ruleResult{asked: smt.False, matches: smt.False, errs: smt.False, warns: smt.False, outcome: p.Text("")}
	both := map[string]*[2]ruleResult{}
	var ids []string
	for side, a := range []answer{p.before, p.after} {
		for _, r := range a.ruleResults {
			if both[r.rule.ID] == nil {
				both[r.rule.ID], ids = &[2]ruleResult{idle, idle}, append(ids, r.rule.ID)
			}
			both[r.rule.ID][side] = r
		}
	}
	blame := map[string]*smt.Term{}
	for _, id := range ids {
		if where := q.blame(p, both[id][0], both[id][1]); where != smt.False {
			blame[id] = where
		}
	}
	return blame
}

func (c *comparer) keep(d *Difference) {
	c.Differences = append(c.Differences, *d)
	for _, id := range d.movedRules() {
		c.shown[id] = true
	}
}

// movedRules returns the rules that did otherwise on the Engine, counted as pair.moves counts them.
func (d *Difference) movedRules() (ids []string) {
	a, b := engine.As[*routing.Result](d.Old).Answer, engine.As[*routing.Result](d.New).Answer
	sameClass := a == nil || b == nil || a.TaskClass == b.TaskClass
	for _, side := range [][2]*engine.Decision{{d.Old, d.New}, {d.New, d.Old}} {
		if err := side[0].Err; err != nil && err.Rule != nil {
			ids = append(ids, err.Rule.ID)
		}
		others := slices.Collect(side[1].Fired())
		for _, result := range side[0].Points {
			for _, f := range result.Fired {
				alike := func(g contract.Firing) bool {
					return g.Rule.ID == f.Rule.ID && g.Outcome == f.Outcome && g.Warns == f.Warns
				}
				if sameClass == (result.Point.Combine != contract.First) && !slices.ContainsFunc(others, alike) {
					ids = append(ids, f.Rule.ID)
				}
			}
		}
	}
	return ids
}
