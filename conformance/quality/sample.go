package quality

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"signalbox/server/audit/report"
)

// z95 is how many standard errors a 95% interval reaches to each side.
const z95 = 1.96

// An observation is a number that one turn gives.
type observation struct {
	value, weight float64
	cluster       string // turns of one cluster are not independent
}

// A sample is classes of observations. Its mean gives each class an equal say.
type sample [][]observation

func (s sample) empty() bool {
	return slices.ContainsFunc(s, func(class []observation) bool { return len(class) == 0 })
}

// mean returns the mean and its variance, which counts each cluster as one
// draw. size is how many independent observations the weights are worth.
func (s sample) mean() (mean, variance, size float64) {
	residuals := map[string]float64{}
	var squaredShares float64
	for _, class := range s {
		var sum, total float64
		for _, o := range class {
			sum, total = sum+o.weight*o.value, total+o.weight
		}
		mean += sum / total / float64(len(s))
		for _, o := range class {
			share := o.weight / total / float64(len(s))
			residuals[o.cluster] += share * (o.value - sum/total)
			squaredShares += share * share
		}
	}
	for _, cluster := range slices.Sorted(maps.Keys(residuals)) {
		variance += residuals[cluster] * residuals[cluster]
	}
	if n := float64(len(residuals)); n > 1 {
		variance *= n / (n - 1)
	}
	return mean, variance, 1 / squaredShares
}

// An Interval holds the true value with 95% confidence.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// share returns the mean of observations that are 0 or 1, and Wilson's interval
// for as many independent ones as they are worth.
func (s sample) share() (float64, Interval) {
	p, variance, n := s.mean()
	if variance > 0 {
		n = min(n, p*(1-p)/variance)
	}
	low, high := report.Wilson(p, n)
	return p, Interval{low, high}
}

// auc returns the chance that a positive scores higher than a negative. A tie is half a win.
func auc(positives, negatives []observation) float64 {
	byValue := func(a, b observation) int { return cmp.Compare(a.value, b.value) }
	negatives = slices.SortedFunc(slices.Values(negatives), byValue)
	below := make([]float64, len(negatives)+1) // the weight of the negatives before each
	for i, n := range negatives {
		below[i+1] = below[i] + n.weight
	}
	var wins, total float64
	for _, p := range positives {
		from, _ := slices.BinarySearchFunc(negatives, p, byValue)
		to, _ := slices.BinarySearchFunc(negatives, observation{value: math.Nextafter(p.value, math.Inf(1))}, byValue)
		wins, total = wins+p.weight*(below[from]+below[to])/2, total+p.weight
	}
	return wins / (total * below[len(negatives)])
}
