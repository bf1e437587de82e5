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

// weights holds what terms weigh in a message of one language.
type weights struct{ shared, own *weightTable }

func (w *weights) table(own bool) *weightTable {
	if own {
		return w.own
	}
	return w.shared
}

// A weightTable holds every signal, so that a term is looked up once.
type weightTable struct {
	rows    table     // by the term's hash; 0 for any other, which is a row of zeros
	cells   []float64 // a row for each term, and a column for each signal
	signals int
}

func newWeightTable(signals [][]Weight, seed maphash.Seed) *weightTable {
	most := 0
	for _, weights := range signals {
		most += len(weights)
	}
	w := &weightTable{cells: make([]float64, (most+1)*len(signals)), signals: len(signals)}
	w.rows.reset(most)
	for column, weights := range signals {
		for _, weight := range weights {
			row, _ := w.rows.number(maphash.String(seed, weight.Term))
			w.cells[int(row)*w.signals+column] = weight.Weight
		}
	}
	return w
}

func (w *weightTable) has(hash uint64) bool { return w.rows.get(hash) != 0 }

// of returns a term's weight in each signal.
func (w *weightTable) of(hash uint64) []float64 { return w.row(w.rows.get(hash)) }

func (w *weightTable) row(n int32) []float64 { return w.cells[int(n)*w.signals:][:w.signals] }

// weigh adds up the terms of the message that was read.
func (r *reader) weigh() Sums {
	sums := make(Sums, len(r.Signals))
	for _, family := range r.families() {
		r.adder.table = r.weights.table(family.own)
		if !family.damped {
			r.adder.sums = sums
			family.terms(r, r.adder.visit)
			continue
		}
		r.undamped = append(r.undamped[:0], make(Sums, len(sums))...)
		r.adder.sums = r.undamped
		family.terms(r, r.adder.visit)
		value := r.valueOf(family)
		for i, sum := range r.undamped {
			sums[i] += float64(sum * value) // the conversion keeps every processor to the same rounding
		}
	}
	for i := range sums {
		sums[i] = rounded(sums[i])
	}
	return sums
}

// An adder adds up the weights of the terms that it visits.
type adder struct {
	table *weightTable
	sums  Sums
	visit visitor
}

func newAdder() *adder {
	a := new(adder)
	a.visit = func(_ []byte, hash uint64) {
		if row := a.table.rows.get(hash); row != 0 {
			for i, weight := range a.table.row(row) {
				a.sums[i] += weight
			}
		}
	}
	return a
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
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.Name, b.Name) })
	m := v.Read(parts)
	weights := v.languages[slices.IndexFunc(v.languages, func(l *language) bool { return l.Name.Value == m.Language })].weights()
	var weighings []Weighing
	for i, sum := range m.Signals {
		var added []Weight
		for _, term := range terms {
			if weight := weights.table(term.Language != "").of(maphash.String(v.languages[0].lexicon().seed, term.Name))[i]; weight != 0 {
				added = append(added, Weight{term.Name, rounded(weight * term.Value), term.Language})
			}
		}
		slices.SortStableFunc(added, func(a, b Weight) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
		weighings = append(weighings, Weighing{v.Signals[i].Name, sum, added[:min(limit, len(added))]})
	}
	return weighings
}
