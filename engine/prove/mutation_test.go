package prove

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/rules"
)

var (
	token = regexp.MustCompile(`"[^"]*"|[A-Za-z_][\w.]*|\d+(\.\d+)?|[<>=!]=|&&|\|\||\S`)
	swaps = map[string][]string{
		"<": {"<=", ">"}, "<=": {"<", "=="}, ">": {">=", "<"}, ">=": {">", "!="}, "==": {"!="}, "!=": {"=="}, "&&": {"||"}, "||": {"&&"},
		"+": {"-"}, "-": {"+"}, "!": {""}, "not": {""}, `"desk"`: {`"lab"`}, `"owner"`: {`"builder"`},
	}
)

// mutantsOf returns a condition with one operator or number changed, in each way.
func mutantsOf(condition string) (mutants []string) {
	for _, at := range token.FindAllStringIndex(condition, -1) {
		word := condition[at[0]:at[1]]
		others := swaps[word]
		if n, err := strconv.Atoi(word); err == nil {
			others = []string{strconv.Itoa(n + 1)}
		} else if _, err := strconv.ParseFloat(word, 64); err == nil {
			others = []string{"1" + word}
		} else if strings.HasPrefix(word, "input.task.") || strings.HasPrefix(word, "task.") {
			others = []string{word[:strings.LastIndexByte(word, '.')] + ".contractClear", word[:strings.LastIndexByte(word, '.')] + ".children"}
		}
		for _, other := range others {
			if other != word {
				mutants = append(mutants, condition[:at[0]]+other+condition[at[1]:])
			}
		}
	}
	return mutants
}

// mutantsOfPack returns the pack with one of its own routing rules, lets or Rego modules changed, in each way that loads.
// Each rule is also given an end.
func mutantsOfPack(e *engine.Engine) (mutants []func() (*engine.Engine, string)) {
	pack := e.Pack()
	add := func(f *rules.File, from int, old, next string) {
		mutants = append(mutants, func() (*engine.Engine, string) {
			lines := strings.SplitAfter(f.Text, "\n")
			text := strings.Join(lines[:from-1], "") + strings.Replace(strings.Join(lines[from-1:], ""), old, next, 1)
			edited, _ := engine.Compile(rules.Parse(pack.AllFiles().With(rules.NewFile(f.Name, []byte(text)))))
			return edited, f.Name + ":" + strconv.Itoa(from) + ": " + strings.TrimSpace(next)
		})
	}
	addLines := func(f *rules.File, from int, text string) {
		for i, line := range strings.Split(f.Text, "\n")[from-1:] {
			_, line, _ = strings.Cut(" "+line, regexp.MustCompile(`^ +(\w+: +)?('|>-)?`).FindString(" "+line))
			if line = strings.TrimSuffix(line, "'"); i > 0 && (line == "" || !strings.Contains(text, line)) && f.Kind() != rules.RegoFile {
				break
			}
			for _, mutant := range mutantsOf(line) {
				add(f, from+i, line, mutant)
			}
		}
	}
	for _, rule := range routingRules(e) {
		// Under a valid policy another rule gives the reason of launch-model-denied too. To see that takes a loop over the request.
		if !slices.Contains(pack.Files, rule.At.File) || rule.ID == "launch-model-denied" {
			continue
		}
		if rule.When.Value != "" {
			addLines(rule.At.File, rule.When.At.Line, rule.When.Value)
		}
		if rule.Until.IsZero() {
			add(rule.At.File, rule.At.Line, "id: "+rule.ID, "until: 2031-01-01\n    id: "+rule.ID)
		}
	}
	for _, let := range pack.OwnLets {
		if Covers(let.Point) {
			addLines(let.Expr.At.File, let.Expr.At.Line, let.Expr.Value)
		}
	}
	for _, f := range pack.Files.OfKind(rules.RegoFile) {
		addLines(f, 1, f.Text)
	}
	return mutants
}

func TestEachMutantGetsAnExampleOrAProof(t *testing.T) {
	needZ3(t)
	examples, _ := filepath.Glob("../../policies/examples/*")
	for _, path := range append(examples, "../../policies/default") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			e, seen := load(t, path), map[Verdict]int{}
			mutants := mutantsOfPack(e)
			newWriter(24).Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
			for _, mutant := range mutants[:rounds(min(len(mutants), 1+len(mutants)/40), len(mutants))] {
				next, name := mutant()
				if next == nil {
					continue
				}
				c := Compare(t.Context(), e, next, Solver{}, nil)
				checkExamples(t, c)
				if seen[c.Changes]++; c.Changes == Unknown || c.Loosens == Unknown {
					t.Errorf("%s: %s", name, describe(c))
				}
			}
			t.Log(seen)
		})
	}
}

func TestTheDefaultPackAndItsRegoTwinAreTheSame(t *testing.T) {
	needZ3(t)
	inCEL, inRego := load(t, "default"), load(t, "../../conformance/testdata/rego")
	for _, c := range []*Comparison{Compare(t.Context(), inCEL, inRego, Solver{}, nil), Compare(t.Context(), inRego, inCEL, Solver{}, nil)} {
		if c.Changes != No || c.Loosens != No {
			t.Error(describe(c))
		}
	}
}
