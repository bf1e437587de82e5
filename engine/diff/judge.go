package diff

import (
	"errors"
	"slices"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/rules"
	"signalbox/rules/compare"
)

const judgePoint = "branch.judge"

// refer has both packs say whether a turn may go to a judge, if a difference is
// about that. It fails if the turn is from a log that lacks what such a rule reads.
func (d *Differ) refer(pair Pair) error {
	if pair.New.Contract != engine.Branch || !d.judgingDiffers() {
		return nil
	}
	for _, decision := range []*engine.Decision{pair.Old, pair.New} {
		result := decision.Refer().Result
		if result == nil || result.Err == nil {
			continue
		}
		for _, gap := range []error{contract.ErrNeedsText, contract.ErrNotLogged, contract.ErrWordsChanged} {
			if errors.Is(result.Err, gap) {
				return gap
			}
		}
	}
	return nil
}

func (d *Differ) judgingDiffers() bool {
	d.judging.Do(func() {
		d.judging.differs = slices.ContainsFunc(compare.Packs(d.Old.Pack(), d.New.Pack()), func(difference compare.Difference) bool {
			return !difference.Cosmetic && (isAboutJudging(d.Old, difference) || isAboutJudging(d.New, difference))
		})
	})
	return d.judging.differs
}

// isAboutJudging reports whether a team's own rule of branch.judge depends on a
// difference, or nothing but that point does. Most services have no judge, and
// for them a turn that another threshold moves into the unsure band is no change.
func isAboutJudging(e *engine.Engine, difference compare.Difference) bool {
	judging, others := false, false
	for _, rule := range dependants(e, difference) {
		switch {
		case rule.Point != judgePoint:
			others = true
		case e.Pack().LayerOf(rule).Name != rules.DefaultName:
			return true
		default:
			judging = true
		}
	}
	return judging && !others
}

// verdicts returns what each decision says of a judge, or nothing unless both were asked.
func verdicts(old, next *engine.Decision) (before, after string) {
	if old.Referral == nil || next.Referral == nil {
		return "", ""
	}
	return old.Referral.Verdict, next.Referral.Verdict
}

// results returns a decision's points, with branch.judge if both it and the other were asked that.
func results(d, other *engine.Decision) []contract.Result {
	if d.Referral == nil || d.Referral.Result == nil || other.Referral == nil {
		return d.Points
	}
	return append(slices.Clip(d.Points), *d.Referral.Result)
}
