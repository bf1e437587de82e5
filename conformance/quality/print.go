package quality

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"signalbox/engine/diff"
	"signalbox/rules"
)

// maxListed is how many fixed turns, and how many broken ones, a report for people lists.
const maxListed = 20

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (f Figure) String() string {
	if f.Interval == nil {
		return fmt.Sprintf("%.3f", f.Value)
	}
	return fmt.Sprintf("%s (%.0f–%.0f)", percent(f.Value), 100*f.Interval.Low, 100*f.Interval.High)
}

func (s Size) String() string {
	text := counted(s.Turns, "turn") + " in " + counted(s.Rows, "row")
	if s.Sources > 1 {
		text += " from " + counted(s.Sources, "source")
	}
	if s.Unjudged > 0 {
		text += fmt.Sprintf("; passed over %s that no judge answered", counted(s.Unjudged, "log line"))
	}
	return text
}

// A column is a heading, and the figures under it.
type column struct {
	heading string
	figures Figures
}

// cells returns a row of headings, and then one for each metric that the first column has.
func cells(columns ...column) [][]string {
	rows := [][]string{{""}}
	for _, c := range columns {
		rows[0] = append(rows[0], c.heading)
	}
	for _, m := range metrics {
		if _, defined := columns[0].figures[m]; !defined {
			continue
		}
		row := []string{m.Title}
		for _, c := range columns {
			if figure, defined := c.figures[m]; defined {
				row = append(row, figure.String())
			} else {
				row = append(row, "-")
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func table(rows [][]string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintf(w, "  %s\n", strings.Join(row, "\t")) // a Builder takes every write
	}
	_ = w.Flush()
	return b.String()
}

const intervalNote = "In brackets: the 95% interval.\n"

// Text returns the score as a report for people.
func (s *Score) Text() string {
	columns := append([]column{{"this pack", s.Pack}}, s.languageColumns()...)
	if _, defined := s.Length[BalancedAccuracy]; defined {
		columns = append(columns, column{"length alone", s.Length})
	}
	text := fmt.Sprintf("%s\n%s  %s%s", s.Size, table(cells(columns...)), intervalNote, s.judgedText())
	if len(s.Misses) > 0 {
		text += "\nThe worst misses:\n"
	}
	for _, miss := range s.Misses {
		text += rules.Printable(fmt.Sprintf("  %s is %s, scored %.2f: %s", miss.ID, miss.Label, miss.Score, strings.Join(miss.Fired, ", "))) + "\n"
	}
	return text
}

func (s *Score) languageColumns() (columns []column) {
	for _, language := range slices.Sorted(maps.Keys(s.Languages)) {
		columns = append(columns, column{language, s.Languages[language]})
	}
	return columns
}

func (s *Score) judgedText() string {
	if !slices.ContainsFunc(s.Judged, func(b Band) bool { return b.Asked > 0 }) {
		return ""
	}
	rows := [][]string{{bandParam, askedShare.Title, BalancedAccuracy.Title}}
	for _, b := range s.Judged {
		within := "as it is"
		if b.Within != nil {
			within = fmt.Sprint(*b.Within)
		}
		rows = append(rows, []string{within, percent(b.Asked), Figure{b.BalancedAccuracy, &b.Interval}.String()})
	}
	return "\nWith a judge, supposing that it is always right:\n" + table(rows)
}

// verdicts says in a sentence for each gain what the data can tell.
func (c *Comparison) verdicts() (sentences []string) {
	say := func(subject string, g *Gain) {
		if g == nil {
			return
		}
		verdict := "this data can't tell the two apart"
		if g.Clear() && g.Value > 0 {
			verdict = "better"
		} else if g.Clear() {
			verdict = "worse"
		}
		sentences = append(sentences, fmt.Sprintf("%s: %s (%+.1f points of balanced accuracy; 95%% interval %+.1f to %+.1f).",
			subject, verdict, 100*g.Value, 100*g.Interval.Low, 100*g.Interval.High))
	}
	say("Choosing the group", c.Gain)
	say("Scoring stages", c.StageGain)
	return sentences
}

func (c *Comparison) headline() string {
	return fmt.Sprintf("%d fixed and %d broken, of %s.", len(c.Fixed), len(c.Broken), c.Size)
}

func (c *Comparison) cells() [][]string {
	return cells(column{"before", c.Before}, column{"after", c.After})
}

// lists returns what was broken and what was fixed, under a heading each.
func (c *Comparison) lists(heading, item string, quote func(string) string) (text string) {
	list := func(title string, changes []Change) {
		if len(changes) > 0 {
			text += fmt.Sprintf(heading, title)
		}
		for _, change := range changes[:min(len(changes), maxListed)] {
			text += fmt.Sprintf("%s%s is %s: %s → %s\n", item, quote(change.ID), change.Label, change.Before, change.After)
		}
		if len(changes) > maxListed {
			text += fmt.Sprintf("%sand %d more; --format json has them all\n", item, len(changes)-maxListed)
		}
	}
	list("Broken", c.Broken)
	list("Fixed", c.Fixed)
	return text
}

func asLines(sentences []string, ending string) (text string) {
	for _, sentence := range sentences {
		text += sentence + ending
	}
	return text
}

// Text returns the comparison as a report for people.
func (c *Comparison) Text() string {
	return c.headline() + "\n" + table(c.cells()) + "  " + intervalNote + asLines(c.verdicts(), "\n") + c.lists("\n%s:\n", "  ", rules.Printable)
}

// Markdown returns the comparison as a comment for a review.
func (c *Comparison) Markdown() string {
	text := "**" + c.headline() + "**\n\n"
	for _, row := range slices.Insert(c.cells(), 1, []string{"---", "---", "---"}) {
		text += "| " + strings.Join(row, " | ") + " |\n"
	}
	return text + "\n" + asLines(c.verdicts(), "\n\n") + intervalNote + c.lists("\n### %s\n\n", "- ", diff.Code)
}

// Text returns what fitting did, as a report for people.
func (f *Fitted) Text() string {
	text := fmt.Sprintf("%s.\n", f.Score.Size)
	if !slices.ContainsFunc(f.Signals, func(s FittedSignal) bool { return s.Turns > 0 }) {
		return fmt.Sprintf("%s in %s, with no labels, so only the threshold is set.\n%s",
			counted(f.Score.Turns, "turn"), counted(f.Score.Rows, "conversation"), f.budgetText())
	}
	for _, s := range f.Signals {
		if s.Kept != "" {
			text += fmt.Sprintf("  %s: not fitted, since %s\n", s.Name, s.Kept)
		} else {
			text += fmt.Sprintf("  %s: %s, from %s\n", s.Name, counted(s.Terms, "term"), counted(s.Turns, "turn"))
		}
	}
	if f.Folds == 0 {
		return text + f.budgetText()
	}
	c := f.Comparison
	columns := append([]column{{"before", c.Before}, {"after", c.After}}, f.Score.languageColumns()...)
	for i := range columns[2:] {
		columns[2+i].heading = "after: " + columns[2+i].heading
	}
	text += fmt.Sprintf("\nCross-validated by %s, in %d folds:\n%s  %s%s", f.SplitBy, f.Folds, table(cells(columns...)), intervalNote, asLines(c.verdicts(), "\n"))
	if f.FromScratch {
		text += "If the pack was fitted to these rows before, its figures under \"before\" flatter it.\n"
	} else {
		text += "If the pack was fitted to these rows before, both columns flatter it; --from-scratch gives a fair \"after\".\n"
	}
	return text + f.budgetText()
}

func (f *Fitted) budgetText() string {
	if f.Budget == nil {
		return ""
	}
	with, without := f.Score.Pack, f.Budget.Without
	text := fmt.Sprintf("\n%s is %g, which comes nearest to the share: %s of turns go to regular, against %s with the inherited value.\n",
		thresholdParam, f.Budget.Threshold, percent(with[RegularShare].Value), percent(without[RegularShare].Value))
	if recall, defined := with[ComplexRecall]; defined {
		text += fmt.Sprintf("Of the complex turns, %s then go to regular, against %s.\n", percent(1-recall.Value), percent(1-without[ComplexRecall].Value))
	}
	return text
}
