package quality

import (
	"bytes"
	"errors"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

var errUnjudged = errors.New("no judge answered this turn")

// readRecord makes a turn of a captured decision, with the judge's answer for its labels.
func (s *Set) readRecord(line []byte, place string) (*conversation, error) {
	r, err := audit.Parse(line)
	if errors.Is(err, audit.ErrUnreadable) { // a crash may tear a line of any log
		return nil, errUnjudged
	} else if err != nil {
		return nil, err
	}
	judged := r.Judge != nil && r.Judge.Theirs != nil
	if r.Capture == nil || r.Contract != engine.Branch || !judged && !s.Unlabelled {
		return nil, errUnjudged
	}
	request := engine.ParseAs(engine.Branch, r.Codec, bytes.Clone(r.Capture), 0, "")
	if request.Problems != nil && !judged { // it was refused then too
		return nil, errUnjudged
	}
	t := &turn{id: r.ID, weight: 1}
	if judged {
		t.labelBy(r.Judge.Theirs)
	}
	// A sample stands for the turns that were not drawn, unless those are let in too.
	if judged && r.Judge.Asked == judge.BySample && r.Judge.Rate > 0 && !s.Unlabelled {
		t.weight = 1 / r.Judge.Rate
	}
	c := &conversation{place: place, source: r.Pack, logged: true}
	c.context, err = contextOf(r.Context)
	if err != nil {
		return nil, err
	}
	return c, c.addRequest(t, request)
}

func (t *turn) labelBy(answer *judge.Choice) {
	t.label = labelSimple
	if answer.Group == branch.Primary {
		t.label = labelComplex
	}
	if answer.Score != nil && *answer.Score < even {
		t.lastStage = stageFailure
	} else if answer.Score != nil {
		t.lastStage = stageSuccess
	}
}
