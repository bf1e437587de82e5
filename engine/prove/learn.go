package prove

import (
	"cmp"
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// learn tells the solver the truth about each call that a model has wrong, and reports whether any of that is new.
// What it tells is true of every request, so a proof may rest on it.
func (h *hunt) learn(r reading) (learnt bool) {
	if h.relateTests(r.Model) {
		return true
	}
	for _, call := range r.Calls {
		args, truth := r.evaluate(h.meanings[call.Func], call)
		if truth == nil || truth == r.Value(call) {
			continue
		}
		h.wrong[call]++
		l := h.lemmaFor(call, args, truth, r.Value(call))
		learnt = call.Assume(l.fact) || learnt
		if h.explored[call] == nil {
			h.corrected = append(h.corrected, call)
		}
		known := h.Or(cmp.Or(h.explored[call], smt.False), l.where)
		learnt, h.explored = learnt || known != h.explored[call], put(h.explored, call, known)
	}
	return learnt || h.spellOut(r.Model)
}

func (h *hunt) lemmaFor(call *smt.Term, args []*smt.Term, truth, guess *smt.Term) lemma {
	m := h.meanings[call.Func]
	switch {
	case m.lemma != nil:
		if !guess.IsConstant() {
			guess = nil
		}
		return m.lemma(call, args, guess)
	case h.wrong[call] == wrongBeforeAll && len(args) == 1 && args[0].Sort == smt.Text && call.Sort != smt.Text:
		if l, ok := h.forAllTexts(call, m); ok {
			return l
		}
	}
	where := smt.True
	for i, arg := range args {
		where = h.And(where, h.Equal(call.Args[i], arg))
	}
	return lemma{where, h.Implies(where, h.Equal(call, truth))}
}

// wrongBeforeAll is how often a function of one text may be guessed wrong before its value is given for every text of the packs.
const wrongBeforeAll = 3

func (h *hunt) forAllTexts(call *smt.Term, m *meaning) (l lemma, ok bool) {
	var values []*smt.Term
	texts := map[*smt.Term][]*smt.Term{} // by value
	for _, s := range h.Texts() {
		if v := m.evaluate([]*smt.Term{s}); v != nil {
			if texts[v] == nil {
				values = append(values, v)
			}
			texts[v] = append(texts[v], s)
		}
	}
	var where, facts []*smt.Term
	for _, v := range values {
		gives := h.OneOf(call.Args[0], texts[v])
		where, facts = append(where, gives), append(facts, h.Implies(gives, h.Equal(call, v)))
	}
	return lemma{h.Or(where...), h.And(facts...)}, len(values) <= shortTable
}

// relateTests tells the solver what one test of a text says of the others, where a model has that wrong:
// a text that starts with "ab" starts with "a", can't start with "b", and is "ab" or longer.
func (h *hunt) relateTests(model *smt.Model) (learnt bool) {
	tests := map[*smt.Term][]*smt.Term{} // by the text's value
	var passed []*smt.Term
	for _, call := range model.Calls {
		m := h.meanings[call.Func]
		if m == nil || len(call.Args) != 1 || model.Value(call.Args[0]).IsConstant() {
			continue
		}
		subject := model.Value(call.Args[0])
		tests[subject] = append(tests[subject], call)
		if m.shortest > 0 && model.Value(call) == smt.True {
			passed = append(passed, call)
		}
	}
	for _, a := range passed[:min(len(passed), maxRelated)] {
		for _, b := range tests[model.Value(a.Args[0])] {
			if fact := h.contradiction(h.meanings[a.Func], b, model.Value(b)); fact != nil {
				learnt = b.Assume(h.Implies(h.And(a, h.Equal(a.Args[0], b.Args[0])), fact)) || learnt
			}
		}
	}
	return learnt
}

// maxRelated bounds the tests that are related to all the others in one round.
const maxRelated = 64

// contradiction returns what a test that passes says of a call on the same text, if a guess at the call breaks that.
func (t *translator) contradiction(passed *meaning, call, guess *smt.Term) *smt.Term {
	if call.Func == t.functions[lengthFunction] {
		fits := func(n *smt.Term) *smt.Term {
			return t.Between(n, t.Int(int64(passed.shortest)), t.Int(cmp.Or(int64(passed.longest), 1<<32)))
		}
		if fits(guess) == smt.False {
			return fits(call)
		}
		if exact := t.Int(int64(passed.shortest)); passed.search != nil && guess == exact {
			return t.Implies(t.Equal(call, exact), t.Equal(call.Args[0], t.Text(passed.search.sought)))
		}
	}
	if m := t.meanings[call.Func]; passed.search != nil && m.follows != nil {
		if follows := m.follows(*passed.search); !slices.Contains([]*smt.Term{nil, guess}, follows) {
			return t.Equal(call, follows)
		}
	}
	return nil
}
