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
	if !slices.Contains(c.allowed, value) {
		return errors.New("expected one of " + strings.Join(c.allowed, ", "))
	}
	c.value = value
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
type clock struct {
	fixed *int64
	parse func(string) (int64, error)
}

// nowFlag takes Unix seconds alone, as the routing contract says.
func nowFlag(cmd *cobra.Command) *clock {
	c := &clock{parse: engine.ParseNow}
	cmd.Flags().Var(c, "now", "decide at this time, in Unix `SECONDS`, instead of the present")
	return c
}

// dateFlag is a --now that takes a date too.
func dateFlag(cmd *cobra.Command, usage string) *clock {
	c := &clock{parse: func(value string) (int64, error) {
		if seconds, err := engine.ParseNow(value); err == nil {
			return seconds, nil
		}
		when, err := rules.ParseTime(value)
		return when.Unix(), err
	}}
	cmd.Flags().Var(c, "now", usage+" `TIME`, instead of the present: a date, an RFC 3339 time or Unix seconds")
	return c
}

func (c *clock) Type() string { return "time" }

func (c *clock) String() string {
	if c.fixed == nil {
		return ""
	}
	return strconv.FormatInt(*c.fixed, 10)
}

func (c *clock) Set(value string) error {
	now, err := c.parse(value)
	c.fixed = &now
	return err
}

func (c *clock) now() int64 {
	if c.fixed != nil {
		return *c.fixed
	}
	return time.Now().Unix()
}

// junitFlag returns a function that writes the results, and as one more case
// why the run as a whole failed, so that an earlier run's file is never left.
func junitFlag(cmd *cobra.Command) func(results packtest.Results, failure string) error {
	file := cmd.Flags().String("junit", "", "also write the results to this `FILE` as JUnit XML")
	return func(results packtest.Results, failure string) error {
		if *file == "" {
			return nil
		}
		if failure != "" {
			results = append(slices.Clip(results), packtest.Result{Suite: "signalbox", Name: cmd.CommandPath(), Differences: strings.Split(failure, "\n")})
		}
		data, err := results.JUnit()
		if err != nil {
			return fmt.Errorf("writing JUnit XML: %w", err)
		}
		return os.WriteFile(*file, data, 0o644)
	}
}

// contextFlag returns a function that gives the values of --context.
func contextFlag(cmd *cobra.Command, usage string) func() (engine.Context, error) {
	pairs := cmd.Flags().StringArray("context", nil, "add the fact `NAME=VALUE` to "+usage+"; repeatable")
	return func() (context engine.Context, err error) {
		for _, pair := range *pairs {
			name, value, _ := strings.Cut(pair, "=")
			switch {
			case name == "" || value == "": // as an unset shell variable leaves it
				return nil, fmt.Errorf("--context: expected NAME=VALUE, not %q", pair)
			case slices.ContainsFunc(context, func(v engine.ContextValue) bool { return v.Name == name }):
				return nil, fmt.Errorf("--context: %q is given twice", name)
			}
			context = append(context, engine.ContextValue{Name: name, Value: value})
		}
		return context, nil
	}
}
