package text

import (
	"hash/maphash"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"signalbox/rules"
	"signalbox/rules/reading"
)

// A lexicon is the phrases that count in messages of one language: those of the pack's first language, and its own.
type lexicon struct {
	graph
	place       int // of the language, in the pack
	wordPercent int
	lists       []*rules.List
	grammar     []bool // by list: it is a negation, a break or filler
	reach       int    // of a negation, in half words
	latin, han  bool   // they are among the scripts
	scripts     []*unicode.RangeTable

	corrections  map[string]string // the word that each slip stands for
	negatesAfter bool              // some phrase negates the words before it
}

var grammarRoles = []reading.Role{reading.Negation, reading.NegationAfter, reading.Break, reading.Filler}

// newLexicon compiles the language at a place in the pack. It returns only the faults of that language's own words.
func newLexicon(words rules.Words, place int, seed maphash.Seed) (l *lexicon, problems rules.Problems) {
	l = &lexicon{place: place, lists: words.Lists, reach: 2 * words.NegationReach}
	var own []*rules.List
	if place < len(words.Languages) {
		language := words.Languages[place]
		l.wordPercent, own = language.WordPercent, language.Phrases()
		for _, name := range language.Scripts {
			l.learnScript(unicode.Scripts[name])
		}
	}
	phrases := newPhrases(slices.Concat(words.Lists, own), seed)
	for i, list := range words.Lists {
		l.grammar = append(l.grammar, slices.Contains(grammarRoles, list.Role))
		problems = append(problems, l.addList(&phrases, list, i)...)
	}
	for _, form := range words.Forms {
		if err := phrases.addForms(form.Word.Value, form.Spellings); err != nil {
			problems = append(problems, form.Word.At.Problem(err.Error()))
		}
	}
	for _, word := range words.Typos {
		if err := l.addTypos(word.Value); err != nil {
			problems = append(problems, word.At.Problem(err.Error()))
		}
	}
	if place > 0 {
		phrases.inflected, problems = true, nil
	}
	names := words.ListNames()
	for _, list := range own {
		problems = append(problems, l.addList(&phrases, list, slices.Index(names, list.Name.Value))...)
	}
	l.graph = phrases.finish()
	return l, problems
}

// addList adds some phrases to the list at an index.
func (l *lexicon) addList(phrases *phrases, list *rules.List, index int) (problems rules.Problems) {
	l.negatesAfter = l.negatesAfter || l.lists[index].Role == reading.NegationAfter && len(list.Match) > 0
	for n, phrase := range slices.Concat(list.Match, list.Except) {
		folded := fold(phrase.Value)
		if err := phrases.add(folded, hit{list: int32(index), except: n >= len(list.Match)}); err != nil {
			problems = append(problems, phrase.At.Problem(err.Error()))
		}
		l.learnScripts(folded)
	}
	return problems
}

func (l *lexicon) learnScripts(phrase string) {
	for _, c := range phrase {
		if l.knowsScript(c) || !unicode.IsLetter(c) {
			continue
		}
		for _, script := range unicode.Scripts {
			if unicode.Is(script, c) {
				l.learnScript(script)
			}
		}
	}
}

func (l *lexicon) learnScript(script *unicode.RangeTable) {
	l.scripts, l.latin, l.han = append(l.scripts, script), l.latin || script == unicode.Latin, l.han || script == unicode.Han
}

// knowsScript reports whether a letter is in one of the scripts.
func (l *lexicon) knowsScript(c rune) bool {
	return l.latin && c < utf8.RuneSelf || l.han && isCommonHan(c) || unicode.In(c, l.scripts...)
}

func (l *lexicon) scriptNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(unicode.Scripts)), func(name string) bool {
		return !slices.Contains(l.scripts, unicode.Scripts[name])
	})
}
