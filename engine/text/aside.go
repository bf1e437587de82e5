package text

import (
	"strings"
	"unicode/utf8"
)

// A nameKind says what a run of characters is.
type nameKind int

const (
	plain nameKind = iota
	number
	path
	identifier
	quotation
)

// inName holds the bytes that paths and identifiers are made of.
var inName = func() (set [256]bool) {
	for c := range utf8.RuneSelf {
		set[c] = isAlphanumeric(byte(c)) || strings.IndexByte(`_./\:@~=$-`, byte(c)) >= 0
	}
	return set
}()

// nameAt looks at the run of such bytes that starts at i, and returns its end and its kind.
func (r *reader) nameAt(s string, i int) (end int, kind nameKind) {
	simple := true
	for end = i + 1; end < len(s) && inName[s[end]]; end++ {
		simple = simple && isLower(s[end])
	}
	called := strings.HasPrefix(s[end:], "()")
	if simple && isAlphanumeric(s[i]) && !called {
		return end, plain
	}
	run := strings.TrimRight(s[i:end], ".:-~")
	if called && run != "" {
		return end + len("()"), identifier
	}
	kind = r.classify(run)
	if kind != plain {
		end = i + len(run)
	}
	return end, kind
}

func (r *reader) classify(run string) nameKind {
	var letters, lower, dotted, humped bool
	for i := range len(run) {
		c := run[i]
		letters, lower = letters || isLower(c|0x20), lower || isLower(c)
		if i+1 < len(run) {
			dotted = dotted || c == '.' && isLower(run[i+1]) && (i == 0 || run[i-1] != '.')
			humped = humped || isLower(c) && isUpper(run[i+1])
		}
	}
	switch {
	case !letters && run != "" && isDigit(run[0]):
		return number
	case !letters || strings.EqualFold(run, "e.g") || strings.EqualFold(run, "i.e"):
		return plain
	case dotted || lower && strings.ContainsAny(run, `/\`): // in capitals it is "CI/CD"
		return path
	case strings.ContainsAny(run, "_=$@") || strings.Contains(run, "::") || run[0] == '-' && run[1] == '-':
		return identifier
	case humped && r.symbolsOf([]byte(strings.ToLower(run))) == nil && !strings.Contains(run, "-"): // but "PostgreSQL" is a word
		return identifier
	}
	return plain
}

// name reads something that stands in the prose as one word, and whose own words are not the person's intent.
func (r *reader) name(s string, from, to int, kind nameKind) {
	switch kind {
	case number:
		r.word = append(r.word[:0], s[from:to]...)
		r.proseWord(from, to)
		return
	case path:
		r.message.Paths++
	case identifier:
		r.message.Names++
	default:
		r.message.Quotes++
	}
	r.note(nameMark)
	r.addProse(token{symbols: nameSymbols, width: 2, from: from, to: to})
	r.aside.counts, r.aside.subjects = &r.message.Quoted, &r.message.about
	r.setAside(s, from, to, Quoted)
}

// paste reads lines of code or of a log.
func (r *reader) paste(s string, from, to int) {
	r.endClause(edgeSymbols)
	r.message.PastedLines += strings.Count(s[from:to], "\n") + 1
	r.aside.counts, r.aside.subjects = &r.message.Pasted, nil
	r.setAside(s, from, to, Pasted)
}

func (r *reader) setAside(s string, from, to int, kind SpanKind) {
	for i := from; i < to; {
		n := r.takeWord(s[i:to])
		if n > 0 {
			r.aside.add(r.token(i, i+n))
			i += n
			continue
		}
		if s[i] == '\n' {
			r.aside.end(edgeSymbols)
		}
		_, n = utf8.DecodeRuneInString(s[i:to])
		i += n
	}
	r.aside.end(edgeSymbols)
	if r.showing {
		r.marks = append(r.marks, mark{from: from, to: to, kind: kind})
	}
}

// fence reads the fenced block at i. One that is never closed runs to the end.
func (r *reader) fence(s string, i int) (end int) {
	inside := len(s) - len(strings.TrimLeft(s[i:], s[i:i+1]))
	end = len(s)
	if n := strings.Index(s[inside:], s[i:inside]); n >= 0 {
		end = inside + n + inside - i
	}
	r.paste(s, i, end)
	return end
}

// lineStart reads what the line at i starts with, and returns where its prose begins.
func (r *reader) lineStart(s string, i int) int {
	line, _, _ := strings.Cut(s[i:], "\n")
	text := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(text)]
	text = strings.TrimRight(text, " \t\r")
	switch n := bullet(text); {
	case startsWithCommand(text):
		return r.command(s, i+len(indent))
	case text == "" || strings.Contains(text, "```") || strings.HasPrefix(text, "~~~"):
	case starting(&r.pasted, text) == nil && n > 0:
		r.message.Items++
		return i + len(indent) + n
	case starting(&r.pasted, text) != nil || len(indent) >= 4 || strings.Contains(indent, "\t") || startsWithTime(text) || i > 0 && endsLikeCode(text):
		r.paste(s, i, i+len(line))
		return i + len(line)
	}
	return i
}

// startsWithCommand reports whether a line opens as "/review" and "/team:plan-phase" do, and not as a path.
func startsWithCommand(line string) bool {
	if len(line) < 2 || line[0] != '/' || !isLower(line[1]) {
		return false
	}
	rest := strings.TrimLeftFunc(line[1:], inCommand)
	return rest == "" || rest[0] == ' '
}

func inCommand(c rune) bool {
	return c < utf8.RuneSelf && isAlphanumeric(byte(c)) || c == ':' || c == '-' || c == '_'
}

// command reads the name of the slash command at i as a clause of prose, and returns where it ends.
func (r *reader) command(s string, i int) int {
	r.note(commandMark)
	end := len(s) - len(strings.TrimLeftFunc(s[i+1:], inCommand))
	for i++; i < end; {
		n := r.takeWord(s[i:end])
		if n > 0 {
			r.proseWord(i, i+n)
		}
		i += max(n, 1)
	}
	r.endClause(edgeSymbols)
	return end
}

// bullet returns the length of the list marker that starts a line, or 0.
func bullet(line string) int {
	rest := strings.TrimLeft(line, "0123456789")
	markers := []string{"- ", "* ", "• "}
	if digits := len(line) - len(rest); digits > 2 {
		return 0
	} else if digits > 0 {
		markers = []string{". ", ") ", "、"}
	}
	for _, marker := range markers {
		if strings.HasPrefix(rest, marker) {
			return len(line) - len(rest) + len(marker)
		}
	}
	return 0
}

// startsWithTime reports whether a line opens as a log's do: "12:04:59", or a date and then a digit.
func startsWithTime(line string) bool {
	line = strings.TrimPrefix(line, "[")
	like := func(shape string) bool {
		for i := range len(shape) {
			if i == len(line) || shape[i] == '0' && !isDigit(line[i]) || shape[i] == ':' && line[i] != ':' {
				return false
			}
		}
		return true
	}
	return like("00:00:00") || like("0000.00.00.00:")
}

func endsLikeCode(line string) bool {
	last := line[len(line)-1]
	return last == '{' || last == '}' && len(line) < 4 || last == ';' && strings.ContainsAny(line, "=(")
}
