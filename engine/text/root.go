package text

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// rootLength is how many letters of a word make its root.
const rootLength = 5

// root returns what a word without accents has in common with its other
// forms, in any language: the first letters of its stem.
func root(word []byte) []byte {
	word = stem(word)
	if len(word) <= rootLength {
		return word
	}
	end := 0
	for range rootLength {
		_, size := utf8.DecodeRune(word[end:])
		end += size
	}
	return word[:end]
}

// afterElision returns "erreur" for a word that was written "l'erreur", and any other word as it is.
func afterElision(word []byte, written string) []byte {
	const longest = 2 // letters before the apostrophe
	if len(written) == len(word) {
		return word
	}
	if n := strings.IndexAny(written, "'’"); n > 0 && n <= longest && n < len(word) && utf8.RuneStart(word[n]) {
		return word[n:]
	}
	return word
}

// appendUnaccented appends a lower-case word as someone would type it who leaves out accents.
func appendUnaccented(b, word []byte) []byte {
	if isASCII(word) {
		return append(b, word...)
	}
	spellings := unaccented()
	for i := 0; i < len(word); {
		if word[i] < utf8.RuneSelf {
			b, i = append(b, word[i]), i+1
			continue
		}
		c, size := utf8.DecodeRune(word[i:])
		if plain := spellings[c]; plain != "" {
			b = append(b, plain...)
		} else {
			b = append(b, word[i:i+size]...)
		}
		i += size
	}
	return b
}

// lastAccented ends the last block of Latin letters with accents, which is that of Vietnamese.
const lastAccented = 0x1eff

// unaccented holds the plain spelling of each letter that has another.
var unaccented = sync.OnceValue(func() map[rune]string {
	plain := map[rune]string{'ß': "ss", 'đ': "d", 'œ': "oe", 'ё': "е"}
	for _, block := range [][2]rune{{0xe0, 0x1b0}, {0x1ea0, lastAccented}} {
		for c := block[0]; c <= block[1]; c++ {
			if parts := norm.NFD.PropertiesString(string(c)).Decomposition(); parts != nil && unicode.IsLower(c) && isLower(parts[0]) {
				plain[c] = string(parts[:1])
			}
		}
	}
	return plain
})
