package estimate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"signalbox/rules"
)

// A summary is a Report in words and tables, which the screen and the page both show.
type summary struct {
	scope, verdict              string
	groups, savings, thresholds table
	notes                       []string
}

// A table's first row is its header.
type table struct {
	title string
	rows  [][]string
}

func (r *Report) summary() summary {
	s := summary{scope: r.scope(), verdict: r.verdict(), thresholds: r.thresholdTable(), notes: r.notes()}
	s.groups = table{"Where the rules (" + rules.Printable(r.Pack) + ") would have sent them", [][]string{
		{"Group", "Turns", "Spend before routing"},
		{"regular", percent(r.RegularShare), percent(r.RegularSpendShare)},
		{"primary", percent(1 - r.RegularShare), percent(1 - r.RegularSpendShare)},
	}}
	s.savings = table{"Saving, by the regular model's price as a fraction of the primary's", [][]string{
		{"Price", "With the cache", "If switching were free", "Conversations that cost more"},
	}}
	for _, p := range r.Prices {
		s.savings.rows = append(s.savings.rows, []string{
			fmt.Sprint(p.RegularPrice), percent(p.Saving), percent(p.SavingIfFree), number(p.Dearer) + " of " + number(r.Conversations),
		})
	}
	return s
}

func (r *Report) scope() string {
	scope := counted(r.Turns, "turn") + " in " + counted(r.Conversations, "conversation")
	if r.Subagents > 0 {
		scope += " (" + number(r.Subagents) + " of subagents)"
	}
	scope += " with " + english.WordSeries(slices.Sorted(maps.Keys(r.Harnesses)), "and")
	if !r.From.IsZero() {
		scope += ", " + r.From.Format(time.DateOnly) + " to " + r.To.Format(time.DateOnly)
	}
	return scope + "."
}

// least is the largest saving that rounds to nothing.
const least = 0.005

func (r *Report) verdict() string {
	prices := slices.SortedFunc(slices.Values(r.Prices), func(a, b Price) int { return cmp.Compare(a.RegularPrice, b.RegularPrice) })
	best := prices[0]
	var verdict string
	switch {
	case r.RegularShare == 0:
		return "Routing would not pay: every turn would have gone to primary."
	case best.Saving <= -least:
		verdict = fmt.Sprintf("Routing would not pay: at a price of %v it would have cost %s more.", best.RegularPrice, percent(-best.Saving))
	case best.Saving <= least:
		verdict = fmt.Sprintf("Routing would not pay: at a price of %v it would have saved next to nothing.", best.RegularPrice)
	default:
		prices = slices.DeleteFunc(prices, func(p Price) bool { return p.Saving <= least })
		verdict = fmt.Sprintf("Routing would have saved about %s with a cheap model at %v of the strong one's price", percent(best.Saving), best.RegularPrice)
		if worst := prices[len(prices)-1]; worst != best {
			verdict += fmt.Sprintf(", and %s at %v", percent(worst.Saving), worst.RegularPrice)
		}
		verdict += "."
	}
	if r.BreakEven >= 0.01 && r.BreakEven < 0.99 {
		verdict += fmt.Sprintf(" It loses money at any price over %.2f.", r.BreakEven)
	}
	return verdict
}

func (r *Report) thresholdTable() table {
	if r.Thresholds == nil {
		return table{}
	}
	header := []string{"primaryFrom", "Regular turns", "Spend"}
	for _, p := range r.Prices {
		header = append(header, fmt.Sprint("At ", p.RegularPrice))
	}
	t := table{"Saving with the cache (and conversations that cost more) at other settings", [][]string{header}}
	for _, routed := range r.Thresholds {
		row := []string{fmt.Sprint(*routed.PrimaryFrom), percent(routed.RegularShare), percent(routed.RegularSpendShare)}
		if *routed.PrimaryFrom == *r.PrimaryFrom {
			row[0] += " (now)"
		}
		for _, p := range routed.Prices {
			row = append(row, fmt.Sprintf("%s (%s)", percent(p.Saving), number(p.Dearer)))
		}
		t.rows = append(t.rows, row)
	}
	return t
}

func (r *Report) notes() []string {
	setting := "A higher primaryFrom sends harder work to the cheap model."
	if r.Thresholds == nil {
		setting = "The pack has no param primaryFrom that can be changed, so no other was tried."
	}
	notes := []string{fmt.Sprintf("This supposes the same tokens and equally good work on both models, against everything on the strong one. %s "+
		"In input tokens, output costs %v, a cache read %v, and a cache write %v (%v for an hour).",
		setting, r.Rates.Output, r.Rates.CacheRead, r.Rates.CacheWrite, r.Rates.LongWrite)}
	if r.OpeningCalls > 0 {
		notes = append(notes, fmt.Sprintf("Left on primary: %s before a conversation's first turn.", counted(r.OpeningCalls, "model call")))
	}
	if r.RuleErrors > 0 {
		notes = append(notes, fmt.Sprintf("A rule erred on %s, priced here on primary: %s", counted(r.RuleErrors, "turn"), rules.Printable(r.RuleError)))
	}
	if n := r.Read.ShortenedTexts; n > 0 {
		notes = append(notes, fmt.Sprintf("Judged by the start and the end: %s of over %s.", counted(n, "message"), humanize.IBytes(maxText)))
	}
	if passedOver := r.Read.passedOver(); passedOver != "" {
		notes = append(notes, passedOver)
	}
	return notes
}

func (r Reading) passedOver() string {
	var items []string
	add := func(n int, noun, rest string) {
		if n > 0 {
			items = append(items, counted(n, noun)+rest)
		}
	}
	add(r.WithoutTokens, "conversation", " with no token counts")
	add(r.TornLines, "torn line", "")
	add(r.UnknownRecords, "unknown record", "")
	add(r.RepeatedCalls, "repeated model call", "")
	add(r.OtherFiles, "file", " in no known format")
	add(r.UnreadableFiles, "unreadable file", "")
	if items == nil {
		return ""
	}
	return "Passed over: " + strings.Join(items, ", ") + "."
}

func number(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string { return number(n) + " " + english.PluralWord(n, noun, "") }

func percent(share float64) string { return fmt.Sprintf("%d%%", int(math.RoundToEven(100*share))) }
