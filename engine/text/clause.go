package text

import (
	"math"

	"signalbox/rules"
	"signalbox/rules/reading"
)

// maxClause cuts text that has no punctuation, so that memory stays bounded.
const maxClause = 512

// A token is a word of a clause, or one of its two edges.
type token struct {
	symbols  []symbol
	subject  uint32 // 0 for what names no subject
	width    int    // in half words: 1 for a Chinese character, 2 for a word
	from, to int    // in the text
	denied   bool   // a negation that follows governs a match that ends with it
}

var (
	edgeSymbols     = []symbol{clauseEdge}
	startSymbols    = []symbol{clauseEdge, messageStart}
	questionSymbols = []symbol{clauseEdge, questionMark}
	numberSymbols   = []symbol{anyNumber}
	nameSymbols     = []symbol{anyName}
)

// A match is a phrase that ends before the token at end.
type match struct {
	hit
	end int
}

// A clause gathers tokens, and then counts the phrases among them. Each list
// is counted on its own, so adding a phrase to one never changes another.
type clause struct {
	*lexicon
	tokens  []token
	matches []match
	states  []listState
	base    int // tokens before this clause, so that states needs no clearing

	counts, negated *Counts                                            // negated is nil where negation means nothing
	subjects        *Set                                               // nil where words name no subject
	report          func(list *rules.List, from, to int, negated bool) // of each match that counts; nil unless it is to be shown
}

// listState holds positions of tokens.
type listState struct {
	start, end int // of the last match that counted
	excepted   int // where the furthest exception ends
}

func (c *clause) add(t token) {
	if len(c.tokens) == 0 {
		c.tokens = append(c.tokens, token{symbols: edgeSymbols, from: t.from, to: t.from})
	}
	c.tokens = append(c.tokens, t)
	if len(c.tokens) >= maxClause {
		c.end(nil)
	}
}

// end closes the clause with an edge and counts it.
func (c *clause) end(closing []symbol) {
	if len(c.tokens) == 0 {
		return
	}
	at := c.tokens[len(c.tokens)-1].to
	c.tokens = append(c.tokens, token{symbols: closing, from: at, to: at})
	if c.negatesAfter && c.negated != nil {
		c.deny()
	}
	s := sweep{negatedFrom: math.MaxInt}
	for i := range c.tokens {
		c.find(i)
		c.count(i, &s)
	}
	c.base += len(c.tokens)
	c.tokens = c.tokens[:0]
}

// find finds the phrases that start at the token at i.
func (c *clause) find(i int) {
	c.matches = c.matches[:0]
	for _, symbol := range c.tokens[i].symbols {
		if to := c.roots[symbol]; to != 0 {
			c.walk(to, i)
		}
	}
}

// deny marks the tokens that a negation after them governs, back to the last break.
func (c *clause) deny() {
	first, excepted := 0, 0
	for i := range c.tokens {
		c.find(i)
		for _, m := range c.matches {
			if m.except && c.lists[m.list].Role == reading.NegationAfter {
				excepted = max(excepted, m.end)
			}
		}
		for _, m := range c.matches {
			switch role := c.lists[m.list].Role; {
			case m.except:
			case role == reading.Break:
				first = m.end
			case role == reading.NegationAfter && m.end > excepted:
				for j, reach := i-1, c.reach; j >= first && reach > 0; j-- {
					c.tokens[j].denied = true
					reach -= c.tokens[j].width
				}
			}
		}
	}
}

// walk finds the phrases that end at a state, or go on from it. The token at i has led there.
func (c *clause) walk(state int32, i int) {
	hits, exits := c.at(state)
	for _, h := range hits {
		c.matches = append(c.matches, match{h, i + 1})
	}
	for j, skipped := i+1, 0; len(exits) > 0 && j < len(c.tokens) && skipped <= gapReach; j++ {
		t := &c.tokens[j]
		for _, s := range t.symbols {
			word, bit := bitOf(s)
			for k := range exits {
				if e := &exits[k]; e.follows[word]&bit != 0 {
					c.follow(e.from, s, j)
				}
			}
		}
		// Past the next word only a gap leads on, and those come first.
		for skipped += t.width; len(exits) > 0 && !exits[len(exits)-1].gap; {
			exits = exits[:len(exits)-1]
		}
	}
}

func (c *clause) follow(from int32, s symbol, i int) {
	if to := c.edges.get(edge(from, s)); to != 0 {
		c.walk(to, i)
	}
}

// A sweep is the state of the pass along one clause.
type sweep struct {
	negatedFrom int // the first token that a negation governs
	reach       int // half words that it still governs
	fillerUntil int
	previous    uint32 // the subject of the Chinese character before this one
}

// count counts the matches that start at the token at i.
func (c *clause) count(i int, s *sweep) {
	negated := c.negated != nil && i >= s.negatedFrom && s.reach > 0
	if negated {
		s.reach -= c.tokens[i].width
	}
	for _, m := range c.matches {
		if m.except {
			state := &c.states[m.list]
			state.excepted = max(state.excepted, c.base+m.end)
		}
	}
	for _, m := range c.matches {
		state, start, end := &c.states[m.list], c.base+i, c.base+m.end
		if m.except || end <= state.excepted {
			continue
		}
		if c.grammar[m.list] {
			c.takeRole(m, negated, s)
		}
		switch {
		case start >= state.end:
			state.start, state.end = start, end
			c.tally(m, i, negated || c.tokens[m.end-1].denied)
		case start == state.start:
			state.end = max(state.end, end)
		}
	}
	t, pair := &c.tokens[i], s.previous
	s.previous = 0
	switch {
	case c.subjects == nil || t.subject == 0 || negated || t.denied || i < s.fillerUntil:
	case t.width == 2:
		*c.subjects = c.subjects.with(t.subject)
	default:
		s.previous = t.subject
		if pair != 0 {
			*c.subjects = c.subjects.with(pair*31 + t.subject)
		}
	}
}

func (c *clause) takeRole(m match, negated bool, s *sweep) {
	switch c.lists[m.list].Role {
	case reading.Negation:
		s.reach = c.reach
		if !negated {
			s.negatedFrom = m.end
		}
	case reading.Break:
		s.reach = 0
	}
	s.fillerUntil = max(s.fillerUntil, m.end)
}

func (c *clause) tally(m match, i int, negated bool) {
	counts := c.counts
	if negated {
		counts = c.negated
	}
	if *counts == nil {
		*counts = make(Counts, len(c.states))
	}
	(*counts)[m.list]++
	if list := c.lists[m.list]; c.report != nil && list.Role != reading.Filler && list.Role != reading.Break {
		c.report(list, c.tokens[i].from, c.tokens[m.end-1].to, negated)
	}
}
