package audit

import (
	"errors"
	"fmt"
)

// A replayCheck is what came of replaying a decision. At most one of its errors is set.
type replayCheck struct {
	noPack  error // the pack is not there, or doesn't open
	unable  error // the record is not enough
	differs error
}

var errNoFacts = errors.New("the request was not valid, so it has no facts")

func checkAnswer(r *Record, store *PackStore) *replayCheck {
	if !r.Valid() {
		return &replayCheck{unable: errNoFacts}
	}
	kept, err := store.Under(r.Digest, r.Baseline)
	if err != nil {
		return &replayCheck{noPack: fmt.Errorf("%s can't be replayed: %w", r.Digest, err)}
	}
	d, err := r.Replay(kept.Engine)
	if err != nil {
		return &replayCheck{unable: err}
	}
	return &replayCheck{differs: r.Compare(d)}
}

func (v *verifier) noteReplay(c *checked) {
	switch r := c.replay; {
	case errors.Is(r.differs, ErrMended):
		if v.MendedCount++; len(v.Mended) < maxFaults {
			v.Mended = append(v.Mended, Fault{v.file, c.number, Mended, r.differs.Error()})
		}
	case r.differs != nil:
		v.fault(c.number, Answer, "%v", r.differs)
	case r.unable != nil:
		v.NotReplayed[r.unable.Error()]++
	case !c.linked() && errors.Is(r.noPack, ErrNotKept):
		v.NotReplayed["format 1 kept no packs, and --rules gave none with that digest"]++
	case r.noPack != nil:
		v.NotReplayed["its pack is missing or damaged"]++
		if says := r.noPack.Error(); !v.badPacks[says] {
			v.badPacks[says] = true
			v.fault(c.number, PackFault, "%s", says)
		}
	default:
		v.Replayed++
	}
}
