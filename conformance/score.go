package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"signalbox/engine"
	"signalbox/engine/lines"
)

// A Score is how well a pack chooses on one file of labelled lines.
type Score struct {
	File string `json:"file"`
	Rows int    `json:"rows"`
	// Stages is true if the labels are success and failure. The positive class
	// is then success, the score is the competence, and length is the calls made.
	Stages bool `json:"stages"`

	Pack Measures `json:"pack"`
	// Length is the baseline of sending the longer half to primary.
	Length Measures `json:"length"`
	// Assessments is the share of the rows with an expected assessment that got it.
	Assessments *float64 `json:"assessments"`
	// Misses is the rows that were got wrong, the most confident first.
	Misses []Row `json:"misses"`
}

// Measures are from 0 to 1. One that the labels leave undefined is nil.
type Measures struct {
	AUC              *float64 `json:"auc"`
	BalancedAccuracy *float64 `json:"balancedAccuracy"`
	Accuracy         *float64 `json:"accuracy"`
	Regular          *float64 `json:"regularShare"`
	Recall           *float64 `json:"complexRecall"`
}

// Measure scores a pack on labelled JSON Lines.
func Measure(e *engine.Engine, file string, r io.Reader) (*Score, error) {
	type part struct {
		rows []Row
		err  error
	}
	var rows []Row
	err := lines.Map(r, engine.MaxDecisionBytes, func(p *part, line lines.Line) {
		row, err := scoreLine(e, line)
		if p.rows = append(p.rows, row); err != nil && p.err == nil {
			p.err = fmt.Errorf("%s:%d: %w", file, line.Number, err)
		}
	}, func(p *part) error {
		rows = append(rows, p.rows...)
		return p.err
	})
	switch {
	case err != nil:
		return nil, err
	case len(rows) == 0:
		return nil, errors.New(file + " has no lines")
	case slices.ContainsFunc(rows, func(r Row) bool { return r.stage != rows[0].stage }):
		return nil, errors.New(file + " mixes the labels of tasks with those of stages")
	}
	return summarise(file, rows), nil
}

func summarise(file string, rows []Row) *Score {
	s := &Score{File: file, Rows: len(rows), Stages: rows[0].stage, Pack: measure(rows)}
	assessed, agreed := 0, 0
	for _, row := range rows {
		if row.assessed {
			assessed, agreed = assessed+1, agreed+count(row.agreed)
		}
		if row.predicted != row.positive || !row.agreed {
			s.Misses = append(s.Misses, row)
		}
	}
	s.Assessments = ratio(float64(agreed), float64(assessed))
	wrongness := func(r Row) float64 { return math.Abs(r.Score - float64(count(r.positive))) }
	slices.SortStableFunc(s.Misses, func(a, b Row) int { return cmp.Compare(wrongness(b), wrongness(a)) })

	slices.SortFunc(rows, func(a, b Row) int { return a.length - b.length })
	median := rows[(len(rows)-1)/2].length
	for i := range rows {
		rows[i].Score, rows[i].predicted = float64(rows[i].length), rows[i].length > median
	}
	s.Length = measure(rows)
	return s
}

func measure(rows []Row) Measures {
	rows = slices.SortedFunc(slices.Values(rows), func(a, b Row) int { return cmp.Compare(a.Score, b.Score) })
	var positives, negatives, truePositives, trueNegatives, wins float64
	for len(rows) > 0 { // by runs of equal scores; a tie is half a win
		var tiedPositives, tiedNegatives float64
		for score := rows[0].Score; len(rows) > 0 && rows[0].Score == score; rows = rows[1:] {
			if row := rows[0]; row.positive {
				tiedPositives, truePositives = tiedPositives+1, truePositives+float64(count(row.predicted))
			} else {
				tiedNegatives, trueNegatives = tiedNegatives+1, trueNegatives+float64(count(!row.predicted))
			}
		}
		wins += tiedPositives * (negatives + tiedNegatives/2)
		positives, negatives = positives+tiedPositives, negatives+tiedNegatives
	}
	return Measures{
		AUC:              ratio(wins, positives*negatives),
		BalancedAccuracy: ratio(truePositives*negatives+trueNegatives*positives, 2*positives*negatives),
		Accuracy:         ratio(truePositives+trueNegatives, positives+negatives),
		Regular:          ratio(trueNegatives+positives-truePositives, positives+negatives),
		Recall:           ratio(truePositives, positives),
	}
}

func ratio(part, whole float64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(part / whole)
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
