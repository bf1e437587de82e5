package main

import (
	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/routing"
)

func newEvaluate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate",
		Short: "Make a routing decision from standard input",
		Long: `Reads one JSON object of policy, task and snapshot, and prints one line.
Exits with 0 for RECOMMEND, 1 for HOLD and 2 for INVALID. No result authorises a
launch: never wire exit 0 to a launcher.`,
		Example: `  signalbox evaluate --now 1800000000 < request.json
  signalbox evaluate --rules my-rules --policy standard --context team=payments --explain < task.json`,
	}
	a := newAnswerer(cmd, engine.Routing)
	cmd.Flags().StringVar(&a.policy, "policy", "", "use the pack's reviewed policy of this `NAME`; the input is then {task, snapshot}")
	return cmd
}

func refusal() []byte {
	result := routing.Refusal()
	return result.AppendJSON(nil)
}
