package quality

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"signalbox/engine"
	"signalbox/engine/text"
	"signalbox/rules"
)

// foldCount is how many parts a Set is cut into for cross-validation.
const foldCount = 5

// Options say how to fit. The zero value is right for most uses.
type Options struct {
	// FromScratch starts from no weights, and not from the inherited ones. Without
	// it, cross-validation flatters a pack that was fitted to the same rows before.
	FromScratch bool
	// RegularShare, unless it is 0, sets the threshold so that about this share of the turns goes to regular.
	RegularShare float64
	// Extra is learnt from in every fold, and never measured.
	Extra Set
}

// Fitted is new signals for a pack, and how well they did on turns that they had not seen.
type Fitted struct {
	Signals     []FittedSignal `json:"signals"`
	FromScratch bool           `json:"fromScratch"`
	Folds       int            `json:"folds"`
	SplitBy     string         `json:"splitBy"` // source or conversation

	// Comparison sets the pack as it was against the fitted one, and Score is that of the fitted one.
	// Both are cross-validated.
	Comparison *Comparison `json:"comparison"`
	Score      *Score      `json:"score"`
	// Budget is set if Options asked for a share.
	Budget *Budget `json:"budget"`

	layer layer
}

// A FittedSignal says what became of one signal.
type FittedSignal struct {
	Name  string `json:"name"`
	Turns int    `json:"turns"` // that bear on it
	Terms int    `json:"terms"`
	// Kept says why the signal was left as it was, if it was.
	Kept string `json:"kept,omitempty"`
}

// A Budget is a threshold that was set for a share of turns to regular.
type Budget struct {
	Threshold float64 `json:"primaryFrom"`
	// Without is how the fitted pack does with the inherited threshold.
	Without Figures `json:"without"`
}

// A fitter holds what each fold learns from.
type fitter struct {
	base     *engine.Engine
	options  Options
	targets  []target
	examples []example
}

// Fit fits the signals of a pack to a Set, and cross-validates them. The same input always gives the same weights.
func Fit(base *engine.Engine, set *Set, options Options) (*Fitted, error) {
	if options.RegularShare != 0 && !mayVary(base.Pack(), thresholdParam) {
		return nil, fmt.Errorf("a share can't be set, since the pack has no param %s that a later layer may change", thresholdParam)
	}
	if n := countBy(set.conversations, byOpening); n < foldCount {
		return nil, fmt.Errorf("fitting needs at least %d conversations, and there are %d", foldCount, n)
	}
	v := base.Vocabulary()
	f := fitter{base: base, options: options, examples: append(examples(v, set.conversations, false), examples(v, options.Extra.conversations, true)...)}
	fitted := &Fitted{Signals: f.chooseTargets(), FromScratch: options.FromScratch}
	if f.targets == nil {
		return nil, nothingToFit(fitted.Signals)
	}
	key, splitBy := independent(set.conversations)
	parts := split(set.conversations, key, foldCount)
	layers, err := f.learnWithout(append(parts, nil))
	if err != nil {
		return nil, err
	}
	fitted.Folds, fitted.SplitBy, fitted.layer = len(parts), splitBy, layers[len(parts)]
	for _, signal := range fitted.layer.signals {
		fitted.Signals[slices.IndexFunc(fitted.Signals, func(s FittedSignal) bool { return s.Name == signal.Name })].Terms = len(signal.Weights)
	}
	return fitted, f.validate(fitted, set, parts, layers)
}

// chooseTargets keeps the targets that the pack has and the labels can teach, and reports on each.
func (f *fitter) chooseTargets() (report []FittedSignal) {
	for _, t := range targets {
		l := t.lesson(f.examples)
		s := FittedSignal{Name: t.name, Turns: len(l.examples)}
		switch {
		case !slices.Contains(f.base.Vocabulary().SignalNames(), t.name):
			s.Kept = "the pack has no such signal"
		case f.base.Pack().IsFinal(rules.SignalPart, t.name):
			s.Kept = "it is final"
		case !l.enough():
			s.Kept = fmt.Sprintf("it needs %d turns labelled each way", fewestOfALabel)
		default:
			f.targets = append(f.targets, t)
		}
		report = append(report, s)
	}
	return report
}

func nothingToFit(signals []FittedSignal) error {
	message := "no signal can be fitted"
	for _, s := range signals {
		message += fmt.Sprintf("\n  %s: %s", s.Name, s.Kept)
	}
	return errors.New(message)
}

// learnWithout fits a layer for each part, from every example that is not in it.
func (f *fitter) learnWithout(parts [][]*conversation) ([]layer, error) {
	layers := make([]layer, len(parts))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, part := range parts {
		heldOut := map[*conversation]bool{}
		for _, c := range part {
			heldOut[c] = true
		}
		workers.Go(func() (err error) {
			layers[i], err = f.learn(slices.DeleteFunc(slices.Clone(f.examples), func(e example) bool { return heldOut[e.of] }))
			return err
		})
	}
	return layers, workers.Wait()
}

func (f *fitter) learn(examples []example) (layer, error) {
	fitted := layer{name: f.base.Pack().Name + "-fitted"}
	for _, t := range f.targets {
		signal := text.Signal{Name: t.name}
		if inherited := f.base.Vocabulary().Signals; !f.options.FromScratch {
			signal = inherited[slices.IndexFunc(inherited, func(s text.Signal) bool { return s.Name == t.name })]
		}
		if l := t.lesson(examples); l.enough() {
			var err error
			signal, err = l.learn(signal.Weights)
			if err != nil {
				return layer{}, err
			}
		}
		fitted.signals = append(fitted.signals, signal)
	}
	return fitted, nil
}

// validate plays each part under the layer that was fitted without it.
func (f *fitter) validate(fitted *Fitted, set *Set, parts [][]*conversation, layers []layer) (err error) {
	var before, after folds
	for i, part := range parts {
		e, err := layers[i].over(f.base)
		if err != nil {
			return err
		}
		before, after = append(before, fold{f.base, part}), append(after, fold{e, part})
	}
	if f.options.RegularShare != 0 {
		fitted.Budget, err = after.budget(f.options.RegularShare)
		if err != nil {
			return err
		}
		fitted.layer.params = map[string]float64{thresholdParam: fitted.Budget.Threshold}
		after, err = after.with(thresholdParam, fitted.Budget.Threshold)
		if err != nil {
			return err
		}
	}
	old, changed, err := playBoth(before, after, plainly)
	if err != nil {
		return err
	}
	fitted.Comparison = compare(old, changed, set)
	fitted.Score, err = after.score(set)
	return err
}

// budget finds, by halving, the threshold whose share of turns to regular is nearest to the one wanted.
func (f folds) budget(wanted float64) (*Budget, error) {
	outcomes, err := f.play(plainly)
	if err != nil {
		return nil, err
	}
	b := &Budget{Without: measure(outcomes, metrics...)}
	const steps = 1024 // of the threshold, from 0 to 1
	nearest := math.Inf(1)
	for low, high := 0, steps; high-low > 1; {
		middle := (low + high) / 2
		threshold := math.Round(float64(middle)/steps*1000) / 1000
		varied, err := f.with(thresholdParam, threshold)
		if err != nil {
			return nil, err
		}
		outcomes, err = varied.play(plainly)
		if err != nil {
			return nil, err
		}
		share := measure(outcomes, RegularShare)[RegularShare].Value
		if math.Abs(share-wanted) < nearest {
			nearest, b.Threshold = math.Abs(share-wanted), threshold
		}
		if share < wanted {
			low = middle
		} else {
			high = middle
		}
	}
	return b, nil
}
