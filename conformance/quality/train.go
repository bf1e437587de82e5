package quality

import (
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
	largeSource    = 50.0 // in a source with more turns than this each counts for less, since people repeat themselves
	sourceFalloff  = 0.7  // how much less: at 1, every such source would count the same
	extraWeight    = 0.5  // what an extra example counts for, beside one that is measured
	otherLanguage  = 0.2  // and one in another language, to the terms that count in every language
	leastWeight    = 0.3  // a new word or list that weighs less is not worth its line
)

// A lesson is the examples that bear on one target.
type lesson struct {
	target
	*corpus
	examples []*example
}

func (t target) lesson(c *corpus, heldOut func(*example) bool) lesson {
	return lesson{t, c, slices.DeleteFunc(slices.Clone(c.examples), func(e *example) bool {
		_, known := t.teaches(e.turn)
		return !known || heldOut(e)
	})}
}

func (l lesson) side(e *example) int {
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

// byLanguage parts the lesson into one for each language that has enough examples. The pack's first language comes first.
func (l lesson) byLanguage() (lessons []lesson) {
	examples := map[string][]*example{}
	for _, e := range l.examples {
		examples[e.language] = append(examples[e.language], e)
	}
	for _, language := range slices.Sorted(maps.Keys(examples)) {
		if one := (lesson{l.target, l.corpus, examples[language]}); one.enough() {
			lessons = append(lessons, one)
		}
	}
	return lessons
}

// points weighs each example, at some scale on average. The two sides
// weigh the same in all, so that a signal's zero is even odds however often each side occurs.
func (l lesson) points(scale float64) []point {
	turns := map[string]float64{}
	for _, e := range l.examples {
		turns[e.of.source]++
	}
	points := make([]point, len(l.examples))
	var sides [2]float64
	for i, e := range l.examples {
		weight := math.Pow(max(1, turns[e.of.source]/largeSource), -sourceFalloff)
		if e.extra {
			weight *= extraWeight
		}
		sides[l.side(e)] += weight
		points[i] = point{e.features, l.side(e) == 1, weight}
	}
	for i, e := range l.examples {
		points[i].weight *= scale * float64(len(points)) / 2 / sides[l.side(e)]
	}
	return points
}

// learn fits a signal. Each weight moves from its inherited value only as far as the examples push it.
// The terms that count in every language learn mostly from the first. Each other language then learns its own on top of those.
func (l lesson) learn(inherited []text.Weight) (signal text.Signal, err error) {
	signal = text.Signal{Name: l.name, Description: l.description + "\nWritten by signalbox fit."}
	weights, known := make([]float64, len(l.terms)), make([]bool, len(l.terms))
	for _, w := range inherited {
		if n, seen := l.numbers[termKey{w.Language, w.Term}]; seen {
			weights[n], known[n] = w.Weight, true
		} else {
			signal.Weights = append(signal.Weights, w)
		}
	}
	sources, languages := l.sourcesNeeded(), l.byLanguage()
	for _, one := range languages {
		r := regression{points: one.points(1), start: weights, free: one.priors(known, len(inherited) > 0, sources)}
		if one.examples[0].language == "" {
			for _, other := range languages[1:] {
				r.points = append(r.points, other.points(otherLanguage)...)
			}
		}
		if weights, err = r.solve(); err != nil {
			return text.Signal{}, err
		}
		for _, p := range r.free {
			if !known[p.term] && math.Abs(weights[p.term]) < leastWeight && !l.alwaysKept(l.terms[p.term]) {
				weights[p.term] = 0
			}
		}
	}
	for n, term := range l.terms {
		if weights[n] != 0 {
			signal.Weights = append(signal.Weights, text.Weight{Term: term.Name, Weight: weights[n], Language: term.Language})
		}
	}
	return signal, nil
}

// alwaysKept reports whether a term is written however little it weighs. A new word is, so that the pack knows it from then on.
func (l lesson) alwaysKept(term text.Term) bool {
	return term.Kind() == text.BiasTerm || term.Kind() == text.SizeTerm || l.words.IsNewWord(term)
}
