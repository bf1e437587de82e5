// Package messages is the codec of the request bodies that gateways pass on to
// models: Anthropic Messages, OpenAI Chat Completions and OpenAI Responses.
//
// Such a body doesn't say which group ran before, so it decodes to an Unrouted
// branch.Conversation. The answer has the route shape of HiRoute's Decision API.
package messages

import (
	"slices"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/contract"
)

// Codec is branch choice for a model's request body.
var Codec = &contract.Codec{
	Name: "messages", Contract: branch.Name, Keys: []string{"messages", "input", "model"},
	Knows:  func(field string) bool { return slices.Contains(knownFields, field) },
	Decode: func(body []byte, _ contract.Options) (contract.Request, contract.Problems) { return Decode(body) },
	Encode: hiroute.Codec.Encode,
}

// knownFields are those that a problem's path may name.
var knownFields = strings.Fields("messages input role type content text refusal tool_calls function_call function custom")
