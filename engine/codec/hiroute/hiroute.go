// Package hiroute is the codec of HiRoute's Decision API. It decodes both shapes
// of its request into a branch.Conversation, encodes an answer in the shape that
// was asked, and reads another service's answer as HiRoute would.
package hiroute

import (
	"signalbox/engine/branch"
	"signalbox/engine/contract"
)

// Codec is branch choice, as HiRoute asks for it.
var Codec = &contract.Codec{
	Name: "hiroute", Contract: branch.Name, Keys: requestFields, Knows: knownField,
	Decode: func(body []byte, _ contract.Options) (contract.Request, contract.Problems) { return Decode(body) },
	Encode: func(b []byte, answer contract.Answer) []byte { return AppendAnswer(b, answer.(*branch.Answer)) },
}
