package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// fold gives text one spelling: full-width and half-width forms become the usual ones, and accents join their letters.
func fold(s string) string {
	if isASCII(s) {
		return s
	}
	if strings.IndexByte(s, wideForms) >= 0 {
		s = foldWidths(s)
	}
	if mayCompose(s) {
		s = norm.NFC.String(s)
	}
	return s
}

// wideForms is the first byte of every full-width and half-width form but the wide space.
const wideForms = 0xef

// foldWidths is width.Fold, without looking up each of the characters in between.
func foldWidths(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for {
		i := strings.IndexByte(s, wideForms)
		if i < 0 {
			b.WriteString(s)
			return strings.ReplaceAll(b.String(), "\u3000", " ")
		}
		c, size := utf8.DecodeRuneInString(s[i:])
		if folded := width.LookupRune(c).Folded(); folded != 0 {
			b.WriteString(s[:i])
			b.WriteRune(folded)
		} else {
			b.WriteString(s[:i+size])
		}
		s = s[i+size:]
	}
}

// mayCompose rules out, by their first bytes, the characters that are most
// common and never join: all below the accents, Chinese ones and punctuation.
func mayCompose(s string) bool {
	for i := range len(s) - 1 {
		c := s[i]
		if c < 0xcc {
			continue
		}
		chinese, punctuation := c >= 0xe4 && c <= 0xe9, (c == 0xe2 || c == 0xe3) && s[i+1] == 0x80
		if !chinese && !punctuation {
			return true
		}
	}
	return false
}

// unspaced reports whether a letter's script puts no spaces between words, or
// (as Korean) none before their particles, so that each letter is matched as a word of its own.
func unspaced(c rune) bool {
	switch {
	case isCommonHan(c), c >= 'ぁ' && c <= 'ゖ', c >= 'ァ' && c <= 'ヺ', c == 'ー', c >= '가' && c <= '힣':
		return true
	case c < 0x0e00, c >= 0x1e00 && c < 0x2e80, c == '、', c == '。': // accents and punctuation
		return false
	}
	return unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isCommonHan(c rune) bool { return c >= 0x4e00 && c <= 0x9fff }

func isLatin(c rune) bool {
	return c < utf8.RuneSelf || c <= lastAccented && unicode.Is(unicode.Latin, c)
}

// isASCII looks at eight bytes at a time, since most text is.
func isASCII[T string | []byte](s T) bool {
	var all byte
	for ; len(s) >= 8 && all < utf8.RuneSelf; s = s[8:] {
		all = s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
	}
	for i := range min(len(s), 8) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

func isAlphanumeric(c byte) bool { return isLower(c|0x20) || isDigit(c) }

// appendWord appends the word that starts s, in lower case and without
// apostrophes, and returns how many bytes of s it took: 0 if no word starts there.
func appendWord(word []byte, s string) ([]byte, int) {
	i := 0
	for i < len(s) {
		if c := s[i]; isAlphanumeric(c) {
			word, i = append(word, c|0x20), i+1
			continue
		} else if c < utf8.RuneSelf && c != '\'' {
			break
		}
		c, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case unspaced(c):
			if i == 0 {
				return append(word, s[:size]...), size
			}
			return word, i
		case unicode.IsLetter(c) || unicode.IsDigit(c) || i > 0 && unicode.IsMark(c) && !unicode.Is(unicode.Variation_Selector, c):
			word = utf8.AppendRune(word, unicode.ToLower(c))
		case i == 0 || i+size == len(s) || !isAlphanumeric(s[i+size]) || c != '\'' && c != '’' && !unicode.Is(unicode.Cf, c):
			return word, i
		}
		i += size
	}
	return word, i
}

// nextWord returns the first word of s in place of an old one, and what follows it. It is empty if s has none.
func nextWord(old []byte, s string) (word []byte, rest string) {
	for s != "" {
		word, n := appendWord(old[:0], s)
		if n > 0 {
			return word, s[n:]
		}
		_, n = utf8.DecodeRuneInString(s)
		s = s[n:]
	}
	return old[:0], ""
}

// words splits a phrase of the pack just as a message is split.
func words(s string) (all []string) {
	for word, rest := nextWord(nil, s); len(word) > 0; word, rest = nextWord(word, rest) {
		all = append(all, string(word))
	}
	return all
}

const vowels = "aeiou"

func isEnglish(word []byte) bool {
	return !slices.ContainsFunc(word, func(c byte) bool { return !isLower(c) })
}

// inflect gives the regular forms of an English word: -s, -ed and -ing. It works
// from the pack's word outwards, so "fix" also matches "fixed", while "fixed"
// doesn't match "fix".
func inflect(word []byte, form func(base []byte, ending string)) {
	n := len(word)
	if n < 3 || !isEnglish(word) {
		return
	}
	vowel := func(i int) bool { return strings.IndexByte(vowels, word[i]) >= 0 }
	add := func(base []byte, endings ...string) {
		for _, ending := range endings {
			form(base, ending)
		}
	}
	short, last := word[:n-1], word[n-1]
	switch {
	case last == 'e' && !bytes.ContainsAny(short, vowels+"y"):
	case last == 'e':
		add(short, "es", "ed", "ing")
	case last == 'y' && !vowel(n-2):
		add(short, "ies", "ied", "ying")
	case strings.IndexByte("sxzo", last) >= 0 || last == 'h' && (word[n-2] == 'c' || word[n-2] == 's'):
		add(word, "es", "s", "ed", "ing")
	case vowel(n-1) || !vowel(n-2) || vowel(n-3) || last == 'w' || last == 'y':
		add(word, "s", "ed", "ing")
	case bytes.ContainsAny(word[:n-2], vowels): // of several syllables: "edited", but "committed"
		add(word, "s", "ed", "ing", string(last)+"ed", string(last)+"ing")
	default:
		add(word, "s", string(last)+"ed", string(last)+"ing")
	}
}

// stem cuts a word's English ending, so that "queries" and "query" name one subject.
func stem(word []byte) []byte {
	n := len(word)
	switch {
	case n <= 3:
		return word
	case n >= 6 && string(word[n-3:]) == "ing":
		n -= 3
	case n >= 5 && (string(word[n-2:]) == "ed" || string(word[n-2:]) == "es"):
		n -= 2
	case word[n-1] == 's':
		n--
	}
	if n > 3 && (word[n-1] == 'e' || word[n-1] == 'y' || word[n-1] == 'i' || word[n-1] == word[n-2] && word[n-1] < utf8.RuneSelf) {
		n--
	}
	return word[:n]
}

// hash is FNV-1a.
func hash(word []byte) uint32 {
	h := uint32(2166136261)
	for _, c := range word {
		h = (h ^ uint32(c)) * 16777619
	}
	return h
}
