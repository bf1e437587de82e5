// Package estimate says what routing would have saved on a person's own history.
// It plays each saved conversation under a pack, and prices the recorded tokens
// on the group that each turn would have gone to.
//
// It supposes that both models would use the same tokens and do the work equally
// well. Nothing in a saved conversation can show that.
package estimate

import (
	"context"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/codec/history"
	"signalbox/engine/inspect"
)

// UsualPrices are some common prices of a cheap model, as fractions of a strong one's.
var UsualPrices = []float64{0.2, 0.4, 0.6, 0.8}

// otherThresholds are the values of primaryFrom that are tried beside the pack's own.
var otherThresholds = []float64{0.3, 0.4, 0.5, 0.6, 0.7}

// maxText is how much of a message is judged. A conversation is held whole while it is played, so this bounds its memory.
const maxText = 128 << 10

// Options say what to estimate.
type Options struct {
	// RegularPrices are prices of the regular model, as fractions of the primary one's.
	RegularPrices []float64
	Rates         Rates
	Since         time.Time // or zero
	Context       engine.Context
	Samples       int // how many turns to quote
	// Input is read for the path "-".
	Input    io.Reader
	Progress func(done, total int64) // as history.Reader has it
}

// An estimator adds up conversations. It is safe for concurrent use.
type estimator struct {
	Options
	// The variants of the pack, and the primaryFrom of each. The pack itself comes first.
	engines    []*engine.Engine
	thresholds []float64

	mu sync.Mutex
	tally
}

// Run estimates the saving on the conversations in some files and folders.
// If it finds nothing to estimate, the error is a *NothingError.
func Run(e *engine.Engine, paths []string, options Options) (*Report, error) {
	s := &estimator{Options: options}
	err := s.vary(e)
	if err != nil {
		return nil, err
	}
	s.tally = s.newTally()

	players, failed := errgroup.WithContext(context.Background())
	players.SetLimit(runtime.GOMAXPROCS(0))
	play := func(c *history.Conversation) error {
		players.Go(func() error { return s.add(c) })
		return context.Cause(failed)
	}
	reader := &history.Reader{Words: inspect.Vocabulary(e), Since: options.Since, MaxText: maxText, Progress: options.Progress}
	files := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" })
	err = reader.Read(files, play)
	if err == nil && len(files) < len(paths) {
		err = reader.ReadStream("-", options.Input, play)
	}
	if playErr := players.Wait(); playErr != nil {
		return nil, playErr
	} else if err != nil {
		return nil, err
	}
	return s.report(reader.Summary)
}

func (s *estimator) vary(e *engine.Engine) error {
	own, mayVary := quality.PrimaryFrom(e.Pack())
	s.engines, s.thresholds = []*engine.Engine{e}, []float64{own}
	for _, value := range otherThresholds {
		if mayVary && value != own {
			varied, err := quality.WithPrimaryFrom(e, value)
			if err != nil {
				return err
			}
			s.engines, s.thresholds = append(s.engines, varied), append(s.thresholds, value)
		}
	}
	return nil
}

func (s *estimator) add(c *history.Conversation) error {
	one, err := s.play(c)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tally.add(&one, s.Samples)
	return nil
}
