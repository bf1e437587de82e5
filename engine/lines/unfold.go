package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"signalbox/engine/internal/wire"

	"github.com/go-json-experiment/json/jsontext"
)

// Unfold makes JSON Lines of pretty-printed JSON objects. Each goes on the line
// where it began, so that line numbers hold, with a CR for each of its own line
// ends. JSON Lines pass through untouched.
func Unfold(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, batchBytes)
	start, err := buffered.Peek(batchBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case isFolded(wire.TrimBOM(start)):
		return &unfolder{source: buffered}, nil
	}
	return buffered, nil
}

// isFolded reports whether a text's first value runs on into its second line.
// A torn line of a log doesn't: the next one starts an object of its own.
func isFolded(start []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	first, rest = bytes.TrimSpace(first), bytes.TrimSpace(rest)
	if len(rest) == 0 || jsontext.Value(first).IsValid(jsontext.AllowDuplicateNames(true)) {
		return false
	}
	return first[0] == '[' || first[0] == '{' && rest[0] != '{'
}

// An unfolder holds back each line end within a value until the value is over.
type unfolder struct {
	source *bufio.Reader

	depth             int
	inString, escaped bool
	held              int
}

func (u *unfolder) Read(out []byte) (int, error) {
	for n := range out {
		if u.depth == 0 && u.held > 0 {
			out[n] = '\n'
			u.held--
			continue
		}
		c, err := u.source.ReadByte()
		if err != nil {
			return n, err
		}
		out[n] = u.pass(c)
	}
	return len(out), nil
}

// pass follows one byte of the input, and returns what stands for it.
func (u *unfolder) pass(c byte) byte {
	switch {
	case c == '\n' && u.depth > 0:
		u.held++
		return '\r'
	case c == '\r' && u.depth > 0 && !u.inString:
		return ' '
	case u.escaped:
		u.escaped = false
	case c == '"':
		u.inString = !u.inString
	case u.inString:
		u.escaped = c == '\\'
	case c == '{' || c == '[':
		u.depth++
	case c == '}' || c == ']':
		u.depth = max(u.depth-1, 0)
	}
	return c
}
