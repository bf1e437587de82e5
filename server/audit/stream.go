package audit

import (
	"bytes"
	"io"
)

// A sink is where a Log's lines go: a stream, or a file that rotates.
type sink interface {
	// write links and writes lines, and returns how many it wrote whole.
	write(lines [][]byte) (int, error)
	// head returns the link of the last line.
	head() link
	close() error
}

// A stream is a sink that can't be read back, so each run starts a chain of its own.
type stream struct {
	out    io.Writer
	tip    tip
	size   int64 // of what out holds
	buffer []byte
}

func (s *stream) write(lines [][]byte) (whole int, err error) {
	b, after := s.buffer[:0], s.tip
	for i, line := range lines {
		b = after.seal(b, line, i == 0 && s.size == 0)
	}
	s.buffer = b
	if cap(b) > maxSpareBytes {
		s.buffer = nil
	}
	n, err := s.out.Write(b)
	s.size += int64(n)
	if err == nil {
		s.tip = after
		return len(lines), nil
	}
	before := s.tip.last.seq
	for line := range bytes.Lines(b[:n]) {
		s.tip.pass(line)
		s.tip.torn = line[len(line)-1] != '\n'
	}
	return int(s.tip.last.seq - before), err
}

func (s *stream) head() link { return s.tip.last }

func (s *stream) close() error { return nil }
