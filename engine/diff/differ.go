// Package diff compares two packs. It reports what differs between them, what a
// proof can say of every routing request, which decisions change among some
// requests, and which rules are responsible. [Run] does all of that.
package diff

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
)

const defaultExamples = 3

// A Differ runs two packs on the same requests.
type Differ struct {
	Old, New *engine.Engine
	// Context is given to each request that has no value of its own for a fact.
	Context engine.Context
	// Examples is how many requests of each group are kept; three if it is 0.
	Examples int
	// Progress, if set, is called now and then during AddLines.
	Progress func(*Tally)

	proof *Proof
	tally Tally
	apart *Tally
	given engine.Context // to cases

	inherited struct {
		sync.Once
		alike []engine.Contract
	}
	judging struct {
		sync.Once
		differs bool
	}
}

// A Pair is the two packs' decisions of one request.
type Pair struct {
	ID       string           // of the log record, if it is one
	Case     *packtest.Case   // as the new pack got it, if it is a test or a fixture
	Old, New *engine.Decision // nil if both packs inherit the very same rules for it
}

// Refused reports whether neither pack took the request.
func (p Pair) Refused() bool { return p.Old != nil && p.Old.Problems != nil && p.New.Problems != nil }

// Ask puts a request to both packs.
func (d *Differ) Ask(request engine.Request) Pair {
	old, next := d.requests(request, d.Context)
	return Pair{Old: d.Old.Answer(old), New: d.New.Answer(next)}
}

// Replay is Ask for a request from a log. It fails if the log doesn't hold enough for either pack.
// Where both inherit the same rules for a valid request, its decision can't change, and is not made.
func (d *Differ) Replay(id string, request engine.Request) ([]Pair, error) {
	if request.Problems == nil && d.inheritedAlike(request.Contract) {
		return []Pair{{ID: id}}, nil
	}
	old, next := d.requests(request, d.Context)
	before, err := d.Old.Replay(old)
	if err != nil {
		return nil, err
	}
	after, err := d.New.Replay(next)
	if err != nil {
		return nil, err
	}
	return []Pair{{ID: id, Old: before, New: after}}, nil
}

// Add compares the packs on one request.
func (d *Differ) Add(name string, request engine.Request) { d.AddPair(name, d.Ask(request)) }

// AddPair compares two decisions that have been made already.
func (d *Differ) AddPair(name string, pair Pair) {
	d.count(&d.tally, pair, func() string { return name })
}

// Skip counts some of a log as not replayable, for a reason.
func (d *Differ) Skip(why error) { d.tally.skip(why.Error(), 1) }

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
			d.count(part, pair, func() string { return fmt.Sprintf("%s:%d", name, line.Number) })
		}
	}, func(part *Tally) error {
		d.tally.merge(part, d.examples())
		if d.Progress != nil {
			d.Progress(&d.tally)
		}
		return nil
	})
}

func (d *Differ) count(t *Tally, pair Pair, name func() string) {
	if pair.Old == nil {
		t.Compared++
		t.SameRules++
		return
	}
	if err := d.refer(pair); err != nil {
		t.skip(err.Error(), 1)
		return
	}
	t.count(pair, name, d.examples())
}

var errTooLong = errors.New("the line is past the size limit")

func (d *Differ) examples() int { return cmp.Or(d.Examples, defaultExamples) }

// Report returns what has been found.
func (d *Differ) Report() *Report {
	var shown evidence
	for _, t := range []*Tally{&d.tally, d.apart} {
		if t != nil {
			t.sort()
			shown.merge(&t.evidence)
		}
	}
	r := &Report{Old: d.Old.Digest(), New: d.New.Digest(), Proof: d.proof, Tally: d.tally, Apart: d.apart}
	r.Differences, r.TouchesBranch = d.differences(&shown)
	for _, value := range d.given {
		r.Context = append(r.Context, value.Name+"="+value.Value)
	}
	return r
}
