package text

import (
	"iter"
	"slices"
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

// Show is ShowParts for a message of one part.
func (v *Vocabulary) Show(part []byte) []Span { return v.ShowParts(slices.Values([][]byte{part})) }

// ShowParts splits a message by how Read takes it.
func (v *Vocabulary) ShowParts(parts iter.Seq[[]byte]) []Span {
	r := newReader(v)
	r.showing, r.prose.marks = true, &r.marks
	r.read(parts)
	return r.spans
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
