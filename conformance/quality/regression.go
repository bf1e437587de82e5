package quality

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// A regression is a logistic one, in which each weight has a normal prior.
type regression struct {
	points []point
	start  []float64 // the middle of each term's prior, by the term's number
	free   []prior   // the terms whose weights may move
}

// A point is one example. Its log-odds are the sum of each value times its term's weight.
type point struct {
	features []feature
	positive bool
	weight   float64
}

// A prior says how far a term's weight is expected to move: its standard deviation.
type prior struct {
	term      int32
	deviation float64
}

// loss returns the negative log of the likelihood of some weights, and writes its slope along each.
func (r *regression) loss(weights, slopes []float64) (loss float64) {
	clear(slopes)
	for _, p := range r.points {
		odds, sign := 0.0, 1.0
		for _, f := range p.features {
			odds += weights[f.term] * float64(f.value)
		}
		if p.positive {
			sign = -1
		}
		against := sign * odds
		loss += p.weight * (max(against, 0) + math.Log1p(math.Exp(-math.Abs(against))))
		slope := p.weight * sign / (1 + math.Exp(-against))
		for _, f := range p.features {
			slopes[f.term] += slope * float64(f.value)
		}
	}
	return loss
}

// stretches returns how much more steeply the loss curves along each free term
// than its prior does, at most. In those units the optimiser needs few steps,
// although some terms are in every example and others in five.
func (r *regression) stretches() []float64 {
	const steepest = 0.25 // of the logistic function
	curves := make([]float64, len(r.start))
	for _, p := range r.points {
		for _, f := range p.features {
			curves[f.term] += steepest * p.weight * float64(f.value*f.value)
		}
	}
	stretches := make([]float64, len(r.free))
	for i, p := range r.free {
		stretches[i] = math.Sqrt(1 + curves[p.term]*p.deviation*p.deviation)
	}
	return stretches
}

// solve returns the most likely weights. The loss is convex, so there is one answer.
func (r *regression) solve() ([]float64, error) {
	weights, slopes, stretches := slices.Clone(r.start), make([]float64, len(r.start)), r.stretches()
	if len(r.free) == 0 {
		return weights, nil
	}
	move := func(x []float64) {
		for i, p := range r.free {
			weights[p.term] = r.start[p.term] + x[i]/stretches[i]*p.deviation
		}
	}
	// The optimiser asks for the loss and then for the gradient at the same place, and one pass gives both.
	var at []float64
	loss := func(x []float64) float64 {
		at = append(at[:0], x...)
		move(x)
		sum := r.loss(weights, slopes)
		for i := range x {
			sum += x[i] * x[i] / (2 * stretches[i] * stretches[i])
		}
		return sum
	}
	problem := optimize.Problem{Func: loss, Grad: func(gradient, x []float64) {
		if !slices.Equal(x, at) {
			loss(x)
		}
		for i, p := range r.free {
			gradient[i] = (slopes[p.term]*p.deviation + x[i]/stretches[i]) / stretches[i]
		}
	}}
	settings := &optimize.Settings{GradientThreshold: 2e-2, MajorIterations: 1000}
	result, err := optimize.Minimize(problem, make([]float64, len(r.free)), settings, &optimize.LBFGS{Store: 12})
	if err != nil {
		return nil, fmt.Errorf("fitting: %w", err)
	}
	move(result.X)
	return weights, nil
}
