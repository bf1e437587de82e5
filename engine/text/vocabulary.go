package text

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"unicode"

	"signalbox/rules"
)

// A Vocabulary is a pack's words, compiled. It is immutable and safe for concurrent use.
type Vocabulary struct {
	// Lists holds the word lists, in the order of Counts.
	Lists []*rules.List
	// Signals holds the signals, in the order of Sums.
	Signals []Signal

	*language
	weights weights
	readers sync.Pool

	fingerprint, wholeFingerprint func() string // taken on first use, since only a log needs them
}

// A language is all of a vocabulary but its signals.
type language struct {
	graph
	words    rules.Words
	grammar  []bool // by list: it is a negation, a break or filler
	wrappers wrappers
	pasted   markers
	reach    int // of a negation, in half words
	scripts  []*unicode.RangeTable

	corrections  map[string]string // the word that each slip stands for
	negatesAfter bool              // some list negates the words before it
}

var grammarRoles = []rules.Role{rules.Negation, rules.NegationAfter, rules.Break, rules.Filler}

// Compile compiles a pack's words.
func Compile(words rules.Words) (*Vocabulary, rules.Problems) {
	l := &language{words: words, wrappers: newWrappers(words.Wrappers), reach: 2 * words.NegationReach}
	for i, prefix := range words.Pasted {
		l.pasted.add(prefix, i)
	}
	seed, signals, problems := maphash.MakeSeed(), make([]Signal, len(words.Signals)), make([]rules.Problems, 1+len(words.Signals))
	var v *Vocabulary
	var weighing, parsing sync.WaitGroup // the signals, while the phrases are compiled
	for i, file := range words.Signals {
		parsing.Go(func() { signals[i], problems[1+i] = parseSignal(file.Name.Value, file.File, words.ListNames()) })
	}
	weighing.Go(func() {
		parsing.Wait()
		v = newVocabulary(l, signals, seed)
	})
	problems[0] = l.addPhrases(seed)
	weighing.Wait()
	return v, slices.Concat(problems...)
}

func (l *language) addPhrases(seed maphash.Seed) (problems rules.Problems) {
	phrases := newPhrases(l.words.Lists, seed)
	for i, list := range l.words.Lists {
		l.grammar = append(l.grammar, slices.Contains(grammarRoles, list.Role))
		l.negatesAfter = l.negatesAfter || list.Role == rules.NegationAfter
		for n, phrase := range slices.Concat(list.Match, list.Except) {
			folded := fold(phrase.Value)
			if err := phrases.add(folded, hit{list: int32(i), except: n >= len(list.Match)}); err != nil {
				problems = append(problems, phrase.At.Problem(err.Error()))
			}
			l.learnScripts(folded)
		}
	}
	for _, form := range l.words.Forms {
		if err := phrases.addForms(form.Word.Value, form.Spellings); err != nil {
			problems = append(problems, form.Word.At.Problem(err.Error()))
		}
	}
	for _, word := range l.words.Typos {
		if err := l.addTypos(word.Value); err != nil {
			problems = append(problems, word.At.Problem(err.Error()))
		}
	}
	l.graph = phrases.finish()
	return problems
}

func newVocabulary(l *language, signals []Signal, seed maphash.Seed) *Vocabulary {
	v := &Vocabulary{Lists: l.words.Lists, Signals: signals, language: l, weights: newWeights(signals, seed)}
	v.readers.New = func() any { return newReader(v) }
	v.fingerprint, v.wholeFingerprint = sync.OnceValue(v.takeFingerprint), sync.OnceValue(v.takeWholeFingerprint)
	return v
}

// WithSignals returns a vocabulary with the same words and other weights. Each
// signal takes the place of the one of its name, or else comes last.
func (v *Vocabulary) WithSignals(signals ...Signal) *Vocabulary {
	all := slices.Clone(v.Signals)
	for _, s := range signals {
		if i := slices.IndexFunc(all, func(old Signal) bool { return old.Name == s.Name }); i >= 0 {
			all[i] = s
		} else {
			all = append(all, s)
		}
	}
	return newVocabulary(v.language, all, v.seed)
}

// SignalNames returns the names of the signals.
func (v *Vocabulary) SignalNames() []string {
	names := make([]string, len(v.Signals))
	for i, s := range v.Signals {
		names[i] = s.Name
	}
	return names
}

// Names returns the names of the word lists.
func (v *Vocabulary) Names() []string { return v.words.ListNames() }

// Total adds up the counts of the lists that have a role.
func (v *Vocabulary) Total(counts Counts, role rules.Role) (total int) {
	for i, n := range counts {
		if v.Lists[i].Role == role {
			total += int(n)
		}
	}
	return total
}

func (l *language) learnScripts(phrase string) {
	for _, c := range phrase {
		if l.knowsScript(c) || !unicode.IsLetter(c) {
			continue
		}
		for _, script := range unicode.Scripts {
			if unicode.Is(script, c) {
				l.scripts = append(l.scripts, script)
			}
		}
	}
}

func (l *language) knowsScript(c rune) bool { return unicode.In(c, l.scripts...) }

func (l *language) scriptNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(unicode.Scripts)), func(name string) bool {
		return !slices.Contains(l.scripts, unicode.Scripts[name])
	})
}
