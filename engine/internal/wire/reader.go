// Package wire reads a JSON request strictly and in one pass. The jsontext
// library parses; this package adds what both contracts need of it: problems
// that name a field's path, and values that stay undecoded until they are wanted.
package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// MaxProblems is how many of a request's faults are reported.
	MaxProblems = 10
	maxDepth    = 64
)

// A Reader walks one JSON document. It records problems instead of returning
// them. Once it can't go on, every read gives nothing and every loop ends.
type Reader struct {
	decoder  jsontext.Decoder
	source   bytes.Buffer // a Buffer is parsed in place, so values stay valid
	data     []byte
	end      int // of the last token
	escape   int // where the next backslash is, if it is past the start of that token
	problems Problems
	stopped  bool
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// TrimBOM removes a leading byte-order mark.
func TrimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }

// Read lets read take one value from data, and returns the problems, if any.
func Read(data []byte, read func(*Reader)) Problems { return readWith(data, read, false) }

// ReadLoosely is Read, except that what is not valid Unicode in a string reads as the replacement character.
func ReadLoosely(data []byte, read func(*Reader)) Problems { return readWith(data, read, true) }

// MayHalveCharacter reports whether data is UTF-8, and so all that ReadLoosely
// could let pass in it is an escape for half of a surrogate pair.
func MayHalveCharacter(data []byte) bool {
	return (bytes.Contains(data, []byte(`\ud`)) || bytes.Contains(data, []byte(`\uD`))) && utf8.Valid(data)
}

func readWith(data []byte, read func(*Reader), loosely bool) Problems {
	r := readers.Get().(*Reader)
	r.data, r.end, r.escape, r.problems, r.stopped = TrimBOM(data), 0, -1, nil, false
	r.source = *bytes.NewBuffer(r.data)
	// The callers know their fields, and find repeats faster than a set of names does.
	r.decoder.Reset(&r.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(loosely))
	read(r)
	if !r.stopped && len(bytes.TrimLeft(r.data[r.end:], " \t\r\n")) > 0 {
		r.Add(Problem{Message: "expected nothing after the JSON object"})
	}
	problems := r.problems
	r.data, r.source = nil, bytes.Buffer{}
	r.decoder.Reset(&r.source)
	readers.Put(r)
	return problems
}

// Path returns the path of the value or name that was read last.
func (r *Reader) Path() string { return pathOf(&r.decoder, r.decoder.StackPointer()) }

// Offset returns where the value that was read last ends, not counting a byte-order mark.
func (r *Reader) Offset() int { return r.end }

// Fail records a problem with the value that was read last.
func (r *Reader) Fail(message string) {
	if !r.stopped {
		r.Add(Problem{Path: r.Path(), Message: message})
	}
}

// FailField records a problem with a field of the object that was read last.
func (r *Reader) FailField(name, message string) {
	if !r.stopped {
		r.Add(Problem{Path: Join(r.Path(), name), Message: message})
	}
}

// Add records a problem.
func (r *Reader) Add(p Problem) {
	if !r.stopped {
		r.problems = append(r.problems, p)
		r.stopped = len(r.problems) >= MaxProblems
	}
}

// Stopped reports whether the reader has given up on the document.
func (r *Reader) Stopped() bool { return r.stopped }

// Stop leaves the rest of the document unread and unchecked.
func (r *Reader) Stop() { r.stopped = true }

// syntax records why the text is not JSON. The library's own message quotes the input.
func (r *Reader) syntax(err error) {
	var where *jsontext.SyntacticError
	problem := Problem{Message: "expected a JSON object, but the input is empty"}
	if errors.As(err, &where) {
		before := r.data[:min(int(where.ByteOffset), len(r.data))]
		line := bytes.Count(before, []byte("\n")) + 1
		column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
		problem.Path = pathOf(&r.decoder, where.JSONPointer)
		problem.Message = fmt.Sprintf("expected valid JSON at line %d, column %d%s", line, column, usualCause(r.data[len(before):]))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		problem.Message = "expected more JSON, but the input ends"
	case !utf8.Valid(r.data):
		problem.Message = "expected text in UTF-8"
	}
	r.Add(problem)
	r.stopped = true
}

// usualCause names what people most often put where JSON has no place for it.
func usualCause(rest []byte) string {
	for start, cause := range map[string]string{
		",": "a stray comma", "/": "a comment", "#": "a comment", "`": "a Markdown fence", "'": "a single quote", "“": "a curly quote", "NaN": "NaN", "Inf": "Infinity",
	} {
		if bytes.HasPrefix(rest, []byte(start)) {
			return ", which has " + cause
		}
	}
	return ""
}

// Peek returns the kind of the next token, or 0.
func (r *Reader) Peek() jsontext.Kind {
	if r.stopped {
		return 0
	}
	kind := r.decoder.PeekKind()
	if kind == 0 {
		r.token()
	}
	return kind
}

// token reads a token, and returns it as it is written, or nil.
func (r *Reader) token() []byte {
	if r.stopped {
		return nil
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		r.syntax(err)
		return nil
	}
	start := r.end
	for c := r.data[start]; c == ',' || c == ':' || c <= ' '; c = r.data[start] {
		start++
	}
	r.end = int(r.decoder.InputOffset())
	return r.data[start:r.end]
}

// Open enters an object ('{') or an array ('['). It reports anything else as a
// problem, and passes over it.
func (r *Reader) Open(bracket byte) bool {
	token := r.token()
	if token != nil && token[0] == bracket {
		return true
	}
	r.finish(token)
	if bracket == '{' {
		r.Fail("expected an object")
	} else {
		r.Fail("expected an array")
	}
	return false
}

// Member reads the name of the open object's next member, or leaves the object.
func (r *Reader) Member() (name []byte, ok bool) {
	token := r.token()
	if !IsString(token) {
		return nil, false
	}
	return r.Unquote(token), true
}

// Members opens an object and yields each name. The loop must read each value.
func (r *Reader) Members(yield func(name []byte) bool) {
	for ok := r.Open('{'); ok; {
		var name []byte
		name, ok = r.Member()
		ok = ok && yield(name)
	}
}

// More reports whether the open array has another item, and leaves it if not.
func (r *Reader) More() bool {
	kind := r.Peek()
	if kind == ']' {
		r.token()
	}
	return kind != ']' && kind != 0
}

// Value reads a value of any kind, and returns it as it is written.
func (r *Reader) Value() jsontext.Value { return r.finish(r.token()) }

// finish reads the rest of the value that a token begins.
func (r *Reader) finish(first []byte) []byte {
	if len(first) != 1 || first[0] != '{' && first[0] != '[' {
		return first
	}
	start, depth := r.end-1, r.decoder.StackDepth()
	for r.decoder.StackDepth() >= depth {
		if r.decoder.StackDepth() > maxDepth {
			r.Add(Problem{Message: fmt.Sprintf("expected JSON nested at most %d deep", maxDepth)})
			r.stopped = true
		}
		if r.token() == nil {
			return nil
		}
	}
	return r.data[start:r.end]
}

// Null reads the next value if it is null.
func (r *Reader) Null() bool {
	null := r.Peek() == 'n'
	if null {
		r.token()
	}
	return null
}

// Bool reads a boolean.
func (r *Reader) Bool() bool {
	kind := r.Value().Kind()
	if kind != 't' && kind != 'f' {
		r.Fail("expected true or false")
	}
	return kind == 't'
}

// IsString reports whether a value from a Reader is a string.
func IsString(value []byte) bool { return len(value) > 1 && value[0] == '"' }

// Unquote is the function Unquote for the string that was read last. Most
// strings are short, and one search for a backslash serves many of them.
func (r *Reader) Unquote(last []byte) []byte {
	if start := r.end - len(last); r.escape < start {
		r.escape = bytes.IndexByte(r.data[start:], '\\') + start
		if r.escape < start {
			r.escape = len(r.data)
		}
	}
	if r.escape >= r.end {
		return last[1 : len(last)-1]
	}
	return Unquote(last)
}

// Unquote returns the text of a string from a Reader, in place if it has no escapes.
func Unquote(value []byte) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(value)), value) // the Reader has validated it
	return text
}
