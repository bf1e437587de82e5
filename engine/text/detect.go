package text

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"signalbox/rules"
)

// maxLanguages is how many languages a pack may declare.
const maxLanguages = 31

const (
	sampledLetters = 64  // beyond a to z, from which a script is told, and the few letters that mark a language in it
	syllableWorth  = 4   // in letters, of a character of Chinese, Japanese or Korean
	sampledBytes   = 200 // at the start of a text and in its last line, from whose words a language is told
	settlingWords  = 3   // that only the first language has, after which a stretch with no sign of another is left
	// A message is not in the first language once this many of its words are
	// another's, since what was pasted beside them is mostly in the first.
	decisiveWords = 4
)

// A languageSet has a bit for each language, by its place in the pack.
type languageSet = int32

// A detector tells which of a pack's languages a text is in.
type detector struct {
	known   table // the languages that have each root
	letters map[rune]languageSet
	scripts []script
	// byScript holds the languages that are told by their script, and not by their words.
	byScript    languageSet
	withPhrases languageSet
}

type script struct {
	letters   *unicode.RangeTable
	languages languageSet
}

func newDetector(languages []rules.Language) *detector {
	d := &detector{letters: map[rune]languageSet{}}
	words := 0
	for _, language := range languages {
		for _, known := range language.Known {
			words += strings.Count(known, " ")
		}
	}
	d.known.reset(words)
	var word, plain []byte
	for i, language := range languages {
		bit := languageSet(1) << i
		if language.HasPhrases() {
			d.withPhrases |= bit
		}
		for _, c := range fold(language.Letters) {
			d.letters[unicode.ToLower(c)] |= bit
			if upper := unicode.ToUpper(c); upper >= utf8.RuneSelf {
				d.letters[upper] |= bit
			}
		}
		for _, name := range language.Scripts {
			n := slices.IndexFunc(d.scripts, func(s script) bool { return s.letters == unicode.Scripts[name] })
			if n < 0 {
				n, d.scripts = len(d.scripts), append(d.scripts, script{letters: unicode.Scripts[name]})
			}
			d.scripts[n].languages |= bit
			d.byScript |= bit
		}
		for _, known := range language.Known {
			for written := range strings.FieldsSeq(fold(known)) {
				word, _ = appendWord(word[:0], written)
				plain = appendUnaccented(plain[:0], afterElision(word, written))
				d.known.place(rootKey(plain)).value |= bit
			}
		}
	}
	return d
}

// rootKey is the key of a word without accents. It is never 0.
func rootKey(word []byte) uint64 { return uint64(hash(root(word))) + 1 }

// knows reports whether a word without accents is known in the language at a place, or in the first.
func (d *detector) knows(word []byte, place int) bool {
	return d.known.get(rootKey(word))&(1<<place|1) != 0
}

// scriptOf returns a letter's script, if a language is written in it. It is most often that of the letter before.
func (d *detector) scriptOf(c rune, before script) script {
	if before.letters != nil && unicode.Is(before.letters, c) {
		return before
	}
	for _, s := range d.scripts {
		if unicode.Is(s.letters, c) {
			return s
		}
	}
	return script{}
}

// votes counts the signs of each language.
type votes [maxLanguages]int32

func (v *votes) add(languages languageSet) {
	for ; languages != 0; languages &= languages - 1 {
		v[bits.TrailingZeros32(uint32(languages))]++
	}
}

// winner returns the language among some that has the most votes, or 0 if none has
// any. Of equals it is the earliest that has phrases, or else the earliest.
func (d *detector) winner(v *votes, among languageSet) (best int) {
	var most int32
	for i, n := range v {
		if n == 0 || among&(1<<i) == 0 {
			continue
		}
		if rank := 2*n + d.withPhrases>>i&1; rank > most {
			best, most = i, rank
		}
	}
	return best
}

// A ballot is the votes of one message.
type ballot struct {
	letters votes
	sampled int   // letters
	words   votes // that a language has, and the first one lacks
	foreign bool  // there are such words
	shared  votes // words that it has in common with the first, which has them all

	word, plain []byte
}

// languageOf returns the place of the language that some texts are in. A script
// decides by itself, since every language is read with the first one's words too.
func (d *detector) languageOf(texts []string, b *ballot) int {
	*b = ballot{word: b.word, plain: b.plain}
	for _, s := range texts {
		if !isASCII(s) {
			d.countLetters(s, b)
		}
	}
	if b.sampled > 0 {
		if language := d.winner(&b.letters, d.byScript); language != 0 {
			return language
		}
	}
	for _, s := range texts {
		d.countWords(s[:min(len(s), sampledBytes)], b)
		// What a person says of a paste may follow it.
		if last := max(strings.LastIndexByte(s, '\n'), len(s)-sampledBytes); last > 0 {
			d.countWords(s[last:], b)
		}
	}
	if !b.foreign && b.sampled == 0 {
		return 0
	}
	var signs votes
	for i := range b.words {
		// A letter may be in a name, so letters alone are never decisive.
		if b.words[i] += min(b.letters[i], b.words[i]+decisiveWords/2); b.words[i] > 0 {
			signs[i] = 2*b.words[i] + b.shared[i]
		}
	}
	language := d.winner(&signs, ^d.byScript)
	// Every language borrows the first one's terms, so two or more of its own words outweigh twice as many of those.
	if n, against := b.words[language], b.shared[0]-b.shared[language]; n >= decisiveWords || n > against || n > 1 && 2*n >= against {
		return language
	}
	return 0
}

func (d *detector) countLetters(s string, b *ballot) {
	var written script
	for i := 0; i < len(s) && b.sampled < sampledLetters; i++ {
		if s[i] < 0xc0 { // it starts no such letter
			continue
		}
		c, _ := utf8.DecodeRuneInString(s[i:])
		written = d.scriptOf(c, written)
		marked := d.letters[c]
		if written.languages|marked == 0 {
			continue
		}
		b.letters.add(written.languages)
		b.letters.add(marked)
		if c > lastAccented {
			b.sampled += syllableWorth
		} else {
			b.sampled++
		}
	}
}

// countWords counts the words that stand between spaces, and so are no part of a name or of code.
func (d *detector) countWords(s string, b *ballot) {
	settling := 0
	for written := range strings.FieldsSeq(s) {
		written = strings.TrimPrefix(strings.TrimPrefix(written, "¿"), "¡")
		var n int
		b.word, n = appendWord(b.word[:0], written)
		if n == 0 || n+1 < len(written) && written[n] != '-' && isAlphanumeric(written[n+1]) {
			continue
		}
		word := afterElision(b.word, written[:n])
		b.plain = appendUnaccented(b.plain[:0], word)
		accented := !bytes.Equal(b.plain, word) // then "implémente" is not "implement"
		languages := d.known.get(rootKey(b.plain))
		if languages&1 == 0 || accented {
			b.words.add(languages &^ 1)
			b.foreign = b.foreign || languages&^1 != 0
			continue
		}
		b.shared.add(languages)
		if languages == 1 && !b.foreign {
			if settling++; settling == settlingWords {
				return
			}
		}
	}
}
