package text

import (
	"bytes"
	"iter"
	"slices"

	"signalbox/rules/reading"
)

// maxWaste is how many times over a message may be searched in vain for the end
// of one wrapper. The limit keeps the work linear.
const maxWaste = 8

// A piece is a stretch of a message: the person's own, or a wrapper.
type piece struct {
	text    []byte
	wrapped bool
}

// An unwrapper splits a message into pieces. A wrapper that is never closed is
// only something that the person typed.
type unwrapper struct {
	*wrappers
	text   []byte // the parts, with a line break between each two
	joined []byte // holds text, if there are several parts
	ends   []int  // of each part in text
	pieces []piece

	found  []string       // what opens each kind of wrapper that the message has
	spoke  bool           // it has words of the person's that are not in an element
	again  bool           // this is the second pass, which knows both of those
	wasted map[search]int // bytes
}

// An extent is where a wrapper lies in the text.
type extent struct{ start, inside, closing, end int }

// split returns the pieces of a message, which are valid until the next call.
func (u *unwrapper) split(parts iter.Seq[[]byte]) []piece {
	u.join(parts)
	u.found, u.again = u.found[:0], false
	u.pass()
	// Some wrappers are known only by the company that they keep.
	tagged := false
	u.spoke = false
	for _, p := range u.pieces {
		if !p.wrapped {
			u.spoke = u.spoke || p.text[0] != '<'
			tagged = tagged || p.text[0] == '<'
		}
	}
	accompanied := func(w reading.Wrapper) bool { return w.With != "" && slices.Contains(u.found, w.With) }
	u.again = tagged && len(u.ends) > 1 || len(u.found) > 0 && slices.ContainsFunc(u.all, accompanied)
	if u.again {
		u.pass()
	}
	return u.pieces
}

func (u *unwrapper) join(parts iter.Seq[[]byte]) {
	u.text, u.ends = nil, u.ends[:0]
	for part := range parts {
		switch len(u.ends) {
		case 0:
			u.text = part
		case 1:
			u.joined = append(u.joined[:0], u.text...)
			fallthrough
		default:
			u.joined = append(append(u.joined, '\n'), part...)
			u.text = u.joined
		}
		u.ends = append(u.ends, len(u.text))
	}
}

// release lets go of the caller's text.
func (u *unwrapper) release() {
	u.text = nil
	clear(u.pieces)
}

func (u *unwrapper) pass() {
	clear(u.wasted)
	clear(u.pieces)
	u.pieces = u.pieces[:0]
	u.scan(0, len(u.text), false)
}

// scan finds the pieces of a stretch: the whole text, or what a wrapper keeps.
func (u *unwrapper) scan(from, to int, kept bool) {
	for from < to {
		partEnd := min(u.partEnd(from), to)
		own, first := from, u.afterSpace(from, partEnd)
		from = partEnd + 1
		for i := first; i < partEnd; i++ {
			if i = u.nextOpening(i, first, partEnd); i == partEnd {
				break
			}
			w, e := u.wrapperAt(i, to, i == first, kept)
			if w == nil {
				continue
			}
			u.add(own, i, false)
			if w.Keep {
				u.scan(e.inside, e.closing, true)
			} else {
				u.add(e.start, e.end, true)
			}
			if !u.again && !slices.Contains(u.found, w.Open) {
				u.found = append(u.found, w.Open)
			}
			if i == first || e.end > partEnd {
				partEnd = min(u.partEnd(e.end), to)
				first, from = u.afterSpace(e.end, partEnd), partEnd+1
			}
			own, i = e.end, e.end-1
		}
		u.add(own, partEnd, false)
	}
}

// nextOpening returns the first place from i on where some wrapper could open, or end if there is none.
func (u *unwrapper) nextOpening(i, first, end int) int {
	text, opens := u.text[:end], &u.lineStart
	for ; i < len(text); i++ {
		if c := text[i]; opens[c] && (u.midLine[c] || i == first || text[i-1] == '\n') {
			break
		}
	}
	return i
}

func (u *unwrapper) add(from, to int, wrapped bool) {
	if text := bytes.TrimSpace(u.text[from:to]); len(text) > 0 {
		u.pieces = append(u.pieces, piece{text, wrapped})
	}
}

// partEnd returns the end of the part that holds a place.
func (u *unwrapper) partEnd(at int) int {
	i, _ := slices.BinarySearch(u.ends, at)
	return u.ends[min(i, len(u.ends)-1)]
}

func (u *unwrapper) afterSpace(at, end int) int {
	for at < end && isSpace(u.text[at]) {
		at++
	}
	return at
}

// wrapperAt returns the wrapper that opens at a place and ends by limit, or nil.
// The place is first if only wrappers come before it in its part.
func (u *unwrapper) wrapperAt(at, limit int, first, kept bool) (*reading.Wrapper, extent) {
	text := u.text[:limit]
	kinds := [3][]int{starting(&u.texts, text[at:])}
	opening, tagged := tagAt(text[at:])
	if tagged {
		kinds[1], kinds[2] = u.tags[string(opening.name)], u.tags[reading.AnyTag]
	}
	startsLine := first || text[at-1] == '\n'
	for _, candidates := range kinds {
		for _, n := range candidates {
			w := &u.all[n]
			if kept && (w.Keep || w.Tag() == reading.AnyTag) || !u.mayOpen(w, first, startsLine) || !u.affords(search{wrapper: n}) {
				continue
			}
			e, closed := u.extentOf(n, text, at, opening, startsLine)
			if closed && w.Next {
				e.end = min(u.partEnd(u.partEnd(e.end)+1), limit)
			}
			if closed && u.mayClose(w, e, startsLine) {
				return w, e
			}
			u.waste(search{wrapper: n}, limit-at)
		}
	}
	return nil, extent{}
}

// A search is one kind of looking for a wrapper's end: for any close, or past the first for a better one.
type search struct {
	wrapper int
	beyond  bool
}

func (u *unwrapper) waste(s search, length int) {
	if u.wasted == nil {
		u.wasted = map[search]int{}
	}
	u.wasted[s] += length
}

func (u *unwrapper) affords(s search) bool { return u.wasted[s] <= maxWaste*len(u.text) }

func (u *unwrapper) mayOpen(w *reading.Wrapper, first, startsLine bool) bool {
	if w.With != "" && (!u.again || !slices.Contains(u.found, w.With)) {
		return false
	}
	switch w.Place() {
	case reading.LineStart:
		return startsLine
	case reading.PartStart, reading.Around:
		return first
	case reading.WholePart:
		return first && u.again && u.spoke && len(u.ends) > 1
	}
	return true
}

// mayClose keeps what a person typed in the middle of a line from reaching into another part.
func (u *unwrapper) mayClose(w *reading.Wrapper, e extent, startsLine bool) bool {
	partEnd := u.partEnd(e.start)
	if w.Place() == reading.WholePart {
		return u.afterSpace(e.end, partEnd) == partEnd
	}
	return startsLine || e.closing <= partEnd
}

func (u *unwrapper) extentOf(wrapper int, text []byte, at int, opening tag, startsLine bool) (e extent, closed bool) {
	w := &u.all[wrapper]
	e = extent{start: at, inside: at + len(w.Open)}
	switch {
	case w.Place() == reading.Around:
		part := bytes.TrimRight(text[:min(u.partEnd(at), len(text))], " \t\r\n")
		inside, closed := bytes.CutSuffix(part[min(e.inside, len(part)):], []byte(w.Close))
		e.closing, e.end = e.inside+len(inside), len(part)
		return e, closed && bytes.Count(inside, []byte(w.Close)) == bytes.Count(inside, []byte(`\`+w.Close))
	case w.Tag() != "":
		return u.element(wrapper, text, at, opening, startsLine)
	case w.Close == "":
		e.closing = min(u.partEnd(e.inside), len(text))
		if w.Paragraph {
			e.closing = e.inside + paragraphLength(text[e.inside:e.closing])
		}
	default:
		e.closing = e.inside + bytes.Index(text[e.inside:], []byte(w.Close))
	}
	e.end = e.closing + len(w.Close)
	return e, e.closing >= e.inside
}

// element finds the end of an element whose content may hold tags of the same
// name, paired or not: a file or a summary can be about anything.
func (u *unwrapper) element(wrapper int, text []byte, at int, opening tag, startsLine bool) (e extent, closed bool) {
	e = extent{start: at, inside: at + opening.length}
	if opening.empty {
		e.closing, e.end = e.inside, e.inside
		return e, true
	}
	beyond := search{wrapper, true}
	thorough := u.affords(beyond)
	for from, depth := e.inside, 1; ; {
		start, end, closes, found := nextTag(text, opening.name, from)
		switch {
		case !found:
			u.waste(beyond, len(text)-max(e.end, at))
			return e, depth == 0 || closed && startsLine
		case depth == 0 && (!closes || !fillsLine(text, start, end)):
			u.waste(beyond, end-e.end)
			return e, true
		case !closes:
			depth++
		default:
			depth = max(depth-1, 0)
			if depth == 0 || !closed {
				e.closing, e.end, closed = start, end, true
			}
			if !thorough {
				return e, true
			}
		}
		from = end
	}
}

func fillsLine(text []byte, start, end int) bool {
	return text[start-1] == '\n' && (end == len(text) || text[end] == '\n' || text[end] == '\r')
}

// paragraphLength returns how many bytes come before the first empty line, other than the one that is begun.
func paragraphLength(text []byte) (length int) {
	for line := range bytes.Lines(text) {
		if length > 0 && len(bytes.TrimSpace(line)) == 0 {
			break
		}
		length += len(line)
	}
	return length
}
