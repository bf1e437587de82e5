// Package lines reads JSON Lines on every core, and encodes values as such lines.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"runtime"
	"sync"

	"signalbox/engine/internal/wire"
)

// A Line is one line of JSON Lines that is not blank.
type Line struct {
	Number  int
	Offset  int64 // in the input
	Data    []byte
	TooLong bool // Data is then empty
}

const batchBytes = 128 << 10

// These outlast a call of Map, since a caller may have thousands of small files.
var (
	buffers = sync.Pool{New: func() any { return new([]byte) }}
	readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, batchBytes) }}
)

type batch[T any] struct {
	lines  []Line
	buffer *[]byte // which holds their Data
	result T
	done   chan struct{}
}

// Map runs work over the lines of r on every core, in bounded memory.
// Each batch of lines gathers into a fresh T, and emit gets those in order.
// A batch ends when the input pauses, even within a line, so a caller can wait for each answer.
// Neither function may keep a line's Data.
func Map[T any](r io.Reader, limit int, work func(*T, Line), emit func(*T) error) error {
	workers := runtime.GOMAXPROCS(0)
	waiting, inOrder, quit := make(chan *batch[T], workers), make(chan *batch[T], workers), make(chan struct{})
	defer close(quit)
	for range workers { // they last, since a new goroutine would grow its stack again for each batch
		go func() {
			for b := range waiting {
				for _, line := range b.lines {
					work(&b.result, line)
				}
				buffers.Put(b.buffer)
				close(b.done)
			}
		}()
	}
	var readErr error
	go func() {
		defer close(inOrder)
		defer close(waiting)
		source := lineSource{reader: readers.Get().(*bufio.Reader), limit: limit}
		source.reader.Reset(r)
		defer readers.Put(source.reader)
		for readErr == nil {
			b := &batch[T]{buffer: buffers.Get().(*[]byte), done: make(chan struct{})}
			b.lines, readErr = source.next(b.buffer)
			select {
			case inOrder <- b:
				waiting <- b
			case <-quit:
				return
			}
		}
	}()
	for b := range inOrder {
		<-b.done
		if err := emit(&b.result); err != nil {
			return err
		}
	}
	if errors.Is(readErr, io.EOF) {
		return nil
	}
	return readErr
}

type lineSource struct {
	reader *bufio.Reader
	limit  int
	number int
	offset int64
}

// next reads a batch of lines into buffer. It waits for the first of them only.
func (s *lineSource) next(buffer *[]byte) ([]Line, error) {
	var lines []Line
	*buffer = (*buffer)[:0]
	for {
		line, err := s.read(buffer)
		if line.TooLong || len(bytes.TrimLeft(wire.TrimBOM(line.Data), " \t\r\n")) > 0 {
			lines = append(lines, line)
		}
		if err != nil || !s.hasWholeLine() {
			return lines, err
		}
	}
}

// read appends one line to buffer, unless it is too long.
func (s *lineSource) read(buffer *[]byte) (Line, error) {
	s.number++
	line, start := Line{Number: s.number, Offset: s.offset}, len(*buffer)
	for {
		piece, err := s.reader.ReadSlice('\n')
		s.offset += int64(len(piece))
		line.TooLong = line.TooLong || len(*buffer)-start+len(bytes.TrimRight(piece, "\r\n")) > s.limit
		if line.TooLong {
			*buffer = (*buffer)[:start]
		} else {
			*buffer = append(*buffer, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			line.Data = (*buffer)[start:]
			return line, err
		}
	}
}

// hasWholeLine reports whether another line can be had without reading.
func (s *lineSource) hasWholeLine() bool {
	buffered, _ := s.reader.Peek(s.reader.Buffered())
	return bytes.IndexByte(buffered, '\n') >= 0
}
