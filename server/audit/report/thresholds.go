package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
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
	pack   packKey
	record audit.Record
}

// draw copies a turn that may belong in the sample. It is safe for concurrent use.
func (s *sample) draw(r *audit.Record, pack packKey) *sampled {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(r.ID), uint64(r.Time.UnixNano())))
	rank := binary.BigEndian.Uint64(sum[:])
	if rank < s.floor.Load() {
		return nil
	}
	turn := &sampled{rank, pack, r.Brief()} // without its capture, which may be of any size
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

func (s *sample) thresholds(p *packTally, store *audit.PackStore) *Thresholds {
	s.trim()
	var turns []*audit.Record
	for _, turn := range s.turns {
		if turn.pack == p.key {
			turns = append(turns, &turn.record)
		}
	}
	primary, err := primaryShares(p, store, turns)
	if err != nil {
		return &Thresholds{Pack: p.label, Unknown: err.Error()}
	}
	return &Thresholds{Pack: p.label, Primary: primary}
}

// primaryShares replays some of a pack's turns under each threshold.
func primaryShares(p *packTally, store *audit.PackStore, turns []*audit.Record) (shares []Share, _ error) {
	kept, err := store.Under(p.digest, p.baseline)
	if err != nil {
		return nil, err
	}
	var requests []engine.Request
	var unable error
	for _, turn := range turns {
		if request, err := turn.Request(); err != nil {
			unable = err
		} else {
			requests = append(requests, request)
		}
	}
	for _, threshold := range steps {
		e, err := withThreshold(kept.Engine, threshold)
		if err != nil {
			return nil, err
		}
		var outcomes counts
		for _, request := range requests {
			if d, err := e.Replay(request); err != nil {
				unable = err
			} else {
				outcomes.add(d.Outcome())
			}
		}
		if outcomes == nil && unable != nil {
			return nil, fmt.Errorf("no turn can be replayed: %w", unable)
		}
		s := share(fmt.Sprint(threshold), outcomes[branch.Primary], outcomes.total())
		s.Sampled = len(turns) < p.turns
		shares = append(shares, s)
	}
	return shares, nil
}

// withThreshold returns a pack with another threshold in every layer, and in its baseline.
func withThreshold(base *engine.Engine, threshold float64) (*engine.Engine, error) {
	pack := base.Pack()
	files, changed := pack.WithNumber(ThresholdParam, threshold)
	if !slices.ContainsFunc(pack.Layers(), bindsTurns) {
		// A layer on top then does the same, and shares the pack's compiled words.
		manifest := fmt.Sprintf("{format: 1, name: other-threshold, revision: r, extends: ../base, params: {%s: %v}}", ThresholdParam, threshold)
		if over := pack.AllFiles().Under(rules.Files{rules.NewFile("pack.yaml", []byte(manifest))}); rules.Parse(over).Problems == nil {
			files = over
		}
	}
	e, err := engine.Compile(rules.Parse(files))
	if !changed || err != nil {
		return nil, fmt.Errorf("the pack has no param %s that can be changed", ThresholdParam)
	}
	baseline := base.Baseline()
	if baseline != nil && slices.ContainsFunc(baseline.Pack().Layers(), bindsTurns) {
		if other, err := withThreshold(baseline, threshold); err == nil { // it may not have the param
			baseline = other
		}
	}
	return e.Under(baseline)
}

// bindsTurns reports whether a layer has final rules for branch choice, which read its own params.
func bindsTurns(layer *rules.Pack) bool {
	return slices.ContainsFunc(layer.Rules, func(r *rules.Rule) bool { return strings.HasPrefix(r.Point, "branch.") && layer.Binds(r.Point) })
}
