package audit

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
)

// Log is the earlier name of Writer.
type Log = Writer

// Head is the earlier name of a Record without its facts.
type Head = Record

// ParseHead is Parse.
func ParseHead(line []byte, r *Record) error { return r.parse(line) }

// The kinds of line.
const (
	DecisionLine = iota
	ShadowLine
	GapLine
)

// Kind returns what the line tells of.
func (r *Record) Kind() int {
	switch {
	case r.IsDecision():
		return DecisionLine
	case r.Shadow != nil:
		return ShadowLine
	}
	return GapLine
}

// OpenPlain opens a file.
func OpenPlain(name string) (io.ReadCloser, error) { return (&File{Name: name}).Open() }

// Order returns the names of a Reader's files.
func Order(names []string) (ordered []string) {
	for _, f := range NewReader(names...).Files {
		ordered = append(ordered, f.Name)
	}
	return ordered
}

// Plain returns the bytes of r, unpacked if they are gzipped.
func Plain(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 128<<10)
	start, _ := buffered.Peek(2) // an error comes again at the first read
	switch string(start) {
	case "\x1f\x8b":
		return gzip.NewReader(buffered)
	case "\xff\xfe", "\xfe\xff":
		return nil, errors.New("the file is in UTF-16; save it as UTF-8")
	}
	return buffered, nil
}
