package main

import (
	"cmp"
	"errors"
	"fmt"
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
download it as a patch, explore a decision log, and label turns for fit.
It follows the packs and the log as they change, and never writes to them. It
listens on loopback only.`,
		Example: `  signalbox console
  signalbox console --rules my-rules --log decisions.jsonl
  signalbox console --history ~/.claude/projects
  signalbox console --pack payments=teams/payments --pack search=teams/search --log decisions.jsonl`,
		Args: arguments(0, 0),
		RunE: serveConsole,
	}
	packFlags(cmd)
	cmd.Flags().StringArray("pack", nil, "show a pack that serve knows by a name, given as `NAME=PACK`; repeatable")
	cmd.Flags().StringArray("pack-context", nil, "set a fact for every request that is tried on a pack, as serve does: `NAME=FACT=VALUE`; repeatable")
	cmd.Flags().String("addr", "127.0.0.1:8081", "listen on this loopback `HOST:PORT`")
	cmd.Flags().String("log", "", "show the decision log in this `FILE`, with its rotated files")
	cmd.Flags().StringArray("history", nil, "offer for labelling the conversations that a harness has saved in this `PATH`; repeatable")
	cmd.Flags().String("solver", "", "prove what a draft changes with this `PROGRAM`; without it, the z3 on PATH")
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

func (s *settings) consoleConfig() (c console.Config, err error) {
	if s.Log == "-" {
		return c, errors.New("log: the console reads a file, not a stream")
	}
	for _, path := range s.History {
		if _, err := os.Stat(path); err != nil {
			return c, fmt.Errorf("--history: %w", err)
		}
	}
	c.Log, c.History, c.Solver.Path = s.Log, s.History, s.Solver
	if c.Packs, c.Baseline, err = s.consolePacks(); err != nil {
		return c, err
	}
	c.Fixtures, err = conformance.Cases()
	return c, err
}

// consolePacks has the pack of --rules if that was given, or if there is no other.
func (s *settings) consolePacks() (packs []console.Pack, baseline *console.Pack, err error) {
	named, namedErr := byName("pack", "NAME=PACK", s.Pack)
	contexts, contextErr := packContexts(s.PackContext)
	demands, demandsErr := s.demands()
	if err := cmp.Or(namedErr, contextErr, demandsErr, checkNames("pack-context", contexts, named)); err != nil {
		return nil, nil, err
	}
	signed := rules.Demands{Trusted: demands.Trusted}
	if s.Baseline != "" {
		baseline = &console.Pack{Path: s.Baseline}
		if canBeSigned(s.Baseline) {
			baseline.Demands = signed
		}
		if err := checkReadable(*baseline); err != nil {
			return nil, nil, fmt.Errorf("--baseline: %w", err)
		}
		if s.servesBaseline() {
			demands.Trusted = baseline.Demands.Trusted
		}
	}
	if s.rulesGiven || len(named) == 0 || s.Digest != "" {
		packs = append(packs, console.Pack{Path: s.Rules, Demands: demands})
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		packs = append(packs, console.Pack{Name: name, Path: named[name], Context: contexts[name], Demands: signed})
	}
	for _, pack := range packs {
		if err := checkReadable(pack); err != nil {
			return nil, nil, err
		}
	}
	return packs, baseline, nil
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
