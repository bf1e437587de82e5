package branch

import (
	"cmp"
	"errors"
	"slices"

	"signalbox/engine/contract"
)

// What the rules may say of putting a turn to a judge.
const (
	// Ask says that they are unsure, and that the conversation may leave.
	Ask = "ask"
	// Keep says that it may not: a rule says so or erred, or the choice is not a judge's to overrule.
	Keep = "keep"
	// Sure says that no rule fired. The turn needs no judge, and may go to one as a sample.
	Sure = "sure"
)

// JudgeDecided opens the reason of an answer that a judge gave.
const JudgeDecided = "The judge decided."

// governs reports whether a result is a choice that no judge may overrule: one
// that is final, or that a rule made which doesn't call itself advisory.
func governs(r contract.Result) bool {
	return (r.Point == category || r.Point == group) && (r.Final || len(r.Fired) > 0 && !r.Fired[0].Rule.Advisory)
}

// Refer returns Ask, Keep or Sure for a case that these results decided.
func (c *Case) Refer(decided []contract.Result, rules contract.Rules) string {
	if slices.ContainsFunc(decided, func(r contract.Result) bool { return r.Err != nil || governs(r) }) {
		return Keep
	}
	result := rules.Eval(judge, c, nil)
	verdict := cmp.Or(result.Outcome, Sure)
	result.Outcome = cmp.Or(result.Outcome, Keep)
	if result.Err != nil {
		return Keep
	}
	return verdict
}

// Adopt checks a judge's answer against the offer, and makes it the case's. As in
// HiRoute, an assessment that has no place is dropped, and the choice is kept. Of
// the choice, it reads BranchID in the form Branches, and else Category and Group.
// If the judge moves the work to a category whose group is not a judge's to
// overrule, that group stands. No error quotes the judge.
func (c *Case) Adopt(theirs *Answer, rules contract.Rules) (*Answer, error) {
	moved := c.clone()
	f, why := moved.facts, []string{JudgeDecided}
	if err := f.choose(theirs); err != nil {
		return nil, err
	}
	if f.Category != c.facts.Category && f.hasTwoGroups() {
		result := rules.Eval(group, moved, nil)
		if result.Err != nil {
			return nil, result.Err
		}
		if governs(*result) {
			f.Group, why = result.Outcome, append(why, descriptions(result)...)
		}
	}
	if theirs.Reason != "" {
		why = append(why, theirs.Reason)
	}
	a := f.choice()
	a.Reason = reasonOf(why...)
	if theirs.Assessment != nil && f.assessable() {
		a.Assessment = &Assessment{Score: theirs.Assessment.Score, Partial: theirs.Assessment.Partial || f.Stage.Partial}
	}
	return a, nil
}

// choose takes the category and the group of an answer, if they were offered.
func (f *Facts) choose(a *Answer) error {
	f.Category, f.Group = a.Category, a.Group
	if f.Offered.Form == Branches {
		f.Category, f.Group = a.BranchID, Regular
		if i := slices.Index(f.Offered.Tiers, a.BranchID); i >= 0 {
			f.Category, f.Group = SmartSaving, groups[i]
		} else if f.hasTwoGroups() {
			return errors.New("it names a branch that was not offered")
		}
	}
	switch {
	case !f.offers(f.Category):
		return errors.New("it names a branch or a category that was not offered")
	case !f.hasTwoGroups():
		f.Group = Regular // as HiRoute does, whatever was named
	case !slices.Contains(groups, f.Group):
		return errors.New("it names a group that was not offered")
	}
	return nil
}
