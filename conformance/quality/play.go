package quality

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// An outcome is what a pack made of one turn.
type outcome struct {
	*turn
	of       *conversation
	decision *engine.Decision // only if it was asked for, since it is large
	fired    []string         // only for a miss

	group      string
	couldStay  bool // it is known who ran the stage before
	stayed     bool
	asked      bool // it was put to the stand-in judge
	difficulty float64
	competence float64 // even, if the stage was not assessed
	agreed     bool    // with the turn's assessment
}

// even is the score that is neither low nor high.
const even = 0.5

func (o *outcome) primary() bool   { return o.group == branch.Primary }
func (o *outcome) scoredLow() bool { return o.competence < even }

// groupRight reports whether the choice was right, if the label can tell.
func (o *outcome) groupRight() (right, known bool) {
	switch o.label {
	case labelSimple, labelComplex:
		return o.primary() == (o.label == labelComplex), true
	case labelSame:
		return o.stayed, o.couldStay
	}
	return false, false
}

// stageRight reports whether the stage was scored on the right side, if a label can tell.
func (o *outcome) stageRight() (right, known bool) {
	if o.assessment != "" {
		return o.agreed, true
	}
	return o.scoredLow() == (o.lastStage == stageFailure), o.lastStage != ""
}

// miss returns the label that the outcome goes against and the score behind it, if there is one.
func (o *outcome) miss() (label string, score float64, missed bool) {
	if right, known := o.groupRight(); known && !right {
		return o.label, o.difficulty, true
	}
	right, known := o.stageRight()
	return cmp.Or(o.assessment, o.lastStage), o.competence, known && !right
}

// A manner is a way to play.
type manner int

const (
	plainly manner = iota
	keepingDecisions
	withStandIn // one that answers from the labels decides the turns that the rules would ask a judge about
)

var errNoTurns = errors.New("there are no labelled turns")

// play answers every turn of each conversation, in order.
func play(e *engine.Engine, conversations []*conversation, how manner) ([]*outcome, error) {
	if len(conversations) == 0 {
		return nil, errNoTurns
	}
	played, failures := make([][]*outcome, len(conversations)), make([]error, len(conversations))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range conversations {
		workers.Go(func() error {
			played[i], failures[i] = c.play(e, how)
			return failures[i]
		})
	}
	if workers.Wait() != nil { // give the first in the file, and not the first in time
		return nil, failures[slices.IndexFunc(failures, func(err error) bool { return err != nil })]
	}
	return slices.Concat(played...), nil
}

func (c *conversation) play(e *engine.Engine, how manner) (outcomes []*outcome, err error) {
	// Labelled data outlives a pack, so it may hold facts that this one doesn't declare.
	context := slices.DeleteFunc(slices.Clone(c.context), func(v engine.ContextValue) bool { return !Declares(e.Pack(), v.Name) })
	chosen, now := "", time.Now().Unix()
	for _, t := range c.turns {
		body, ranOn := t.request(chosen)
		d := e.Answer(engine.Parse(engine.Branch, body, now, "").WithContext(context))
		if d.Problems != nil {
			return nil, fmt.Errorf("%s: %w", c.place, d.Problems)
		} else if d.Err != nil {
			return nil, fmt.Errorf("%s: %w", c.place, d.Err)
		}
		o := newOutcome(d, t, ranOn)
		if how == withStandIn && d.Refer().Verdict == branch.Ask {
			o.askStandIn(ranOn)
		}
		if how == keepingDecisions {
			o.decision = d
		}
		if _, _, missed := o.miss(); missed {
			o.fired = firedIn(d)
		}
		o.of, chosen = c, o.group
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

// Declares reports whether a pack takes a fact of context. Those of a row that it doesn't take are left out.
func Declares(pack *rules.Pack, fact string) bool {
	return slices.ContainsFunc(pack.Context, func(declared *rules.ContextFact) bool { return declared.Name.Value == fact })
}

func newOutcome(d *engine.Decision, t *turn, ranOn string) *outcome {
	a := d.Answer.(*branch.Answer)
	o := &outcome{
		turn: t, group: a.Group, couldStay: ranOn != "", stayed: ranOn == a.Group || ranOn == a.BranchID, difficulty: a.Difficulty, competence: even,
		agreed: t.assessment == "" || (&packtest.Expect{Assessment: t.assessment}).CheckBranch(a) == nil,
	}
	if a.Assessment != nil {
		o.competence = a.Assessment.Score
	}
	return o
}

// firedIn names the rules that fired, each with what it added.
func firedIn(d *engine.Decision) (names []string) {
	for firing := range d.Fired() {
		if firing.Add != 0 {
			names = append(names, fmt.Sprintf("%s %+.2g", firing.Rule.ID, firing.Add))
		} else {
			names = append(names, firing.Rule.ID)
		}
	}
	return names
}

// askStandIn takes the label for the answer. Where the label allows both groups, the rules' answer stands.
func (o *outcome) askStandIn(ranOn string) {
	o.asked = true
	switch o.label {
	case labelSimple:
		o.group = branch.Regular
	case labelComplex:
		o.group = branch.Primary
	case labelSame:
		o.stayed = true
		if ranOn == branch.Regular || ranOn == branch.Primary {
			o.group = ranOn
		}
	}
}
