package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"signalbox/rules"
)

// A symbol is a word of some phrase, or one of the marks below.
type symbol = int32

const (
	clauseEdge symbol = iota
	messageStart
	questionMark
	anyNumber
	anyName
	firstWord
)

// marks are the slots of a phrase that stand for something other than a word.
var marks = map[string]symbol{"^": clauseEdge, "$": clauseEdge, "^^": messageStart, "?": questionMark, "<n>": anyNumber, "<name>": anyName}

const (
	gapReach  = 8 // in half words
	maxGaps   = 2
	maxPhrase = 32 // slots
)

// A hit is the end of a phrase of some list.
type hit struct {
	list   int32
	except bool
}

// phrases builds a graph of every phrase, over symbols. The alternatives of a
// slot form a trie whose ends join again, so a phrase costs the sum of its
// alternatives and not their product.
type phrases struct {
	graph
	readings map[string][]symbol // by the word as a message spells it
	symbols  map[string]symbol   // by the word as a phrase spells it
	slots    map[slot]int32      // the node after each, so that phrases share their beginnings
	nodes    []node
}

// A slot is one part of a phrase, after the node that the parts before it lead to.
type slot struct {
	from int32
	text string
}

type node struct {
	joins    []int32 // the nodes after the slots that have an alternative which ends here
	hits     []hit   // the phrases whose last slot leads here
	afterGap int32
	endsSlot bool
	follows  symbolSet // the symbols that have an edge from here
}

// newPhrases makes room for some lists, since growing the maps would be much of the cost of loading them.
func newPhrases(lists []*rules.List) phrases {
	n := 0 // alternatives, roughly
	for _, list := range lists {
		for _, phrase := range list.Match {
			n += strings.Count(phrase.Value, "|") + strings.Count(phrase.Value, " ") + 1
		}
	}
	return phrases{
		graph:    graph{roots: make([]int32, firstWord), edges: make(map[uint64]int32, n/2)},
		readings: make(map[string][]symbol, n),
		symbols:  make(map[string]symbol, n/2), slots: make(map[slot]int32, n/4), nodes: make([]node, 1, 2*n+1),
	}
}

func (p *phrases) newNode() int32 {
	p.nodes = append(p.nodes, node{})
	return int32(len(p.nodes) - 1)
}

func (p *phrases) grow(from int32, s symbol) int32 {
	to := p.next(from, s)
	if to != 0 {
		return to
	}
	if to = p.newNode(); from == 0 {
		p.roots[s] = to
	} else {
		p.edges[edge(from, s)] = to
		p.nodes[from].follows.add(s)
	}
	return to
}

// add adds a phrase: slots apart by spaces, each a mark or alternatives apart by "|".
func (p *phrases) add(phrase string, h hit) error {
	slots := strings.Fields(fold(phrase))
	if len(slots) == 0 || slots[0] == "*" || slots[len(slots)-1] == "*" || strings.Count(phrase, "*") > maxGaps {
		return fmt.Errorf("a phrase holds at most %d stars, each between two words", maxGaps)
	}
	if len(slots) > maxPhrase {
		return fmt.Errorf("a phrase has at most %d parts", maxPhrase)
	}
	var at int32
	for _, text := range slots {
		s := slot{at, text}
		if p.slots[s] == 0 {
			if err := p.addSlot(s); err != nil {
				return err
			}
		}
		at = p.slots[s]
	}
	if n := &p.nodes[at]; !slices.Contains(n.hits, h) {
		n.hits = append(n.hits, h)
	}
	return nil
}

// addSlot leads every alternative of a slot to one new node.
func (p *phrases) addSlot(s slot) error {
	after := p.newNode()
	p.nodes[after].endsSlot = true
	if s.text == "*" {
		p.nodes[s.from].afterGap, p.slots[s] = after, after
		return nil
	}
	for alternative := range strings.SplitSeq(s.text, "|") {
		symbols := p.spell(alternative)
		if len(symbols) == 0 {
			return errors.New("each part of a phrase needs a letter or a digit, or is one of ^ ^^ $ ? * <n> <name>")
		}
		at := s.from
		for _, symbol := range symbols {
			at = p.grow(at, symbol)
		}
		if n := &p.nodes[at]; !slices.Contains(n.joins, after) {
			n.joins = append(n.joins, after)
		}
	}
	p.slots[s] = after
	return nil
}

// spell returns the symbols of one alternative. A leading "=" rules out inflections.
func (p *phrases) spell(alternative string) (symbols []symbol) {
	if mark, ok := marks[alternative]; ok {
		return []symbol{mark}
	}
	alternative, exact := strings.CutPrefix(alternative, "=")
	for _, word := range words(alternative) {
		symbols = append(symbols, p.symbol(word, exact))
	}
	return symbols
}

func (p *phrases) symbol(word string, exact bool) symbol {
	key := word
	if exact {
		key = "=" + word
	}
	s, known := p.symbols[key]
	if known {
		return s
	}
	s = symbol(len(p.roots))
	p.symbols[key], p.roots = s, append(p.roots, 0)
	p.reads(word, s)
	if !exact {
		for _, form := range inflections(word) {
			p.reads(form, s)
		}
	}
	return s
}

func (p *phrases) reads(spelling string, s symbol) {
	if !slices.Contains(p.readings[spelling], s) {
		p.readings[spelling] = append(p.readings[spelling], s)
	}
}

// addForms makes other spellings read as a word.
func (p *phrases) addForms(word string, spellings []string) error {
	var s symbol
	for i, spelling := range slices.Concat([]string{word}, spellings) {
		parts := words(fold(spelling))
		switch {
		case len(parts) != 1:
			return fmt.Errorf("a form is one word or one Chinese character, and %q is not", spelling)
		case i == 0:
			s = p.symbol(parts[0], false)
		default:
			p.reads(parts[0], s)
		}
	}
	return nil
}
