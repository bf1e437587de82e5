package main

import "github.com/spf13/cobra"

func newDigest() *cobra.Command {
	return &cobra.Command{
		Use:   "digest DIR",
		Short: "Print a pack's digest",
		Long: `Prints the digest of a pack that loads. It covers every file, inherited ones too,
and is the value that a review pins and that --digest enforces.`,
		Example: "  signalbox digest my-rules\n  signalbox digest default",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := loadPack(args[0])
			if err == nil {
				cmd.Println(e.Digest())
			}
			return err
		},
	}
}
