package quality

import (
	"bytes"
	"errors"

	"signalbox/engine/branch"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

var errUnjudged = errors.New("no judge answered this turn")

// readRecord makes a turn of a captured decision, with the judge's answer for its labels.
func readRecord(line []byte, place string) (*conversation, error) {
	r, err := audit.Parse(line)
	switch {
	case errors.Is(err, audit.ErrUnreadable): // a crash may tear a line of any log
		return nil, errUnjudged
	case err != nil:
		return nil, err
	case r.Capture == nil || r.Judge == nil || r.Judge.Theirs == nil:
		return nil, errUnjudged
	}
	t := &turn{id: r.ID, label: labelSimple, weight: 1}
	if r.Judge.Theirs.Group == branch.Primary {
		t.label = labelComplex
	}
	if score := r.Judge.Theirs.Score; score != nil && *score < even {
		t.lastStage = stageFailure
	} else if score != nil {
		t.lastStage = stageSuccess
	}
	if r.Judge.Asked == judge.BySample && r.Judge.Rate > 0 {
		t.weight = 1 / r.Judge.Rate
	}
	c := &conversation{place: place, source: r.Pack}
	c.context, err = contextOf(r.Context)
	if err != nil {
		return nil, err
	}
	return c, c.addRequest(t, bytes.Clone(r.Capture))
}
