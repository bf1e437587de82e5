package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// arguments checks the count of a command's arguments; a most below 0 is no bound.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// checkFlags refuses a command line on which a flag would be lost unseen: one
// that is empty, as an unset shell variable leaves it, or one that a repeat overrides.
func checkFlags(cmd *cobra.Command, commandLine []string) error {
	if cmd.DisableFlagParsing { // a shell's request for completions
		return nil
	}
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	given := map[string]string{}
	return flags.ParseAll(commandLine, func(f *pflag.Flag, value string) error {
		earlier, repeated := given[f.Name]
		given[f.Name] = value
		_, isList := f.Value.(pflag.SliceValue)
		switch {
		case value == "":
			return fmt.Errorf("--%s needs a value", f.Name)
		case repeated && !isList && value != earlier:
			return fmt.Errorf("--%s is given twice, and takes one value", f.Name)
		}
		return nil
	})
}

// A plainSwitch hides from pflag that a flag is a boolean, which it would list as --name[=true|false].
type plainSwitch struct{ pflag.Value }

// withPlainSwitches returns a help function that lists each switch by its name alone.
func withPlainSwitches(help func(*cobra.Command, []string)) func(*cobra.Command, []string) {
	return func(cmd *cobra.Command, args []string) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Value.Type() == "bool" {
				f.Value = plainSwitch{f.Value}
			}
		})
		help(cmd, args)
	}
}
