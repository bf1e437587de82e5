package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	config, err := harness.Config(program, flagsToKeep(cmd, folder))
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

// pathSettings are the hook's settings that name files. With digest, they are all of its settings.
var pathSettings = []string{"rules", "trust", "baseline", "config", "log"}

// flagsToKeep spells out the command's flags and SIGNALBOX_* variables, with
// absolute paths, since the harness runs it elsewhere and in another environment.
func flagsToKeep(cmd *cobra.Command, folder string) (words []string) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		isPath := slices.Contains(pathSettings, f.Name)
		list, isList := f.Value.(pflag.SliceValue)
		variable := os.Getenv(variableOf(f.Name))
		var values []string
		switch {
		case f.Name == "print-config":
		case f.Changed && f.Value.Type() == "bool":
			words = append(words, "--"+f.Name+"="+f.Value.String())
		case f.Changed && isList:
			values = list.GetSlice()
		case f.Changed:
			values = []string{f.Value.String()}
		case variable == "" || !isPath && f.Name != "digest":
		case isList:
			for item := range strings.SplitSeq(variable, ",") {
				values = append(values, strings.TrimSpace(item))
			}
		default:
			values = []string{variable}
		}
		for _, value := range values {
			if isPath && !filepath.IsAbs(value) && value != rules.DefaultName && value != "-" {
				value = filepath.Join(folder, value)
			}
			words = append(words, "--"+f.Name, value)
		}
	})
	return words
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
