package quality

// A Band is what a pack would reach if it asked a judge that is always right.
type Band struct {
	// Within is the value that the param judgeWithin was given, or nil for the pack as it is.
	Within           *float64 `json:"judgeWithin"`
	Asked            float64  `json:"asked"` // the share of all turns
	BalancedAccuracy float64  `json:"balancedAccuracy"`
	Interval         Interval `json:"interval"`
}

// bandWidths are the values of judgeWithin that are tried.
var bandWidths = []float64{0.05, 0.1, 0.2, 0.3}

// bandVariants returns the pack as it is with a stand-in for the judge, and then
// with each of bandWidths. There are none if the labels give no balanced accuracy.
func (f folds) bandVariants(set *Set) []variant {
	if !set.hasLabel(labelSimple) || !set.hasLabel(labelComplex) {
		return nil
	}
	variants := []variant{{standIn: true}}
	if _, mayVary := param(f[0].engine.Pack(), bandParam); mayVary {
		for _, within := range bandWidths {
			variants = append(variants, variant{params: map[string]float64{bandParam: within}, standIn: true})
		}
	}
	return variants
}

// bands sums up the outcomes of bandVariants.
func bands(played [][]*outcome) (bands []Band) {
	for i, outcomes := range played {
		figures := measure(outcomes, askedShare, BalancedAccuracy)
		accuracy := figures[BalancedAccuracy]
		bands = append(bands, Band{Asked: figures[askedShare].Value, BalancedAccuracy: accuracy.Value, Interval: *accuracy.Interval})
		if i > 0 {
			bands[i].Within = new(bandWidths[i-1])
		}
	}
	return bands
}
