package branch

import (
	"slices"

	"signalbox/engine/contract"
)

// A ruling is a turn as an inherited layer decides it, where its final rules
// choose something. A later layer can't arrange that they are never asked.
type ruling struct {
	*Facts
	answer contract.Answer
	points []*contract.Point // at which they chose
}

// ruling returns that of the last layer to have one, which heeds those before it, or nil.
func (c *Case) ruling(rules contract.Rules) (last *ruling) {
	for _, r := range rules.Rulings() {
		layer := r.Case.(*Case)
		c.keep(layer)
		var points []*contract.Point
		for _, result := range r.Results {
			if result.Final && result.Point != judge {
				points = append(points, result.Point)
			}
		}
		if points != nil && !slices.ContainsFunc(r.Results, func(r contract.Result) bool { return r.Err != nil }) {
			last = &ruling{layer.facts, r.Answer, points}
		}
	}
	return last
}

// Following implements contract.Case. The words and the scores stay this layer's
// own, so that a later one can't starve a final rule by changing them.
func (c *Case) Following(later contract.Case) contract.Case {
	followed, chosen := c.clone(), later.(*Case).facts
	followed.facts.Category, followed.facts.Group, followed.facts.GroupRule = chosen.Category, chosen.Group, chosen.GroupRule
	return followed
}

func (c *Case) clone() *Case {
	return &Case{decider: c.decider, request: c.request, facts: new(*c.facts), unknowns: c.unknowns}
}

// pairing returns what the point branch.pair must give.
func (r *ruling) pairing() string {
	if r.Offered.Tiers == nil {
		return asTopics
	}
	return asGroups
}

// needsPrimary reports whether the turn must stay out of a category with one group.
func (r *ruling) needsPrimary() bool {
	return r != nil && r.Group == Primary && slices.Contains(r.points, group)
}

// chooses reports whether final rules chose the category or the group.
func (r *ruling) chooses() bool {
	return r != nil && (slices.Contains(r.points, category) || slices.Contains(r.points, group))
}
