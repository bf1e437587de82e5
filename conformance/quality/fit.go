package quality

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"signalbox/engine"
	"signalbox/engine/inspect"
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
	// Extra is learnt from, and never measured.
	Extra Set
}

// Fitted is new signals for a pack, and how well they did on turns that they had not seen.
type Fitted struct {
	Signals     []FittedSignal `json:"signals"`
	FromScratch bool           `json:"fromScratch"`
	Folds       int            `json:"folds"`   // 0 if only a share was set
	SplitBy     string         `json:"splitBy"` // source or conversation

	// Comparison sets the pack as it was against the fitted one, and Score is that of the fitted one.
	// Both are cross-validated.
	Comparison *Comparison `json:"comparison"`
	Score      *Score      `json:"score"`
	// Worse is set if the new signals choose groups, or score stages, clearly worse than the old ones.
	Worse bool `json:"worse"`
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

// A fitter holds what each fold learns from.
type fitter struct {
	base    *engine.Engine
	options Options
	targets []target
	corpus  *corpus
	// inherited holds the weights that each signal starts from.
	inherited map[string][]text.Weight
}

func newFitter(base *engine.Engine, set *Set, options Options) *fitter {
	f := &fitter{base: base, options: options, corpus: &corpus{words: inspect.Vocabulary(base), numbers: map[termKey]int32{}}, inherited: map[string][]text.Weight{}}
	if !options.FromScratch {
		for _, signal := range inspect.Vocabulary(base).Signals {
			f.inherited[signal.Name] = signal.AllWeights()
		}
	}
	f.corpus.add(set.conversations, false)
	f.corpus.add(options.Extra.conversations, true)
	f.corpus.dropRare(f.inherited)
	return f
}

// Fit fits the signals of a pack to a Set, and cross-validates them. The same input always gives the same weights.
// A RegularShare needs no labels: if there are too few to fit a signal, only the threshold is set.
func Fit(base *engine.Engine, set *Set, options Options) (*Fitted, error) {
	budgeted := options.RegularShare != 0
	if _, mayVary := PrimaryFrom(base.Pack()); budgeted && !mayVary {
		return nil, fmt.Errorf("a share can't be set, since the pack has no param %s that a later layer may change", thresholdParam)
	}
	conversations := countBy(set.conversations, byOpening)
	if conversations < foldCount && !budgeted {
		return nil, fmt.Errorf("fitting needs at least %d conversations, and there are %d", foldCount, conversations)
	}
	f := newFitter(base, set, options)
	fitted := &Fitted{Signals: f.chooseTargets(conversations), FromScratch: options.FromScratch, layer: f.emptyLayer()}
	played := folds{{base, set.conversations}}
	if f.targets != nil {
		var err error
		if played, err = f.fitSignals(fitted, set); err != nil {
			return nil, err
		}
	} else if !budgeted {
		return nil, nothingToFit(fitted.Signals)
	}
	return fitted, played.validate(fitted, base, set, options.RegularShare)
}

// fitSignals fits them to the whole set. It returns the set in folds, each with a pack that was fitted without it.
func (f *fitter) fitSignals(fitted *Fitted, set *Set) (played folds, err error) {
	key, splitBy := independent(set.conversations)
	parts := split(set.conversations, key, foldCount)
	layers, err := f.learnWithout(append(parts, nil), key)
	if err != nil {
		return nil, err
	}
	fitted.Folds, fitted.SplitBy, fitted.layer = len(parts), splitBy, layers[len(parts)]
	for _, signal := range fitted.layer.signals {
		fitted.Signals[slices.IndexFunc(fitted.Signals, func(s FittedSignal) bool { return s.Name == signal.Name })].Terms = len(signal.Weights)
	}
	for i, part := range parts {
		e, err := layers[i].over(f.base)
		if err != nil {
			return nil, err
		}
		played = append(played, fold{e, part})
	}
	return played, nil
}

func (f *fitter) emptyLayer() layer { return layer{name: f.base.Pack().Name + "-fitted"} }

// chooseTargets keeps the targets that the pack has and the labels can teach, and reports on each.
func (f *fitter) chooseTargets(conversations int) (report []FittedSignal) {
	for _, t := range targets {
		l := t.lesson(f.corpus, func(*example) bool { return false })
		s := FittedSignal{Name: t.name, Turns: len(l.examples)}
		switch {
		case !slices.Contains(inspect.Vocabulary(f.base).SignalNames(), t.name):
			s.Kept = "the pack has no such signal"
		case f.base.Pack().IsFinal(rules.SignalPart, t.name):
			s.Kept = "it is final"
		case l.byLanguage() == nil:
			s.Kept = fmt.Sprintf("it needs %d turns labelled each way, in one language", fewestOfALabel)
		case conversations < foldCount:
			s.Kept = fmt.Sprintf("it needs %d conversations", foldCount)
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

// learnWithout fits a layer for each part, from the examples that share no key with it. So an
// extra row from a source that is being measured, such as a translation of its turns, is left out too.
func (f *fitter) learnWithout(parts [][]*conversation, key func(*conversation) string) ([]layer, error) {
	layers := make([]layer, len(parts))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, part := range parts {
		heldOut := map[string]bool{}
		for _, c := range part {
			heldOut[key(c)] = true
		}
		workers.Go(func() (err error) {
			layers[i], err = f.learn(func(e *example) bool { return heldOut[key(e.of)] })
			return err
		})
	}
	return layers, workers.Wait()
}

func (f *fitter) learn(heldOut func(*example) bool) (fitted layer, err error) {
	fitted = f.emptyLayer()
	for _, t := range f.targets {
		signal, err := t.lesson(f.corpus, heldOut).learn(f.inherited[t.name])
		if err != nil {
			return layer{}, err
		}
		fitted.signals = append(fitted.signals, signal)
	}
	return fitted, nil
}

// validate plays each fold under the base and under its own pack, with a threshold for the share unless that is 0.
func (f folds) validate(fitted *Fitted, base *engine.Engine, set *Set, share float64) error {
	variants := append([]variant{{under: base}, {}}, f.bandVariants(set)...)
	if share != 0 {
		threshold, err := f.thresholdFor(share)
		if err != nil {
			return err
		}
		fitted.Budget, fitted.layer.params = &Budget{Threshold: threshold}, map[string]float64{thresholdParam: threshold}
		for i := range variants[1:] {
			params := maps.Clone(fitted.layer.params)
			maps.Copy(params, variants[1+i].params)
			variants[1+i].params = params
		}
		variants = append(variants, variant{})
	}
	played, err := f.play(variants...)
	if err != nil {
		return err
	}
	before, after, judged := played[0], played[1], played[2:]
	fitted.Comparison = compare(before, after, set)
	fitted.Worse = fitted.Comparison.worse()
	if share != 0 { // what a share costs was asked for, so only the signals can be worse
		without := judged[len(judged)-1]
		judged, fitted.Budget.Without, fitted.Worse = judged[:len(judged)-1], measure(without, metrics...), compare(before, without, set).worse()
	}
	fitted.Score = f.score(set, after, judged)
	return nil
}
