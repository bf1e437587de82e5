// Package diff runs two packs over the same requests. It reports what differs
// between the packs, which decisions change, and which rules are responsible.
package diff

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"signalbox/engine"
	"signalbox/engine/lines"
)

const defaultExamples = 3

// A Differ compares two packs.
type Differ struct {
	Old, New *engine.Engine
	// Examples is how many requests of each group are kept; three if it is 0.
	Examples int
	// Progress, if set, is called now and then during AddLines.
	Progress func(*Tally)

	tally Tally
}

// A Pair is the two packs' decisions of one request.
type Pair struct {
	ID       string // of the log record, if it is one
	Old, New *engine.Decision
}

// Ask puts a request to both packs.
func (d *Differ) Ask(request engine.Request) Pair {
	return Pair{Old: d.Old.Answer(request), New: d.New.Answer(request)}
}

// Add compares the packs on one request.
func (d *Differ) Add(name string, request engine.Request) { d.AddPair(name, d.Ask(request)) }

// AddPair compares two decisions that have been made already.
func (d *Differ) AddPair(name string, pair Pair) {
	d.tally.count(pair, func() string { return name }, d.examples())
}

// AddLines compares the pairs that decide makes of each line of r, on every
// core. A line that decide fails on is counted as not replayable, for that reason.
func (d *Differ) AddLines(name string, r io.Reader, limit int, decide func(line []byte) ([]Pair, error)) error {
	return lines.Map(r, limit, func(part *Tally, line lines.Line) {
		pairs, err := []Pair(nil), errTooLong
		if !line.TooLong {
			pairs, err = decide(line.Data)
		}
		if err != nil {
			part.skip(err.Error(), 1)
			return
		}
		for _, pair := range pairs {
			part.count(pair, func() string { return fmt.Sprintf("%s:%d", name, line.Number) }, d.examples())
		}
	}, func(part *Tally) error {
		d.tally.merge(part, d.examples())
		if d.Progress != nil {
			d.Progress(&d.tally)
		}
		return nil
	})
}

// Read is AddLines for lines that each hold one request.
func (d *Differ) Read(name string, r io.Reader, limit int, decode func(line []byte) (engine.Request, error)) error {
	return d.AddLines(name, r, limit, func(line []byte) ([]Pair, error) {
		request, err := decode(line)
		if err != nil {
			return nil, err
		}
		return []Pair{d.Ask(request)}, nil
	})
}

var errTooLong = errors.New("the line is past the size limit")

func (d *Differ) examples() int { return cmp.Or(d.Examples, defaultExamples) }

// Report returns what has been found.
func (d *Differ) Report() *Report {
	d.tally.sort()
	return &Report{Old: d.Old.Digest(), New: d.New.Digest(), Tally: d.tally}
}
