package history

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"signalbox/engine/internal/wire"
)

// A format is one way in which a harness saves conversations.
type format struct {
	harness    string
	recognises func(head) bool
	read       func(*file, io.Reader) error
	document   bool // it is not JSON Lines, so it may be indented
}

var formats = []format{
	{Codex, isCodex, readCodex, false},
	{ClaudeCode, isClaude, readClaude, false},
	{Gemini, isGeminiDocument, readGeminiDocument, true},
	{Gemini, isGemini, readGemini, false},
	{OpenCode, isOpenCode, readOpenCode, true},
}

const (
	headBytes = 32 << 10 // of a record, by which its format is told
	headLines = 100      // that are tried before a file is taken for something else
)

// A head is the start of a JSON object, which may be cut short.
type head struct {
	data     []byte
	keys     []string
	kind     string // its "type"
	indented bool
}

func (h head) has(key string) bool { return slices.Contains(h.keys, key) }

func readHead(data []byte) head {
	h := head{data: data}
	if !bytes.HasPrefix(data, []byte("{")) {
		return h
	}
	h.indented = bytes.HasPrefix(bytes.TrimLeft(data[1:], " \t\r"), []byte("\n"))
	_ = wire.ReadLoosely(data, func(r *wire.Reader) { // it is read as far as it is valid
		for key := range r.Members {
			h.keys = append(h.keys, string(key))
			if value := r.Value(); h.keys[len(h.keys)-1] == "type" && wire.IsString(value) {
				h.kind = string(wire.Unquote(value))
			}
		}
		r.Stop()
	})
	return h
}

// recognise finds a file's format by its content. It returns the rest of the file
// from the first record that it knows, and how many lines came before that one.
// The format is nil if the file is no harness's.
func recognise(in io.Reader) (f *format, rest io.Reader, skipped int, err error) {
	// Windows PowerShell saves what a command prints as UTF-16.
	buffered := bufio.NewReaderSize(in, headBytes)
	if mark, _ := buffered.Peek(1); len(mark) > 0 && mark[0] >= 0xEF {
		buffered = bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), headBytes)
	}
	for range headLines {
		data, err := buffered.Peek(headBytes)
		if len(data) == 0 || err != nil && !errors.Is(err, io.EOF) {
			return nil, nil, 0, unlessEOF(err)
		}
		h := readHead(bytes.TrimLeft(data, " \t"))
		if i := slices.IndexFunc(formats, func(f format) bool { return (f.document || !h.indented) && f.recognises(h) }); i >= 0 {
			return &formats[i], buffered, skipped, nil
		}
		line, err := buffered.ReadSlice('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			skipped++
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = buffered.ReadSlice('\n')
		}
		if err != nil {
			return nil, nil, 0, unlessEOF(err)
		}
	}
	return nil, nil, 0, nil
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
