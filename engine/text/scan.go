package text

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxQuote is the longest quoted string, in bytes. Past it, a quotation mark is only punctuation.
const maxQuote = 400

// scan splits a person's text into prose and what is set apart from it.
func (r *reader) scan(s string) {
	plainUntil := 0 // the end of a run of characters that is known not to be a name
	for i := r.lineStart(s, 0); i < len(s); {
		c := s[i]
		switch {
		case c == ' ':
			i++
			continue
		case c == '\n':
			r.endClause(edgeSymbols)
			i = r.lineStart(s, i+1)
			continue
		case c == '`' && strings.HasPrefix(s[i:], "```") || c == '~' && strings.HasPrefix(s[i:], "~~~"):
			i = r.fence(s, i)
			continue
		case i >= plainUntil && inName[c]:
			end, kind := r.nameAt(s, i)
			if kind != plain {
				r.name(s, i, end, kind)
				i = end
				continue
			}
			plainUntil = end
		}
		if n := r.takeWord(s[i:]); n > 0 {
			r.proseWord(i, i+n)
			i += n
		} else {
			i = r.punctuation(s, i)
		}
	}
	r.endClause(edgeSymbols)
}

// takeWord makes the word that starts s the one in hand, and returns its length in s: 0 if no word starts there.
func (r *reader) takeWord(s string) (n int) {
	r.word, n = appendWord(r.word[:0], s)
	return n
}

func (r *reader) token(from, to int) token {
	t := token{symbols: r.correct(), width: 2, from: from, to: to}
	if c, size := utf8.DecodeRune(r.word); size > 1 && unspaced(c) {
		t.width, t.subject = 1, hash(r.word)
		return t
	}
	if len(r.word) > 1 && !isDigit(r.word[0]) {
		t.subject = hash(stem(r.word))
	}
	if r.place > 0 {
		word := afterElision(r.word, r.text[from:to])
		if len(word) < len(r.word) {
			t.symbols = union(t.symbols, r.symbolsOf(word))
		}
		t.symbols = r.withPrefixes(t.symbols, word)
	}
	return t
}

func (r *reader) proseWord(from, to int) {
	t := r.token(from, to)
	c, _ := utf8.DecodeRune(r.word)
	if !isCommonHan(c) && unicode.IsDigit(c) {
		r.note(numberMark)
		r.message.Numbers++
		r.message.values = r.message.values.with(hash(bytes.TrimRightFunc(r.word, unicode.IsLetter)))
		t.symbols = union(t.symbols, numberSymbols)
	} else {
		foreign := t.symbols == nil && !r.knowsScript(c)
		if foreign {
			r.foreign += t.width
		}
		if r.weighing {
			r.outlineWord(t)
			if !r.knowsWord(t, c, foreign) {
				r.unknown += t.width
			}
		}
	}
	r.length += t.width
	if r.wordPercent != 0 && !isASCII(r.word) {
		r.resized += t.width
	}
	r.addProse(t)
}

// knowsWord reports whether the word in hand, which starts with c, is in a list, among the known words or in a signal.
// Outside Latin letters, and in a pack that declares no languages, it is enough that its script is not foreign.
func (r *reader) knowsWord(t token, c rune, foreign bool) bool {
	switch {
	case r.message.Language == "":
		return !foreign
	case !r.unread && (t.symbols != nil || !foreign && !isLatin(c)):
		return true
	}
	plain := r.plainWord(t)
	return !r.unread && (r.detector.knows(plain, r.place) || r.weights.shared.has(maphash.Bytes(r.seed, stem(r.word)))) ||
		r.weights.own.has(maphash.Bytes(r.seed, root(plain)))
}

func (r *reader) addProse(t token) {
	first := r.message.Clauses == 0 && len(r.prose.tokens) == 0
	r.prose.add(t)
	if first {
		r.prose.tokens[0].symbols = startSymbols
	}
}

func (r *reader) endClause(closing []symbol) {
	if len(r.prose.tokens) == 0 {
		return
	}
	r.message.Clauses++
	r.prose.end(closing)
	if slices.Contains(closing, questionMark) {
		r.note(askMark)
	} else {
		r.note(pauseMark)
	}
}

// punctuation reads what starts at i and is not a word, and returns where it ends.
func (r *reader) punctuation(s string, i int) int {
	c, size := utf8.DecodeRuneInString(s[i:])
	switch c {
	case '?':
		if len(r.prose.tokens) > 0 {
			r.message.Questions++
		}
		r.endClause(questionSymbols)
	case '.', ',', ';', ':', '!', '(', ')', '。', '、', '…', '—', '–':
		r.endClause(edgeSymbols)
	case '-':
		if i > 0 && s[i-1] == ' ' {
			r.endClause(edgeSymbols)
		}
	case '`', '"', '\'', '“', '‘', '「', '『', '《':
		if end := quoteEnd(s, i, c, size); end > 0 && c == '`' {
			r.name(s, i, end, identifier)
			return end
		} else if end > 0 {
			r.name(s, i, end, quotation)
			return end
		}
	}
	return i + size
}

var closingQuotes = map[rune]string{'`': "`", '"': `"`, '\'': "'", '“': "”", '‘': "’", '「': "」", '『': "』", '《': "》"}

// quoteEnd returns the end of the string that a mark opens, or 0 if it opens
// none. A mark that touches a word on its outer side is an apostrophe or an inch.
func quoteEnd(s string, i int, open rune, size int) int {
	if i > 0 && isAlphanumeric(s[i-1]) && (open == '\'' || open == '"') {
		return 0
	}
	closing, rest := closingQuotes[open], s[i+size:min(len(s), i+maxQuote)]
	n := strings.Index(rest, closing)
	end := i + size + n + len(closing)
	if n < 0 || strings.Contains(rest[:n], "\n") || (open == '\'' || open == '‘') && end < len(s) && isAlphanumeric(s[end]) {
		return 0
	}
	return end
}
