package text

import (
	"hash/maphash"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
	{"length", func(m *Message) int { return m.Length }, []int{3, 6, 12, 24, 48, 96, 192, 384}},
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
	// Language is set for a term of the message's own language, and empty for one that counts in all.
	Language string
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

// Outdated reports whether the term is there only for signals that were fitted
// before. A size in bytes is, since it means more words in one script than in another.
func (t Term) Outdated() bool { return strings.HasPrefix(t.Name, "bytes>=") }

// List returns the name of the word list that the term stands for, or "".
func (t Term) List() string {
	if name, found := listOf(t.Name); found {
		return name
	}
	return ""
}

// Terms returns the distinct terms of a message; none if it holds no text of the
// person's. The bias and the sizes have the value 1. The values of the rest
// fall as the words grow in number, so that length doesn't carry the score.
func (v *Vocabulary) Terms(parts iter.Seq[[]byte]) (terms []Term) {
	r := v.readers.Get().(*reader)
	defer r.release()
	r.weighing = true
	r.read(parts)
	r.sumUp()
	if r.message.Text == "" {
		return nil
	}
	for _, family := range r.families() {
		first := len(terms)
		family.terms(r, func(term []byte, _ uint64) { terms = append(terms, Term{Name: string(term)}) })
		for i := first; i < len(terms); i++ {
			terms[i].Value = r.valueOf(family)
			if family.own {
				terms[i].Language = r.message.Language
			}
		}
	}
	return terms
}

// IsNewWord reports whether a term is a word that the pack would know only by its weight in a signal.
func (v *Vocabulary) IsNewWord(t Term) bool {
	c, _ := utf8.DecodeRuneInString(t.Name)
	if t.Kind() != WordTerm || !unicode.IsLetter(c) || v.words.Languages == nil {
		return false
	}
	place := max(0, slices.Index(v.words.LanguageNames(), t.Language))
	if !isLatin(c) {
		return !v.languages[place].lexicon().knowsScript(c)
	}
	return !v.detector.knows(appendUnaccented(nil, []byte(t.Name)), place)
}

// A visitor is given each term with its hash. The bytes are valid only until it returns.
type visitor func(term []byte, hash uint64)

// A family is terms that have one value. To add a kind of term, add it to a
// new family, which leaves the sums of existing signals as they were.
type family struct {
	terms  func(*reader, visitor) // visits each of them once
	damped bool                   // their value falls as they grow in number
	own    bool                   // they belong to the message's language, and are weighed by its part of a signal
}

var families = []family{
	{terms: (*reader).stemTerms, damped: true},
	{terms: (*reader).sizeTerms},
	{terms: (*reader).rootTerms, damped: true, own: true},
	{terms: (*reader).sizeTerms, own: true},
}

// families returns those that the message has. The first language has no terms of its own.
func (r *reader) families() []family {
	if r.place == 0 {
		return families[:slices.IndexFunc(families, func(f family) bool { return f.own })]
	}
	return families
}

func (r *reader) sizeTerms(visit visitor) {
	r.word = append(r.word[:0], biasTerm...)
	visit(r.word, maphash.Bytes(r.seed, r.word))
	for _, m := range measures {
		size := m.of(&r.message)
		for _, step := range m.steps {
			if size < step {
				break
			}
			r.word = m.appendTerm(r.word[:0], step)
			visit(r.word, maphash.Bytes(r.seed, r.word))
		}
	}
}

func (r *reader) stemTerms(visit visitor) {
	r.outlineTerms(&r.stems, visit)
	r.listTerms(visit)
}

func (r *reader) rootTerms(visit visitor) {
	r.outlineTerms(&r.roots, visit)
	r.listTerms(visit)
}

// listTerms are not counted among the distinct terms, so that a list which a signal doesn't name can't change it.
func (r *reader) listTerms(visit visitor) {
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
}

// outlineTerms visits the words of an outline, their pairs, and the first words once more.
func (r *reader) outlineTerms(o *outline, visit visitor) {
	r.seen.reset(2*len(o.ends) + headWords)
	head := 0
	for i := 1; i < len(o.ends); i++ {
		r.visitOnce(o.words(i-1, i), visit)
		word := o.words(i, i)
		if string(word) == pauseMark {
			continue
		}
		r.visitOnce(word, visit)
		head++
		if head <= headWords {
			r.word = append(append(r.word[:0], startMark...), word...)
			r.visitOnce(r.word, visit)
		}
	}
}

func (r *reader) visitOnce(term []byte, visit visitor) {
	hash := maphash.Bytes(r.seed, term)
	if _, isNew := r.seen.number(hash); isNew {
		visit(term, hash)
	}
}

// valueOf returns the value of each term of the family that was last visited.
func (r *reader) valueOf(f family) float64 {
	if !f.damped {
		return 1
	}
	return 1 / math.Sqrt(float64(r.seen.used+damping))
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

// ownTermForms tells the writer of a signal what spellsRoots accepts.
const ownTermForms = "under a language, a word is the first 5 letters of its stem, without accents"

// spellsRoots reports whether each word of a term, if it has any, is spelt as the terms of one language are.
func spellsRoots(term string) bool {
	if kind := (Term{Name: term}).Kind(); kind != WordTerm && kind != PairTerm {
		return true
	}
	isRoot := func(word string) bool {
		return word == nameMark || utf8.RuneCountInString(word) <= rootLength && string(appendUnaccented(nil, []byte(word))) == word
	}
	first, second, _ := strings.Cut(strings.TrimPrefix(term, startMark), " ")
	return isRoot(first) && isRoot(second)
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
