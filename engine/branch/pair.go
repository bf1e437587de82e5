package branch

import (
	"cmp"
	"slices"

	"signalbox/engine/text"
	"signalbox/rules/reading"
)

// What the point branch.pair gives.
const (
	asGroups = "groups"
	asTopics = "topics"
)

// A Pair is the two offered branches that could be a cheap and a strong one.
type Pair struct {
	Cheap  Side `json:"cheap" doc:"The branch that says most clearly that it is cheap. Of just two, it may only be the other one."`
	Strong Side `json:"strong" doc:"The same for strong."`
	Others int  `json:"others" doc:"Further branches on offer."`

	present bool
}

// A Side is what one branch of a Pair says of itself.
type Side struct {
	ID        string `json:"id" is:"public" doc:"Its id."`
	Named     int    `json:"named" range:"-2147483647 2147483647" doc:"Words in its id that put it on this side, less those for the other."`
	Described int    `json:"described" range:"-2147483647 2147483647" doc:"The same in its description."`
	IDWords   int    `json:"idWords" doc:"Words in its id that say neither."`
	IDTopics  int    `json:"idTopics" doc:"Kinds of work that its id names, and the other's doesn't."`
	Topics    int    `json:"topics" doc:"Mentions of a kind of work, in its id and its description."`
}

// The directions in which a branch may lean.
const (
	cheapward  = -1
	strongward = 1
)

// knownTiers returns the ids of the cheap and the strong branch, if the caller said which they are.
func (c *Conversation) knownTiers() []string {
	cheap, strong := c.firstOf(Regular), c.firstOf(Primary)
	if cheap < 0 || strong < 0 {
		return nil
	}
	return []string{c.Offer[cheap].ID, c.Offer[strong].ID}
}

func (c *Conversation) firstOf(group string) int {
	return slices.IndexFunc(c.Offer, func(o Choice) bool { return o.Group == group })
}

// findPair describes the branches that lean furthest each way, if there are two such.
func findPair(v *text.Vocabulary, branches []candidate) Pair {
	cheap, strong := leaning(v, branches, cheapward), leaning(v, branches, strongward)
	if len(branches) == 2 && (cheap < 0) != (strong < 0) {
		if cheap < 0 {
			cheap = 1 - strong
		} else {
			strong = 1 - cheap
		}
	}
	if cheap < 0 || strong < 0 {
		return Pair{}
	}
	return Pair{
		Cheap: branches[cheap].side(v, cheapward, branches[strong].name), Strong: branches[strong].side(v, strongward, branches[cheap].name),
		Others: len(branches) - 2, present: true,
	}
}

// leaning returns the index of the branch that leans most clearly one way, or -1.
// An id speaks before a description, and one that names no kind of work is the clearest.
func leaning(v *text.Vocabulary, branches []candidate, direction int) int {
	found, best := -1, Side{}
	for i, b := range branches {
		s := b.side(v, direction, &unread)
		clearer := cmp.Or(min(best.IDTopics, 1)-min(s.IDTopics, 1), s.Named-best.Named, s.Described-best.Described) > 0
		if s.leans() && (found < 0 || clearer) {
			found, best = i, s
		}
	}
	return found
}

func (s *Side) leans() bool { return cmp.Or(s.Named, s.Described) > 0 }

func (b candidate) side(v *text.Vocabulary, direction int, otherName *text.Message) Side {
	strong := func(m *text.Message) int { return v.Total(m.Words, reading.Primary) }
	cheap := func(m *text.Message) int { return v.Total(m.Words, reading.Regular) }
	s := Side{
		ID: b.ID, Named: direction * (strong(b.name) - cheap(b.name)), Described: direction * (strong(b.about) - cheap(b.about)),
		IDWords: max(0, b.name.Length-strong(b.name)-cheap(b.name)),
		Topics:  v.Total(b.name.Words, reading.Topic) + v.Total(b.about.Words, reading.Topic),
	}
	if b.Group != "" {
		s.Named = direction * []int{cheapward, strongward}[slices.Index(groups, b.Group)]
	}
	for i, n := range b.name.Words {
		if n > 0 && v.Lists[i].Role == reading.Topic && otherName.Words.Of(i) == 0 {
			s.IDTopics++
		}
	}
	return s
}
