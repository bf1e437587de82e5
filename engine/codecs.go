package engine

import (
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/codec/messages"
	"signalbox/engine/contract"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// A Contract is one of the questions that Signalbox answers.
type Contract = contract.Name

// The contracts.
const (
	Routing = routing.Name
	Branch  = branch.Name
	Launch  = launch.Name
)

var contracts = []contract.Contract{routing.Contract{}, branch.Contract{}, launch.Contract{}}

// codecs are the forms in which requests arrive. The first of each contract is its usual one.
var codecs = []*contract.Codec{routing.Codec, hiroute.Codec, messages.Codec, launch.Codec}

// indexOf returns a contract's place among contracts, or -1.
func indexOf(name Contract) int {
	return slices.IndexFunc(contracts, func(c contract.Contract) bool { return c.Outline().Name == name })
}

// codecFor returns a contract's codec of some name, or its usual one if the name is empty. It is nil if there is none.
func codecFor(of Contract, name string) *contract.Codec {
	for _, c := range codecs {
		if c.Contract == of && (name == "" || name == c.Name) {
			return c
		}
	}
	return nil
}
