package prove

import (
	"slices"

	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
)

// A wish is that a leaf be as in the built-in request.
type wish struct {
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

// wishes returns one for each input that some terms mention.
func (h *hunt) wishes(terms []*smt.Term) (wishes []wish) {
	mentioned, reached := map[*smt.Func]bool{}, map[*smt.Term]bool{}
	for _, t := range smt.Reach(terms...) {
		mentioned[t.Func], reached[t] = t.Func != nil, true
	}
	add := func(path []string, leaf, base value) {
		weight := fieldWeight
		if len(path) > 1 && slices.Equal(path[:2], policyPath) {
			weight = policyWeight
		}
		if mentioned[leaf.term.Func] || mentioned[leaf.null.Func] || path[0] == contextKey {
			wishes = append(wishes, wish{smt.Preference{Term: h.cel().equal(leaf, base), Weight: weight}, leaf, base})
		}
	}
	for _, in := range h.in.inputs {
		add(in.path, in.value, h.fromJSON(h.in.base.at(in.path)))
	}
	for _, c := range h.in.collections {
		keys := keysOf(h.in.base.at(c.path))
		var builtIn []*smt.Term
		for i, key := range keys {
			builtIn = append(builtIn, c.entries[i].key)
			add(c.path, truth(c.entries[i].present), truth(smt.True))
			for _, f := range c.entries[i].fields {
				add(c.path, f.value, h.fromJSON(h.in.base.at(slices.Concat(c.path, []string{key}, f.path))))
			}
		}
		for _, e := range c.entries[len(keys):] {
			if reached[e.present] {
				noNewEntry := h.Implies(e.present, h.OneOf(e.key, builtIn))
				wishes = append(wishes, wish{Preference: smt.Preference{Term: noNewEntry, Weight: policyWeight}})
			}
		}
	}
	return wishes
}

// nearest returns the model that changes the fewest fields of the built-in request, and its whole numbers the least.
func (h *hunt) nearest(q smt.Question, round int, fallback *smt.Model) *smt.Model {
	if h.plain {
		return fallback
	}
	q.Least = h.Int(0)
	for _, w := range h.wishes(q.Must) {
		switch {
		case w.leaf.kind == double && len(h.skipped)%2 == 1: // sums with 0 are exact, where others may have been rounded
			w.Term = h.isZero(w.leaf.term)
		case w.leaf.kind == integer && w.base.kind == integer:
			q.Least = h.Add(q.Least, h.Abs(h.Subtract(w.leaf.term, w.base.term)))
		}
		q.Prefer = append(q.Prefer, w.Preference)
		if w.leaf.term == h.in.now() {
			q.Prefer = append(q.Prefer, smt.Preference{Term: h.AtMost(h.Int(packtest.BaseNow), w.leaf.term), Weight: nudgeWeight},
				smt.Preference{Term: h.AtMost(w.leaf.term, h.Int(lastTime)), Weight: heavyWeight})
		}
	}
	for _, s := range h.searches {
		if fallback.Value(s.variable) != nil {
			q.Prefer = append(q.Prefer, smt.Preference{Term: s.wish, Weight: heavyWeight})
		}
	}
	for _, call := range h.corrected { // the longer it takes, the more it pays to stay with what is known
		q.Prefer = append(q.Prefer, smt.Preference{Term: h.explored[call], Weight: nudgeWeight + 2*round*round})
	}
	model, _ := h.solve(q) // the next question meets any error that lasts
	if h.plain = model == nil; h.plain {
		return fallback
	}
	return model
}
