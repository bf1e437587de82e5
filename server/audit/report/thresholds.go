package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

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
	turn := &sampled{rank, audit.Record{Head: r.Head, Facts: bytes.Clone(r.Facts)}} // a capture may be of any size
	turn.record.Answer, turn.record.Fired, turn.record.Referral = nil, nil, ""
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
		if slices.ContainsFunc(p.versions, func(v *version) bool { return v.versionKey == versionKey{turn.record.Pack, turn.record.Digest} }) {
			turns = append(turns, sync.OnceValues(turn.record.Request))
		}
	}
	kept, err := shelf.Find(p.digest())
	t := &Thresholds{Pack: p.name}
	for i := 0; i < len(steps) && err == nil; i++ {
		var primary Share
		primary, err = primaryUnder(kept.Engine.Pack(), steps[i], turns)
		if err == nil {
			t.Primary = append(t.Primary, primary)
		}
	}
	if err != nil {
		t.Primary, t.Unknown = nil, err.Error()
	}
	return t
}

func primaryUnder(base *rules.Pack, threshold float64, turns []func() (engine.Request, error)) (Share, error) {
	files, changed := base.WithNumber(ThresholdParam, threshold)
	e, err := engine.Compile(rules.Parse(files))
	if !changed || err != nil {
		return Share{}, fmt.Errorf("the pack has no param %s that can be changed", ThresholdParam)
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
