package main

import (
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"signalbox/conformance"
	"signalbox/rules"
	"signalbox/server/console"
)

func newConsole() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "console",
		Short: "Read, try and draft rules in a browser",
		Long: `Serves a workbench for a pack: read its rules, try requests, draft a change and
download it as a patch, and explore a decision log. It follows the pack's folder
and the log as they change, and never writes to either. It listens on loopback only.`,
		Example: `  signalbox console
  signalbox console --rules my-rules --log decisions.jsonl`,
		Args: arguments(0, 0),
		RunE: serveConsole,
	}
	packFlags(cmd)
	cmd.Flags().String("addr", "127.0.0.1:8081", "listen on this loopback `HOST:PORT`")
	cmd.Flags().String("log", "", "show the decision log in this `FILE`")
	return cmd
}

func serveConsole(cmd *cobra.Command, _ []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	config, err := s.consoleConfig()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := console.Listen(ctx, s.Addr)
	if err != nil {
		return err
	}
	collectLess()
	cmd.Printf("The console is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	return console.New(ctx, config).Serve(ctx, listener, slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
}

// consoleConfig refuses a folder that can't be read, or that breaks a pin. Any
// other fault in the pack is for the console to show.
func (s *settings) consoleConfig() (c console.Config, err error) {
	if s.Log == "-" {
		return c, errors.New("log: the console reads a file, not a stream")
	}
	c.Packs, c.Log = []console.Pack{{Path: s.Rules, Demands: rules.Demands{Digest: s.Digest}}}, s.Log
	for _, pack := range c.Packs {
		_, err := rules.Open(pack.Path, pack.Demands)
		if _, inPack := errors.AsType[rules.Problems](err); err != nil && (!inPack || pack.Demands.Digest != "") {
			return c, err
		}
	}
	c.Fixtures, err = conformance.Cases()
	return c, err
}
