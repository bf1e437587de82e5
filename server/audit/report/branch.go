package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/server/judge"
)

// badBelow is HiRoute's score for work that is useful but unfinished. A stage that scores less went badly.
const badBelow = 0.5

// steps are the difficulties, and the thresholds, that are reported on.
var steps = [...]float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}

var groups = [...]string{branch.Regular, branch.Primary}

type branchTally struct {
	outcomes, categories counts
	ran                  [len(groups)]groupTally // by the group that ran the stage
	rated                int                     // turns whose difficulty is known
	atLeast              [len(steps)]int
}

type groupTally struct {
	stages, scored, badly int
	stayed, moved         int // of the turns that kept their category
}

func (t *branchTally) add(o *observation) {
	t.outcomes.add(o.Outcome)
	if o.Outcome == engine.Failed || o.Outcome == engine.Refused {
		return
	}
	t.categories.add(o.Turn.Category + "/" + o.Outcome)
	if o.Difficulty != nil {
		t.rated++
		for i := 0; i < len(steps) && *o.Difficulty >= steps[i]; i++ {
			t.atLeast[i]++
		}
	}
	if i := slices.Index(groups[:], o.Turn.StageGroup); i >= 0 {
		t.ran[i].add(o)
	}
}

func (t *groupTally) add(o *observation) {
	t.stages++
	if o.Turn.Score != nil {
		t.scored++
		if *o.Turn.Score < badBelow {
			t.badly++
		}
	}
	switch {
	case o.Turn.StageCategory != o.Turn.Category:
	case o.Turn.StageGroup == o.Outcome:
		t.stayed++
	default:
		t.moved++
	}
}

func (t *branchTally) report() *Branch {
	turns := t.outcomes.total()
	if turns == 0 {
		return nil
	}
	b := &Branch{Turns: turns, Outcomes: t.outcomes.shares(turns), Categories: t.categories.shares(turns)}
	moved, all := 0, 0
	for i, g := range t.ran {
		moved, all = moved+g.moved, all+g.moved+g.stayed
		b.Changes = append(b.Changes, share("from "+groups[i], g.moved, g.moved+g.stayed))
		b.Stages = append(b.Stages, Stage{groups[i], g.stages - g.scored, share("badly", g.badly, g.scored)})
	}
	b.Changes = slices.Insert(b.Changes, 0, share("either way", moved, all))
	for i := 0; i < len(steps) && t.rated > 0; i++ {
		b.Difficulty = append(b.Difficulty, share(fmt.Sprint(steps[i]), t.atLeast[i], t.rated))
	}
	return b
}

type judgeTally struct {
	asked, answered, disagreed counts // by why
	results                    counts
	delays                     map[int]int // calls by milliseconds, of which a timeout allows only so many
}

func (t *judgeTally) add(o *judge.Opinion) {
	if o == nil {
		return
	}
	t.asked.add(o.Asked)
	t.results.add(o.Result)
	if o.Theirs != nil {
		t.answered.add(o.Asked)
	}
	if o.Disagreed() {
		t.disagreed.add(o.Asked)
	}
	if t.delays == nil {
		t.delays = map[int]int{}
	}
	if o.Called() {
		t.delays[int(math.Ceil(o.Millis))]++
	}
}

func (t *judgeTally) report(turns int) *Judge {
	if t.asked == nil {
		return nil
	}
	j := &Judge{Asked: t.asked.shares(turns), Results: t.results.shares(t.asked.total())}
	for _, why := range slices.Sorted(maps.Keys(t.answered)) {
		s := share(why, t.disagreed[why], t.answered[why])
		s.Sampled = why == judge.BySample
		j.Disagreed = append(j.Disagreed, s)
	}
	if len(t.delays) > 0 {
		j.Delay = &Delay{t.percentile(50), t.percentile(95), t.percentile(100)}
	}
	return j
}

// percentile returns the least delay within which that part of the calls ended.
func (t *judgeTally) percentile(percent int) (delay int) {
	calls, seen := 0, 0
	for _, n := range t.delays {
		calls += n
	}
	for _, delay = range slices.Sorted(maps.Keys(t.delays)) {
		seen += t.delays[delay]
		if seen*100 >= calls*percent {
			break
		}
	}
	return delay
}
