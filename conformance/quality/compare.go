package quality

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"signalbox/engine"
)

// A Comparison is how two packs do on one Set.
type Comparison struct {
	Size
	Before Figures `json:"before"`
	After  Figures `json:"after"`
	// Gain is the rise in balanced accuracy, and StageGain that in telling failed
	// stages from good ones. Each is nil if the labels can't show it.
	Gain      *Gain `json:"gain"`
	StageGain *Gain `json:"stageGain"`

	Fixed  []Change `json:"fixed"`
	Broken []Change `json:"broken"`
}

// A Gain is the difference that a change makes to a share, turn for turn.
type Gain struct {
	Value    float64  `json:"value"`
	Interval Interval `json:"interval"`
}

// Clear reports whether the data can tell the two packs apart.
func (g *Gain) Clear() bool { return g.Interval.Low > 0 || g.Interval.High < 0 }

// worse reports whether the data shows a clear loss.
func (c *Comparison) worse() bool {
	return c.Gain != nil && c.Gain.Interval.High < 0 || c.StageGain != nil && c.StageGain.Interval.High < 0
}

// A Change is an answer that one pack gets right and the other wrong.
type Change struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Changed reports whether any answer was fixed or broken.
func (c *Comparison) Changed() bool { return len(c.Fixed)+len(c.Broken) > 0 }

// Compare plays a Set under two packs. Unless each is nil, it is called with the two decisions of every turn, in order.
func Compare(before, after *engine.Engine, set *Set, each func(id string, before, after *engine.Decision)) (*Comparison, error) {
	const atOnce = 256 // conversations, since a decision holds its whole request
	var old, changed []*outcome
	for some := range slices.Chunk(set.conversations, atOnce) {
		played, err := play(some, player{engine: before, keeps: true}, player{engine: after, keeps: true})
		if err != nil {
			return nil, err
		}
		was, is := played[0], played[1]
		for i := range was {
			if each != nil {
				each(is[i].id, was[i].decision, is[i].decision)
			}
			was[i].decision, is[i].decision = nil, nil
		}
		old, changed = append(old, was...), append(changed, is...)
	}
	if old == nil {
		return nil, errNoTurns
	}
	return compare(old, changed, set), nil
}

func compare(old, changed []*outcome, set *Set) *Comparison {
	c := &Comparison{
		Size: set.size(), Before: measure(old, metrics...), After: measure(changed, metrics...),
		Gain: gain(BalancedAccuracy, old, changed), StageGain: gain(stageAccuracy, old, changed),
	}
	for i, was := range old {
		is := changed[i]
		c.note((*outcome).groupRight, was, is, Change{is.id, is.label, was.group, is.group})
		c.note((*outcome).stageRight, was, is, Change{is.id, cmp.Or(is.assessment, is.lastStage), scored(was), scored(is)})
	}
	return c
}

func scored(o *outcome) string { return fmt.Sprintf("score %.2f", o.competence) }

func (c *Comparison) note(right func(*outcome) (right, known bool), was, is *outcome, change Change) {
	wasRight, known := right(was)
	switch isRight, _ := right(is); {
	case !known || wasRight == isRight:
	case isRight:
		c.Fixed = append(c.Fixed, change)
	default:
		c.Broken = append(c.Broken, change)
	}
}

// gain pairs the outcomes of the same turns.
func gain(m *Metric, before, after []*outcome) *Gain {
	cluster := clustersOf(before)
	old, differences := m.sample(before, cluster), m.sample(after, cluster)
	if differences.empty() {
		return nil
	}
	for class := range differences {
		for i := range differences[class] {
			differences[class][i].value -= old[class][i].value
		}
	}
	mean, variance, size := differences.mean()
	reach := z95 * math.Sqrt(variance+1/(size*size)) // as if one more turn differed, so that a few that agree prove nothing
	return &Gain{mean, Interval{mean - reach, mean + reach}}
}
