package branch

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/text"
	"signalbox/rules"
)

// smartSavingBranches are the ids that HiRoute 0.1 gives its own two groups.
var smartSavingBranches = []string{"smart_saving_simple", "smart_saving_complex"}

// A candidate is an offered category, with the words of its id and description.
type candidate struct {
	choice
	name, about *text.Message
}

// unread stands for a description that could change nothing.
var unread text.Message

var separators = strings.NewReplacer("_", " ", "/", " ", ".", " ", ":", " ")

func (c *Conversation) describeOffer(v *text.Vocabulary, f *Facts) {
	candidates := make([]candidate, len(c.choices))
	for i, choice := range c.choices {
		candidates[i] = candidate{choice, &unread, &unread}
		if len(c.choices) > 1 && !slices.Contains(smartSavingBranches, choice.id) {
			candidates[i].name, candidates[i].about = new(v.Count(text.Whole(separators.Replace(choice.id)))), new(v.Count(text.Whole(choice.description)))
		}
	}
	f.Wire.Shape = c.shape
	ranOn, ranGroup, usual := c.ranOn, c.ranGroup, c.usual
	if c.shape == shapeBranches {
		if candidates, f.Wire.Tiers = pairTiers(v, candidates); f.Wire.Tiers != nil {
			usual = SmartSaving
		} else {
			usual = ranOn
		}
		if i := slices.Index(f.Wire.Tiers, ranOn); i >= 0 {
			ranOn, ranGroup = SmartSaving, groupNames[i]
		}
	}
	for _, category := range candidates {
		if f.Offer.Categories = append(f.Offer.Categories, category.id); category.twoGroups {
			f.Wire.TwoGroups = append(f.Wire.TwoGroups, category.id)
		}
	}
	f.Offer.Default = f.Offer.Categories[max(slices.Index(f.Offer.Categories, usual), 0)]
	ran := slices.Index(f.Offer.Categories, ranOn)
	if ran >= 0 {
		f.Stage.Category, ranGroup = &f.Offer.Categories[ran], cmp.Or(ranGroup, Regular)
	}
	if ranGroup != "" {
		f.Stage.Group = &groupNames[slices.Index(groupNames, ranGroup)]
	}
	if len(candidates) > 1 {
		f.Offer.rank(matches(v, &f.Latest, candidates), ran)
	}
}

// lean is above 0 for a branch that calls itself strong, and below 0 for a
// cheap one. Its id speaks first. A description that names more kinds of work
// than of strength may be a topic's, so its lean is not sure.
func (c *candidate) lean(v *text.Vocabulary) (lean int, sure bool) {
	const byHiRoute, byID = 1 << 20, 1 << 10
	if i := slices.Index(smartSavingBranches, c.id); i >= 0 {
		return (2*i - 1) * byHiRoute, true
	}
	of := func(m *text.Message) int { return v.Total(m.Words, rules.Primary) - v.Total(m.Words, rules.Regular) }
	named, said := of(c.name), of(c.about)
	switch topical := v.Total(c.name.Words, rules.Topic) > 0; {
	case named == 0 && topical && max(said, -said) < c.topics(v):
		return 0, false
	case named == 0:
		return said, said != 0 && max(said, -said) >= c.topics(v)
	default:
		return named*byID + said, !topical || named*said > 0
	}
}

func (c *candidate) topics(v *text.Vocabulary) int {
	return v.Total(c.name.Words, rules.Topic) + v.Total(c.about.Words, rules.Topic)
}

// pairTiers makes one category, with two groups, of the cheapest and the strongest branch.
func pairTiers(v *text.Vocabulary, branches []candidate) (categories []candidate, tiers []string) {
	leans, sure := make([]int, len(branches)), make([]bool, len(branches))
	for i := range branches {
		leans[i], sure[i] = branches[i].lean(v)
	}
	cheap, strong := slices.Index(leans, slices.Min(leans)), slices.Index(leans, slices.Max(leans))
	says := func(i, sign int) bool { // of just two, one that names no topic is the other's opposite
		return leans[i]*sign > 0 || leans[i] == 0 && len(branches) == 2 && branches[i].topics(v) == 0
	}
	if cheap == strong || !says(cheap, -1) || !says(strong, 1) || !sure[cheap] && !sure[strong] {
		return branches, nil
	}
	tiers = []string{branches[cheap].id, branches[strong].id}
	others := slices.DeleteFunc(branches, func(c candidate) bool { return slices.Contains(tiers, c.id) })
	return append(others, candidate{choice{id: SmartSaving, twoGroups: true}, &unread, &unread}), tiers
}

// matches scores each category against a message. A subject or a topic that
// they share is worth 1, divided among all the categories that share it.
func matches(v *text.Vocabulary, m *text.Message, categories []candidate) []float64 {
	scores := make([]float64, len(categories))
	var sharing []int
	share := func(has func(*text.Message) bool) {
		sharing = sharing[:0]
		for i := range categories {
			if has(categories[i].name) || has(categories[i].about) {
				sharing = append(sharing, i)
			}
		}
		for _, i := range sharing {
			scores[i] += 1 / float64(len(sharing))
		}
	}
	for _, term := range m.Terms() {
		share(func(d *text.Message) bool { return d.Terms().Has(term) })
	}
	for i, list := range v.Lists {
		has := func(d *text.Message) bool { return d.Words.Of(i)+d.Quoted.Of(i) > 0 }
		if list.Role == rules.Topic && has(m) {
			share(has)
		}
	}
	return scores
}

func (o *Offer) rank(scores []float64, ran int) {
	if ran >= 0 {
		o.StageMatch = scores[ran]
	}
	best := slices.Index(scores, slices.Max(scores))
	if scores[best] > 0 {
		o.Best, o.Match, scores[best] = &o.Categories[best], scores[best], 0
		o.Lead = o.Match - slices.Max(scores)
	}
}
