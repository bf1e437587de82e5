package text

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"signalbox/rules"
)

// maxWeight keeps every sum finite.
const maxWeight = 1000

// A Signal is a table of terms and their weights.
type Signal struct {
	Name        string
	Description string   // the comment at the top of its file
	Weights     []Weight // each term once
}

// A Weight is what a term is worth.
type Weight struct {
	Term   string  `json:"term"`
	Weight float64 `json:"weight"`
}

// Text returns the signal as a file: its description in comments, then a line
// for each term, sorted, with a tab and its weight to three decimals. A term
// that then weighs nothing is left out.
func (s Signal) Text() []byte {
	var b []byte
	for line := range strings.Lines(s.Description) {
		b = fmt.Appendln(b, strings.TrimSpace("# "+line))
	}
	for _, w := range slices.SortedFunc(slices.Values(s.Weights), byTerm) {
		if weight := rounded(w.Weight); weight != 0 {
			b = fmt.Appendf(b, "%s\t%s\n", w.Term, strconv.FormatFloat(weight, 'f', -1, 64))
		}
	}
	return b
}

func byTerm(a, b Weight) int { return strings.Compare(a.Term, b.Term) }

// parseSignal reads a signal's file. Its lines may come in any order, and spaces may stand for the tab.
func parseSignal(name string, f *rules.File, lists []string) (Signal, rules.Problems) {
	const maxProblems = 10
	s := Signal{Name: name, Weights: make([]Weight, 0, strings.Count(f.Text, "\n")+1)}
	var problems rules.Problems
	var lines []int // of each weight
	number := 0
	for line := range strings.Lines(f.Text) {
		number++
		line = strings.TrimSpace(line)
		comment, isComment := strings.CutPrefix(line, "#")
		switch {
		case isComment && len(s.Weights) == 0:
			s.Description += strings.TrimSpace(comment) + "\n"
		case isComment || line == "":
		default:
			w, fault := parseWeight(line, lists)
			if fault == "" {
				s.Weights, lines = append(s.Weights, w), append(lines, number)
			} else if len(problems) < maxProblems {
				problems = append(problems, rules.Pos{File: f, Line: number, Column: 1}.Problem(fault))
			}
		}
	}
	s.Description = strings.TrimSpace(s.Description)
	if strings.TrimSpace(f.Text) == "" {
		problems = append(problems, f.At(1, 1).Problem("the file is empty; to turn a signal off, write the one line: <bias> 0"))
	}
	if first, again := repeated(s.Weights); again > 0 {
		problems = append(problems, rules.Pos{File: f, Line: lines[again], Column: 1}.Problem(fmt.Sprintf("this term has a weight already, at line %d", lines[first])))
	}
	return s, problems
}

// repeated returns the indexes of a term that comes twice, or zeros.
func repeated(weights []Weight) (first, again int) {
	ascending := true
	for i := 1; i < len(weights) && ascending; i++ {
		ascending = weights[i-1].Term < weights[i].Term
	}
	if ascending {
		return 0, 0
	}
	seen := make(map[string]int, len(weights))
	for i, w := range weights {
		if first, found := seen[w.Term]; found {
			return first, i
		}
		seen[w.Term] = i
	}
	return 0, 0
}

func parseWeight(line string, lists []string) (w Weight, fault string) {
	cut := strings.LastIndexAny(line, " \t")
	weight, err := strconv.ParseFloat(line[cut+1:], 64)
	switch {
	case cut < 0 || err != nil:
		return w, "expected a term and then its weight, such as: not work 1.25"
	case !(math.Abs(weight) <= maxWeight):
		return w, fmt.Sprintf("a weight lies between -%d and %[1]d", maxWeight)
	}
	term := fold(strings.TrimRight(line[:cut], " \t"))
	if !isTerm(term) {
		return w, "no message has this term: " + termForms
	}
	if list, found := listOf(term); found && !slices.Contains(lists, list) {
		return w, fmt.Sprintf("there is no word list %q%s", list, rules.DidYouMean(list, lists))
	}
	return Weight{term, weight}, ""
}
