package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/rules"
	"signalbox/server/audit"
	"signalbox/server/audit/report"
)

func newReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report LOG...",
		Short: "Sum up decision logs",
		Long: `Sums up decision logs, rotated and gzipped ones too; "-" is standard input.

For routing and launches: holds, denials and warnings by reason, pack and context. For
branch choice: the share of each group, how often a stage went badly by the group that
ran it, the share under other thresholds, and what the judge was asked. For each pack:
the rules that never fired.`,
		Example: `  signalbox report decisions.jsonl*
  signalbox report --since 7d --format markdown decisions.jsonl*
  signalbox report --since 2027-01-01 --until 2027-01-31 --pack payments decisions.jsonl*`,
		Args: arguments(1, -1),
	}
	format := formatFlag(cmd, "write the report as this", "text", "markdown", "json")
	since := cmd.Flags().String("since", "", "count decisions from this `TIME`: a date in UTC, an RFC 3339 time, or an age such as 36h or 7d")
	until := cmd.Flags().String("until", "", "count decisions before this `TIME`; a date stands for the end of that day")
	pack := cmd.Flags().String("pack", "", "count only the pack that serve's --pack gave this `NAME`; "+report.MainPack+" is the pack of --rules")
	storeFor := packStoreFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, logs []string) (err error) {
		collectLess()
		var filter report.Filter
		if *pack != "" {
			filter.Pack = pack
		}
		filter.Since, filter.Until, err = parsePeriod(*since, *until)
		if err != nil {
			return err
		}
		store, err := storeFor(logs)
		if err != nil {
			return err
		}
		r, err := report.Sum(audit.NewReader(logs...), store, filter)
		if err == nil && r.Decisions == 0 {
			printRemarks(cmd, r.Remarks)
		}
		switch {
		case err != nil:
			return err
		case r.Decisions == 0 && r.Unreadable > 0:
			return fmt.Errorf("no decision was found, and %s could not be read as a log's", plural(r.Unreadable, "line"))
		case r.Decisions == 0:
			return errors.New("no decision was found in these files, for this period and pack")
		case format.value == "json":
			printJSON(cmd, r)
		case format.value == "markdown":
			cmd.Print(r.Markdown())
		default:
			cmd.Print(r.Text())
		}
		return nil
	}
	return cmd
}

func parsePeriod(since, until string) (from, to time.Time, err error) {
	from, err = parseMoment(since)
	if err != nil {
		return from, to, fmt.Errorf("--since: %w", err)
	}
	to, err = parseMoment(until)
	if err != nil {
		return from, to, fmt.Errorf("--until: %w", err)
	}
	if _, err := time.Parse(time.DateOnly, until); err == nil {
		to = to.AddDate(0, 0, 1) // as a rule's until does
	}
	if !to.IsZero() && !from.Before(to) {
		return from, to, errors.New("--since is not before --until")
	}
	return from, to, nil
}

func parseMoment(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return time.Now().UTC().AddDate(0, 0, -int(days)), nil
	}
	if age, err := time.ParseDuration(text); err == nil && age > 0 {
		return time.Now().Add(-age), nil
	}
	at, err := rules.ParseTime(text)
	if err != nil {
		return at, errors.New("expected a date such as 2027-01-31, an RFC 3339 time, or an age such as 36h or 7d")
	}
	return at, nil
}
