package text

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math"
	"slices"
)

// Sums holds what a message's terms add up to in each signal, in the order of
// [Vocabulary.Signals]. It is nil when the message has no terms.
type Sums []float64

// Of returns the sum of one signal.
func (s Sums) Of(signal int) float64 {
	if signal < len(s) {
		return s[signal]
	}
	return 0
}

// weights holds every signal in one table, so that a term is looked up once.
type weights struct {
	rows    table     // by the term's hash; 0 for any other, which is a row of zeros
	cells   []float64 // a row for each term, and a column for each signal
	signals int
}

func newWeights(signals []Signal, seed maphash.Seed) weights {
	most := 0
	for _, s := range signals {
		most += len(s.Weights)
	}
	w := weights{cells: make([]float64, (most+1)*len(signals)), signals: len(signals)}
	w.rows.reset(most)
	for column, s := range signals {
		for _, weight := range s.Weights {
			row, _ := w.rows.number(maphash.String(seed, weight.Term))
			w.cells[int(row)*w.signals+column] = weight.Weight
		}
	}
	return w
}

// of returns a term's weight in each signal.
func (w *weights) of(hash uint64) []float64 {
	return w.cells[int(w.rows.get(hash))*w.signals:][:w.signals]
}

// weigh adds up the terms of the message that was read.
func (r *reader) weigh() Sums {
	sums := make(Sums, len(r.Signals))
	add := func(_ []byte, hash uint64) {
		for i, weight := range r.weights.of(hash) {
			sums[i] += weight
		}
	}
	value := r.wordTerms(add)
	for i := range sums {
		sums[i] *= value
	}
	r.sizeTerms(add)
	for i := range sums {
		sums[i] = rounded(sums[i])
	}
	return sums
}

// rounded keeps three decimals, which is all that a weight has, and makes no negative zero.
func rounded(x float64) float64 { return math.Round(x*1000)/1000 + 0 }

// A Weighing says how a signal came to its sum for one message.
type Weighing struct {
	Signal string  `json:"signal"`
	Sum    float64 `json:"sum"`
	// Terms holds the heaviest terms, each with what it added to the sum. They are the person's words: don't log them.
	Terms []Weight `json:"terms"`
}

// Weigh returns each signal's sum for a message, with at most limit of its terms.
func (v *Vocabulary) Weigh(parts iter.Seq[[]byte], limit int) []Weighing {
	terms := v.Terms(parts)
	if terms == nil {
		return nil
	}
	var weighings []Weighing
	for i, sum := range v.Read(parts).Signals {
		var added []Weight
		for _, term := range terms {
			if weight := v.weights.of(maphash.String(v.seed, term.Name))[i]; weight != 0 {
				added = append(added, Weight{term.Name, rounded(weight * term.Value)})
			}
		}
		slices.SortStableFunc(added, func(a, b Weight) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
		weighings = append(weighings, Weighing{v.Signals[i].Name, sum, added[:min(limit, len(added))]})
	}
	return weighings
}
