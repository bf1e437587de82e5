package quality

// A Band is what a pack would reach if it asked a judge that is always right.
type Band struct {
	// Within is the value that the param judgeWithin was given, or nil for the pack as it is.
	Within           *float64 `json:"judgeWithin"`
	Asked            float64  `json:"asked"` // the share of all turns
	BalancedAccuracy float64  `json:"balancedAccuracy"`
	Interval         Interval `json:"interval"`
}

// bands plays the pack as it is with a stand-in for the judge, and then with narrower and wider bands.
func (f folds) bands() ([]Band, error) {
	own, err := f.band()
	if err != nil {
		return nil, err
	}
	bands := []Band{own}
	if !mayVary(f[0].engine.Pack(), bandParam) {
		return bands, nil
	}
	for _, within := range []float64{0.05, 0.1, 0.2, 0.3} {
		varied, err := f.with(bandParam, within)
		if err != nil {
			return nil, err
		}
		b, err := varied.band()
		if err != nil {
			return nil, err
		}
		b.Within = &within
		bands = append(bands, b)
	}
	return bands, nil
}

func (f folds) band() (Band, error) {
	outcomes, err := f.play(withStandIn)
	if err != nil {
		return Band{}, err
	}
	figures := measure(outcomes, askedShare, BalancedAccuracy)
	accuracy := figures[BalancedAccuracy]
	return Band{Asked: figures[askedShare].Value, BalancedAccuracy: accuracy.Value, Interval: *accuracy.Interval}, nil
}
