package main

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"signalbox/rules"
)

// version is set by the linker in a release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version, and the digest of the embedded pack",
		Example: "  signalbox version",
		Args:    arguments(0, 0),
		Run: func(cmd *cobra.Command, _ []string) {
			cmd.Printf("signalbox %s (%s, %s/%s)\ndefault pack %s\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH, rules.Default().Digest())
		},
	}
}
