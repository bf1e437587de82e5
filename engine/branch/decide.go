package branch

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/contract"
)

// A Case is one conversation while its next turn is decided.
type Case struct {
	decider *Decider
	request contract.Request
	facts   *Facts
	gaps    *contract.Gaps
}

// Decide chooses the branch for the next turn, and scores the last stage.
func (c *Case) Decide(rules contract.Rules) contract.Answer {
	f := c.facts
	c.settleOffer(c.tiers(rules))
	evidence := c.score(rules)

	result := rules.Eval(category, c, f.offers)
	result.Outcome = cmp.Or(result.Outcome, f.Offer.Default)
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
	if result.Err != nil {
		return nil
	}
	return c.decider.encodable(f.answer(why, evidence))
}

// tiers returns the ids of the cheap and the strong branch, if the offer has those.
func (c *Case) tiers(rules contract.Rules) []string {
	p := &c.facts.Pair
	if !p.present {
		if conversation, whole := c.request.(*Conversation); whole {
			return conversation.knownTiers()
		}
		return c.facts.Offered.Tiers
	}
	result := rules.Eval(pair, c, nil)
	if len(result.Reached) == 0 {
		result.Outcome = p.withoutRules()
	}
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
		c.gaps.Fatal = contract.ErrNotLogged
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

// Gaps implements contract.Case.
func (c *Case) Gaps() *contract.Gaps { return c.gaps }
