package audit

import "time"

// A batch is lines that are written together.
type batch struct {
	data  []byte
	lines []pendingLine

	settled bool
	done    chan struct{} // closed once whole and err are set
	whole   int           // how many of the lines were written
	err     error
	timer   *time.Timer
}

type pendingLine struct {
	end     int  // in data
	awaited bool // its decision fails if it isn't written
}

// A Ticket stands for a line that is on its way.
type Ticket struct {
	batch *batch
	index int
	err   error
}

// Wait returns once the system has the line, or says why it hasn't within the Log's patience.
func (t Ticket) Wait() error {
	if t.batch == nil {
		return t.err
	}
	<-t.batch.done
	if t.index < t.batch.whole {
		return nil
	}
	return t.batch.err
}

func (b *batch) split() [][]byte {
	lines, start := make([][]byte, len(b.lines)), 0
	for i, line := range b.lines {
		lines[i], start = b.data[start:line.end], line.end
	}
	return lines
}
