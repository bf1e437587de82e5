package hook

import (
	"bytes"
	"io"
	"iter"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A transcript is a harness's JSON Lines file of a conversation. It may be
// huge, and half written. What can't be read from it is unknown.
type transcript string

// A search reads blocks of blockBytes, and goes no further back than its reach.
// The records that it looks for are written after every reply, so they are near the end.
const (
	blockBytes = 256 << 10
	ownReach   = 2 << 20 // in the transcript of the conversation that asks
	otherReach = 512 << 10
)

// open opens only a regular file, since a pipe would keep the hook waiting.
func (t transcript) open() (f *os.File, size int64) {
	info, err := os.Stat(string(t))
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0
	}
	f, _ = os.Open(string(t))
	return f, info.Size()
}

// first decodes the first record, and reports whether it could.
func (t transcript) first(record any) bool {
	f, _ := t.open()
	if f == nil {
		return false
	}
	defer func() { _ = f.Close() }()
	decoder := jsontext.NewDecoder(io.LimitReader(f, 4*blockBytes), jsontext.AllowInvalidUTF8(true))
	return json.UnmarshalDecode(decoder, record) == nil
}

// lastRecords decodes the lines that hold a mark, from the last one back. The
// mark only saves decoding the others: the caller goes by the record's fields.
func lastRecords[T any](t transcript, mark string, reach int64) iter.Seq[T] {
	return func(yield func(T) bool) {
		for block := range t.blocksBackwards(reach) {
			if !bytes.Contains(block, []byte(mark)) {
				continue
			}
			for len(block) > 0 {
				start := bytes.LastIndexByte(block, '\n') + 1
				var record T
				if line := block[start:]; bytes.Contains(line, []byte(mark)) && decode(line, &record) == nil && !yield(record) {
					return
				}
				block = block[:max(start-1, 0)]
			}
		}
	}
}

// blocksBackwards yields runs of lines, from the end of the file. A line that
// is longer than a block comes in pieces, none of which is JSON.
func (t transcript) blocksBackwards(reach int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		f, size := t.open()
		if f == nil {
			return
		}
		defer func() { _ = f.Close() }()
		buffer := make([]byte, min(blockBytes, size))
		for end := size; end > max(size-reach, 0); {
			start := max(end-blockBytes, 0)
			block := buffer[:end-start]
			if _, err := f.ReadAt(block, start); err != nil {
				return
			}
			if cut := bytes.IndexByte(block, '\n'); start > 0 && cut >= 0 { // the next block gets the first line whole
				block = block[cut:]
			}
			if !yield(block) {
				return
			}
			end -= int64(len(block))
		}
	}
}
