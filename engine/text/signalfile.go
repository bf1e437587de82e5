package text

import (
	"cmp"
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
	Description string // the comment at the top of its file
	// Weights holds each term once. Of a signal that was read from a file, it
	// holds only those that count in every language: see [Signal.AllWeights].
	Weights []Weight

	sections []section
}

// A Weight is what a term is worth.
type Weight struct {
	Term     string  `json:"term"`
	Weight   float64 `json:"weight"`
	Language string  `json:"language,omitzero"` // as in a Term
}

// A section is the part of a signal's file after a line such as "[de]", or before the first of those.
type section struct {
	language string
	text     string
	file     *rules.File
	offset   int      // of text in the file
	lists    []string // those that its terms may name
}

// AllWeights returns the weights that count in every language, and then each language's own.
func (s Signal) AllWeights() []Weight {
	all := slices.Clip(s.Weights)
	for _, section := range s.sections {
		weights, _ := section.parse()
		all = append(all, weights...)
	}
	return all
}

// weightsIn returns a language's own weights.
func (s Signal) weightsIn(language string) (weights []Weight) {
	if i := slices.IndexFunc(s.sections, func(s section) bool { return s.language == language }); i >= 0 {
		weights, _ = s.sections[i].parse()
	}
	return weights
}

// Text returns the signal as a file: its description in comments, then a line
// for each term, sorted, with a tab and its weight to three decimals. Each
// language's own follow its name. A term that then weighs nothing is left out.
func (s Signal) Text() []byte {
	var b []byte
	for line := range strings.Lines(s.Description) {
		b = fmt.Appendln(b, strings.TrimSpace("# "+line))
	}
	language := ""
	for _, w := range slices.SortedFunc(slices.Values(s.AllWeights()), byTerm) {
		weight := rounded(w.Weight)
		if weight == 0 {
			continue
		}
		if w.Language != language {
			b, language = fmt.Appendf(b, "[%s]\n", w.Language), w.Language
		}
		b = fmt.Appendf(b, "%s\t%s\n", w.Term, strconv.FormatFloat(weight, 'f', -1, 64))
	}
	return b
}

func byTerm(a, b Weight) int {
	return cmp.Or(strings.Compare(a.Language, b.Language), strings.Compare(a.Term, b.Term))
}

// parseSignal reads a signal's file. Its lines may come in any order, and spaces
// may stand for the tab. The terms of a language wait for a message in it, and
// are read now only if they may be faulty.
func parseSignal(written *rules.Signal, words rules.Words) (s Signal, problems rules.Problems) {
	const maxProblems = 10
	f, sections := written.File, cutSections(written.File, words.ListNames())
	s = Signal{Name: written.Name.Value, Description: description(f.Text), sections: sections[1:]}
	s.Weights, problems = sections[0].parse()
	if written.Checked() {
		return s, problems
	}
	if strings.TrimSpace(f.Text) == "" {
		problems = append(problems, f.At(1, 1).Problem("the file is empty; to turn a signal off, write the one line: <bias> 0"))
	}
	languages := words.LanguageNames()[min(1, len(words.Languages)):]
	for i, own := range s.sections {
		_, faults := own.parse()
		switch {
		case !slices.Contains(languages, own.language):
			faults = rules.Problems{own.problem(0, "expected, in brackets, one of the pack's languages other than the first"+rules.DidYouMean(own.language, languages))}
		case slices.ContainsFunc(s.sections[:i], func(earlier section) bool { return earlier.language == own.language }):
			faults = rules.Problems{own.problem(0, "this language has its terms already, further up")}
		}
		problems = append(problems, faults...)
	}
	return s, problems[:min(len(problems), maxProblems)]
}

// cutSections cuts a file at each line that starts with a bracket. The first section is that of every language.
func cutSections(f *rules.File, lists []string) []section {
	sections := []section{{text: f.Text, file: f, lists: lists}}
	for from := 0; ; from++ {
		n := strings.IndexByte(f.Text[from:], '[')
		if n < 0 {
			return sections
		}
		from += n
		if from == 0 || f.Text[from-1] == '\n' {
			last := &sections[len(sections)-1]
			last.text = f.Text[last.offset:from]
			heading, _, _ := strings.Cut(f.Text[from:], "\n")
			end := from + len(heading)
			sections = append(sections, section{strings.Trim(heading, "[] \t"), f.Text[end:], f, end, lists})
		}
	}
}

// description returns the comment at the top of a file.
func description(text string) (comments string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if comment, isComment := strings.CutPrefix(line, "#"); isComment {
			comments += strings.TrimSpace(comment) + "\n"
		} else if line != "" {
			break
		}
	}
	return strings.TrimSpace(comments)
}

// lineNumber returns where a line of the section, counted from 0, lies in the file.
func (s section) lineNumber(line int) int {
	return 1 + strings.Count(s.file.Text[:s.offset], "\n") + line
}

func (s section) problem(line int, message string) rules.Problem {
	return s.file.At(s.lineNumber(line), 1).Problem(message)
}

func (s section) parse() (weights []Weight, problems rules.Problems) {
	const maxProblems = 10
	weights = make([]Weight, 0, strings.Count(s.text, "\n")+1)
	lines := make([]int, 0, cap(weights)) // of each weight
	number := -1
	for line := range strings.Lines(s.text) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if w, fault := parseWeight(line, s.language, s.lists); fault == "" {
			weights, lines = append(weights, w), append(lines, number)
		} else if len(problems) < maxProblems {
			problems = append(problems, s.problem(number, fault))
		}
	}
	if first, again := repeated(weights); again > 0 {
		problems = append(problems, s.problem(lines[again], fmt.Sprintf("this term has a weight already, at line %d", s.lineNumber(lines[first]))))
	}
	return weights, problems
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

func parseWeight(line, language string, lists []string) (w Weight, fault string) {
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
	} else if language != "" && !spellsRoots(term) {
		return w, "no message has this term: " + ownTermForms
	}
	if list, found := listOf(term); found && !slices.Contains(lists, list) {
		return w, fmt.Sprintf("there is no word list %q%s", list, rules.DidYouMean(list, lists))
	}
	return Weight{term, weight, language}, ""
}
