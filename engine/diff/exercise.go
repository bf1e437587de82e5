package diff

import (
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/rules"
)

// A Difference is one thing in which the packs differ.
type Difference struct {
	rules.Difference
	// Exercised is set if some request shows what the difference does, or if it can do nothing.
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

// differences lists all that differs between the packs.
func (d *Differ) differences(e *evidence) (list []Difference) {
	for _, difference := range rules.Compare(d.Old.Pack(), d.New.Pack()) {
		if !d.onlySeems(difference) {
			list = append(list, Difference{difference, difference.Cosmetic || d.exercised(difference, e)})
		}
	}
	return list
}

// onlySeems reports whether a difference is no more than a trace of layering.
func (d *Differ) onlySeems(difference rules.Difference) bool {
	switch difference.Kind {
	case rules.TestPart: // the file is still there, a layer down
		return difference.Change == rules.Removed && d.New.Pack().Inherits(d.Old.Pack())
	case rules.ParamPart, rules.TablePart: // it is kept for final rules, and none reads it
		return strings.Contains(difference.Name, ":") && dependants(d.Old, difference) == nil && dependants(d.New, difference) == nil
	}
	return false
}

// exercised reports whether a rule that depends on a difference has moved. For
// what may be no more than a rewrite, it is enough that each such rule fired.
func (d *Differ) exercised(difference rules.Difference, e *evidence) bool {
	switch {
	case difference.Kind == rules.PolicyPart:
		return e.policies[difference.Name]
	case difference.Kind == rules.ContextPart && e.refused:
		return true
	}
	ids := slices.Concat(dependants(d.Old, difference), dependants(d.New, difference))
	if slices.ContainsFunc(ids, func(id string) bool { return e.moved[id] }) {
		return true
	}
	return len(ids) > 0 && d.mayBeRewrite(difference) && !slices.ContainsFunc(ids, func(id string) bool { return !e.fired[id] })
}

// mayBeRewrite is false for another value, date or order, which some request would surely feel.
func (d *Differ) mayBeRewrite(difference rules.Difference) bool {
	switch {
	case difference.Change != rules.Changed:
		return difference.Kind != rules.ContextPart
	case difference.Kind == rules.RulePart:
		a, b := d.Old.Pack().Rule(difference.Name), d.New.Pack().Rule(difference.Name)
		return a.EnforceFrom.Equal(b.EnforceFrom) && a.Until.Equal(b.Until) && (!a.Equal(b) || a.Final != b.Final)
	}
	return difference.Kind == rules.LetPart || difference.Kind == rules.RegoPart
}

// dependants returns the ids of a pack's rules that a difference can affect.
func dependants(e *engine.Engine, difference rules.Difference) (ids []string) {
	name := difference.Name[strings.LastIndexByte(difference.Name, ':')+1:]
	finalOnly := name != difference.Name // LAYER:NAME is a value that only final rules still read
	depends := func(rule *rules.Rule) bool {
		if difference.Point != "" && difference.Point != rule.Point || finalOnly && e.Pack().FinalIn(rule) == nil {
			return false
		}
		return slices.ContainsFunc(e.Reads(rule), func(r engine.Name) bool { return r.Part == difference.Kind && (r.Name == name || r.Name == "") })
	}
	switch {
	case difference.Kind == rules.RulePart:
		return []string{difference.Name}
	case difference.Kind == rules.RegoPart:
		depends = func(rule *rules.Rule) bool { return rule.Rego.Value != "" }
	case difference.Kind == rules.ReadingPart, difference.Kind == rules.ListPart && hasRole(e.Pack(), name):
		depends = func(rule *rules.Rule) bool { return strings.HasPrefix(rule.Point, string(engine.Branch)) }
	}
	for _, rule := range e.Pack().Rules {
		if depends(rule) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// hasRole reports whether a word list bears on how all text is read, as the negations do.
func hasRole(pack *rules.Pack, list string) bool {
	return slices.ContainsFunc(pack.ReadWords().Lists, func(l *rules.List) bool { return l.Name.Value == list && l.Role != "" })
}
