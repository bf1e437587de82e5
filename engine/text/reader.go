package text

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// A reader makes one Message of some parts of text.
type reader struct {
	*Vocabulary
	unwrapper       unwrapper
	message         Message
	texts           []string
	text            string // the one in hand, folded
	prose, aside    clause
	length, foreign int // in half words
	word            []byte

	weighing bool
	outline  outline

	showing bool
	marks   []mark
	spans   []Span
}

func newReader(v *Vocabulary) *reader {
	r := &reader{Vocabulary: v, unwrapper: unwrapper{wrappers: &v.wrappers}}
	r.prose = clause{Vocabulary: v, lists: make([]listState, len(v.Lists)), counts: &r.message.Words, negated: &r.message.Negated, subjects: &r.message.about}
	r.aside = clause{Vocabulary: v, lists: make([]listState, len(v.Lists))}
	return r
}

// Read returns the facts about a message that comes in parts. It keeps no part.
func (v *Vocabulary) Read(parts iter.Seq[[]byte]) Message {
	return v.readParts(parts, len(v.Signals) > 0)
}

// Count is Read without the signals, for text that is not a user's.
func (v *Vocabulary) Count(parts iter.Seq[[]byte]) Message { return v.readParts(parts, false) }

func (v *Vocabulary) readParts(parts iter.Seq[[]byte], weighing bool) Message {
	r := v.readers.Get().(*reader)
	r.weighing = weighing
	r.read(parts)
	r.sumUp()
	if weighing && r.message.Text != "" {
		r.message.Signals = r.weigh()
	}
	m := r.message
	r.release()
	return m
}

// sumUp fills in the facts that wait for the end of the message.
func (r *reader) sumUp() {
	m := &r.message
	m.Text, m.Length, m.Foreign, m.Subjects = strings.Join(r.texts, "\n"), (r.length+1)/2, (r.foreign+1)/2, len(m.about)
}

// Whole gives a string as a message of one part.
func Whole(s string) iter.Seq[[]byte] { return slices.Values([][]byte{[]byte(s)}) }

// ReadString is Read for a message of one part.
func (v *Vocabulary) ReadString(s string) Message {
	return v.Read(Whole(s))
}

// Unwrap returns a message's Text without reading it.
func (v *Vocabulary) Unwrap(parts iter.Seq[[]byte]) (text []byte) {
	r := v.readers.Get().(*reader)
	for _, p := range r.unwrapper.split(parts) {
		if !p.wrapped {
			text = append(append(text, p.text...), '\n')
		}
	}
	r.release()
	return bytes.TrimSuffix(text, []byte("\n"))
}

// release puts the reader back for another message, unless this one made it large.
func (r *reader) release() {
	r.unwrapper.release()
	r.outline.reset()
	clear(r.texts)
	r.message, r.texts, r.text, r.length, r.foreign = Message{}, r.texts[:0], "", 0, 0
	if cap(r.word) < 1<<10 && cap(r.unwrapper.pieces) < 1<<10 && cap(r.unwrapper.joined) < 256<<10 {
		r.readers.Put(r)
	}
}

// note puts a mark in the outline.
func (r *reader) note(mark string) {
	if r.weighing {
		r.outline.addMark(mark)
	}
}

func (r *reader) read(parts iter.Seq[[]byte]) {
	for _, p := range r.unwrapper.split(parts) {
		if !p.wrapped {
			r.own(string(p.text))
			continue
		}
		r.message.Wrappers++
		if r.showing {
			r.spans = append(r.spans, Span{Text: string(p.text) + "\n", Kind: Wrapper})
		}
	}
}

// own reads a stretch of the person's own text.
func (r *reader) own(s string) {
	r.texts = append(r.texts, s)
	r.text = fold(s)
	r.scan(r.text)
	if r.showing {
		r.spans, r.marks = appendSpans(r.spans, r.text, r.marks), nil
	}
}
