package quality

import (
	"slices"
	"strings"

	"signalbox/engine/text"
)

// A corpus is labelled turns as terms. Each term is kept once, and has a number.
type corpus struct {
	words    *text.Vocabulary
	terms    []text.Term // with no Value
	numbers  map[termKey]int32
	examples []*example
}

type termKey struct{ language, name string }

// An example is a labelled turn that holds words of the person's.
type example struct {
	*turn
	of       *conversation
	language string // as the pack tells it; empty for its first
	features []feature
	extra    bool
}

// A feature is a term of an example, by its number, with its value there.
type feature struct {
	term  int32
	value float32
}

// add reads each labelled turn.
func (c *corpus) add(conversations []*conversation, extra bool) {
	v := c.words
	// A list with a role serves the grammar or the choice of category, and says nothing of the work.
	hasRole := map[string]bool{}
	for _, list := range v.Lists {
		hasRole[list.Name.Value] = list.Role != ""
	}
	for _, of := range conversations {
		for _, t := range of.turns {
			if !t.labelled() {
				continue
			}
			terms := slices.DeleteFunc(v.Terms(of.message(t, v)), func(term text.Term) bool { return hasRole[term.List()] })
			if len(terms) == 0 {
				continue
			}
			e := &example{turn: t, of: of, language: terms[len(terms)-1].Language, features: make([]feature, len(terms)), extra: extra}
			for i, term := range terms {
				e.features[i] = feature{c.number(term), float32(term.Value)}
			}
			c.examples = append(c.examples, e)
		}
	}
}

func (c *corpus) number(term text.Term) int32 {
	key := termKey{term.Language, term.Name}
	n, known := c.numbers[key]
	if !known {
		n = int32(len(c.terms))
		c.numbers[key], c.terms = n, append(c.terms, text.Term{Name: term.Name, Language: term.Language})
	}
	return n
}

// dropRare forgets the terms that too few examples have for them to be learnt,
// which is most terms, unless they are inherited. It numbers the rest in order
// of their names, so that the order of the rows doesn't change a sum.
func (c *corpus) dropRare(inherited map[string][]text.Weight) {
	counts := make([]int32, len(c.terms))
	for _, e := range c.examples {
		for _, f := range e.features {
			counts[f.term]++
		}
	}
	for _, weights := range inherited {
		for _, w := range weights {
			if n, seen := c.numbers[termKey{w.Language, w.Term}]; seen {
				counts[n] = floorConversations
			}
		}
	}
	all := c.terms
	c.terms, c.numbers = nil, map[termKey]int32{}
	var kept []text.Term
	for n, term := range all {
		if counts[n] >= floorConversations || term.Kind() == text.BiasTerm {
			kept = append(kept, term)
		}
	}
	slices.SortFunc(kept, func(a, b text.Term) int { return strings.Compare(a.Language+"\n"+a.Name, b.Language+"\n"+b.Name) })
	for _, term := range kept {
		c.number(term)
	}
	renumbered := counts
	for n, term := range all {
		if number, found := c.numbers[termKey{term.Language, term.Name}]; found {
			renumbered[n] = number
		} else {
			renumbered[n] = -1
		}
	}
	for _, e := range c.examples {
		for i := range e.features {
			e.features[i].term = renumbered[e.features[i].term]
		}
		e.features = slices.Clone(slices.DeleteFunc(e.features, func(f feature) bool { return f.term < 0 }))
	}
}
