package text

import (
	"hash/maphash"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	outlineReach = 600 // half words of a message that a signal reads, so that its work is bounded
	headWords    = 6   // the first words, which count once more as "^word"
	longestWord  = 32  // bytes; a longer one is a hash or a key, and reads as a name
	damping      = 10  // keeps the few terms of a short message from each weighing too much
)

// What stands in a term for something other than a word.
const (
	biasTerm    = "<bias>"
	startMark   = "^"
	pauseMark   = "."
	askMark     = "?"
	commandMark = "/"
	numberMark  = "<n>"
	nameMark    = "<name>"
	listMark    = "@"
	pastedMark  = "@pasted."
)

// A measure is a size of a message. It gives a term, such as "items>=2", at each of its steps.
type measure struct {
	name  string
	of    func(*Message) int
	steps []int
}

var measures = []measure{
	{"bytes", func(m *Message) int { return len(m.Text) }, []int{32, 64, 128, 256, 512, 1024, 2048, 4096}},
	{"questions", func(m *Message) int { return m.Questions }, []int{1}},
	{"items", func(m *Message) int { return m.Items }, []int{1, 2, 4}},
	{"clauses", func(m *Message) int { return m.Clauses }, []int{2, 4, 8, 16}},
	{"pastedLines", func(m *Message) int { return m.PastedLines }, []int{1, 4, 16}},
}

func (m measure) appendTerm(b []byte, step int) []byte {
	return strconv.AppendInt(append(append(b, m.name...), ">="...), int64(step), 10)
}

// A Term is something that a message has. It adds its weight times its Value to a signal.
type Term struct {
	Name  string
	Value float64
}

// A TermKind says what a term stands for.
type TermKind int

// The kinds of term.
const (
	WordTerm TermKind = iota // a word, anywhere or among the first
	PairTerm                 // two words in a row
	ListTerm                 // a match of a word list
	SizeTerm                 // a size of the message
	BiasTerm                 // what every message has
)

// Kind tells from its name what the term stands for.
func (t Term) Kind() TermKind {
	switch {
	case t.Name == biasTerm:
		return BiasTerm
	case t.List() != "":
		return ListTerm
	case strings.Contains(t.Name, " "):
		return PairTerm
	case strings.Contains(t.Name, ">="):
		return SizeTerm
	}
	return WordTerm
}

// HasName reports whether a path, an identifier or a quoted string is part of the term.
func (t Term) HasName() bool { return strings.Contains(t.Name, nameMark) }

// List returns the name of the word list that the term stands for, or "".
func (t Term) List() string {
	if name, found := listOf(t.Name); found {
		return name
	}
	return ""
}

// Terms returns the distinct terms of a message, sorted; none if it holds no
// text of the person's. The bias and the sizes have the value 1. The rest share
// one value, which falls as the words grow in number, so that length doesn't carry the score.
func (v *Vocabulary) Terms(parts iter.Seq[[]byte]) (terms []Term) {
	r := newReader(v)
	r.weighing = true
	r.read(parts)
	r.sumUp()
	if r.message.Text == "" {
		return nil
	}
	add := func(term []byte, _ uint64) { terms = append(terms, Term{string(term), 1}) }
	value := r.wordTerms(add)
	for i := range terms {
		terms[i].Value = value
	}
	r.sizeTerms(add)
	slices.SortFunc(terms, func(a, b Term) int { return strings.Compare(a.Name, b.Name) })
	return terms
}

// sizeTerms visits the terms whose value is 1, each with its hash.
func (r *reader) sizeTerms(visit func(term []byte, hash uint64)) {
	r.word = append(r.word[:0], biasTerm...)
	visit(r.word, maphash.Bytes(r.seed, r.word))
	for _, m := range measures {
		for _, step := range m.steps {
			if m.of(&r.message) < step {
				break
			}
			r.word = m.appendTerm(r.word[:0], step)
			visit(r.word, maphash.Bytes(r.seed, r.word))
		}
	}
}

// wordTerms visits each other term once, with its hash, and returns their value.
func (r *reader) wordTerms(visit func(term []byte, hash uint64)) float64 {
	o := &r.outline
	o.seen.reset(2*len(o.ends) + headWords)
	once := func(term []byte) {
		hash := maphash.Bytes(r.seed, term)
		if _, isNew := o.seen.number(hash); isNew {
			visit(term, hash)
		}
	}
	head := 0
	for i := 1; i < len(o.ends); i++ {
		once(o.words(i-1, i))
		word := o.words(i, i)
		if string(word) == pauseMark {
			continue
		}
		once(word)
		head++
		if head <= headWords {
			r.word = append(append(r.word[:0], startMark...), word...)
			once(r.word)
		}
	}
	// Lists are not among the distinct terms, so that one which a signal doesn't name can't change it.
	matched := func(mark string, counts Counts) {
		for i, n := range counts {
			if n > 0 {
				r.word = append(append(r.word[:0], mark...), r.Lists[i].Name.Value...)
				visit(r.word, maphash.Bytes(r.seed, r.word))
			}
		}
	}
	matched(listMark, r.message.Words)
	matched(pastedMark, r.message.Pasted)
	return 1 / math.Sqrt(float64(o.seen.used+damping))
}

// listOf returns the name of the word list that a term stands for, if it stands for one.
func listOf(term string) (name string, found bool) {
	name, found = strings.CutPrefix(term, pastedMark)
	if found {
		return name, true
	}
	return strings.CutPrefix(term, listMark)
}

// termForms tells the writer of a signal what isTerm accepts.
const termForms = "a term is a word's stem, or two with a space between, in lower case and without apostrophes " +
	"(a Chinese character is a word, and so is each of ^ . ? / <n> <name>); or ^word, @list, @pasted.list, a size such as items>=2, or <bias>"

// isTerm reports whether a term has a form that some message can give.
func isTerm(term string) bool {
	if first, second, pair := strings.Cut(term, " "); pair {
		return (first == startMark || inOutline(first)) && inOutline(second)
	}
	if inOutline(strings.TrimPrefix(term, startMark)) || term == biasTerm || strings.HasPrefix(term, listMark) {
		return true
	}
	return slices.ContainsFunc(measures, func(m measure) bool {
		return slices.ContainsFunc(m.steps, func(step int) bool { return string(m.appendTerm(nil, step)) == term })
	})
}

func inOutline(word string) bool {
	switch word {
	case pauseMark, askMark, commandMark, numberMark, nameMark:
		return true
	}
	var buffer [longestWord]byte
	spelt, _ := appendWord(buffer[:0], word)
	return word != "" && !isDigit(word[0]) && len(word) <= longestWord && string(spelt) == word
}

// An outline is the start of a message's prose, as terms spell it. Each word is
// followed by a space, so that a pair of words is a slice of the text too.
type outline struct {
	text  []byte
	ends  []int // of each word in text, with its space
	width int   // in half words
	seen  table
}

func (o *outline) reset() { o.text, o.ends, o.width = o.text[:0], o.ends[:0], 0 }

func (o *outline) addWord(word []byte, width int) {
	if len(word) > longestWord {
		o.addMark(nameMark)
	} else if o.makeRoom(width) {
		o.text = append(append(o.text, stem(word)...), ' ')
		o.ends = append(o.ends, len(o.text))
	}
}

func (o *outline) addMark(mark string) {
	width := 2
	if mark == pauseMark || mark == askMark {
		width = 0
	}
	if o.makeRoom(width) {
		o.text = append(append(o.text, mark...), ' ')
		o.ends = append(o.ends, len(o.text))
	}
}

func (o *outline) makeRoom(width int) bool {
	if len(o.ends) == 0 {
		o.text, o.ends = append(o.text, startMark+" "...), append(o.ends, len(startMark+" "))
	}
	o.width += width
	return o.width <= outlineReach
}

// words returns the text from the first word to the last.
func (o *outline) words(first, last int) []byte {
	if first == 0 {
		return o.text[:o.ends[last]-1]
	}
	return o.text[o.ends[first-1] : o.ends[last]-1]
}
