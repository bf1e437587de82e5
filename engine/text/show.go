package text

import (
	"iter"
	"slices"
	"strings"

	"signalbox/rules"
)

// A SpanKind says how a stretch of text was read.
type SpanKind string

// The kinds of span.
const (
	Prose   SpanKind = "prose"
	Wrapper SpanKind = "wrapper"
	Pasted  SpanKind = "pasted"
	Quoted  SpanKind = "quoted"
	Matched SpanKind = "matched"
	Negated SpanKind = "negated"
)

// A Span is a stretch of a message, for showing to a person.
type Span struct {
	Text  string   `json:"text"`
	Kind  SpanKind `json:"kind"`
	Lists []string `json:"lists,omitempty"` // the word lists that match in it
}

type mark struct {
	from, to int
	kind     SpanKind
	list     string
}

// ShowParts splits a message by how Read takes it.
func (v *Vocabulary) ShowParts(parts iter.Seq[[]byte]) []Span {
	r := newReader(v)
	r.showing = true
	r.prose.report = func(list *rules.List, from, to int, negated bool) {
		kind := Matched
		if negated {
			kind = Negated
		}
		r.marks = append(r.marks, mark{from, to, kind, list.Name.Value})
	}
	r.read(parts)
	return r.spans
}

// A Match is the phrases of a message that gave one of its counts.
type Match struct {
	Count   string   `json:"count"` // as rules name it, such as words.diagnosis
	Phrases []string `json:"phrases"`
}

// Matches returns the first few distinct phrases that each list matched, in the order in which they come.
func (v *Vocabulary) Matches(parts iter.Seq[[]byte], limit int) (matches []Match) {
	r, index := newReader(v), map[[2]string]int{}
	add := func(counts string, list *rules.List, from, to int) {
		i, found := index[[2]string{counts, list.Name.Value}]
		if !found {
			i, matches = len(matches), append(matches, Match{Count: counts + "." + list.Name.Value})
			index[[2]string{counts, list.Name.Value}] = i
		}
		const longest = 100 // bytes; a gap may take in a long name
		phrase := strings.ToValidUTF8(r.text[from:min(to, from+longest)], "")
		if m := &matches[i]; len(m.Phrases) < limit && !slices.Contains(m.Phrases, phrase) {
			m.Phrases = append(m.Phrases, phrase)
		}
	}
	r.prose.report = func(list *rules.List, from, to int, negated bool) {
		if negated {
			add("negated", list, from, to)
		} else {
			add("words", list, from, to)
		}
	}
	r.aside.report = func(list *rules.List, from, to int, _ bool) {
		if r.aside.counts == &r.message.Pasted {
			add("pasted", list, from, to)
		} else {
			add("quoted", list, from, to)
		}
	}
	r.read(parts)
	return matches
}

// appendSpans cuts s at its marks. Marks that overlap become one span.
func appendSpans(spans []Span, s string, marks []mark) []Span {
	slices.SortStableFunc(marks, func(a, b mark) int { return a.from - b.from })
	done, start := 0, 0
	for _, m := range marks {
		if m.from == m.to {
			continue
		}
		if m.from >= done {
			if m.from > done {
				spans = append(spans, Span{Text: s[done:m.from], Kind: Prose})
			}
			spans, start = append(spans, Span{Kind: m.kind}), m.from
		}
		last := &spans[len(spans)-1]
		done = max(done, m.to)
		last.Text = s[start:done]
		if m.list != "" && !slices.Contains(last.Lists, m.list) {
			last.Lists = append(last.Lists, m.list)
		}
	}
	return append(spans, Span{Text: s[done:] + "\n", Kind: Prose})
}
