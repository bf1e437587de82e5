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
	maxProblems = 10
	maxDepth    = 64
)

// A Reader walks one JSON document. It records problems instead of returning
// them. Once it can't go on, every read gives nothing and every loop ends.
type Reader struct {
	decoder  jsontext.Decoder
	source   bytes.Buffer // a Buffer is parsed in place, so values stay valid
	data     []byte
	problems Problems
	stopped  bool
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// TrimBOM removes a leading byte-order mark.
func TrimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }

// Read lets read take one value from data, and returns the problems, if any.
func Read(data []byte, read func(*Reader)) Problems {
	r := readers.Get().(*Reader)
	r.data, r.problems, r.stopped = TrimBOM(data), nil, false
	r.source = *bytes.NewBuffer(r.data)
	// The callers know their fields, and find repeats faster than a set of names does.
	r.decoder.Reset(&r.source, jsontext.AllowDuplicateNames(true))
	read(r)
	if !r.stopped && len(bytes.TrimLeft(r.data[r.decoder.InputOffset():], " \t\r\n")) > 0 {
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
func (r *Reader) Offset() int { return int(r.decoder.InputOffset()) }

// Fail records a problem with the value that was read last.
func (r *Reader) Fail(message string) {
	if !r.stopped {
		r.Add(Problem{r.Path(), message})
	}
}

// FailField records a problem with a field of the object that was read last.
func (r *Reader) FailField(name, message string) {
	if !r.stopped {
		r.Add(Problem{Join(r.Path(), name), message})
	}
}

// Add records a problem.
func (r *Reader) Add(p Problem) {
	if !r.stopped {
		r.problems = append(r.problems, p)
		r.stopped = len(r.problems) >= maxProblems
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
		problem = Problem{pathOf(&r.decoder, where.JSONPointer), fmt.Sprintf("expected valid JSON at line %d, column %d", line, column)}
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

func (r *Reader) token() {
	if _, err := r.decoder.ReadToken(); err != nil {
		r.syntax(err)
	}
}

// Open enters an object ('{') or an array ('['). It reports anything else as a
// problem, and passes over it.
func (r *Reader) Open(kind jsontext.Kind) bool {
	if r.Peek() == kind {
		r.token()
		return true
	}
	r.Value()
	if kind == '{' {
		r.Fail("expected an object")
	} else {
		r.Fail("expected an array")
	}
	return false
}

// More reports whether the open object or array has another member, and leaves it if not.
func (r *Reader) More() bool {
	kind := r.Peek()
	if kind == '}' || kind == ']' {
		r.token()
		return false
	}
	return kind != 0
}

// Name reads the name of an object's member.
func (r *Reader) Name() []byte {
	name, err := r.decoder.ReadValue()
	if err != nil {
		r.syntax(err)
		return nil
	}
	return Unquote(name)
}

// Value reads a value of any kind, and returns it as it is spelt.
func (r *Reader) Value() jsontext.Value {
	switch r.Peek() {
	case 0:
		return nil
	case '{', '[':
		return r.composite()
	}
	value, err := r.decoder.ReadValue()
	if err != nil {
		r.syntax(err)
	}
	return value
}

func (r *Reader) composite() jsontext.Value {
	depth := r.decoder.StackDepth()
	r.token()
	start := r.decoder.InputOffset() - 1
	for !r.stopped && r.decoder.StackDepth() > depth {
		if r.token(); r.decoder.StackDepth() > maxDepth {
			r.Add(Problem{Message: fmt.Sprintf("expected JSON nested at most %d deep", maxDepth)})
			r.stopped = true
		}
	}
	if r.stopped {
		return nil
	}
	return r.data[start:r.decoder.InputOffset()]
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

// Unquote returns the text of a string from a Reader, in place if it has no escapes.
func Unquote(value []byte) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(value)), value) // the Reader has validated it
	return text
}
