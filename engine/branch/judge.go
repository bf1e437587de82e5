package branch

import (
	"cmp"
	"errors"
	"slices"

	"signalbox/engine/contract"
	"signalbox/rules"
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

// governs reports whether a rule that fired is one that no judge may overrule: a team's own, or a final one.
func governs(pack *rules.Pack, r *contract.Result) bool {
	return (r.Point == category || r.Point == group) && slices.ContainsFunc(r.Fired, func(firing contract.Firing) bool {
		layer := pack.LayerOf(firing.Rule)
		return firing.Rule.Final || layer.Parent != nil || layer.Name != rules.DefaultName
	})
}

// Refer returns Ask, Keep or Sure for a case that these results decided under a pack.
func (c *Case) Refer(pack *rules.Pack, decided []contract.Result, rules contract.Rules) string {
	if slices.ContainsFunc(decided, func(r contract.Result) bool { return r.Err != nil || governs(pack, &r) }) {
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

// Adopt checks a judge's answer against the offer, and makes it the case's. Of
// the choice, it reads BranchID in the form Branches, and else Category and Group.
// If the judge moves the work to a category whose group a team's rule or a final
// one sets, that rule stands. No error quotes the judge.
func (c *Case) Adopt(theirs *Answer, pack *rules.Pack, rules contract.Rules) (*Answer, error) {
	moved := &Case{decider: c.decider, request: c.request, facts: new(*c.facts), gaps: c.gaps}
	f, why := moved.facts, []string{JudgeDecided}
	if err := f.choose(theirs); err != nil {
		return nil, err
	}
	if theirs.Assessment != nil && !f.assessable() {
		return nil, errors.New("it assesses a stage where there is none, or though the category changes")
	}
	if f.Category != c.facts.Category && f.hasTwoGroups() {
		result := rules.Eval(group, moved, nil)
		if result.Err != nil {
			return nil, result.Err
		}
		if governs(pack, result) {
			f.Group, why = result.Outcome, append(why, descriptions(result)...)
		}
	}
	if theirs.Reason != "" {
		why = append(why, theirs.Reason)
	}
	a := f.choice()
	a.Reason = reasonOf(why...)
	if theirs.Assessment != nil {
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
	case f.Group != Regular && (f.Group != Primary || !f.hasTwoGroups()):
		return errors.New("it names a group that was not offered")
	}
	return nil
}
