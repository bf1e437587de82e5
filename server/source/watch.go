package source

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"aead.dev/minisign"

	"signalbox/engine"
	"signalbox/rules"
	"signalbox/rules/compare"
)

const (
	// dropDelay is how long the files must stay as they are before a change that
	// drops something goes live. Half of a pack is often a valid pack too.
	dropDelay = 30 * time.Second
	// retryAfter is the wait after BeforeServing has failed.
	retryAfter = 5 * time.Second

	maxErrorLength = 8 << 10 // cuts the report of a pack with very many faults
	maxListed      = 20
)

// A candidate is a valid pack that is not in service yet.
type candidate struct {
	*snapshot
	engine *engine.Engine
	due    time.Time
}

// Watch reloads the pack whenever it changes, until ctx ends. A pack that is
// broken, untrusted or fails its tests leaves the last good one in service.
func (s *Source) Watch(ctx context.Context, logger *slog.Logger) {
	if s.origin == nil {
		return
	}
	_ = s.Load(ctx) // it may still be going on; the status says how it ended
	s.logger = logger
	if s.Status().LastReloadError != nil {
		s.logFailure()
	}
	for {
		s.reportBrokenTests()
		select {
		case <-ctx.Done():
			return
		case <-time.After(s.origin.interval()):
			s.poll(ctx)
		case <-s.baselineChanged:
			s.followBaseline(ctx)
		case <-s.hangup:
			r := s.stableSnapshot(ctx)
			s.confirmed = r.id()
			s.report(ctx, s.consider(r))
		}
	}
}

// snapshot asks the origin, under the keys as they are now.
func (s *Source) snapshot(ctx context.Context, force bool) (r *snapshot, busy bool) {
	keys, err := s.options.Trust.keys()
	force = force || !slices.EqualFunc(keys, s.keys, func(a, b minisign.PublicKey) bool { return a.Equal(b) })
	s.keys = keys
	if err != nil {
		return &snapshot{err: err}, false
	}
	return s.origin.snapshot(ctx, keys, force)
}

// stableSnapshot returns the origin's content as soon as two scans in a row agree.
func (s *Source) stableSnapshot(ctx context.Context) *snapshot {
	for range 200 {
		if r, _ := s.snapshot(ctx, true); r != nil {
			return r
		}
		time.Sleep(10 * time.Millisecond)
	}
	return &snapshot{err: errors.New("the pack's files keep changing")}
}

func (s *Source) poll(ctx context.Context) {
	r, busy := s.snapshot(ctx, false)
	switch {
	case r != nil && r.id() != s.lastTried:
		s.report(ctx, s.consider(r))
	case s.candidate != nil && !busy && (r != nil && r.complete || time.Now().After(s.candidate.due)):
		s.report(ctx, s.promote())
	case r != nil && r.err == nil && r.Pack.Digest == s.Status().Digest && s.Status().LastReloadError == nil:
		s.recordServed(r) // written again, with the same content
	}
}

func (r *snapshot) id() string {
	if r.err != nil {
		return r.err.Error()
	}
	return fmt.Sprint(r.Pack.Digest, r.SignedAt, r.SignedAs, r.Notes)
}

// consider serves a snapshot, holds it back, or says why it is refused.
func (s *Source) consider(r *snapshot) error {
	s.lastTried, s.candidate = r.id(), nil
	s.update(func(next *State) { next.Status.Pending = nil })
	if err := s.verify(r); err != nil {
		return err
	}
	serving := s.Current().own
	if serving != nil && serving.Digest() == r.Pack.Digest {
		s.update(func(next *State) {
			next.Status.LastReloadError, next.Status.SignedAt, next.Status.Notes = nil, r.SignedAt, r.Notes
		})
		s.recordServed(r)
		s.logger.Info("the latest content is the pack in service", "digest", r.Pack.Digest)
		return nil
	}
	e, err := s.prepare(r.Pack)
	if err != nil {
		return err
	}
	if serving != nil && len(r.Pack.Rules) == 0 {
		return errors.New("the pack has no rules")
	}
	s.candidate = &candidate{r, e, time.Now().Add(dropDelay)}
	if s.lastTried == s.confirmed || r.complete || serving == nil {
		return s.promote()
	}
	drops := dropped(serving.Pack(), r.Pack)
	if drops == nil {
		return s.promote()
	}
	s.update(func(next *State) {
		next.Status.LastReloadError, next.Status.Pending = nil, &Pending{r.Pack.Digest, drops, s.candidate.due.UTC()}
	})
	s.logger.Warn("reload pending: the change drops something, so it waits for the files to be still, or for SIGHUP",
		"digest", r.Pack.Digest, "drops", drops, "liveAt", s.candidate.due.UTC())
	return nil
}

func dropped(before, after *rules.Pack) (drops []string) {
	for _, difference := range compare.Packs(before, after) {
		if difference.Drops {
			drops = append(drops, difference.String())
		}
	}
	return firstFew(drops)
}

func firstFew(items []string) []string {
	if more := len(items) - maxListed; more > 0 {
		return append(items[:maxListed:maxListed], fmt.Sprintf("and %d more", more))
	}
	return items
}

// promote puts the candidate in service.
func (s *Source) promote() error {
	c, first := s.candidate, s.Current().own == nil
	if s.options.BeforeServing != nil {
		if err := s.options.BeforeServing(c.Pack, c.Notes); err != nil {
			c.due = time.Now().Add(retryAfter)
			return err
		}
	}
	s.candidate = nil
	s.update(func(next *State) { next.own, next.Status = c.engine, statusOf(c.Opened) })
	s.recordServed(c.snapshot)
	message := "pack loaded"
	if !first {
		message = "pack reloaded"
		s.loaded.Add(1)
	}
	s.logger.Info(message, "name", c.Pack.Name, "revision", c.Pack.Revision, "digest", c.Pack.Digest)
	return nil
}

func (s *Source) recordServed(r *snapshot) {
	s.confirmed, s.extendsFiles = "", s.extendsBaselineFiles(r)
	for _, team := range s.currentTeams() {
		wake(team.baselineChanged)
	}
	err := s.origin.served(r)
	if s.baseline() != nil {
		s.lastDigests = s.ownDigest(r.Pack) + " " + r.Pack.Digest
		err = errors.Join(err, s.cache.save(digestsFile, []byte(s.lastDigests)))
	}
	if s.signed() {
		s.watermark = watermark{r.SignedAt, shortHash(r.Pack.Name), s.urlNames(r.SignedAs)}
		err = errors.Join(err, s.cache.saveWatermark(s.watermark))
	}
	if err != nil {
		s.logger.Error("the pack is in service, but not in the cache", "error", err)
	}
}

func (s *Source) report(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	s.setError(err)
	if errors.Is(err, errBaselineFirst) { // it is no failure of this pack's, and often over in a moment
		return
	}
	s.failed.Add(1)
	s.logFailure()
}

func (s *Source) setError(err error) {
	text := err.Error()
	text = strings.ToValidUTF8(text[:min(len(text), maxErrorLength)], "")
	s.update(func(next *State) { next.Status.LastReloadError, next.Status.Pending = &text, nil })
}

func (s *Source) logFailure() {
	status := s.Status()
	if status.Digest == "" {
		s.logger.Error("the pack doesn't load; its paths answer 503 until it does", "error", *status.LastReloadError)
		return
	}
	s.logger.Error("reload failed; the last good pack stays in service", "digest", status.Digest, "error", *status.LastReloadError)
}
