package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// A choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if c.value = value; !slices.Contains(c.allowed, value) {
		return errors.New("expected one of " + strings.Join(c.allowed, ", "))
	}
	return nil
}

func formatFlag(cmd *cobra.Command, usage string, formats ...string) *choice {
	c := &choice{formats[0], formats}
	cmd.Flags().Var(c, "format", usage)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return c
}

// A clock is the --now flag. It is no setting, so that nothing in the
// environment can change the time of a decision unseen.
type clock struct{ fixed *int64 }

func nowFlag(cmd *cobra.Command) *clock {
	c := &clock{}
	cmd.Flags().Var(c, "now", "decide at this time, in Unix seconds, instead of the present")
	return c
}

func (c *clock) Type() string { return "N" }

func (c *clock) String() string {
	if c.fixed == nil {
		return ""
	}
	return strconv.FormatInt(*c.fixed, 10)
}

func (c *clock) Set(value string) error {
	now, err := engine.ParseNow(value)
	c.fixed = &now
	return err
}

func (c *clock) now() int64 {
	if c.fixed != nil {
		return *c.fixed
	}
	return time.Now().Unix()
}

// embeddedName stands for the embedded pack wherever a pack is named. A folder of that name is ./default.
const embeddedName = "default"

func isEmbedded(pack string) bool { return pack == "" || pack == embeddedName }

func readFiles(pack string) (rules.Files, error) {
	switch pack {
	case "":
		return nil, errors.New("the pack's folder is an empty string")
	case embeddedName:
		return rules.Default(), nil
	}
	return rules.Read(pack)
}

func loadPack(name string) (*engine.Engine, error) {
	files, err := readFiles(name)
	if err != nil {
		return nil, err
	}
	return engine.Compile(rules.Parse(files))
}

func packFlags(cmd *cobra.Command) {
	cmd.Flags().String("rules", embeddedName, "the pack in this `DIR`, instead of the embedded one")
	cmd.Flags().String("digest", "", "refuse any pack whose digest is not `sha256:…`")
	cmd.Flags().String("config", "", "read settings from this YAML `FILE`; flags and SIGNALBOX_* variables come first")
	_ = cmd.MarkFlagDirname("rules")
}

func junitFlag(cmd *cobra.Command) func(results packtest.Results) error {
	file := cmd.Flags().String("junit", "", "also write the results to this `FILE` as JUnit XML")
	return func(results packtest.Results) error {
		if *file == "" {
			return nil
		}
		data, err := results.JUnit()
		if err != nil {
			return fmt.Errorf("writing JUnit XML: %w", err)
		}
		return os.WriteFile(*file, data, 0o644)
	}
}
