package main

import (
	"github.com/spf13/cobra"

	"signalbox/rules"
)

// packFlags are for a command whose pack is among its settings.
func packFlags(cmd *cobra.Command) {
	cmd.Flags().String("rules", rules.DefaultName, "use this `PACK`: a folder, a bundle, or the one in the binary")
	cmd.Flags().String("digest", "", "refuse a pack that doesn't have this `DIGEST`")
	cmd.Flags().String("config", "", "read settings from this YAML `FILE`; flags and SIGNALBOX_* variables come first")
	trustFlag(cmd)
}

// trustFlag returns a function that gives what --trust demands of a pack.
func trustFlag(cmd *cobra.Command) func() (rules.Demands, error) {
	paths := cmd.Flags().StringArray("trust", nil, "take only a bundle signed with the minisign key in `KEY.pub`; repeatable")
	return func() (rules.Demands, error) {
		keys, err := rules.ReadKeys(*paths)
		return rules.Demands{Trusted: keys}, err
	}
}
