package text

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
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

// anyEnding follows the start of a word, as in "investig~".
const anyEnding = "~"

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
	symbols table          // by the hash of the word as a phrase spells it
	slots   map[slot]int32 // the node after each, so that phrases share their beginnings
	nodes   []node
	follows []symbolSet // the symbols that lead on from a node

	// These are grouped by owner at the end, which costs far less than a slice for each.
	readings []owned[symbol] // of a spelling
	joins    []owned[int32]  // the nodes after the slots that have an alternative which ends at a node
	ends     []owned[hit]    // the phrases whose last slot leads to a node

	// inflected is set for the phrases of a language other than the first. In
	// those, a word matches without its accents, and "~" stands for any ending.
	inflected bool

	word, form []byte
}

// A slot is one part of a phrase, after the node that the parts before it lead to.
type slot struct {
	from int32
	text string
}

type node struct {
	afterGap int32
	follows  int32 // the index of the symbols that have an edge from here; 0 if none has
	endsSlot bool
}

// newPhrases makes room for some lists, since growing the tables would be much of the cost of loading them.
func newPhrases(lists []*rules.List, seed maphash.Seed) phrases {
	n := 0 // alternatives, roughly
	for _, list := range lists {
		for _, phrase := range list.Match {
			n += strings.Count(phrase.Value, "|") + strings.Count(phrase.Value, " ") + 1
		}
	}
	p := phrases{
		graph:   graph{seed: seed, roots: make([]int32, firstWord, n/2+int(firstWord))},
		follows: make([]symbolSet, 1, n/2+1),
		slots:   make(map[slot]int32, n/4), nodes: make([]node, 1, 2*n+1),
		readings: make([]owned[symbol], 0, n), joins: make([]owned[int32], 0, n+n/8),
	}
	p.spellings.reset(n)
	p.edges.reset(n)
	p.symbols.reset(n / 2)
	return p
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
	to = p.newNode()
	if from == 0 {
		p.roots[s] = to
		return to
	}
	n := &p.nodes[from]
	if n.follows == 0 {
		n.follows, p.follows = int32(len(p.follows)), append(p.follows, symbolSet{})
	}
	p.follows[n.follows].add(s)
	p.edges.place(edge(from, s)).value = to
	return to
}

// add adds a phrase: slots apart by spaces, each a mark or alternatives apart by "|".
func (p *phrases) add(phrase string, h hit) error {
	slots := strings.Fields(phrase)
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
	p.ends = append(p.ends, owned[hit]{at, h})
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
		at := p.addAlternative(s.from, alternative)
		if at == s.from {
			return errors.New("each part of a phrase needs a letter or a digit, or is one of ^ ^^ $ ? * <n> <name>")
		}
		p.joins = append(p.joins, owned[int32]{at, after})
	}
	p.slots[s] = after
	return nil
}

// addAlternative returns the node that its words lead to. A leading "=" rules out inflections.
func (p *phrases) addAlternative(at int32, alternative string) int32 {
	if mark, found := marks[alternative]; found {
		return p.grow(at, mark)
	}
	rest, exact := strings.CutPrefix(alternative, "=")
	for p.word, rest = nextWord(p.word, rest); len(p.word) > 0; p.word, rest = nextWord(p.word, rest) {
		if p.inflected && strings.HasPrefix(rest, anyEnding) {
			p.prefixLengths |= 1 << min(len(p.word), 63)
			p.word = append(p.word, anyEnding...)
		}
		at = p.grow(at, p.symbol(p.word, exact))
	}
	return at
}

func (p *phrases) symbol(word []byte, exact bool) symbol {
	key := maphash.Bytes(p.seed, word)
	if exact {
		key = ^key
	}
	n, added := p.symbols.number(key)
	s := firstWord + n - 1
	if !added {
		return s
	}
	p.roots = append(p.roots, 0)
	p.reads(word, s)
	if p.inflected && !exact {
		p.readsUnaccented(word, s)
	}
	if !exact {
		inflect(word, func(base []byte, ending string) {
			p.form = append(append(p.form[:0], base...), ending...)
			p.reads(p.form, s)
		})
	}
	return s
}

func (p *phrases) readsUnaccented(word []byte, s symbol) {
	p.form = appendUnaccented(p.form[:0], word)
	if prefix, found := bytes.CutSuffix(p.form, []byte(anyEnding)); found {
		p.prefixLengths |= 1 << min(len(prefix), 63)
	}
	if !bytes.Equal(p.form, word) {
		p.reads(p.form, s)
	}
}

func (p *phrases) reads(spelling []byte, s symbol) {
	i, _ := p.spellings.number(maphash.Bytes(p.seed, spelling))
	p.readings = append(p.readings, owned[symbol]{i, s})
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
			s = p.symbol([]byte(parts[0]), false)
		default:
			p.reads([]byte(parts[0]), s)
		}
	}
	return nil
}
