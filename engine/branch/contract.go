package branch

import (
	"slices"

	"signalbox/engine/contract"
	"signalbox/rules"
)

// Name is this contract's name.
const Name contract.Name = "branch"

// Contract is branch choice.
type Contract struct{}

var outline = &contract.Outline{
	Name: Name, Points: []*contract.Point{pair, competence, difficulty, category, group, judge},
	Files: []rules.Kind{rules.WordsFile, rules.SignalFile},
}

// Outline implements contract.Contract.
func (Contract) Outline() *contract.Outline { return outline }

// Refusal implements contract.Contract. A caller takes no answer but a choice.
func (Contract) Refusal(contract.Problems) contract.Answer { return nil }

// Prepare compiles a layer's words, unless they are those that it inherits.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	if parent != nil && !slices.ContainsFunc(pack.Files, func(f *rules.File) bool { return slices.Contains(outline.Files, f.Kind()) }) {
		return parent, nil
	}
	return newDecider(pack)
}
