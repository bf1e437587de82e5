package text

import (
	"bytes"
	"slices"

	"signalbox/rules/reading"
)

// wrappers is a pack's wrappers, indexed by how they open.
type wrappers struct {
	all   []reading.Wrapper
	texts markers          // what opens those that are not elements
	tags  map[string][]int // elements, by their tag's name
	// The bytes that can open one: in the middle of a line, and at its start.
	midLine, lineStart [256]bool
}

func newWrappers(all []reading.Wrapper) wrappers {
	ws := wrappers{all: all, tags: map[string][]int{}}
	// Of several that open alike, one that closes is tried first, and then the one written last.
	for _, closes := range []bool{true, false} {
		for i, w := range slices.Backward(all) {
			if closes != (w.Close != "") {
				continue
			}
			if name := w.Tag(); name != "" {
				ws.tags[name] = append(ws.tags[name], i)
			} else {
				ws.texts.add(w.Open, i)
			}
			ws.lineStart[w.Open[0]] = true
			ws.midLine[w.Open[0]] = ws.midLine[w.Open[0]] || w.Place() == reading.Anywhere
		}
	}
	return ws
}

// maxTag is the longest opening tag, in bytes.
const maxTag = 2048

// A tag is what opens an element, such as <file name="a.go">.
type tag struct {
	name   []byte
	length int
	empty  bool // it ends in "/>", and so nothing closes it
}

// tagAt returns the opening tag that starts text, if one does.
func tagAt(text []byte) (t tag, found bool) {
	text = text[:min(len(text), maxTag)]
	end := 1
	for end < len(text) && reading.InTagName(rune(text[end])) {
		end++
	}
	if text[0] != '<' || end == 1 || end == len(text) || text[end] != '>' && text[end] != '/' && !isSpace(text[end]) {
		return tag{}, false
	}
	last := end + bytes.IndexAny(text[end:], "<>")
	if last < end || text[last] != '>' {
		return tag{}, false
	}
	return tag{text[1:end], last + 1, text[last-1] == '/'}, true
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// nextTag finds the next tag of a name in text, whether it opens or closes, and returns its start and end.
func nextTag(text, name []byte, from int) (start, end int, closes, found bool) {
	for {
		n := bytes.Index(text[from:], name)
		if n < 0 {
			return 0, 0, false, false
		}
		start, from = from+n, from+n+len(name)
		before := text[:start]
		if bytes.HasSuffix(before, []byte("</")) && bytes.HasPrefix(text[from:], []byte(">")) {
			return start - len("</"), from + len(">"), true, true
		}
		if !bytes.HasSuffix(before, []byte("<")) {
			continue
		}
		if t, opens := tagAt(text[start-1:]); opens && !t.empty && len(t.name) == len(name) {
			return start - 1, start - 1 + t.length, false, true
		}
	}
}

// markers finds which of some strings a text starts with, whatever their number.
type markers struct {
	lengths [256][]int // by first byte, longest first
	values  map[string][]int
}

func (m *markers) add(marker string, value int) {
	if marker == "" {
		return
	}
	if m.values == nil {
		m.values = map[string][]int{}
	}
	m.values[marker] = append(m.values[marker], value)
	if lengths := &m.lengths[marker[0]]; !slices.Contains(*lengths, len(marker)) {
		*lengths = append(*lengths, len(marker))
		slices.SortFunc(*lengths, func(a, b int) int { return b - a })
	}
}

// starting returns the values of the longest marker that starts text, or nil.
func starting[T string | []byte](m *markers, text T) []int {
	if len(text) == 0 {
		return nil
	}
	for _, n := range m.lengths[text[0]] {
		if n <= len(text) {
			if values := m.values[string(text[:n])]; values != nil {
				return values
			}
		}
	}
	return nil
}
