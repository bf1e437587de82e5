package quality

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// An outcome is what a pack made of one turn.
type outcome struct {
	*turn
	of       *conversation
	decision *engine.Decision  // only if it was asked for, since it is large
	fired    []contract.Firing // only for a miss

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

// A player decides turns.
type player struct {
	engine *engine.Engine
	// standIn has the labels answer for a judge, on the turns that the rules would ask one about.
	standIn bool
	// keeps is set to keep each decision, which is large.
	keeps bool
}

var errNoTurns = errors.New("there are no labelled turns")

// play answers every turn of each conversation, in order, and returns each player's outcomes.
func play(conversations []*conversation, players ...player) ([][]*outcome, error) {
	if len(conversations) == 0 {
		return nil, errNoTurns
	}
	played, failures := make([][][]*outcome, len(conversations)), make([]error, len(conversations))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range conversations {
		workers.Go(func() error {
			played[i], failures[i] = c.play(players)
			return failures[i]
		})
	}
	if workers.Wait() != nil { // give the first in the file, and not the first in time
		return nil, cmp.Or(failures...)
	}
	outcomes := make([][]*outcome, len(players))
	for _, some := range played {
		for p := range players {
			outcomes[p] = append(outcomes[p], some[p]...)
		}
	}
	return outcomes, nil
}

// play is [engine.PlayAll], but for a stand-in's answers, and for a turn that says who ran its stage.
func (c *conversation) play(players []player) ([][]*outcome, error) {
	outcomes, chosen := make([][]*outcome, len(players)), make([]string, len(players))
	for _, t := range c.turns {
		said := c.said
		if c.transcript {
			said = said.Turn(t.round, "")
		}
		for i, p := range players {
			if c.transcript {
				said = said.After(chosen[i])
			}
			o, err := p.decide(c, t, said)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.place, err)
			}
			if chosen[i] = o.group; !t.repeated {
				outcomes[i] = append(outcomes[i], o)
			}
		}
	}
	return outcomes, nil
}

func (p player) decide(c *conversation, t *turn, said *branch.Conversation) (*outcome, error) {
	// Labelled data outlives a pack, so it may hold facts that this one doesn't declare.
	context := slices.DeleteFunc(slices.Clone(c.context), func(v engine.ContextValue) bool { return !Declares(p.engine, v.Name) })
	d := p.engine.Decide(said, context...)
	if d.Problems != nil {
		return nil, d.Problems
	} else if d.Err != nil {
		return nil, d.Err
	}
	ranOn := said.Last.RanOn
	if said.Form == branch.Branches {
		ranOn = cmp.Or(ranOn, said.Last.RanIn)
	}
	o := newOutcome(d.Answer, t, ranOn)
	o.of = c
	if p.keeps {
		o.decision = d.Decision
	}
	if p.standIn {
		if d.Refer().Verdict == branch.Ask {
			o.askStandIn(ranOn)
		}
	} else if _, _, missed := o.miss(); missed {
		o.fired = slices.Collect(d.Fired())
	}
	return o, nil
}

// Declares reports whether a pack takes a fact of context. Those of a row that it doesn't take are left out.
func Declares(e *engine.Engine, fact string) bool {
	return slices.ContainsFunc(e.Context(), func(declared *rules.ContextFact) bool { return declared.Name.Value == fact })
}

func newOutcome(a *branch.Answer, t *turn, ranOn string) *outcome {
	o := &outcome{
		turn: t, group: a.Group, couldStay: ranOn != "", stayed: ranOn == a.Group || ranOn == a.BranchID, difficulty: a.Difficulty, competence: even,
		agreed: t.assessment == "" || (&packtest.Expect{Assessment: t.assessment}).CheckBranch(a) == nil,
	}
	if a.Assessment != nil {
		o.competence = a.Assessment.Score
	}
	return o
}

// firedNames names the rules that fired, each with what it added.
func (o *outcome) firedNames() (names []string) {
	for _, firing := range o.fired {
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
