package report

import (
	"errors"
	"time"

	"signalbox/engine"
	"signalbox/server/audit"
)

// MainPack names the pack that has no name in a log: that of `--rules`.
const MainPack = "main"

// A Filter says which decisions count. The zero Filter takes them all.
type Filter struct {
	Since, Until time.Time // the period, which includes Since and not Until; either may be zero
	// Pack is the name that the service gave a pack, which is empty for the main
	// one. If no pack was served under it, it may be MainPack or the name in the main pack's manifest.
	Pack *string
}

// Sum sums up what a Reader reads, on every core, in memory that doesn't grow with the log.
// The packs on the shelf give the rules that never fired, and the answers under other thresholds.
func Sum(reader *audit.Reader, shelf *audit.Shelf, filter Filter) (*Report, error) {
	s := &summer{Filter: filter, shelf: shelf}
	if err := audit.Read(reader, s.observe, s.add); err != nil {
		return nil, err
	}
	t := &s.chosen
	if filter.Pack != nil && !s.served {
		t = &s.main
	}
	r := t.report(shelf)
	r.Unreadable, r.Lost, r.Refused, r.Remarks = s.unreadable, s.gap.Lost, s.gap.Refused, reader.Remarks()
	return r, nil
}

type summer struct {
	Filter
	shelf *audit.Shelf
	// Whether the filter means the main pack is known only at the log's end, so both are counted.
	chosen, main tally
	leftOut
}

// leftOut is what a report notes of the lines that it doesn't count.
type leftOut struct {
	unreadable int
	gap        audit.Gap
	served     bool // some line has the filter's pack, in any period
}

type batch struct {
	observations []observation
	leftOut
	err error
}

// An observation is what a report needs of a record. Making it is most of the work, and is done on any core.
type observation struct {
	audit.Record // without its answer and its facts
	tally        *tally
	reasons      []string
	labels       map[string]string
	sampled      *sampled
}

func (s *summer) observe(b *batch, line *audit.Line) {
	if errors.Is(line.Err, audit.ErrNewer) {
		b.err = line.Err
	}
	if line.Err != nil {
		b.unreadable++
		return
	}
	b.served = b.served || s.Pack != nil && line.Pack == *s.Pack
	if line.Time.Before(s.Since) || !s.Until.IsZero() && !line.Time.Before(s.Until) {
		return
	}
	b.gap = b.gap.Plus(line.Gap)
	o := observation{Record: line.Record, tally: s.tallyFor(&line.Record)}
	o.Answer, o.Facts, o.Capture = nil, nil, nil
	switch {
	case o.tally == nil:
		return
	case o.Contract == engine.Branch:
		var err error
		if o.Turn, err = audit.TurnOf(&line.Record); err != nil {
			b.unreadable++
			return
		}
		o.sampled = o.tally.sample.draw(&line.Record)
	case o.Contract == engine.Routing || o.Contract == engine.Launch:
		o.reasons, o.labels = line.Reasons(), line.Labels()
	case o.IsDecision(): // of a contract that this build doesn't know
		b.unreadable++
		return
	}
	b.observations = append(b.observations, o)
}

// tallyFor returns where a record counts, or nil.
func (s *summer) tallyFor(r *audit.Record) *tally {
	switch {
	case s.Pack == nil || r.Pack == *s.Pack:
		return &s.chosen
	case r.Pack == "" && (*s.Pack == MainPack || !r.IsDecision() || *s.Pack == manifestName(r.Digest, s.shelf)):
		return &s.main
	}
	return nil
}

func (s *summer) add(_ string, b *batch) error {
	s.leftOut = leftOut{s.unreadable + b.unreadable, s.gap.Plus(b.gap), s.served || b.served}
	for i := range b.observations {
		b.observations[i].tally.add(&b.observations[i])
	}
	return b.err
}
