package prove

import (
	"slices"

	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
)

// A preference is that a leaf be as in the built-in request.
type preference struct {
	smt.Preference
	leaf, base value
}

// The weights of a change to each part of a request. People think of the policy as given.
const (
	fieldWeight  = 20
	policyWeight = 22
	nudgeWeight  = 1                // for what only breaks a tie
	heavyWeight  = 10 * fieldWeight // for what is worth many changes
)

// preferences returns one for each input that some terms mention.
func (s *search) preferences(terms []*smt.Term) (preferences []preference) {
	mentioned, reached := map[*smt.Func]bool{}, map[*smt.Term]bool{}
	for _, t := range smt.Subterms(terms...) {
		mentioned[t.Func], reached[t] = t.Func != nil, true
	}
	add := func(path []string, leaf, base value) {
		weight := fieldWeight
		if len(path) > 1 && slices.Equal(path[:2], policyPath) {
			weight = policyWeight
		}
		if mentioned[leaf.term.Func] || mentioned[leaf.null.Func] || path[0] == contextKey {
			preferences = append(preferences, preference{smt.Preference{Term: s.cel().equal(leaf, base), Weight: weight}, leaf, base})
		}
	}
	for _, in := range s.in.inputs {
		add(in.path, in.value, s.fromJSON(s.in.base.at(in.path)))
	}
	for _, c := range s.in.collections {
		keys := keysOf(s.in.base.at(c.path))
		var builtIn []*smt.Term
		for i, key := range keys {
			builtIn = append(builtIn, c.entries[i].key)
			add(c.path, boolValue(c.entries[i].present), boolValue(smt.True))
			for _, f := range c.entries[i].fields {
				add(c.path, f.value, s.fromJSON(s.in.base.at(slices.Concat(c.path, []string{key}, f.path))))
			}
		}
		for _, e := range c.entries[len(keys):] {
			if reached[e.present] {
				noNewEntry := s.Implies(e.present, s.OneOf(e.key, builtIn))
				preferences = append(preferences, preference{Preference: smt.Preference{Term: noNewEntry, Weight: policyWeight}})
			}
		}
	}
	return preferences
}

// nearest returns the model that changes the fewest fields of the built-in request, and its whole numbers the least.
func (s *search) nearest(q smt.Question, round int, fallback *smt.Model) *smt.Model {
	if s.noPreferences {
		return fallback
	}
	q.Objective = s.Int(0)
	for _, w := range s.preferences(q.Assert) {
		switch {
		case w.leaf.kind == double && len(s.skipped)%2 == 1: // sums with 0 are exact, where others may have been rounded
			w.Term = s.isZero(w.leaf.term)
		case w.leaf.kind == integer && w.base.kind == integer:
			q.Objective = s.Add(q.Objective, s.Abs(s.Subtract(w.leaf.term, w.base.term)))
		}
		q.Prefer = append(q.Prefer, w.Preference)
		if w.leaf.term == s.in.now() {
			q.Prefer = append(q.Prefer, smt.Preference{Term: s.AtMost(s.Int(packtest.BaseNow), w.leaf.term), Weight: nudgeWeight},
				smt.Preference{Term: s.AtMost(w.leaf.term, s.Int(lastTime)), Weight: heavyWeight})
		}
	}
	for _, long := range s.longOrs {
		if fallback.Value(long.variable) != nil {
			q.Prefer = append(q.Prefer, smt.Preference{Term: long.preference, Weight: heavyWeight})
		}
	}
	for _, call := range s.corrected { // the longer it takes, the more it pays to stay with what is known
		q.Prefer = append(q.Prefer, smt.Preference{Term: s.explored[call], Weight: nudgeWeight + 2*round*round})
	}
	model, _ := s.solve(q) // the next question meets any error that lasts
	if s.noPreferences = model == nil; s.noPreferences {
		return fallback
	}
	return model
}
