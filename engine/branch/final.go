package branch

import (
	"slices"

	"signalbox/engine/contract"
)

// layered is rules that may have inherited a final one.
type layered interface {
	// Earlier decides a request under the last inherited layer that made a rule
	// final. The Case is nil if there is no such layer, or it has no answer.
	Earlier(contract.Request) (contract.Case, contract.Answer, []contract.Result)
}

// A ruling is a turn as an inherited layer decides it, where one of its final
// rules fires. It keeps a later layer from arranging that the rule is never asked.
type ruling struct {
	*Facts
	answer contract.Answer
	points []*contract.Point // at which a final rule fired
}

// earlierRuling returns nil unless an inherited final rule would decide some of this turn.
func (c *Case) earlierRuling(rules contract.Rules) *ruling {
	earlier, answer, results := rules.(layered).Earlier(c.request)
	if earlier == nil {
		return nil
	}
	c.keep(earlier.(*Case))
	if standing := earlier.(*Case).standing; standing != nil {
		return standing
	}
	var points []*contract.Point
	for _, r := range results {
		if r.Point.Combine == contract.First && len(r.Fired) > 0 && r.Fired[0].Rule.Final {
			points = append(points, r.Point)
		}
	}
	if points == nil {
		return nil
	}
	return &ruling{earlier.(*Case).facts, answer, points}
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

// chooses reports whether a final rule chose the category or the group.
func (r *ruling) chooses() bool {
	return r != nil && (slices.Contains(r.points, category) || slices.Contains(r.points, group))
}

// mayStray reports whether rules could lead the turn away from a point: by how
// they pair branches, or into a category with one group. If not, no ruling is needed.
func (c *Case) mayStray() bool {
	conversation, whole := c.request.(*Conversation)
	switch f := c.facts; {
	case !whole && f.Offered.Form == Branches:
		return f.Pair.present || len(f.Offer.Categories) > 1
	case !whole:
		return 0 < len(f.Offered.TwoGroups) && len(f.Offered.TwoGroups) < len(f.Offer.Categories)
	case conversation.Form == Branches:
		return len(conversation.Offer) > max(1, len(conversation.knownTiers()))
	}
	return slices.ContainsFunc(conversation.Offer, func(o Choice) bool { return o.TwoGroups != conversation.Offer[0].TwoGroups })
}
