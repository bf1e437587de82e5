package main

import "github.com/spf13/cobra"

func newDigest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "digest PACK",
		Short: "Print a pack's digest",
		Long: `Prints the digest of a pack that loads. It covers every file of every layer, and is
the value that a review pins and that --digest enforces. A bundle has the digest of
the folder that it was made of.`,
		Example: "  signalbox digest my-rules\n  signalbox digest default\n  signalbox digest --trust minisign.pub rules.tar.gz",
		Args:    arguments(1, 1),
	}
	guardFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := loadGuard(cmd)
		if err != nil {
			return err
		}
		e, err := g.open(args[0])
		if err == nil {
			cmd.Println(e.Digest())
		}
		return err
	}
	return cmd
}
