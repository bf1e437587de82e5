// Signalbox is a rule-driven decision service for teams that run AI coding agents.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/rules"
)

// An exit is the exit code of a command that has said all there is to say.
type exit int

// Every command gives these codes the same meaning; 0 is success.
const (
	exitNo      exit = 1 // it ran, and the answer is no: a HOLD, a failed test, a problem found
	exitTrouble exit = 2 // it could not run: bad arguments, bad input, a pack that doesn't load
)

func (e exit) Error() string { return "exit status " + strconv.Itoa(int(e)) }

// err returns nil for success.
func (e exit) err() error {
	if e == 0 {
		return nil
	}
	return e
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	root, stdout := newRoot(), &checkedFile{file: os.Stdout}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return checkFlags(cmd, args) }
	cmd, err := root.ExecuteC()
	err = cmp.Or(stdout.err(), err)
	var code exit
	if err == nil || errors.As(err, &code) {
		return int(code)
	}
	if cmd.Name() == "evaluate" { // its callers read a decision, whatever went wrong
		cmd.Printf("%s\n", refusal())
	}
	cmd.PrintErrln("signalbox:", explainError(err))
	if cmd.Name() == "hook" && denyAfterFailure(cmd, args, err) {
		return 0 // a harness reads the denial only then
	}
	return int(exitTrouble)
}

func explainError(err error) string {
	problems, ok := errors.AsType[rules.Problems](err)
	if !ok {
		return err.Error()
	}
	which, _, _ := strings.Cut(err.Error(), problems.Error())
	return which + "the pack doesn't load:\n" + strings.TrimPrefix(err.Error(), which)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "signalbox",
		Short: "Routing and branch decisions for AI coding agents, from reviewed rules",
		Long: `Signalbox answers three questions from a pack of reviewed CEL and Rego rules: which
model route is recommended for a task, which branch takes a conversation's next
turn, and whether to deny a subagent's launch. It never launches anything.

Exit codes: 0 success; 1 the answer is no (a HOLD, a failed test); 2 trouble
(bad arguments, bad input, a pack that doesn't load).`,
		Example:       "  signalbox estimate\n  signalbox init my-rules && signalbox test my-rules && signalbox serve --rules my-rules",
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetHelpFunc(withPlainSwitches(root.HelpFunc()))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Start here:", newEstimate())
	group("Decide:", newEvaluate(), newDecide(), newHook(), newServe())
	group("Change rules:", newInit(), newCheck(), newTest(), newDiff(), newDigest(), newBundle(), newConsole())
	group("Measure:", newConformance(), newScore(), newFit())
	group("Audit:", newLog(), newReport())
	root.AddCommand(newVersion())
	return root
}
