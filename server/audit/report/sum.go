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

func (f *Filter) covers(t time.Time) bool {
	return !t.Before(f.Since) && (f.Until.IsZero() || t.Before(f.Until))
}

// Sum sums up what a Reader reads, on every core, in memory that doesn't grow with the log.
// The packs in the store give the rules that never fired, and the answers under other thresholds.
func Sum(reader *audit.Reader, store *audit.PackStore, filter Filter) (*Report, error) {
	c := &counter{Filter: filter, store: store}
	if err := audit.Read(reader, c.observe, c.add); err != nil {
		return nil, err
	}
	t := &c.named
	if filter.Pack != nil && !c.served {
		t = &c.main
	}
	r := t.report(store)
	r.Unreadable, r.Lost, r.Refused, r.Remarks = c.unreadable, c.gap.Lost, c.gap.Refused, reader.Remarks()
	return r, nil
}

// A counter gives each line to the tally in which it counts.
type counter struct {
	Filter
	store *audit.PackStore
	// Whether the filter means the main pack is known only at the log's end, so both are counted.
	named, main tally
	served      bool // some line has the filter's pack, in any period
	unreadable  int
	gap         audit.Gap
}

// An observation is what a report needs of a line. Making it is most of the work, and is done on any core.
type observation struct {
	audit.Record // without its answer and its facts
	err          error
	tally        *tally // nil if the filter leaves it out
	pack         packKey
	reasons      []string
	labels       map[string]string
	sampled      *sampled
}

func (c *counter) observe(line *audit.Line) *observation {
	o := &observation{Record: line.Record, err: line.Err}
	o.Answer, o.Facts, o.Capture = nil, nil, nil
	if o.err != nil || !c.covers(o.Time) {
		return o
	}
	o.pack = packKeyOf(&line.Record, c.store)
	switch {
	case c.Pack == nil || o.Pack == *c.Pack:
		o.tally = &c.named
	case o.Pack == "" && (*c.Pack == MainPack || *c.Pack == o.pack.name || !o.IsDecision()):
		o.tally = &c.main
	default:
		return o
	}
	switch {
	case o.Contract == engine.Branch:
		var err error
		if o.Turn, err = audit.TurnOf(&line.Record); err != nil {
			o.err = audit.ErrUnreadable
		}
		o.sampled = o.tally.sample.draw(&line.Record, o.pack)
	case o.Contract == engine.Routing || o.Contract == engine.Launch:
		o.reasons, o.labels = line.Reasons(), line.Labels()
	case o.IsDecision(): // of a contract that this build doesn't know
		o.err = audit.ErrUnreadable
	}
	return o
}

func (c *counter) add(_ string, o *observation) error {
	switch {
	case errors.Is(o.err, audit.ErrNewer):
		return o.err
	case errors.Is(o.err, audit.ErrUnreadable):
		c.unreadable++
		return nil
	}
	c.served = c.served || c.Pack != nil && o.Pack == *c.Pack
	if c.covers(o.Time) {
		c.gap = c.gap.Plus(o.Gap)
	}
	if o.tally != nil {
		o.tally.add(o)
	}
	return nil
}
