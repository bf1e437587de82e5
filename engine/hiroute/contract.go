// Package hiroute is HiRoute's Decision API. It decodes both shapes of its
// request into a neutral branch.Conversation, encodes an answer in the shape that
// was asked, and reads another service's answer as strictly as HiRoute would.
package hiroute

import (
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/rules"
)

// Contract is branch choice, as HiRoute asks for it.
type Contract struct{}

var outline = &contract.Outline{
	Name: branch.Name, Points: branch.Points(),
	Keys: requestFields, Knows: knownField, Files: []rules.Kind{rules.WordsFile, rules.SignalFile},
}

// Outline implements contract.Contract.
func (Contract) Outline() *contract.Outline { return outline }

// Decode implements contract.Contract.
func (Contract) Decode(body []byte, _ contract.Options) (contract.Request, contract.Problems) {
	c, problems := Decode(body)
	if problems != nil {
		return nil, problems
	}
	return c, nil
}

// Restore implements contract.Contract.
func (Contract) Restore(record contract.Record) (contract.Request, error) {
	return branch.Restore(record), nil
}

// Refusal implements contract.Contract. HiRoute takes no answer but a choice.
func (Contract) Refusal(contract.Problems) contract.Answer { return nil }

// Prepare compiles a layer's words, unless they are those that it inherits.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	if parent != nil && !slices.ContainsFunc(pack.Files, func(f *rules.File) bool { return slices.Contains(outline.Files, f.Kind()) }) {
		return parent, nil
	}
	return branch.NewDecider(pack, func(a *branch.Answer) contract.Answer { return Answer{a} })
}
