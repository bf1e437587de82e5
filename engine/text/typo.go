package text

import (
	"fmt"
	"strings"
)

// shortestTypo is the shortest word that may be mistyped. A slip in a shorter one is mostly another word.
const shortestTypo = 4

// addTypos makes a word's slips read as the word.
func (l *lexicon) addTypos(written string) error {
	parts := words(written)
	if len(parts) != 1 || len(parts[0]) < shortestTypo || !isEnglish([]byte(parts[0])) {
		return fmt.Errorf("typos are known only for one word of %d letters or more, from a to z, and %q is not one", shortestTypo, written)
	}
	if l.corrections == nil {
		l.corrections = map[string]string{}
	}
	for _, slip := range slips(parts[0]) {
		l.corrections[slip] = parts[0]
	}
	return nil
}

// slips returns what haste makes of a word, once its first letter is typed: two
// letters swapped, one doubled, a double made single, an inner vowel left out,
// or the g of "ing".
func slips(word string) (all []string) {
	for i := 1; i < len(word); i++ {
		before, letter, after := word[:i], word[i:i+1], word[i+1:]
		all = append(all, before+letter+letter+after)
		if after != "" {
			all = append(all, before+after[:1]+letter+after[1:])
		}
		if word[i] == word[i-1] || after != "" && strings.Contains(vowels, letter) || after == "" && strings.HasSuffix(word, "ing") {
			all = append(all, before+after)
		}
	}
	return all
}

// correct replaces the word in hand if it is a slip, and is not itself a word of the pack.
func (r *reader) correct() []symbol {
	symbols := r.symbolsOf(r.word)
	if symbols != nil || !isLower(r.word[0]) {
		return symbols
	}
	if meant, slip := r.corrections[string(r.word)]; slip {
		r.word = append(r.word[:0], meant...)
		return r.symbolsOf(r.word)
	}
	return nil
}
