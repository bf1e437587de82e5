package quality

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/inspect"
	"signalbox/engine/text"
)

// A Score is how well a pack does on a Set.
type Score struct {
	Size
	Pack      Figures            `json:"pack"`
	Languages map[string]Figures `json:"languages"` // of the rows that name one
	// Length is the baseline of sending the longer half of the messages to primary.
	Length Figures `json:"length"`
	// Judged is what a judge would add, supposing that it is always right.
	Judged []Band `json:"judged"`
	// Misses is the turns that were got wrong, the most confident first.
	Misses []Miss `json:"misses"`
}

// Size says how much data a Set holds.
type Size struct {
	Rows     int `json:"rows"`
	Turns    int `json:"turns"`
	Sources  int `json:"sources"`
	Unjudged int `json:"unjudged"` // as in a Set
}

// A Miss is a turn whose choice, or whose score for the stage, goes against a label.
type Miss struct {
	ID    string   `json:"id"`
	Label string   `json:"label"`
	Score float64  `json:"score"` // the difficulty or, if the label is the stage's, the competence
	Fired []string `json:"fired"`

	distance float64
}

// Measure plays a Set under a pack.
func Measure(e *engine.Engine, set *Set) (*Score, error) {
	f := folds{{e, set.conversations}}
	played, err := f.play(append([]variant{{}}, f.bandVariants(set)...)...)
	if err != nil {
		return nil, err
	}
	return f.score(set, played[0], played[1:]), nil
}

func (s *Set) size() Size {
	size := Size{Rows: len(s.conversations), Sources: countBy(s.conversations, bySource), Unjudged: s.Unjudged}
	for _, c := range s.conversations {
		for _, t := range c.turns {
			if !t.repeated {
				size.Turns++
			}
		}
	}
	return size
}

// score sums up the outcomes of the pack as it is, and those of its bandVariants.
func (f folds) score(set *Set, outcomes []*outcome, judged [][]*outcome) *Score {
	s := &Score{
		Size: set.size(), Pack: measure(outcomes, metrics...), Languages: map[string]Figures{},
		Length: lengthAlone(outcomes, inspect.Vocabulary(f[0].engine)), Judged: bands(judged), Misses: misses(outcomes),
	}
	byLanguage := map[string][]*outcome{}
	for _, o := range outcomes {
		if o.of.language != "" {
			byLanguage[o.of.language] = append(byLanguage[o.of.language], o)
		}
	}
	for language, some := range byLanguage {
		s.Languages[language] = measure(some, metrics...)
	}
	return s
}

func lengthAlone(outcomes []*outcome, words *text.Vocabulary) Figures {
	guesses, lengths := make([]*outcome, len(outcomes)), make([]float64, len(outcomes))
	for i, o := range outcomes {
		for part := range o.of.message(o.turn, words) {
			lengths[i] += float64(utf8.RuneCount(part))
		}
		guesses[i] = &outcome{turn: o.turn, of: o.of, difficulty: lengths[i]}
	}
	slices.Sort(lengths)
	for _, guess := range guesses {
		if guess.difficulty > lengths[(len(lengths)-1)/2] {
			guess.group = branch.Primary
		}
	}
	return measure(guesses, BalancedAccuracy, ComplexRecall, SimpleRecall, Accuracy, RegularShare, DifficultyAUC)
}

func misses(outcomes []*outcome) (all []Miss) {
	for _, o := range outcomes {
		if label, score, missed := o.miss(); missed {
			all = append(all, Miss{o.id, label, score, o.firedNames(), math.Abs(score - even)})
		}
	}
	slices.SortStableFunc(all, func(a, b Miss) int { return cmp.Compare(b.distance, a.distance) })
	return all
}
