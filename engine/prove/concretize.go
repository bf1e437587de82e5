package prove

import (
	"fmt"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"signalbox/engine/prove/internal/smt"
)

// concretize makes up a text for each input that a model leaves open, so that the tests of it come out as the model has them.
func (t *translator) concretize(model *smt.Model) concreteModel {
	r, uses := concreteModel{model, map[*smt.Term]*smt.Term{}}, map[*smt.Term][]*smt.Term{}
	for _, call := range model.Calls {
		for _, arg := range call.Args {
			if m := t.funcInfos[call.Func]; m != nil && m.evaluate != nil && !model.Value(arg).IsConstant() {
				uses[model.Value(arg)] = append(uses[model.Value(arg)], call)
			}
		}
	}
	var taken []string
	for _, call := range model.Calls {
		if m := t.funcInfos[call.Func]; call.Sort != smt.Text || m != nil && !m.isSent || r.constant(call) != nil {
			continue
		}
		open := model.Value(call)
		tests := slices.Clone(uses[open])
		for i := 0; i < len(tests); i++ { // and those of the texts that are made from it
			if made := model.Value(tests[i]); made != open && !slices.ContainsFunc(tests[:i], func(t *smt.Term) bool { return model.Value(t) == made }) {
				tests = append(tests, uses[made]...)
			}
		}
		best := t.bestText(r, open, tests, taken)
		if !t.HasText(best) {
			t.generated = put(t.generated, best, true)
		}
		r.texts[open], taken = t.Text(best), append(taken, best)
	}
	for _, call := range model.Calls {
		if call.Sort == smt.Text {
			r.evaluate(t.funcInfos[call.Func], call)
		}
	}
	return r
}

// bestText returns the candidate that gets the fewest tests wrong. Above all it must be valid, and it should be new.
func (t *translator) bestText(r concreteModel, open *smt.Term, tests []*smt.Term, taken []string) (best string) {
	const invalid, wrong, notNew = 1 << 20, 4, 1
	least := -1
	for _, candidate := range t.candidates(r, tests) {
		trial, cost := r.clone(), 0
		trial.texts[open] = t.ScratchText(candidate)
		if t.HasText(candidate) && !t.generated[candidate] || slices.Contains(taken, candidate) {
			cost += notNew
		}
		for _, test := range tests {
			m := t.funcInfos[test.Func]
			switch _, actual := trial.evaluate(m, test); {
			case actual == nil || actual == trial.constant(test) || actual.Sort == smt.Text && actual.Text() == trial.constant(test).Text():
			case m.longest > 0 && actual == smt.False:
				cost += invalid
			default:
				cost += wrong
			}
		}
		if least < 0 || cost < least {
			best, least = candidate, cost
		}
		if least == 0 {
			break
		}
	}
	return best
}

// candidates returns texts that are likely to pass the tests that a model has passing.
func (t *translator) candidates(r concreteModel, tests []*smt.Term) (candidates []string) {
	var start, end string
	var within, seeds []string
	length := 0
	for _, test := range tests {
		m, guess := t.funcInfos[test.Func], r.Value(test)
		switch s := m.substring; {
		case s != nil && guess == smt.False:
		case s != nil && s.place == atStart:
			start = max(start, s.sought)
		case s != nil && s.place == atEnd && len(s.sought) > len(end):
			end = s.sought
		case s != nil && s.place == anywhere:
			within = append(within, s.sought)
		case test.Func == t.functions[lengthFunction]:
			length = int(min(guess.Number().Num().Int64(), maxGenerated))
		case guess.Sort == smt.Text && guess.IsConstant():
			seeds = append(seeds, guess.Text(), strings.ToUpper(guess.Text()), " "+guess.Text())
			seeds = append(seeds, strings.FieldsFunc(guess.Text(), func(c rune) bool { return strings.ContainsRune("/:@ ", c) })...) // it may be joined of parts
		}
		for _, hint := range m.hints {
			seeds = append(append(seeds, samplesOf(hint)...), hint, strings.NewReplacer("*", "x", "?", "x").Replace(hint))
		}
		for _, arg := range test.Args {
			if other := r.constant(arg); other != nil && other.Sort == smt.Text && other.Text() != "" {
				seeds = append(seeds, other.Text()+"x", "x"+other.Text(), other.Text()[:1], other.Text()[len(other.Text())-1:])
			}
		}
	}
	fillers := []string{"other", "another", "", "x", "0", "z9", "A", "-", "1.0.0", " ", "\u200b"}
	for i := range 8 {
		fillers = append(fillers, fmt.Sprint("other", i+2))
	}
	for _, filler := range slices.Concat(fillers, seeds[:min(len(seeds), maxSeeds)]) {
		middle := filler
		if within != nil {
			middle = filler + strings.Join(within, filler) + filler
		}
		padding := strings.Repeat("x", max(length-utf8.RuneCountInString(start+middle+end), 0))
		candidates = append(candidates, start+middle+padding+end)
	}
	for _, seed := range seeds[:min(len(seeds), maxSeeds)] {
		candidates = append(candidates, seed, seed+"x", "x"+seed, seed+end, start+seed)
	}
	candidates = append(candidates, start, end, start+strings.Join(within, "")+end, strings.ToUpper(candidates[0]))
	for overlap := range min(len(start), len(end)) {
		candidates = append(candidates, start+end[overlap+1:])
	}
	return slices.DeleteFunc(candidates, func(s string) bool { return !utf8.ValidString(s) })
}

const (
	maxGenerated = 1 << 10 // characters
	maxSeeds     = 100
)

// samplesOf returns some texts that a regular expression is likely to match, the shortest first.
func samplesOf(pattern string) (samples []string) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 16 {
		var b strings.Builder
		writeSample(&b, re, func(n int) int { return random.IntN(min(n, i+1)) })
		if !slices.Contains(samples, b.String()) {
			samples = append(samples, b.String())
		}
	}
	return samples
}

func writeSample(b *strings.Builder, re *syntax.Regexp, choose func(n int) int) {
	const plain = "1a0x9zA-._/ " // characters to prefer
	parts := re.Sub
	switch re.Op {
	case syntax.OpLiteral:
		b.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		b.WriteByte(plain[choose(4)])
	case syntax.OpCharClass:
		var options, ends []rune
		for bounds := range slices.Chunk(re.Rune, 2) {
			ends = append(ends, bounds...)
			options = append(options, slices.DeleteFunc([]rune(plain), func(c rune) bool { return c < bounds[0] || c > bounds[1] })...)
		}
		if options = append(options, ends...); len(options) > 0 {
			b.WriteRune(options[choose(len(options))])
		}
	case syntax.OpAlternate:
		parts = []*syntax.Regexp{re.Sub[choose(len(re.Sub))]}
	case syntax.OpStar:
		parts = slices.Repeat(parts, choose(3))
	case syntax.OpPlus:
		parts = slices.Repeat(parts, 1+choose(3))
	case syntax.OpQuest:
		parts = slices.Repeat(parts, choose(2))
	case syntax.OpRepeat:
		parts = slices.Repeat(parts, max(re.Min, []int{re.Min, re.Max}[choose(2)]))
	}
	for _, part := range parts {
		if b.Len() < maxGenerated {
			writeSample(b, part, choose)
		}
	}
}
