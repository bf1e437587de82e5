package main

import (
	"strings"

	"github.com/spf13/cobra"

	"signalbox/engine/packtest"
	"signalbox/rules"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check DIR",
		Short: "Compile a pack, and show every error in it",
		Long: `Compiles a pack and reads its tests. It also finds rules that can never be reached,
and lists the inherited rules that the pack disables, replaces or hides.
Exits with 1 if there is any problem.`,
		Example: "  signalbox check my-rules\n  signalbox check --format json my-rules",
		Args:    arguments(1, 1),
	}
	format := formatFlag(cmd, "the form of the report", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := readFiles(args[0])
		if err != nil {
			return err
		}
		_, review := packtest.Check(rules.Parse(files))
		if format.value == "json" {
			printJSON(cmd, review)
		} else {
			printReview(cmd, review)
		}
		if !review.OK {
			return exitNo
		}
		return nil
	}
	return cmd
}

func printReview(cmd *cobra.Command, r *packtest.Review) {
	if !r.OK {
		cmd.Printf("%v\n%s\n", r.Problems, plural(len(r.Problems), "problem"))
		return
	}
	cmd.Println(printable(r.Name+" "+r.Revision) + " is sound: " + plural(r.Rules, "rule") + ", " + plural(r.Tests, "test") + ".")
	for _, list := range []struct {
		title string
		items []string
	}{{"Disables", r.Disabled}, {"Replaces", r.Replaced}, {"Hides behind its own rules", r.Hidden}, {"Reviewed policies", r.Policies}} {
		if len(list.items) > 0 {
			cmd.Printf("%s: %s\n", list.title, printable(strings.Join(list.items, ", ")))
		}
	}
	cmd.Println(r.Digest)
}
