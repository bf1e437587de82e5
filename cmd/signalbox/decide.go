package main

import (
	"github.com/spf13/cobra"

	"signalbox/engine"
)

func newDecide() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decide",
		Short: "Choose a conversation's next branch from standard input",
		Long: `Reads one request of HiRoute's Decision API, in either shape, and prints the answer.
Exits with 0 for an answer, 1 if a rule errs and 2 for a request that is not valid.`,
		Example: `  signalbox decide < conversation.json
  signalbox decide --rules my-rules --explain < conversation.json`,
	}
	newAnswerer(cmd, engine.Branch)
	return cmd
}
