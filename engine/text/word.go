package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// fold gives text one spelling: full-width and half-width forms become the usual ones, and accents join their letters.
func fold(s string) string {
	const wideForms = 0xef // the first byte of every full-width and half-width form
	if strings.IndexByte(s, wideForms) >= 0 {
		s = width.Fold.String(s)
	}
	return norm.NFC.String(s)
}

// unspaced reports whether a letter's script puts no spaces between words, or
// (as Korean) none before their particles, so that each letter is matched as a word of its own.
func unspaced(c rune) bool {
	return c >= 0x4e00 && c <= 0x9fff || c == 'ー' ||
		c >= 0x0e00 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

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
		case unspaced(c) && i == 0:
			return append(word, s[:size]...), size
		case unspaced(c):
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

// words splits a phrase of the pack just as a message is split.
func words(s string) (all []string) {
	for len(s) > 0 {
		word, n := appendWord(nil, s)
		if n > 0 {
			all = append(all, string(word))
		} else {
			_, n = utf8.DecodeRuneInString(s)
		}
		s = s[n:]
	}
	return all
}

const vowels = "aeiou"

func isEnglish(word string) bool {
	return !strings.ContainsFunc(word, func(c rune) bool { return c < 'a' || c > 'z' })
}

// inflections returns the regular forms of an English word: -s, -ed and -ing.
// It works from the pack's word outwards, so "fix" also matches "fixed", while
// "fixed" doesn't match "fix".
func inflections(word string) []string {
	n := len(word)
	if n < 3 || !isEnglish(word) {
		return nil
	}
	vowel := func(i int) bool { return strings.IndexByte(vowels, word[i]) >= 0 }
	stem, last := word[:n-1], word[n-1:]
	switch {
	case last == "e" && !strings.ContainsAny(stem, vowels+"y"):
		return nil
	case last == "e":
		return []string{word + "s", word + "d", stem + "ing"}
	case last == "y" && !vowel(n-2):
		return []string{stem + "ies", stem + "ied", word + "ing"}
	case strings.ContainsAny(last, "sxzo") || strings.HasSuffix(word, "ch") || strings.HasSuffix(word, "sh"):
		return []string{word + "es", word + "s", word + "ed", word + "ing"}
	case vowel(n-1) || !vowel(n-2) || vowel(n-3) || last == "w" || last == "y":
		return []string{word + "s", word + "ed", word + "ing"}
	case strings.ContainsAny(word[:n-2], vowels): // of several syllables: "edited", but "committed"
		return []string{word + "s", word + "ed", word + "ing", word + last + "ed", word + last + "ing"}
	default:
		return []string{word + "s", word + last + "ed", word + last + "ing"}
	}
}

// stem cuts a word's English ending, so that "queries" and "query" name one subject.
func stem(word []byte) []byte {
	n := len(word)
	for _, suffix := range [...]string{"ing", "ed", "es", "s"} {
		if n-len(suffix) >= 3 && word[n-1] == suffix[len(suffix)-1] && string(word[n-len(suffix):]) == suffix {
			n -= len(suffix)
			break
		}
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
