package diff

import (
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/prove"
	"signalbox/rules"
	"signalbox/rules/compare"
)

// A Difference is one thing in which the packs differ.
type Difference struct {
	compare.Difference
	// Exercised is set if the proof or some request shows what the difference does, or if it can do nothing.
	Exercised bool `json:"exercised"`
}

// evidence is what the requests have shown of the two packs.
type evidence struct {
	fired    set  // rules, under the new pack; any that fired only under the old one has moved
	moved    set  // rules that did otherwise under one pack than under the other
	policies set  // reviewed policies under which a decision changed
	refused  bool // one pack refused a request that the other took
}

type set map[string]bool

func (s *set) add(name string) {
	if *s == nil {
		*s = set{}
	}
	(*s)[name] = true
}

func (s *set) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return (*s)[name] })
}

func (s *set) merge(other set) {
	for name := range other {
		s.add(name)
	}
}

func (e *evidence) note(pair Pair, moves []move, changed bool) {
	for _, result := range results(pair.New, pair.Old) {
		for _, firing := range result.Fired {
			e.fired.add(firing.Rule.ID)
		}
	}
	for _, m := range moves {
		e.moved.add(m.id)
	}
	if changed {
		e.policies.add(pair.New.Request().Policy())
		e.refused = e.refused || pair.Old.Problems != nil || pair.New.Problems != nil
	}
}

func (e *evidence) merge(other *evidence) {
	e.fired.merge(other.fired)
	e.moved.merge(other.moved)
	e.policies.merge(other.policies)
	e.refused = e.refused || other.refused
}

// differences lists all that differs between the packs, and says whether any of it bears on branch choice.
func (d *Differ) differences(e *evidence) (list []Difference, touchesBranch bool) {
	for _, difference := range compare.Packs(d.Old.Pack(), d.New.Pack()) {
		switch {
		case d.onlySeems(difference):
		case difference.Cosmetic:
			list = append(list, Difference{difference, true})
		case d.touchesBranch(difference):
			list, touchesBranch = append(list, Difference{difference, d.exercisedInBranch(difference, e)}), true
		default:
			list = append(list, Difference{difference, d.proof != nil && d.proof.Changes != prove.Unknown || d.shownInRouting(difference, e)})
		}
	}
	return list, touchesBranch
}

// onlySeems reports whether a difference is no more than a trace of layering.
func (d *Differ) onlySeems(difference compare.Difference) bool {
	switch difference.Kind {
	case compare.TestPart: // the file is still there, a layer down
		return difference.Change == compare.Removed && d.New.Pack().Inherits(d.Old.Pack()) ||
			difference.Change == compare.Added && d.Old.Pack().Inherits(d.New.Pack())
	case rules.ParamPart, rules.TablePart: // it is kept for final rules, and none reads it
		return strings.Contains(difference.Name, ":") && dependants(d.Old, difference) == nil && dependants(d.New, difference) == nil
	}
	return false
}

// readers returns the rules of either pack that a difference can affect, among those that a proof covers or among the others.
func (d *Differ) readers(difference compare.Difference, proved bool) (ids []string) {
	for _, rule := range slices.Concat(dependants(d.Old, difference), dependants(d.New, difference)) {
		if prove.Covers(rule.Point) == proved {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func (d *Differ) touchesBranch(difference compare.Difference) bool {
	isWords := slices.Contains([]rules.Part{rules.ListPart, rules.SignalPart, compare.ReadingPart}, difference.Kind)
	return isWords || difference.Point != "" && !prove.Covers(difference.Point) || d.readers(difference, false) != nil
}

// shownInRouting reports whether a request did otherwise because of a difference. That a rule fired shows nothing of its edge.
func (d *Differ) shownInRouting(difference compare.Difference, e *evidence) bool {
	return difference.Kind == compare.PolicyPart && e.policies[difference.Name] || difference.Kind == rules.ContextPart && e.refused ||
		e.moved.hasAny(d.readers(difference, true))
}

// exercisedInBranch reports whether a branch rule that depends on a difference has moved. For
// what may be no more than a rewrite, it is enough that each such rule fired.
func (d *Differ) exercisedInBranch(difference compare.Difference, e *evidence) bool {
	ids := d.readers(difference, false)
	return difference.Kind == rules.ContextPart && e.refused || e.moved.hasAny(ids) ||
		len(ids) > 0 && d.mayBeRewrite(difference) && !slices.ContainsFunc(ids, func(id string) bool { return !e.fired[id] })
}

// mayBeRewrite is false for another value, date or order, which some request would surely feel.
func (d *Differ) mayBeRewrite(difference compare.Difference) bool {
	switch {
	case difference.Change != compare.Changed:
		return difference.Kind != rules.ContextPart
	case difference.Kind == rules.RulePart:
		a, b := d.Old.Pack().Rule(difference.Name), d.New.Pack().Rule(difference.Name)
		return a.EnforceFrom.Equal(b.EnforceFrom) && a.Until.Equal(b.Until) && (!a.Equal(b) || a.Final != b.Final)
	}
	return difference.Kind == rules.LetPart || difference.Kind == compare.RegoPart
}

// dependants returns a pack's rules that a difference can affect.
func dependants(e *engine.Engine, difference compare.Difference) (found []*rules.Rule) {
	name := difference.Name[strings.LastIndexByte(difference.Name, ':')+1:]
	finalOnly := name != difference.Name // LAYER:NAME is a value that only final rules still read
	depends := func(rule *rules.Rule) bool {
		if difference.Point != "" && difference.Point != rule.Point || finalOnly && e.Pack().FinalIn(rule) == nil {
			return false
		}
		return slices.ContainsFunc(inspect.Reads(e, rule), func(r rules.Name) bool { return r.Part == difference.Kind && (r.Name == name || r.Name == "") })
	}
	switch {
	case difference.Kind == rules.RulePart:
		depends = func(rule *rules.Rule) bool { return rule.ID == difference.Name }
	case difference.Kind == compare.RegoPart:
		depends = func(rule *rules.Rule) bool { return rule.Rego.Value != "" }
	case difference.Kind == compare.ReadingPart, difference.Kind == rules.ListPart && hasRole(e.Pack(), name):
		depends = func(rule *rules.Rule) bool { return strings.HasPrefix(rule.Point, string(engine.Branch)) }
	}
	for _, rule := range e.Rules() {
		if depends(rule) {
			found = append(found, rule)
		}
	}
	return found
}

// hasRole reports whether a word list bears on how all text is read, as the negations do.
func hasRole(pack *rules.Pack, list string) bool {
	return slices.ContainsFunc(pack.ReadWords().Lists, func(l *rules.List) bool { return l.Name.Value == list && l.Role != "" })
}
