package quality

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"signalbox/engine/text"
)

// A target is a signal that labels can teach.
type target struct {
	name, description string
	teaches           func(*turn) (positive, known bool)
	blindToNames      bool // it learns no term that holds a path or an identifier
}

var targets = []target{{
	name: "hard", description: "The log-odds that a message asks for work that needs the primary group.",
	teaches: func(t *turn) (bool, bool) { return t.label == labelComplex, t.label != "" && t.label != labelSame },
	// Easy requests name files more often, but "rewrite auth.py" is no easier than "rewrite auth".
	blindToNames: true,
}, {
	name: "failed", description: "The log-odds that a message says that the work before it was wrong.",
	teaches: func(t *turn) (bool, bool) { return t.lastStage == stageFailure, t.lastStage != "" },
}, {
	name: "goesOn", description: "The log-odds that a message only approves, answers or goes on.",
	teaches: func(t *turn) (bool, bool) {
		return t.label == labelSame, t.follows && t.label != "" && t.label != labelEither
	},
}}

const (
	fewestOfALabel = 5    // the turns of each side that a signal needs before it is fitted
	fullSay        = 50.0 // in a source with more turns than this each counts for less, since people repeat themselves
	sayFalloff     = 0.7  // how much less: at 1, every such source would have the same say
	extraSay       = 0.5  // what an extra example counts for, beside one that is measured
	leastWeight    = 0.3  // a new word or list that weighs less is not worth its line
)

// An example is a labelled turn, as terms.
type example struct {
	*turn
	of    *conversation
	terms []text.Term
	extra bool
}

// examples reads each labelled turn that holds words of the person's.
func examples(v *text.Vocabulary, conversations []*conversation, extra bool) (all []example) {
	// A list with a role serves the grammar or the choice of category, and says nothing of the work.
	hasRole := map[string]bool{}
	for _, list := range v.Lists {
		hasRole[list.Name.Value] = list.Role != ""
	}
	names := map[string]string{} // one copy of each
	for _, c := range conversations {
		for _, t := range c.turns {
			if !t.labelled() {
				continue
			}
			terms := slices.DeleteFunc(v.Terms(slices.Values(t.message)), func(term text.Term) bool { return hasRole[term.List()] })
			for i, term := range terms {
				names[term.Name] = cmp.Or(names[term.Name], term.Name)
				terms[i].Name = names[term.Name]
			}
			if len(terms) > 0 {
				all = append(all, example{t, c, slices.Clone(terms), extra})
			}
		}
	}
	return all
}

// A lesson is the examples that bear on one target.
type lesson struct {
	target
	examples []example
}

func (t target) lesson(all []example) lesson {
	return lesson{t, slices.DeleteFunc(slices.Clone(all), func(e example) bool {
		_, known := t.teaches(e.turn)
		return !known
	})}
}

func (l lesson) side(e example) int {
	if positive, _ := l.teaches(e.turn); positive {
		return 1
	}
	return 0
}

// enough reports whether both sides have examples to learn from.
func (l lesson) enough() bool {
	var sides [2]int
	for _, e := range l.examples {
		sides[l.side(e)]++
	}
	return min(sides[0], sides[1]) >= fewestOfALabel
}

// weights returns the say of each example. The two sides have the same in all,
// so that a signal's zero is even odds however often each side occurs.
func (l lesson) weights() []float64 {
	turns := map[string]float64{}
	for _, e := range l.examples {
		turns[e.of.source]++
	}
	weights := make([]float64, len(l.examples))
	var sides [2]float64
	for i, e := range l.examples {
		weights[i] = math.Pow(max(1, turns[e.of.source]/fullSay), -sayFalloff)
		if e.extra {
			weights[i] *= extraSay
		}
		sides[l.side(e)] += weights[i]
	}
	for i, e := range l.examples {
		weights[i] *= float64(len(weights)) / 2 / sides[l.side(e)]
	}
	return weights
}

// learn fits a signal. Each weight moves from its inherited value only as far as the examples push it.
func (l lesson) learn(inherited []text.Weight) (text.Signal, error) {
	weights := map[string]float64{}
	for _, w := range inherited {
		weights[w.Term] = w.Weight
	}
	spreads := l.spreads(weights)
	names := slices.Sorted(maps.Keys(spreads))
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	r := regression{coefficients: len(names)}
	for i, say := range l.weights() {
		p := point{positive: l.side(l.examples[i]) == 1, weight: say}
		for _, term := range l.examples[i].terms {
			if coefficient, learnt := index[term.Name]; learnt {
				p.offset += weights[term.Name] * term.Value
				p.features = append(p.features, feature{coefficient, spreads[term.Name] * term.Value})
			}
		}
		r.points = append(r.points, p)
	}
	moves, err := r.solve()
	if err != nil {
		return text.Signal{}, err
	}
	for i, name := range names {
		_, known := weights[name]
		move, kind := moves[i]*spreads[name], text.Term{Name: name}.Kind()
		if known || math.Abs(move) >= leastWeight || kind == text.BiasTerm || kind == text.SizeTerm {
			weights[name] += move
		}
	}
	signal := text.Signal{Name: l.name, Description: l.description + "\nWritten by signalbox fit."}
	for term, weight := range weights {
		signal.Weights = append(signal.Weights, text.Weight{Term: term, Weight: weight})
	}
	return signal, nil
}
