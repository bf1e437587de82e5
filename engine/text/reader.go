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
	*lexicon          // of the message's language
	unread       bool // the pack can tell that language, but has no words of it
	unwrapper    unwrapper
	ballot       ballot
	message      Message
	texts        []string // the person's own, as written
	folded       []string
	text         string // the one in hand, folded
	prose, aside clause
	sizes
	word, plain []byte

	weighing bool
	weights  *weights
	adder    *adder
	undamped Sums
	seen     table   // the terms of a family, by hash
	stems    outline // as the terms that count in every language spell it
	roots    outline // as those of its own language do; empty in the first

	showing bool
	marks   []mark
	spans   []Span
}

// sizes are in half words.
type sizes struct {
	length, foreign, unknown int
	resized                  int // those to which the language's wordPercent applies
}

func newReader(v *Vocabulary) *reader {
	r := &reader{Vocabulary: v, unwrapper: unwrapper{wrappers: &v.wrappers}, adder: newAdder()}
	r.prose = clause{states: make([]listState, len(v.Lists)), counts: &r.message.Words, negated: &r.message.Negated, subjects: &r.message.about}
	r.aside = clause{states: make([]listState, len(v.Lists))}
	return r
}

// Read returns the facts about a message that comes in parts. It keeps no part.
func (v *Vocabulary) Read(parts iter.Seq[[]byte]) Message { return v.readParts(parts, true) }

// Count is Read without the signals and the unknown words, for text that is not a user's.
func (v *Vocabulary) Count(parts iter.Seq[[]byte]) Message { return v.readParts(parts, false) }

func (v *Vocabulary) readParts(parts iter.Seq[[]byte], weighing bool) Message {
	r := v.readers.Get().(*reader)
	r.weighing = weighing
	r.read(parts)
	r.sumUp()
	if weighing && r.message.Text != "" && len(v.Signals) > 0 {
		r.message.Signals = r.weigh()
	}
	m := r.message
	r.release()
	return m
}

// sumUp fills in the facts that wait for the end of the message.
func (r *reader) sumUp() {
	m := &r.message
	r.length += r.resized * (r.wordPercent - 100) / 100
	m.Text, m.Subjects = strings.Join(r.texts, "\n"), len(m.about)
	m.Length, m.Foreign, m.Unknown = (r.length+1)/2, (r.foreign+1)/2, (r.unknown+1)/2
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
	r.stems.reset()
	r.roots.reset()
	clear(r.texts)
	clear(r.folded)
	r.message, r.texts, r.folded, r.text, r.sizes = Message{}, r.texts[:0], r.folded[:0], "", sizes{}
	if cap(r.word) < 1<<10 && cap(r.plain) < 1<<10 && cap(r.unwrapper.pieces) < 1<<10 && cap(r.unwrapper.joined) < 256<<10 {
		r.readers.Put(r)
	}
}

func (r *reader) read(parts iter.Seq[[]byte]) {
	pieces := r.unwrapper.split(parts)
	for _, p := range pieces {
		if !p.wrapped {
			s := string(p.text)
			r.texts, r.folded = append(r.texts, s), append(r.folded, fold(s))
		}
	}
	r.chooseLanguage()
	own := r.folded
	for _, p := range pieces {
		if p.wrapped {
			r.wrapper(p.text)
		} else {
			r.own(own[0])
			own = own[1:]
		}
	}
}

func (r *reader) chooseLanguage() {
	l := r.languages[0]
	if len(r.folded) > 0 {
		if len(r.languages) > 1 {
			l = r.languages[r.detector.languageOf(r.folded, &r.ballot)]
		}
		r.message.Language = l.Name.Value
	}
	r.unread = l.unread
	r.lexicon = l.lexicon()
	r.prose.lexicon, r.aside.lexicon = r.lexicon, r.lexicon
	if r.weighing {
		r.weights = l.weights()
	}
}

func (r *reader) wrapper(text []byte) {
	r.message.Wrappers++
	if r.showing {
		r.spans = append(r.spans, Span{Text: string(text) + "\n", Kind: Wrapper})
	}
}

// own reads a stretch of the person's own text.
func (r *reader) own(folded string) {
	r.text = folded
	r.scan(folded)
	if r.showing {
		r.spans, r.marks = appendSpans(r.spans, folded, r.marks), nil
	}
}
