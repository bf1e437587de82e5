package branch

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/contract"
)

// A turnCase is one conversation while its next turn is decided.
type turnCase struct {
	decider *Decider
	request contract.Request
	facts   *Facts
	gaps    *contract.Gaps
}

// Open implements contract.Decider.
func (d *Decider) Open(r contract.Request) (contract.Case, error) {
	if conversation, ok := r.(*Conversation); ok {
		if problems := conversation.Validate(); problems != nil {
			return nil, problems
		}
		return &turnCase{decider: d, request: r, facts: conversation.Facts(d.Vocabulary)}, nil
	}
	return d.restore(r.(*logged))
}

// Reopen implements contract.Decider. The words and the scores are this layer's
// own, so that a later one can't starve a final rule by changing them.
func (d *Decider) Reopen(later contract.Case, at *contract.Point, rules contract.Rules) (contract.Case, error) {
	from := later.(*turnCase)
	c := &turnCase{decider: d, request: from.request, facts: new(*from.facts), gaps: from.gaps}
	if d != from.decider {
		opened, err := d.Open(from.request)
		if err != nil {
			return nil, err
		}
		c = opened.(*turnCase)
	}
	c.facts.Category = from.facts.Category
	if slices.Contains(at.Reads, "difficulty") {
		c.score(rules)
	}
	return c, nil
}

// Decide chooses the branch for the next turn, and scores the last stage.
func (c *turnCase) Decide(rules contract.Rules) contract.Answer {
	f := c.facts
	evidence := c.score(rules)

	result := rules.Eval(category, c, f.Offers)
	result.Outcome = cmp.Or(result.Outcome, f.Offer.Default)
	f.Category = result.Outcome
	why, chosen := descriptions(result), Regular

	if f.HasTwoGroups() {
		result = rules.Eval(group, c, nil)
		result.Outcome = cmp.Or(result.Outcome, Primary)
		why, chosen = append(why, descriptions(result)...), result.Outcome
	}
	if result.Err != nil {
		return nil
	}
	return new(f.Answer(chosen, why, evidence))
}

// score works out competence and difficulty, and returns the evidence for the first.
func (c *turnCase) score(rules contract.Rules) (evidence []string) {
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

func (c *turnCase) Facts() any { return c.facts }

func (c *turnCase) Gaps() *contract.Gaps { return c.gaps }
