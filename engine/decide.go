package engine

import (
	"cmp"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/point"
)

// Decide chooses the branch for a conversation's next turn, and scores its
// last stage. If a rule errs there is no answer, and the Decision's Err says why.
func (e *Engine) Decide(c *branch.Conversation) *Decision {
	return e.decide(func() *branch.Facts { return c.Facts(e.vocabulary) })
}

func (e *Engine) decide(derive func() *branch.Facts) *Decision {
	d := e.newDecision(Branch, nil, 4)
	if !d.requireRules(e.competence, e.difficulty, e.category, e.group) {
		return d
	}
	facts := derive()
	d.facts = facts

	var why, evidence []string
	if facts.Stage.Present {
		competence := d.eval(e.competence, nil)
		if evidence = descriptions(competence); evidence != nil {
			facts.Competence = &competence.Score
		}
	}
	facts.Difficulty = d.eval(e.difficulty, nil).Score

	category := d.eval(e.category, facts.Offers)
	category.Outcome = cmp.Or(category.Outcome, facts.Offer.Default)
	facts.Category, why = category.Outcome, descriptions(category)

	chosen := branch.Regular
	if facts.HasTwoGroups() {
		group := d.eval(e.group, nil)
		group.Outcome = cmp.Or(group.Outcome, branch.Primary)
		chosen, why = group.Outcome, append(why, descriptions(group)...)
	}
	if d.Err == nil {
		d.Branch = facts.Answer(chosen, why, evidence)
	}
	return d
}

// descriptions returns the words of the rules that fired.
func descriptions(r *point.Result) (words []string) {
	for _, firing := range r.Fired {
		words = append(words, cmp.Or(strings.TrimSpace(firing.Rule.Description), firing.Rule.ID))
	}
	return words
}
