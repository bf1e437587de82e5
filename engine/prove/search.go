package prove

import (
	"math"
	"slices"
	"strings"

	"signalbox/engine/prove/internal/smt"
)

// A search looks for a request that makes a goal true.
//
// The solver knows little of functions such as matches, so its model may be false of
// the real ones. Each model is tried on the Engine. If the Engine disagrees, the solver is
// given a lemma about what it guessed wrong, and asked again: this is counterexample-guided refinement.
type search struct {
	*prover
	in   *situation
	goal *smt.Term
	// confirm asks the Engine.
	confirm func(Example) bool
	// skipNearest spares the search for the nearest example, where none is to be shown.
	skipNearest bool

	// explored has, for each call that was guessed wrong, the arguments for which the solver now knows it.
	explored  map[*smt.Term]*smt.Term
	corrected []*smt.Term // the keys of explored, in order
	// skipped rules out models that the Engine refused, though nothing was learnt from them. With any, "no" is no proof.
	skipped []*smt.Term
	// noPreferences is set once the solver has failed to weigh preferences.
	noPreferences bool
}

// A searchResult is the end of a search.
type searchResult struct {
	verdict Verdict
	example Example // if the verdict is Yes
	why     string  // if it is Unknown
}

const (
	maxRounds  = 24
	maxSkipped = 4
)

func (s *search) run() searchResult {
	if s.goal == smt.False {
		return searchResult{verdict: No}
	}
	for round := 0; round < maxRounds && len(s.skipped) <= maxSkipped; round++ {
		q := s.question()
		model, err := s.solve(q)
		switch {
		case err != nil:
			return searchResult{verdict: Unknown, why: err.Error()}
		case model == nil && s.skipped == nil:
			return searchResult{verdict: No}
		case model == nil:
			return searchResult{verdict: Unknown, why: s.whyUnknown()}
		}
		if s.skipNearest && round == 0 {
			if found, ok := s.try(s.concretize(model)); ok {
				return searchResult{verdict: Yes, example: s.in.example(found)}
			}
		}
		concrete := s.concretize(s.nearest(q, round, model))
		if found, ok := s.try(concrete); ok {
			return searchResult{verdict: Yes, example: s.in.example(s.shrink(found))}
		}
		if !s.learn(concrete) {
			s.skip(concrete.Model)
		}
	}
	return searchResult{verdict: Unknown, why: s.whyUnknown()}
}

// question asks for the goal, and for the values of the inputs that it mentions.
func (s *search) question() smt.Question {
	q := smt.Question{Assert: slices.Concat([]*smt.Term{s.goal}, s.in.must, s.skipped)}
	for _, preference := range s.preferences(q.Assert) {
		q.Show = append(q.Show, preference.Term)
	}
	for _, in := range s.in.inputs {
		if in.path[0] == contextKey {
			q.Show = append(q.Show, in.null, in.term)
		}
	}
	return q
}

// try asks the Engine about a model's request, and about some that differ from it in ways that the solver doesn't see.
func (s *search) try(r concreteModel) (envelope, bool) {
	request := dropConflictingTerms(s.in.base.with(s.in.editsOf(r)...))
	requests := []envelope{request}
	if s.in.ownPolicy { // by chance, its policy may be a reviewed one
		requests = append(requests, request.with(edit{path: append(slices.Clip(policyPath), "revision"), value: "unreviewed"}))
	}
	for _, request := range requests {
		for _, change := range editsTo(s.in.base, request) { // a number on the very edge may be rounded over it
			for _, rounded := range roundings(change) {
				requests = append(requests, request.with(rounded))
			}
		}
	}
	i := slices.IndexFunc(requests, s.confirms)
	return requests[max(i, 0)], i >= 0
}

func (s *search) confirms(e envelope) bool { return s.confirm(s.in.example(e)) }

// roundings returns an edit with its number rounded each way, to few places first.
func roundings(change edit) (edits []edit) {
	n, _ := change.value.(float64)
	for _, scale := range []float64{1, 10, 100, 1000} {
		if n*scale == math.Round(n*scale) {
			break
		}
		edits = append(edits, edit{path: change.path, value: math.Floor(n*scale) / scale}, edit{path: change.path, value: math.Ceil(n*scale) / scale})
	}
	return edits
}

// shrink undoes each edit that the Engine doesn't need, and rounds the numbers of the rest.
func (s *search) shrink(request envelope) envelope {
	edits := editsTo(s.in.base, request)
	for before := len(edits) + 1; len(edits) < before; {
		before = len(edits)
		for i := len(edits) - 1; i >= 0; i-- {
			if fewer := slices.Delete(slices.Clone(edits), i, i+1); s.confirms(s.in.base.with(fewer...)) {
				edits = fewer
			}
		}
	}
	request = s.in.base.with(edits...)
	for _, change := range edits {
		rounded := roundings(change)
		if i := slices.IndexFunc(rounded, func(c edit) bool { return s.confirms(request.with(c)) }); i >= 0 {
			request = request.with(rounded[i])
		}
	}
	return request
}

// skip rules out a model's guesses at what is opaque, and its doubles.
func (s *search) skip(model *smt.Model) {
	var same []*smt.Term
	for _, call := range model.Calls {
		if m := s.funcInfos[call.Func]; model.Value(call).IsConstant() && (m != nil && m.about != "" || call.Sort == smt.Real) {
			same = append(same, s.Equal(call, model.Value(call)))
		}
	}
	s.skipped = append(s.skipped, s.Not(s.And(same...)))
}

// whyUnknown says what kept a search from an answer.
func (s *search) whyUnknown() string {
	const most = 3
	var names []string
	for _, t := range smt.Subterms(s.goal) {
		if m := s.funcInfos[t.Func]; m != nil && m.about != "" && t.Sort != smt.Other && !slices.Contains(names, m.about) {
			names = append(names, m.about)
		}
	}
	if names == nil {
		return "the solver found requests, but none that the Engine confirms, as when a difference is only one of rounding"
	}
	if len(names) > most {
		names = append(names[:most], "more")
	}
	return "the answer depends on what can't be translated: " + strings.Join(names, "; ")
}
