package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server"
)

// packFlags are for a command whose pack is among its settings.
func packFlags(cmd *cobra.Command) {
	cmd.Flags().String("rules", "", "use this `PACK`, a folder or a bundle; without it, the baseline or the default pack")
	guardFlags(cmd)
}

// guardFlags are for every command that opens a pack. They say which packs it may take.
func guardFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.String("digest", "", "refuse a pack that doesn't have this `DIGEST`")
	f.StringArray("trust", nil, "take only a bundle signed with the minisign key in `KEY.pub`; repeatable")
	f.String("baseline", "", "apply the final rules of this `PACK`, and refuse a pack that doesn't extend it")
	f.String("config", "", "read settings from this YAML `FILE`; flags and SIGNALBOX_* variables come first")
}

// A guard opens packs, and holds each to --digest, --trust and --baseline.
type guard struct {
	demands  rules.Demands  // the pin and the keys
	baseline *engine.Engine // nil if there is none
}

// loadGuard is for a command that takes its packs as arguments, to review them. It leaves the baseline's tests to the command.
func loadGuard(cmd *cobra.Command) (*guard, error) {
	s, err := loadSettings(cmd)
	if err != nil {
		return nil, err
	}
	return s.untestedGuard()
}

// guard is for a command that gives answers. Like serve, it refuses a baseline that fails its own tests.
func (s *settings) guard() (*guard, error) {
	g, err := s.untestedGuard()
	if err != nil || g.baseline == nil {
		return g, err
	}
	if failed := packtest.Failing(g.baseline.Pack().Layers()); failed != nil {
		return nil, fmt.Errorf("--baseline: its own tests fail:\n%s", strings.TrimSpace(failed.Failures()))
	}
	return g, nil
}

func (s *settings) demands() (rules.Demands, error) {
	keys, err := rules.ReadKeys(s.Trust)
	return rules.Demands{Trusted: keys, Digest: s.Digest, Name: s.expectedName("")}, err
}

// expectedName returns what expect-name says of a pack that serve knows by a label. The main pack has none.
func (s *settings) expectedName(label string) string {
	for _, pair := range s.ExpectName {
		if before, name, labelled := strings.Cut(pair, "="); !labelled && label == "" {
			return pair
		} else if labelled && before == label {
			return name
		}
	}
	return ""
}

func (s *settings) untestedGuard() (*guard, error) {
	demands, err := s.demands()
	g := &guard{demands: demands}
	if err != nil || s.Baseline == "" {
		return g, err
	}
	ofBaseline := rules.Demands{Name: s.expectedName(server.BaselineLabel)}
	if canBeSigned(s.Baseline) {
		ofBaseline.Trusted = demands.Trusted
	}
	g.baseline, err = engine.Open(s.Baseline, ofBaseline)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	return g, nil
}

// canBeSigned reports whether a pack is a bundle. A baseline in a folder is the operator's own, and needs no signature.
func canBeSigned(location string) bool {
	info, err := os.Stat(location)
	return location != rules.DefaultName && (err != nil || !info.IsDir())
}

// open compiles a pack, under the baseline.
func (g *guard) open(name string) (*engine.Engine, error) {
	e, err := engine.Open(name, g.demands)
	if err != nil {
		return nil, err
	}
	return g.under(e)
}

// under lays a pack under the baseline, if there is one. It refuses a pack that doesn't extend it.
func (g *guard) under(e *engine.Engine) (*engine.Engine, error) { return e.Under(g.baseline) }

// load opens the pack of --rules.
func (s *settings) load() (*engine.Engine, error) {
	g, err := s.guard()
	if err != nil {
		return nil, err
	}
	return g.open(s.Rules)
}

// refuseLog is for a command that gives decisions and writes no log. Whoever set one expects them all in it.
func (s *settings) refuseLog(cmd *cobra.Command) error {
	if s.Log == "" {
		return nil
	}
	return fmt.Errorf("%s writes no decision log, and one is set: ask the service instead, or remove log from the config file and unset %s", cmd.Name(), variableOf("log"))
}
