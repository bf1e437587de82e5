package quality

import (
	"math"
)

// A Budget is a threshold that was set for a share of turns to regular.
type Budget struct {
	Threshold float64 `json:"primaryFrom"`
	// Without is how the fitted pack does with the inherited threshold.
	Without Figures `json:"without"`
}

// thresholdFor returns the threshold, to three decimals, whose share of turns to
// regular is nearest to the one wanted. Each pass tries a few, and narrows the range to two of them.
func (f folds) thresholdFor(wanted float64) (threshold float64, err error) {
	const (
		steps = 1000 // of the threshold, from 0 to 1
		tries = 3    // in a pass
		near  = 0.001
	)
	nearest := math.Inf(1)
	for low, high := 0, steps; high-low > 1 && nearest > near; {
		var tried []int
		var variants []variant
		for step, stride := low, max(1, (high-low+tries)/(tries+1)); step+stride < high; step += stride {
			tried = append(tried, step+stride)
			variants = append(variants, variant{params: map[string]float64{thresholdParam: float64(step+stride) / steps}})
		}
		played, err := f.play(variants...)
		if err != nil {
			return 0, err
		}
		for i, step := range tried {
			share := measure(played[i], RegularShare)[RegularShare].Value
			if math.Abs(share-wanted) < nearest {
				nearest, threshold = math.Abs(share-wanted), float64(step)/steps
			}
			if share >= wanted {
				high = step
				break
			}
			low = step
		}
	}
	return threshold, nil
}
