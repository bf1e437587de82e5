package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"signalbox/conformance/quality/estimate"
	"signalbox/engine/codec/history"
)

func newEstimate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "estimate [PATH…]",
		Short: "Say what routing would have saved on your own conversations",
		Long: `Plays your saved conversations under a pack, and prices their recorded tokens on the
group that each turn would have gone to. With no PATH it reads the folders of Claude
Code, Codex and Gemini CLI. A PATH is a file, a folder, what "opencode export" printed,
or "-" for standard input.

It supposes the same tokens and equally good work on both models. It only reads, sends
nothing, and prints none of your text unless --show asks for it.`,
		Example: `  signalbox estimate
  signalbox estimate --regular-price 0.2 --since 30d
  signalbox estimate --format html > estimate.html`,
	}
	packFlags(cmd)
	readOptions := estimateFlags(cmd)
	format := formatFlag(cmd, "the form of the report", "text", "json", "html")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		collectLess()
		limitMemory(32 << 20) // 256 MiB in all, where lines of many megabytes would leave much garbage
		options, err := readOptions()
		if err != nil {
			return err
		}
		report, err := runEstimate(cmd, paths, options)
		switch {
		case err != nil:
			return err
		case format.value == "html":
			cmd.Print(report.HTML())
		case format.value == "json":
			printJSON(cmd, report)
		default:
			cmd.Print(report.Text())
		}
		return nil
	}
	return cmd
}

// estimateFlags returns a function that gives the options that the flags set.
func estimateFlags(cmd *cobra.Command) func() (estimate.Options, error) {
	o, f := estimate.Options{Rates: estimate.UsualRates, Input: cmd.InOrStdin()}, cmd.Flags()
	f.Float64SliceVar(&o.RegularPrices, "regular-price", estimate.UsualPrices, "the cheap model's price, as a `FRACTION` of the strong one's; repeatable")
	f.Lookup("regular-price").DefValue = strings.ReplaceAll(fmt.Sprint(estimate.UsualPrices), " ", ",")
	rates := []struct {
		flag, of string
		value    *float64
	}{
		{"output-price", "an output token", &o.Rates.Output},
		{"cache-read-price", "a token read from the cache", &o.Rates.CacheRead},
		{"cache-write-price", "a token written to the cache", &o.Rates.CacheWrite},
		{"hour-cache-write-price", "a token written to the one-hour cache", &o.Rates.LongWrite},
	}
	for _, r := range rates {
		f.Float64Var(r.value, r.flag, *r.value, "the price of "+r.of+", as a `MULTIPLE` of an input token's")
	}
	since := f.String("since", "", "count turns from this `TIME`: a date in UTC, an RFC 3339 time, or an age such as 36h or 7d")
	show := f.Uint16("show", 0, "quote `N` sample turns, with their groups")
	context := contextFlag(cmd, "every turn")
	return func() (_ estimate.Options, err error) {
		if slices.ContainsFunc(o.RegularPrices, func(price float64) bool { return !(price >= 0 && price <= 1) }) {
			return o, errors.New("--regular-price: expected a fraction from 0 to 1, such as 0.2 for a model that costs a fifth as much")
		}
		for _, r := range rates {
			if math.IsNaN(*r.value) || *r.value < 0 || *r.value > 1000 {
				return o, fmt.Errorf("--%s: expected a multiple from 0 to 1000", r.flag)
			}
		}
		if o.Since, _, err = parsePeriod(*since, ""); err != nil {
			return o, err
		}
		o.Samples = int(*show)
		o.Context, err = context()
		return o, err
	}
}

func runEstimate(cmd *cobra.Command, paths []string, options estimate.Options) (*estimate.Report, error) {
	s, err := loadSettings(cmd)
	if err != nil {
		return nil, err
	}
	e, err := s.load()
	if err != nil {
		return nil, err
	}
	if isTerminal(cmd.ErrOrStderr()) {
		const clearLine = "\r\x1b[K"
		defer cmd.PrintErr(clearLine)
		sometimes := rate.Sometimes{Interval: 100 * time.Millisecond}
		options.Progress = func(done, total int64) {
			sometimes.Do(func() {
				cmd.PrintErrf("%sRead %s of %s", clearLine, humanize.Bytes(uint64(done)), humanize.Bytes(uint64(total)))
			})
		}
	}
	if len(paths) > 0 {
		return estimate.Run(e, paths, options)
	}
	usual := history.Folders()
	report, err := estimate.Run(e, slices.DeleteFunc(slices.Clone(usual), isAbsent), options)
	if _, nothing := errors.AsType[*estimate.NothingError](err); nothing {
		err = fmt.Errorf("%w\nIt looked in %s. To read others, name files or folders", err, printable(strings.Join(usual, ", ")))
	}
	return report, err
}

func isAbsent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
