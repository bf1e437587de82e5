package main

import (
	"errors"
	"log/slog"
	"maps"
	"os"
	"os/signal"
	"slices"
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
download it as a patch, explore a decision log, and label captured turns for fit.
It follows the packs and the log as they change, and never writes to them. It
listens on loopback only.`,
		Example: `  signalbox console
  signalbox console --rules my-rules --log decisions.jsonl
  signalbox console --pack payments=teams/payments --pack search=teams/search --log decisions.jsonl`,
		Args: arguments(0, 0),
		RunE: serveConsole,
	}
	packFlags(cmd)
	cmd.Flags().StringArray("pack", nil, "show a pack that serve knows by a name, given as `NAME=PACK`; repeatable")
	cmd.Flags().String("addr", "127.0.0.1:8081", "listen on this loopback `HOST:PORT`")
	cmd.Flags().String("log", "", "show the decision log in this `FILE`, with its rotated files")
	return cmd
}

func serveConsole(cmd *cobra.Command, _ []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	config, err := s.consoleConfig(cmd.Flags().Changed("rules") || s.Rules != rules.DefaultName)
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

// consoleConfig shows the pack of --rules if that was given, or if there is no other.
func (s *settings) consoleConfig(rulesGiven bool) (c console.Config, err error) {
	if s.Log == "-" {
		return c, errors.New("log: the console reads a file, not a stream")
	}
	named, err := byName("pack", "NAME=PACK", s.Pack)
	if err != nil {
		return c, err
	}
	demands, err := s.demands()
	if err != nil {
		return c, err
	}
	if rulesGiven || len(named) == 0 || s.Digest != "" {
		c.Packs = append(c.Packs, console.Pack{Path: s.Rules, Demands: demands})
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		c.Packs = append(c.Packs, console.Pack{Name: name, Path: named[name], Demands: rules.Demands{Trusted: demands.Trusted}})
	}
	for _, pack := range c.Packs {
		if err := checkReadable(pack); err != nil {
			return c, err
		}
	}
	c.Log = s.Log
	c.Fixtures, err = conformance.Cases()
	return c, err
}

// checkReadable refuses a pack that can't be read, or that breaks a pin or is
// not signed. A fault within it is for the console to show.
func checkReadable(pack console.Pack) error {
	if rules.IsURL(pack.Path) {
		return errors.New("the console takes no pack from a URL; download the bundle and its signature")
	}
	_, err := rules.Open(pack.Path, pack.Demands)
	if _, within := errors.AsType[rules.Problems](err); within && pack.Demands.Digest == "" && len(pack.Demands.Trusted) == 0 {
		return nil
	}
	return err
}
