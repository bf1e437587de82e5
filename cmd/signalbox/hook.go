package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/codec/hook"
	"signalbox/engine/lines"
	"signalbox/server/audit"
)

// A hookCommand is the flags of hook that are not settings.
type hookCommand struct {
	policy                           string
	explain, printConfig, statusLine bool
	format                           *choice
	clock                            *clock
	readContext                      func() (engine.Context, error)
}

func newHook() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(hook.Names(), "|"),
		Short: "Deny a subagent's launch, as a hook of its harness",
		Long: `Reads the event that a harness sends before it starts a subagent, and asks the
rules of routing.launch. If one gives a reason, it prints a denial in the
harness's dialect. Otherwise it prints nothing, which is no admission.

Whatever goes wrong is a denial too. The exit code is 0, since a harness reads
the denial only then. It is 2, with the cause on standard error, if the harness
is in doubt.`,
		Example: `  signalbox hook codex --rules my-rules --print-config
  signalbox hook claude-code --rules my-rules --policy standard --explain < event.json`,
		Args: arguments(1, 1), ValidArgs: hook.Names(),
	}
	c, f := &hookCommand{clock: nowFlag(cmd), readContext: contextFlag(cmd, "the launch")}, cmd.Flags()
	cmd.RunE = c.run
	packFlags(cmd)
	f.String("log", "", "append each launch and its answer to this decision log `FILE`")
	f.StringVar(&c.policy, "policy", "", "enforce the pack's reviewed policy of this `NAME`")
	f.BoolVar(&c.explain, "explain", false, "show the facts and the rules that fired, on standard error")
	c.format = formatFlag(cmd, "the form of --explain", "text", "json")
	f.BoolVar(&c.printConfig, "print-config", false, "print the harness's settings for this command, to paste")
	f.BoolVar(&c.statusLine, "status-line", false, "be Claude Code's status line, and keep the quota that it gives")
	return cmd
}

func (c *hookCommand) run(cmd *cobra.Command, args []string) error {
	collectLate()
	harness := hook.Named(args[0])
	switch {
	case harness == nil:
		return fmt.Errorf("unknown harness %q: expected one of %s", args[0], strings.Join(hook.Names(), ", "))
	case c.statusLine:
		return c.showStatusLine(cmd, harness)
	case c.printConfig:
		return c.showConfig(cmd, harness)
	}
	answer, err := guarded(hook.Deadline, func() ([]byte, error) { return c.answer(cmd, harness) })
	if answer != nil {
		cmd.Print(string(answer))
	}
	return err
}

// answer returns what to tell the harness.
func (c *hookCommand) answer(cmd *cobra.Command, harness *hook.Harness) ([]byte, error) {
	event, err := harness.Read(cmd.InOrStdin())
	if event == nil || err != nil {
		return nil, err
	}
	s, err := loadSettings(cmd)
	if err != nil {
		return nil, err
	}
	entry, err := c.decide(&s, harness, event)
	if err != nil {
		return nil, err
	}
	if s.Log != "" {
		if _, err := audit.AppendTo(s.Log, entry); err != nil {
			return nil, fmt.Errorf("the launch could not be logged: %w", err)
		}
	}
	d := entry.Decision
	switch {
	case c.explain && c.format.value == "json":
		cmd.PrintErrf("%s\n", lines.Encode(d.Explain()))
	case c.explain:
		cmd.PrintErrf("%s\n", appendExplanation(nil, d))
		if facts := d.Record(nil).Facts; facts != nil {
			cmd.PrintErrln("facts", printable(string(facts)))
		}
	}
	return harness.Answer(d), nil
}

// decide judges a launch, and returns the decision with what else a log keeps of it.
func (c *hookCommand) decide(s *settings, harness *hook.Harness, event *hook.Event) (audit.Entry, error) {
	if s.Log != "" && (s.LogMaxSize != "" || s.LogKeep != 0 || s.LogCapture || s.LogBestEffort) {
		return audit.Entry{}, errors.New("log-max-size, log-keep, log-capture and log-best-effort are for serve: give the hook settings without them")
	}
	for _, flag := range []string{"policy", "context"} {
		if os.Getenv(variableOf(flag)) != "" {
			return audit.Entry{}, fmt.Errorf("%s is not a setting: unset it, and give the hook --%s", variableOf(flag), flag)
		}
	}
	context, err := c.readContext()
	if err != nil {
		return audit.Entry{}, err
	}
	e, notes, err := loadWithNotes(s)
	if err != nil {
		return audit.Entry{}, err
	}
	facts := harness.Facts(event, c.clock.now)
	request := engine.Parse(engine.Launch, facts.Body(), facts.Now, c.policy).WithContext(context)
	return audit.Entry{Decision: e.Answer(request), Notes: notes, RequestID: event.CallID}, nil
}

// loadWithNotes opens the pack of --rules, and returns the notes of its bundle too.
func loadWithNotes(s *settings) (*engine.Engine, map[string]string, error) {
	g, err := s.guard()
	if err != nil {
		return nil, nil, err
	}
	e, notes, err := engine.OpenWithNotes(s.Rules, g.demands)
	if err == nil {
		e, err = g.under(e)
	}
	return e, notes, err
}

// guarded turns a panic or a long wait into an error, since a harness may take either for consent.
func guarded(deadline time.Duration, answer func() ([]byte, error)) ([]byte, error) {
	type result struct {
		answer []byte
		err    error
	}
	done := make(chan result, 1)
	go func() {
		var r result
		defer func() {
			if cause := recover(); cause != nil {
				r.err = fmt.Errorf("internal error: %v", cause)
			}
			done <- r
		}()
		r.answer, r.err = answer()
	}()
	select {
	case r := <-done:
		return r.answer, r.err
	case <-time.After(deadline):
		return nil, fmt.Errorf("there was no answer within %s", deadline)
	}
}

// denyAfterFailure tells the harness of a failure in its own dialect, and reports
// whether it could. It goes by the command line, whose flags may not have parsed.
func denyAfterFailure(cmd *cobra.Command, args []string, failure error) bool {
	if slices.Contains(args, "--print-config") || slices.Contains(args, "--status-line") {
		return false
	}
	if !isTerminal(os.Stdin) { // a harness that can't write its whole event may go on without reading the answer
		_, _ = guarded(time.Second, func() ([]byte, error) {
			_, err := io.Copy(io.Discard, cmd.InOrStdin())
			return nil, err
		})
	}
	if len(args) < 2 || args[0] != "hook" || hook.Named(args[1]) == nil || errors.Is(failure, hook.ErrMiswired) {
		return false
	}
	_, err := cmd.OutOrStdout().Write(hook.Named(args[1]).Refusal(explainError(failure)))
	return err == nil
}
