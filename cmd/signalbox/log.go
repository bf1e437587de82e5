package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"signalbox/rules"
	"signalbox/server/audit"
)

func newLog() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log verify|show",
		Short: "Verify a decision log, or explain one of its decisions",
		Example: `  signalbox log verify decisions.jsonl*
  signalbox log show BR3SFMIULU7I-20344 decisions.jsonl*`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return fmt.Errorf("usage: %s", cmd.UseLine()) },
	}
	cmd.AddCommand(newLogVerify(), newLogShow())
	return cmd
}

// packStoreFlag returns a function that gives the packs of some logs.
func packStoreFlag(cmd *cobra.Command) func(logs []string) (*audit.PackStore, error) {
	names := cmd.Flags().StringArray("rules", nil, "use this `PACK` for the decisions that have its digest, if "+audit.PacksFolder+"/ lacks it; repeatable")
	return func(logs []string) (*audit.PackStore, error) {
		store := &audit.PackStore{Logs: logs}
		for _, name := range append(*names, rules.DefaultName) {
			opened, err := rules.Open(name, rules.Demands{})
			if err == nil {
				err = opened.Pack.Problems.Err()
			}
			if err != nil {
				return nil, err
			}
			store.Extra = append(store.Extra, opened)
		}
		return store, nil
	}
}

func newLogVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify LOG...",
		Short: "Check a log's chain, and its answers against the packs that gave them",
		Long: `Names the first lines that were edited, removed, added or moved, and replays each
answer under the pack that gave it. Give all the files of a log, in any order.

Whoever can write a log can also work out its chain again. So a chain proves something
only against a head that was kept elsewhere: serve writes one to standard error each
minute and at shutdown, and /v1/status has the latest. Give it with --head.

Exits with 1 if anything is amiss, or if no line is chained.`,
		Example: `  signalbox log verify --head 9f86d081884c7d65…0a08 decisions.jsonl*`,
		Args:    arguments(1, -1),
	}
	heads := cmd.Flags().StringArray("head", nil, "the log must hold the line with this `HASH`; repeatable, and each chain then needs one")
	format, storeFor := formatFlag(cmd, "write the verdict as this", "text", "json"), packStoreFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, logs []string) error {
		collectLess()
		store, err := storeFor(logs)
		if err != nil {
			return err
		}
		verdict, err := audit.Verify(logs, *heads, store)
		if err != nil {
			return err
		}
		if format.value == "json" {
			printJSON(cmd, verdict)
		} else {
			printVerdict(cmd, verdict, len(*heads) > 0)
		}
		if verdict.FaultCount > 0 {
			return exitNo
		}
		return nil
	}
	return cmd
}

func printVerdict(cmd *cobra.Command, v *audit.Verdict, headed bool) {
	for _, f := range slices.Concat(v.Faults, v.Mended) {
		if f.File == "" {
			printLine(cmd, "%s: %s", f.Kind, f.Says)
		} else {
			printLine(cmd, "%s:%d: %s: %s", f.File, f.Line, f.Kind, f.Says)
		}
	}
	for _, name := range v.Copies {
		printLine(cmd, "%s holds only what another file does.", name)
	}
	for _, c := range v.Chains {
		printLine(cmd, "Chain %s: lines %d to %d, head %s", c.ID, c.First, c.Last, c.Head)
		if c.First > 1 {
			printLine(cmd, "  Its first %s not in these files.", are(int(c.First-1), "line"))
		}
		if c.Vouched > 0 && c.Vouched < c.Last {
			printLine(cmd, "  The head is that of line %d, and vouches for none after it.", c.Vouched)
		}
	}
	count := func(n int, noun, says string) {
		if n > 0 {
			printLine(cmd, "%s %s.", are(n, noun), says)
		}
	}
	count(v.Unchained, "line", "of format 1, and unchained")
	count(v.Torn, "line", "torn, as by a crash or a full disk")
	count(int(v.Lost), "line", "missing by the service's own count")
	count(int(v.Refused), "decision", "counted as refused, since the log could not be written")
	count(v.Replayed, "answer", "the same on replay")
	count(v.MendedCount, "answer", "changed by a fix since the release that gave it, which is no sign of tampering")
	for _, why := range slices.Sorted(maps.Keys(v.NotReplayed)) {
		count(v.NotReplayed[why], "answer", "not replayed: "+why)
	}
	switch {
	case v.FaultCount > 0:
		printLine(cmd, "NOT VERIFIED: %s.", plural(v.FaultCount, "fault"))
	case !headed:
		printLine(cmd, "The chain is whole in the %s. That proves something only against a head that was kept elsewhere: give one with --head.",
			plural(v.Chained, "line")+" given")
	case v.NotGiven+v.Unvouched+int64(v.Unchained) == 0:
		printLine(cmd, "Verified against the head: %s, from the first to the last.", plural(v.Chained, "line"))
	default:
		printLine(cmd, "PARTLY verified: the head covers %d of %d lines. Of the rest, %d were not given, %d come after the head and %d have no link.",
			v.Vouched, v.Vouched+v.NotGiven+v.Unvouched+int64(v.Unchained), v.NotGiven, v.Unvouched, v.Unchained)
	}
}

// printRemarks warns of the files that a Reader passed over, or could not read to their end.
func printRemarks(cmd *cobra.Command, remarks []string) {
	for _, remark := range remarks {
		cmd.PrintErrln("signalbox: " + rules.Printable(remark))
	}
}

func are(n int, noun string) string {
	if n == 1 {
		return plural(n, noun) + " is"
	}
	return plural(n, noun) + " are"
}
