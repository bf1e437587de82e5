package audit

import (
	"bytes"
	"io"
	"sync/atomic"
)

// A stream links encoded records into a chain, and writes their lines.
type stream struct {
	out     io.Writer
	tip     tip
	size    int64 // of what out holds
	gap     Gap   // what was missed, and no line has counted yet
	written atomic.Int64
	buffer  bytes.Buffer
}

// write writes some records, after a line that counts any gap, and returns how many of them it wrote whole.
func (s *stream) write(records []*encoded) (whole int, err error) {
	if s.gap != (Gap{}) {
		counted, err := s.writeLines([]*encoded{encode(Record{Gap: s.gap})})
		if counted > 0 {
			s.gap = Gap{}
		}
		if err != nil {
			return 0, err
		}
	}
	if len(records) == 0 {
		return 0, nil
	}
	return s.writeLines(records)
}

// writeLines writes some records with one system call.
func (s *stream) writeLines(records []*encoded) (whole int, err error) {
	before := s.tip
	s.buffer.Reset()
	for i, record := range records {
		s.tip.seal(&s.buffer, record.Bytes(), i == 0 && s.size == 0)
	}
	n, err := s.out.Write(s.buffer.Bytes())
	if err != nil { // the chain goes on from what was really written
		s.tip = before
		for line := range bytes.Lines(s.buffer.Bytes()[:n]) {
			s.tip.advance(line)
		}
	}
	if s.buffer.Cap() > maxReusedBytes {
		s.buffer = bytes.Buffer{}
	}
	s.size += int64(n)
	s.written.Add(s.tip.last.Seq - before.last.Seq)
	return int(s.tip.last.Seq - before.last.Seq), err
}
