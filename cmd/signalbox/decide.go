package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/codec/messages"
	"signalbox/server/judge"
)

func newDecide() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decide",
		Short: "Choose a conversation's next branch from standard input",
		Long: `Reads one request and prints the answer. The request is HiRoute's, or the body of an
Anthropic Messages, OpenAI Chat or OpenAI Responses request as it is.

Exits with 0 for an answer, 1 if a rule errs and 2 for a request that is not valid.
Nothing leaves the process unless --judge names another service, the request is
HiRoute's, and the rules say ask.`,
		Example: `  signalbox decide < conversation.json
  signalbox decide --rules my-rules --explain < conversation.json`,
	}
	newAnswerer(cmd, engine.Branch)
	judgeFlags(cmd)
	return cmd
}

// askJudge returns the judge's decision if the rules want one. Otherwise it
// returns d, with the cause if something went wrong.
func askJudge(j *judge.Judge, d *engine.Decision, input []byte) (*engine.Decision, error) {
	if d.Request().Codec() == messages.Codec.Name {
		return d, errors.New("the judge is asked only about HiRoute's requests")
	}
	var envelope struct {
		Request jsontext.Value `json:"request"`
	}
	body := bytes.TrimPrefix(input, []byte("\uFEFF"))
	if json.Unmarshal(body, &envelope, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return d, errors.New("the request can't be passed on to the judge")
	}
	if envelope.Request != nil { // its context stays here
		body = envelope.Request
	}
	judged, opinion := j.Ask(context.Background(), d, body, nil)
	switch asked := d.Referral.Result; {
	case asked != nil && asked.Err != nil:
		return d, asked.Err
	case opinion != nil && opinion.Theirs == nil:
		return d, fmt.Errorf("the judge gave no answer (%s): %s", opinion.Result, opinion.Why)
	}
	return judged, nil
}
