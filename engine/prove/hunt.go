package prove

import (
	"math"
	"slices"
	"strings"

	"signalbox/engine/prove/internal/smt"
)

// A hunt looks for a request that makes a goal true.
//
// The solver knows little of functions such as matches, so its model may be false of
// the real ones. Each model is tried on the Engine. If the Engine disagrees, the solver is
// told the truth about what it guessed wrong, and asked again.
type hunt struct {
	*prover
	in   *situation
	goal *smt.Term
	// confirm asks the Engine.
	confirm func(Example) bool
	// anyWillDo spares the search for the nearest example, where none is to be shown.
	anyWillDo bool

	// explored has, for each call that was guessed wrong, the arguments for which the solver now knows it.
	explored  map[*smt.Term]*smt.Term
	corrected []*smt.Term // the keys of explored, in order
	// skipped rules out models that the Engine refused, though nothing was learnt from them. With any, "no" is no proof.
	skipped []*smt.Term
	// plain is set once the solver has failed to weigh preferences.
	plain bool
}

// An outcome is the end of a hunt.
type outcome struct {
	verdict Verdict
	example Example // if the verdict is Yes
	why     string  // if it is Unknown
}

const (
	maxRounds  = 24
	maxSkipped = 4
)

func (h *hunt) run() outcome {
	if h.goal == smt.False {
		return outcome{verdict: No}
	}
	for round := 0; round < maxRounds && len(h.skipped) <= maxSkipped; round++ {
		q := h.question()
		model, err := h.solve(q)
		switch {
		case err != nil:
			return outcome{verdict: Unknown, why: err.Error()}
		case model == nil && h.skipped == nil:
			return outcome{verdict: No}
		case model == nil:
			return outcome{verdict: Unknown, why: h.obstacles()}
		}
		if h.anyWillDo && round == 0 {
			if found, ok := h.try(h.invent(model)); ok {
				return outcome{verdict: Yes, example: h.in.example(found)}
			}
		}
		reading := h.invent(h.nearest(q, round, model))
		if found, ok := h.try(reading); ok {
			return outcome{verdict: Yes, example: h.in.example(h.shrink(found))}
		}
		if !h.learn(reading) {
			h.skip(reading.Model)
		}
	}
	return outcome{verdict: Unknown, why: h.obstacles()}
}

// question asks for the goal, and for the values of the inputs that it mentions.
func (h *hunt) question() smt.Question {
	q := smt.Question{Must: slices.Concat([]*smt.Term{h.goal}, h.in.must, h.skipped)}
	for _, wish := range h.wishes(q.Must) {
		q.Show = append(q.Show, wish.Term)
	}
	for _, in := range h.in.inputs {
		if in.path[0] == contextKey {
			q.Show = append(q.Show, in.null, in.term)
		}
	}
	return q
}

// try asks the Engine about a model's request, and about some that differ from it in ways that the solver doesn't see.
func (h *hunt) try(r reading) (envelope, bool) {
	request := mendPolicy(h.in.base.with(h.in.editsOf(r)...))
	requests := []envelope{request}
	if h.in.ownPolicy { // by chance, its policy may be a reviewed one
		requests = append(requests, request.with(edit{path: append(slices.Clip(policyPath), "revision"), value: "unreviewed"}))
	}
	for _, request := range requests {
		for _, change := range editsTo(h.in.base, request) { // a number on the very edge may be rounded over it
			for _, rounded := range roundings(change) {
				requests = append(requests, request.with(rounded))
			}
		}
	}
	i := slices.IndexFunc(requests, h.confirms)
	return requests[max(i, 0)], i >= 0
}

func (h *hunt) confirms(e envelope) bool { return h.confirm(h.in.example(e)) }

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
func (h *hunt) shrink(request envelope) envelope {
	edits := editsTo(h.in.base, request)
	for before := len(edits) + 1; len(edits) < before; {
		before = len(edits)
		for i := len(edits) - 1; i >= 0; i-- {
			if fewer := slices.Delete(slices.Clone(edits), i, i+1); h.confirms(h.in.base.with(fewer...)) {
				edits = fewer
			}
		}
	}
	request = h.in.base.with(edits...)
	for _, change := range edits {
		rounded := roundings(change)
		if i := slices.IndexFunc(rounded, func(c edit) bool { return h.confirms(request.with(c)) }); i >= 0 {
			request = request.with(rounded[i])
		}
	}
	return request
}

// skip rules out a model's guesses at what is opaque, and its doubles.
func (h *hunt) skip(model *smt.Model) {
	var same []*smt.Term
	for _, call := range model.Calls {
		if m := h.meanings[call.Func]; model.Value(call).IsConstant() && (m != nil && m.about != "" || call.Sort == smt.Real) {
			same = append(same, h.Equal(call, model.Value(call)))
		}
	}
	h.skipped = append(h.skipped, h.Not(h.And(same...)))
}

// obstacles says what kept a hunt from an answer.
func (h *hunt) obstacles() string {
	const most = 3
	var names []string
	for _, t := range smt.Reach(h.goal) {
		if m := h.meanings[t.Func]; m != nil && m.about != "" && t.Sort != smt.Other && !slices.Contains(names, m.about) {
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
