package audit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/routing"
	"signalbox/server/judge"
)

// A replayCheck is what came of replaying a decision. At most one of its errors is set.
type replayCheck struct {
	tried   bool
	digest  string
	noPack  error // the pack is not there, or doesn't open
	unable  error // the record is not enough
	differs error
}

var errNoFacts = errors.New("the request was not valid, so it has no facts")

func (r *Record) checkAnswer(shelf *Shelf) replayCheck {
	c := replayCheck{tried: true, digest: r.Digest}
	if r.Outcome == routing.Invalid || r.Outcome == engine.Refused {
		c.unable = errNoFacts
		return c
	}
	kept, err := shelf.Find(r.Digest)
	if err != nil {
		c.noPack = err
		return c
	}
	d, err := r.Replay(kept.Engine)
	c.unable = err
	if err == nil {
		c.differs = r.Compare(d)
	}
	return c
}

// Compare says how a replayed decision differs from the rules' decision in the record, if it does.
func (r *Record) Compare(d *engine.Decision) error {
	fired, logged := appendFired(nil, d), r.Fired
	if ref := d.Referral; ref != nil && ref.Result != nil && ref.Result.Err != nil { // it may have read what the log lacks
		logged = logged[:min(len(logged), len(fired))]
	}
	var same bool
	if r.Judge != nil && r.Judge.Theirs != nil { // the judge is never asked again
		same = reflect.DeepEqual(r.Judge.Rules, judge.ChoiceOf(d.Answer.(*branch.Answer))) && r.Outcome == r.Judge.Theirs.Group
	} else {
		same = r.Outcome == d.Outcome() && sameJSON(r.Answer, d.AppendJSON(nil))
	}
	switch {
	case !same:
		return fmt.Errorf("its pack answers %s, which is not what the line says", d.Summary())
	case !slices.Equal(fired, logged):
		return fmt.Errorf("its pack gives that answer by the rules %v, and the line says %v", fired, r.Fired)
	}
	return nil
}

// sameJSON passes over how two builds may spell one value.
func sameJSON(a, b []byte) bool {
	var x, y any
	return string(a) == string(b) || json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

func (v *verifier) noteReplay(c *checked) {
	switch r := c.replay; {
	case !r.tried:
	case r.differs != nil:
		v.fault(c.number, Answer, "%v", r.differs)
	case r.unable != nil:
		v.NotReplayed[r.unable.Error()]++
	case !c.linked && errors.Is(r.noPack, ErrNotKept):
		v.NotReplayed["format 1 kept no packs, and --rules gave none with that digest"]++
	case r.noPack != nil:
		v.NotReplayed["its pack is missing or damaged"]++
		if !v.badPacks[r.digest] {
			v.badPacks[r.digest] = true
			v.fault(c.number, PackFault, "%s can't be replayed: %v", r.digest, r.noPack)
		}
	default:
		v.Replayed++
	}
}
