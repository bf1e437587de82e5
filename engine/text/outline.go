package text

// An outline is the start of a message's prose, as terms spell it. Each word is
// followed by a space, so that a pair of words is a slice of the text too.
type outline struct {
	text  []byte
	ends  []int // of each word in text, with its space
	width int   // in half words
}

func (o *outline) reset() { o.text, o.ends, o.width = o.text[:0], o.ends[:0], 0 }

func (o *outline) addWord(word []byte, width int) {
	if o.makeRoom(width) {
		o.text = append(append(o.text, word...), ' ')
		o.ends = append(o.ends, len(o.text))
	}
}

func (o *outline) addMark(mark string) {
	width := 2
	if mark == pauseMark || mark == askMark {
		width = 0
	}
	if o.makeRoom(width) {
		o.text = append(append(o.text, mark...), ' ')
		o.ends = append(o.ends, len(o.text))
	}
}

func (o *outline) makeRoom(width int) bool {
	if len(o.ends) == 0 {
		o.text, o.ends = append(o.text, startMark+" "...), append(o.ends, len(startMark+" "))
	}
	o.width += width
	return o.width <= outlineReach
}

// words returns the text from the first word to the last.
func (o *outline) words(first, last int) []byte {
	if first == 0 {
		return o.text[:o.ends[last]-1]
	}
	return o.text[o.ends[first-1] : o.ends[last]-1]
}

// outlineWord puts the word in hand in the outlines.
func (r *reader) outlineWord(t token) {
	if len(r.word) > longestWord {
		r.note(nameMark)
		return
	}
	r.stems.addWord(stem(r.word), t.width)
	switch {
	case r.place == 0 || r.roots.width > outlineReach:
	case t.width == 1: // a character is its own root
		r.roots.addWord(r.word, t.width)
	default:
		r.roots.addWord(root(r.plainWord(t)), t.width)
	}
}

// plainWord returns the word in hand without accents or an elision.
func (r *reader) plainWord(t token) []byte {
	r.plain = appendUnaccented(r.plain[:0], afterElision(r.word, r.text[t.from:t.to]))
	return r.plain
}

// note puts a mark in the outlines.
func (r *reader) note(mark string) {
	if r.weighing {
		r.stems.addMark(mark)
	}
	if r.weighing && r.place > 0 {
		r.roots.addMark(mark)
	}
}
