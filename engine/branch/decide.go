package branch

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/contract"
)

// A Case is one conversation while its next turn is decided.
type Case struct {
	decider  *Decider
	request  contract.Request
	facts    *Facts
	unknowns *contract.Unknowns

	earlier []*Case // the turn as inherited final rules read it, where their words differ
}

// Decide chooses the branch for the next turn, and scores the last stage. If a
// rule errs there is no answer, unless an inherited final rule chooses one.
func (c *Case) Decide(rules contract.Rules) contract.Answer {
	f, final := c.facts, c.ruling(rules)
	c.settleOffer(c.tiers(rules, final))
	evidence := c.score(rules)

	result := c.chooseCategory(rules, final)
	f.Category, f.Group = result.Outcome, Regular
	why := descriptions(result)

	if f.hasTwoGroups() {
		result = rules.Eval(group, c, nil)
		result.Outcome = cmp.Or(result.Outcome, Primary)
		f.Group, why = result.Outcome, append(why, descriptions(result)...)
		if len(result.Fired) > 0 {
			f.GroupRule = result.Fired[0].Rule.ID
		}
	}
	switch {
	case result.Err == nil:
		return f.answer(why, evidence)
	case final.chooses(): // with no answer the caller would use its fallback, and so get round a final rule
		return final.answer
	}
	return nil
}

func (c *Case) chooseCategory(rules contract.Rules, final *ruling) *contract.Result {
	allowed, usual := c.facts.offers, c.facts.Offer.Default
	if final.needsPrimary() {
		allowed = func(category string) bool { return slices.Contains(c.facts.Offered.TwoGroups, category) }
		if !allowed(usual) {
			usual = final.Category
		}
	}
	result := rules.Eval(category, c, allowed)
	result.Outcome = cmp.Or(result.Outcome, usual)
	return result
}

// tiers returns the ids of the cheap and the strong branch, if the offer has those.
func (c *Case) tiers(rules contract.Rules, final *ruling) []string {
	p := &c.facts.Pair
	if final != nil {
		if p.present {
			rules.Eval(pair, c, func(outcome string) bool { return outcome == final.pairing() }).Outcome = final.pairing()
		}
		return final.Offered.Tiers
	}
	if !p.present {
		if conversation, whole := c.request.(*Conversation); whole {
			return conversation.knownTiers()
		}
		return c.facts.Offered.Tiers
	}
	result := rules.Eval(pair, c, nil)
	result.Outcome = cmp.Or(result.Outcome, asTopics)
	if result.Outcome == asTopics {
		return nil
	}
	return []string{p.Cheap.ID, p.Strong.ID}
}

// settleOffer derives the facts that depend on whether two branches are a pair.
// A log holds those only as they were.
func (c *Case) settleOffer(tiers []string) {
	if conversation, whole := c.request.(*Conversation); whole {
		conversation.describeOffer(c.decider.Vocabulary(), c.facts, tiers)
	} else if !slices.Equal(tiers, c.facts.Offered.Tiers) {
		c.unknowns.Fatal = contract.ErrNotLogged
	}
}

// score works out competence and difficulty, and returns the evidence for the first.
func (c *Case) score(rules contract.Rules) (evidence []string) {
	f := c.facts
	f.Competence = nil
	if f.Stage.Present {
		result := rules.Eval(competence, c, nil)
		evidence = descriptions(result)
		if evidence != nil {
			f.Competence = &result.Score
		}
	}
	f.Difficulty = rules.Eval(difficulty, c, nil).Score
	return evidence
}

// descriptions returns the words of the rules that fired.
func descriptions(r *contract.Result) (words []string) {
	for _, firing := range r.Fired {
		words = append(words, cmp.Or(strings.TrimSpace(firing.Rule.Description), firing.Rule.ID))
	}
	return words
}

// Facts implements contract.Case.
func (c *Case) Facts() any { return c.facts }

// Unknowns implements contract.Case.
func (c *Case) Unknowns() *contract.Unknowns { return c.unknowns }
