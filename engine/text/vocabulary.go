package text

import (
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"signalbox/rules"
	"signalbox/rules/reading"
)

// A Vocabulary is a pack's words, compiled. It is immutable and safe for concurrent use.
type Vocabulary struct {
	// Lists holds the word lists, in the order of Counts.
	Lists []*rules.List
	// Signals holds the signals, in the order of Sums.
	Signals []Signal

	words     rules.Words
	wrappers  wrappers
	pasted    markers
	detector  *detector
	languages []*language // one with no name, if the pack declares none
	readers   sync.Pool

	fingerprint, wholeFingerprint func() string // taken on first use, since only a log needs them
}

// A language is compiled when the first message is read in it.
type language struct {
	rules.Language
	// unread is set if the pack can tell the language, but has no phrases in it.
	// It is read as the first, and all its words are unknown.
	unread  bool
	lexicon func() *lexicon
	weights func() *weights
}

// Compile compiles a pack's words.
func Compile(words rules.Words) (*Vocabulary, rules.Problems) {
	v := &Vocabulary{Lists: words.Lists, Signals: make([]Signal, len(words.Signals)), words: words, wrappers: newWrappers(words.Wrappers)}
	v.readers.New = func() any { return newReader(v) }
	v.fingerprint, v.wholeFingerprint = sync.OnceValue(v.takeFingerprint), sync.OnceValue(v.takeWholeFingerprint)
	for i, prefix := range words.Pasted {
		v.pasted.add(prefix, i)
	}
	seed, declared, faults := maphash.MakeSeed(), words.Languages[:min(len(words.Languages), maxLanguages)], make([]rules.Problems, len(words.Signals))
	var shared *weightTable
	var others sync.WaitGroup // while the phrases are compiled
	others.Go(func() { v.detector = newDetector(declared) })
	others.Go(func() {
		columns := make([][]Weight, len(words.Signals))
		for i, written := range words.Signals {
			v.Signals[i], faults[i] = parseSignal(written, words)
			columns[i] = v.Signals[i].Weights
		}
		shared = newWeightTable(columns, seed)
	})
	first, problems := newLexicon(words, 0, seed)
	others.Wait()

	problems = append(problems, slices.Concat(faults...)...)
	for _, extra := range words.Languages[len(declared):] {
		problems = append(problems, extra.Name.At.Problem(fmt.Sprintf("a pack may have %d languages at most", maxLanguages)))
	}
	if declared == nil {
		declared = make([]rules.Language, 1)
	}
	for place := range declared {
		problems = append(problems, v.addLanguage(declared[place], first, shared)...)
	}
	return v, problems
}

// addLanguage compiles a language at once only if it may have faults, and returns those.
func (v *Vocabulary) addLanguage(declared rules.Language, first *lexicon, shared *weightTable) (problems rules.Problems) {
	place := len(v.languages)
	l := &language{Language: declared, unread: place > 0 && !declared.HasPhrases(), lexicon: func() *lexicon { return first }}
	v.languages = append(v.languages, l)
	l.weights = sync.OnceValue(func() *weights {
		columns := make([][]Weight, len(v.Signals))
		for i, s := range v.Signals {
			columns[i] = s.weightsIn(declared.Name.Value)
		}
		return &weights{shared, newWeightTable(columns, first.seed)}
	})
	if place == 0 || l.unread {
		return nil
	}
	compiled := sync.OnceValues(func() (*lexicon, rules.Problems) { return newLexicon(v.words, place, first.seed) })
	l.lexicon = func() *lexicon {
		lexicon, _ := compiled()
		return lexicon
	}
	if !declared.Checked() {
		_, problems = compiled()
	}
	return problems
}

// SignalNames returns the names of the signals.
func (v *Vocabulary) SignalNames() []string { return v.words.SignalNames() }

// Names returns the names of the word lists.
func (v *Vocabulary) Names() []string { return v.words.ListNames() }

// Total adds up the counts of the lists that have a role.
func (v *Vocabulary) Total(counts Counts, role reading.Role) (total int) {
	for i, n := range counts {
		if v.Lists[i].Role == role {
			total += int(n)
		}
	}
	return total
}
