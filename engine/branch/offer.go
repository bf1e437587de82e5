package branch

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/text"
	"signalbox/rules/reading"
)

// A candidate is a Choice, with the words of its id and description.
type candidate struct {
	*Choice
	name, about *text.Message
}

// unread stands for a description that could change nothing.
var unread text.Message

var separators = strings.NewReplacer("_", " ", "/", " ", ".", " ", ":", " ")

func (c *Conversation) readOffer(v *text.Vocabulary) []candidate {
	candidates := make([]candidate, len(c.Offer))
	for i := range c.Offer {
		choice := &c.Offer[i]
		candidates[i] = candidate{choice, &unread, &unread}
		if len(c.Offer) > 1 && choice.Group == "" {
			candidates[i].name = new(v.Count(text.Whole(separators.Replace(choice.ID))))
			candidates[i].about = new(v.Count(text.Whole(choice.Description)))
		}
	}
	return candidates
}

// describeOffer fills in the categories. If tiers names a cheap and a strong
// branch, those become the groups of one.
func (c *Conversation) describeOffer(v *text.Vocabulary, f *Facts, tiers []string) {
	candidates, ranIn, ranOn, usual := f.candidates, c.Last.RanIn, c.Last.RanOn, c.Default
	if tiers != nil {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return slices.Contains(tiers, c.ID) })
		candidates, usual = append(candidates, candidate{&Choice{ID: SmartSaving, TwoGroups: true}, &unread, &unread}), SmartSaving
	}
	if i := slices.Index(tiers, ranIn); i >= 0 {
		ranIn, ranOn = SmartSaving, groups[i]
	}
	f.Offered = Offered{Form: c.Form, Tiers: tiers}
	for _, category := range candidates {
		f.Offer.Categories = append(f.Offer.Categories, category.ID)
		if category.TwoGroups {
			f.Offered.TwoGroups = append(f.Offered.TwoGroups, category.ID)
		}
	}
	f.Offer.Default = f.Offer.Categories[max(slices.Index(f.Offer.Categories, usual), 0)]
	ran := slices.Index(f.Offer.Categories, ranIn)
	if ran >= 0 {
		f.Stage.Category, ranOn = &f.Offer.Categories[ran], cmp.Or(ranOn, Regular)
	}
	if ranOn != "" {
		f.Stage.Group = &groups[slices.Index(groups, ranOn)]
	}
	if len(candidates) > 1 {
		f.Offer.rank(matches(v, &f.Latest, candidates), ran)
	}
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
	for _, subject := range m.About() {
		share(func(d *text.Message) bool { return d.About().Has(subject) })
	}
	for i, list := range v.Lists {
		has := func(d *text.Message) bool { return d.Words.Of(i)+d.Quoted.Of(i) > 0 }
		if list.Role == reading.Topic && has(m) {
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
