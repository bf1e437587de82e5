package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"signalbox/engine/codec/hook"
	"signalbox/rules"
)

// showConfig prints the settings that make a harness run this command. It
// warns if they would deny every launch, and still prints them: they may be
// meant for another machine, or for a pack that is yet to come.
func (c *hookCommand) showConfig(cmd *cobra.Command, harness *hook.Harness) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	program, err := exec.LookPath(os.Args[0]) // a link outlasts an upgrade, where its target may not
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return err
	}
	flags, err := flagsToKeep(cmd, &s)
	if err != nil {
		return err
	}
	config, err := harness.Config(program, flags)
	if err != nil {
		return err
	}
	cmd.Print(string(config))
	cmd.PrintErrf("signalbox: this goes in %s\n", harness.ConfigFile)

	trial, err := c.decide(&s, harness, new(hook.Event))
	if err != nil {
		cmd.PrintErrln("signalbox: as it stands, every launch would be denied:", explainError(err))
	} else if cause := hook.SetupFault(trial.Decision); cause != "" {
		cmd.PrintErrln("signalbox: as it stands, every launch would be denied:", printable(cause))
	}
	return nil
}

// flagsToKeep spells out the command's flags and SIGNALBOX_* variables, with
// absolute paths, since the harness runs it elsewhere and in another environment.
func flagsToKeep(cmd *cobra.Command, s *settings) (words []string, err error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	resolved := map[string][]string{"baseline": {s.Baseline}, "config": {os.Getenv(variableOf("config"))}, "digest": {s.Digest}, "log": {s.Log}, "trust": s.Trust}
	if s.rulesGiven {
		resolved["rules"] = []string{s.Rules}
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		values, isSetting := resolved[f.Name]
		switch list, isList := f.Value.(pflag.SliceValue); {
		case !f.Changed, f.Name == "print-config":
		case f.Value.Type() == "bool":
			words = append(words, "--"+f.Name+"="+f.Value.String())
		case isList:
			values = list.GetSlice()
		default:
			values = []string{f.Value.String()}
		}
		fromConfig := !f.Changed && os.Getenv(variableOf(f.Name)) == ""
		for _, value := range values {
			relative := isSetting && f.Name != "digest" && !filepath.IsAbs(value) && !slices.Contains([]string{"", "-", rules.DefaultName}, value)
			switch {
			case fromConfig && relative:
				err = fmt.Errorf("%s in the config file must be an absolute path, since the harness runs the hook in each project's folder", f.Name)
			case relative:
				words = append(words, "--"+f.Name, filepath.Join(folder, value))
			case !fromConfig:
				words = append(words, "--"+f.Name, value)
			}
		}
	})
	return words, err
}

func (c *hookCommand) showStatusLine(cmd *cobra.Command, harness *hook.Harness) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != "status-line" && f.Name != "now" {
			err = fmt.Errorf("--status-line asks no rules, so it can't take --%s", f.Name)
		}
	})
	if harness.Name != hook.ClaudeCode {
		err = errors.New("--status-line is for claude-code")
	}
	if err != nil {
		return err
	}
	line, err := hook.StatusLine(cmd.InOrStdin(), c.clock.now())
	if err == nil {
		cmd.Println(line)
	}
	return err
}
