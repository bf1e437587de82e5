package console

import (
	"context"

	"signalbox/engine/diff"
)

// maxExamples is how many requests are listed for each kind of change.
const maxExamples = 100

// A comparison is what `signalbox diff` says of the folder's pack and a draft.
type comparison struct {
	Report *diff.Report `json:"report"`
	// Harmless is set if `diff --exit-code` would exit with 0.
	Harmless bool `json:"harmless"`

	// The report's examples as Try opens them: those of its groups by name, and those of its proof in order.
	Trials      map[string]trial `json:"trials"`
	ProofTrials []trial          `json:"proofTrials"`
}

func (w *workbench) compare(ctx context.Context, d draft) (*comparison, error) {
	v := w.folder.read()
	saved, err := v.compiled()
	if err != nil {
		return nil, err
	}
	drafted, err := d.Edits.compile(v)
	if err != nil {
		return nil, err
	}
	report, err := diff.Run(ctx, saved, drafted, diff.Options{Fixtures: w.fixtures, Examples: maxExamples, Solver: w.solver})
	if err != nil {
		return nil, err
	}
	c := &comparison{Report: report, Harmless: report.NothingChanges(), Trials: map[string]trial{}}
	for _, group := range report.Groups {
		for _, example := range group.Examples {
			if example.Case != nil {
				c.Trials[example.Request] = trialOf(*example.Case)
			}
		}
	}
	for _, example := range report.Proof.Examples {
		c.ProofTrials = append(c.ProofTrials, trialOf(example.Case()))
	}
	return c, nil
}
