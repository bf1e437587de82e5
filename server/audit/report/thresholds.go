package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/rules"
	"signalbox/server/audit"
)

// ThresholdParam is the param that says from which difficulty a task goes to the primary group.
const ThresholdParam = "primaryFrom"

// Thresholds is the share of turns that the rules would give the primary group
// under other values of ThresholdParam. Difficulty alone doesn't tell, since
// other rules choose too, so a sample of the turns is replayed under each.
type Thresholds struct {
	Pack    string  `json:"pack"`              // the one with the most turns, in its latest version
	Primary []Share `json:"primary"`           // named for the value
	Unknown string  `json:"unknown,omitempty"` // why there are none, if there are none
}

const sampleSize = 2000

// A sample is the turns whose ids have the highest hashes, so the same logs give the same sample.
type sample struct {
	turns []*sampled
	floor atomic.Uint64 // a turn that ranks lower won't be kept
}

type sampled struct {
	rank   uint64
	record audit.Record
}

// draw copies a turn that may belong in the sample. It is safe for concurrent use.
func (s *sample) draw(r *audit.Record) *sampled {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(r.ID), uint64(r.Time.UnixNano())))
	rank := binary.BigEndian.Uint64(sum[:])
	if rank < s.floor.Load() {
		return nil
	}
	turn := &sampled{rank, r.Brief()} // without its capture, which may be of any size
	turn.record.Facts = r.Facts.Clone()
	return turn
}

func (s *sample) add(turn *sampled) {
	if turn != nil {
		s.turns = append(s.turns, turn)
	}
	if len(s.turns) >= 2*sampleSize {
		s.trim()
	}
}

func (s *sample) trim() {
	if len(s.turns) > sampleSize {
		slices.SortFunc(s.turns, func(a, b *sampled) int { return cmp.Compare(b.rank, a.rank) })
		s.turns = s.turns[:sampleSize]
		s.floor.Store(s.turns[sampleSize-1].rank)
	}
}

func (s *sample) thresholds(p pack, shelf *audit.Shelf) *Thresholds {
	s.trim()
	var turns []func() (engine.Request, error) // each is decoded once, for every threshold
	for _, turn := range s.turns {
		if p.has(keyOf(&turn.record)) {
			turns = append(turns, sync.OnceValues(turn.record.Request))
		}
	}
	kept, err := shelf.Under(p.latest().digest, p.latest().baseline)
	if err != nil {
		return &Thresholds{Pack: p.name, Unknown: err.Error()}
	}
	t := &Thresholds{Pack: p.name, Primary: make([]Share, len(steps))}
	var replays errgroup.Group
	replays.SetLimit(min(runtime.GOMAXPROCS(0), 4)) // each holds a compiled pack
	for i, threshold := range steps {
		replays.Go(func() (err error) {
			t.Primary[i], err = primaryUnder(kept.Engine, threshold, turns)
			t.Primary[i].Sampled = len(turns) < p.turns()
			return err
		})
	}
	if err := replays.Wait(); err != nil {
		t.Primary, t.Unknown = nil, err.Error()
	}
	return t
}

// withThreshold returns a pack with another threshold in every layer, and in its baseline.
func withThreshold(base *engine.Engine, threshold float64) (*engine.Engine, error) {
	files, changed := base.Pack().WithNumber(ThresholdParam, threshold)
	e, err := engine.Compile(rules.Parse(files))
	if !changed || err != nil {
		return nil, fmt.Errorf("the pack has no param %s that can be changed", ThresholdParam)
	}
	baseline := base.Baseline()
	if baseline == nil {
		return e, nil
	}
	if other, err := withThreshold(baseline, threshold); err == nil { // it may not have the param
		baseline = other
	}
	return e.Under(baseline)
}

func primaryUnder(base *engine.Engine, threshold float64, turns []func() (engine.Request, error)) (Share, error) {
	e, err := withThreshold(base, threshold)
	if err != nil {
		return Share{}, err
	}
	primary, replayed := 0, 0
	var why error
	for _, turn := range turns {
		var d *engine.Decision
		request, err := turn()
		if err == nil {
			d, err = e.Replay(request)
		}
		if err != nil {
			why = fmt.Errorf("no turn can be replayed: %w", err)
			continue
		}
		replayed++
		if d.Outcome() == branch.Primary {
			primary++
		}
	}
	if replayed == 0 && why != nil {
		return Share{}, why
	}
	return share(fmt.Sprint(threshold), primary, replayed), nil
}
