package quality

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// A regression is a logistic one, whose coefficients each have a standard normal prior.
type regression struct {
	coefficients int
	points       []point
}

// A point is one example. Its log-odds are its offset, plus each value times its coefficient.
type point struct {
	offset   float64
	features []feature
	positive bool
	weight   float64
}

type feature struct {
	coefficient int
	value       float64
}

// loss returns the negative log of the posterior at x, and writes its gradient.
func (r *regression) loss(x, gradient []float64) (loss float64) {
	for i, c := range x {
		loss, gradient[i] = loss+c*c/2, c
	}
	for _, p := range r.points {
		odds, sign := p.offset, 1.0
		for _, f := range p.features {
			odds += x[f.coefficient] * f.value
		}
		if p.positive {
			sign = -1
		}
		against := sign * odds
		loss += p.weight * (max(against, 0) + math.Log1p(math.Exp(-math.Abs(against))))
		slope := p.weight * sign / (1 + math.Exp(-against))
		for _, f := range p.features {
			gradient[f.coefficient] += slope * f.value
		}
	}
	return loss
}

// solve returns the most likely coefficients. The loss is convex, so there is one answer.
func (r *regression) solve() ([]float64, error) {
	// The optimiser asks for the loss and then for the gradient at the same place, and one pass gives both.
	var at []float64
	gradient := make([]float64, r.coefficients)
	loss := func(x []float64) float64 {
		at = append(at[:0], x...)
		return r.loss(x, gradient)
	}
	problem := optimize.Problem{Func: loss, Grad: func(into, x []float64) {
		if !slices.Equal(x, at) {
			loss(x)
		}
		copy(into, gradient)
	}}
	settings := &optimize.Settings{GradientThreshold: 1e-3, MajorIterations: 1000}
	result, err := optimize.Minimize(problem, make([]float64, r.coefficients), settings, &optimize.LBFGS{Store: 8})
	if err != nil {
		return nil, fmt.Errorf("fitting: %w", err)
	}
	return result.X, nil
}
