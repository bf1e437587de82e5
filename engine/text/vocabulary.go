package text

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"unicode"

	"signalbox/rules"
)

// method changes whenever this package, or the facts that branch derives with
// it, would count the same text differently. It is part of the fingerprint.
const method = 2

// A Vocabulary is a pack's words, compiled. It is immutable and safe for concurrent use.
type Vocabulary struct {
	// Lists holds the word lists, in the order of Counts.
	Lists []*rules.List
	// Fingerprint is equal for two vocabularies only if they count alike.
	Fingerprint string

	graph
	grammar  []bool // by list: it is a negation, a break or filler
	wrappers markers
	anywhere [256]bool // the first bytes of the wrappers that need not start a part
	closers  []rules.Wrapper
	pasted   markers
	reach    int // of a negation, in half words
	scripts  []*unicode.RangeTable
	readers  sync.Pool
}

// Compile compiles a pack's words.
func Compile(words rules.Words) (*Vocabulary, rules.Problems) {
	v := &Vocabulary{Lists: words.Lists, closers: words.Wrappers, reach: 2 * words.NegationReach}
	phrases := newPhrases(words.Lists)
	v.readers.New = func() any { return newReader(v) }
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%d %d %#v %q", method, words.NegationReach, words.Wrappers, words.Pasted)
	for _, w := range words.Wrappers {
		if v.wrappers.add(w.Open); w.Close != "" {
			v.anywhere[w.Open[0]] = true
		}
	}
	for _, prefix := range words.Pasted {
		v.pasted.add(prefix)
	}
	var problems rules.Problems
	for i, list := range words.Lists {
		v.grammar = append(v.grammar, list.Role == rules.Negation || list.Role == rules.Break || list.Role == rules.Filler)
		_, _ = fmt.Fprintf(digest, "\n%s %s %d", list.Name.Value, list.Role, len(list.Match))
		for n, phrase := range slices.Concat(list.Match, list.Except) {
			_, _ = fmt.Fprintf(digest, " %q", phrase.Value)
			if err := phrases.add(phrase.Value, hit{list: int32(i), except: n >= len(list.Match)}); err != nil {
				problems = append(problems, phrase.At.Problem(err.Error()))
			}
			v.learnScripts(phrase.Value)
		}
	}
	for _, form := range words.Forms {
		_, _ = fmt.Fprintf(digest, "\n%q %q", form.Word.Value, form.Spellings)
		if err := phrases.addForms(form.Word.Value, form.Spellings); err != nil {
			problems = append(problems, form.Word.At.Problem(err.Error()))
		}
	}
	v.graph = phrases.finish()
	v.Fingerprint = fmt.Sprintf("%x", digest.Sum(nil)[:12])
	return v, problems
}

// Names returns the names of the word lists.
func (v *Vocabulary) Names() []string {
	names := make([]string, len(v.Lists))
	for i, list := range v.Lists {
		names[i] = list.Name.Value
	}
	return names
}

// Total adds up the counts of the lists that have a role.
func (v *Vocabulary) Total(counts Counts, role rules.Role) (total int) {
	for i, n := range counts {
		if v.Lists[i].Role == role {
			total += int(n)
		}
	}
	return total
}

func (v *Vocabulary) learnScripts(phrase string) {
	for _, c := range phrase {
		if !unicode.IsLetter(c) || v.knowsScript(c) {
			continue
		}
		for _, script := range unicode.Scripts {
			if unicode.Is(script, c) {
				v.scripts = append(v.scripts, script)
			}
		}
	}
}

func (v *Vocabulary) knowsScript(c rune) bool { return unicode.In(c, v.scripts...) }

// markers finds which of some strings a text starts with, whatever their number.
type markers struct {
	first   [256]bool
	lengths []int // longest first
	index   map[string]int
	count   int
}

func (m *markers) add(marker string) {
	if m.count++; marker == "" {
		return
	}
	if m.index == nil {
		m.index = map[string]int{}
	}
	m.first[marker[0]], m.index[marker] = true, m.count-1
	if !slices.Contains(m.lengths, len(marker)) {
		m.lengths = append(m.lengths, len(marker))
		slices.SortFunc(m.lengths, func(a, b int) int { return b - a })
	}
}

// starting returns the index of the longest marker that starts text, or -1.
func starting[T string | []byte](m *markers, text T) int {
	if len(text) == 0 || !m.first[text[0]] {
		return -1
	}
	for _, n := range m.lengths {
		if n <= len(text) {
			if i, ok := m.index[string(text[:n])]; ok {
				return i
			}
		}
	}
	return -1
}
