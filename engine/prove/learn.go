package prove

import (
	"cmp"
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// learn tells the solver the truth about each call that a model has wrong, and reports whether any of that is new.
// What it tells is true of every request, so a proof may rest on it.
func (s *search) learn(r concreteModel) (learnt bool) {
	if s.relateTests(r.Model) {
		return true
	}
	for _, call := range r.Calls {
		args, actual := r.evaluate(s.funcInfos[call.Func], call)
		if actual == nil || actual == r.Value(call) {
			continue
		}
		s.wrong[call]++
		l := s.lemmaFor(call, args, actual, r.Value(call))
		learnt = call.Assume(l.fact) || learnt
		if s.explored[call] == nil {
			s.corrected = append(s.corrected, call)
		}
		known := s.Or(cmp.Or(s.explored[call], smt.False), l.where)
		learnt, s.explored = learnt || known != s.explored[call], put(s.explored, call, known)
	}
	return learnt || s.expandLongOrs(r.Model)
}

func (s *search) lemmaFor(call *smt.Term, args []*smt.Term, actual, guess *smt.Term) lemma {
	m := s.funcInfos[call.Func]
	switch {
	case m.lemma != nil:
		if !guess.IsConstant() {
			guess = nil
		}
		return m.lemma(call, args, guess)
	case s.wrong[call] == maxWrongGuesses && len(args) == 1 && args[0].Sort == smt.Text && call.Sort != smt.Text:
		if l, ok := s.forAllTexts(call, m); ok {
			return l
		}
	}
	where := smt.True
	for i, arg := range args {
		where = s.And(where, s.Equal(call.Args[i], arg))
	}
	return lemma{where, s.Implies(where, s.Equal(call, actual))}
}

// maxWrongGuesses is how often a function of one text may be guessed wrong before its value is given for every text of the packs.
const maxWrongGuesses = 3

func (s *search) forAllTexts(call *smt.Term, m *funcInfo) (l lemma, ok bool) {
	var values []*smt.Term
	texts := map[*smt.Term][]*smt.Term{} // by value
	for _, constant := range s.Texts() {
		if v := m.evaluate([]*smt.Term{constant}); v != nil {
			if texts[v] == nil {
				values = append(values, v)
			}
			texts[v] = append(texts[v], constant)
		}
	}
	var where, facts []*smt.Term
	for _, v := range values {
		gives := s.OneOf(call.Args[0], texts[v])
		where, facts = append(where, gives), append(facts, s.Implies(gives, s.Equal(call, v)))
	}
	return lemma{s.Or(where...), s.And(facts...)}, len(values) <= shortTable
}

// relateTests tells the solver what one test of a text says of the others, where a model has that wrong:
// a text that starts with "ab" starts with "a", can't start with "b", and is "ab" or longer.
func (s *search) relateTests(model *smt.Model) (learnt bool) {
	tests := map[*smt.Term][]*smt.Term{} // by the text's value
	var passed []*smt.Term
	for _, call := range model.Calls {
		m := s.funcInfos[call.Func]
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
			if fact := s.contradiction(s.funcInfos[a.Func], b, model.Value(b)); fact != nil {
				learnt = b.Assume(s.Implies(s.And(a, s.Equal(a.Args[0], b.Args[0])), fact)) || learnt
			}
		}
	}
	return learnt
}

// maxRelated bounds the tests that are related to all the others in one round.
const maxRelated = 64

// contradiction returns what a test that passes says of a call on the same text, if a guess at the call breaks that.
func (t *translator) contradiction(passed *funcInfo, call, guess *smt.Term) *smt.Term {
	if call.Func == t.functions[lengthFunction] {
		fits := func(n *smt.Term) *smt.Term {
			return t.Between(n, t.Int(int64(passed.shortest)), t.Int(cmp.Or(int64(passed.longest), 1<<32)))
		}
		if fits(guess) == smt.False {
			return fits(call)
		}
		if exact := t.Int(int64(passed.shortest)); passed.substring != nil && guess == exact {
			return t.Implies(t.Equal(call, exact), t.Equal(call.Args[0], t.Text(passed.substring.sought)))
		}
	}
	if m := t.funcInfos[call.Func]; passed.substring != nil && m.follows != nil {
		if follows := m.follows(*passed.substring); !slices.Contains([]*smt.Term{nil, guess}, follows) {
			return t.Equal(call, follows)
		}
	}
	return nil
}
