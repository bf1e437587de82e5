package source

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// baseline returns the baseline in service, or nil if the Source has none.
func (s *Source) baseline() *engine.Engine {
	if s.options.Baseline == nil {
		return nil
	}
	return s.options.Baseline.Engine()
}

// addTeam has a Source woken whenever this one, its baseline, changes.
func (s *Source) addTeam(team *Source) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.teams = append(s.teams, team)
}

func (s *Source) currentTeams() []*Source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.teams
}

// layersAbove returns the layers of a pack that lie above its copy of the baseline, or all of them if there is none.
func layersAbove(p *rules.Pack, baseline *engine.Engine) []*rules.Pack {
	layers := p.Layers()
	if p != nil && baseline != nil {
		if i := slices.Index(layers, p.RevisionOf(baseline.Pack())); i >= 0 {
			return layers[:i]
		}
	}
	return layers
}

// holdsCurrent reports whether a pack's copy of the baseline is the one in service.
func holdsCurrent(p *rules.Pack, baseline *engine.Engine) bool {
	return slices.ContainsFunc(p.Layers(), func(layer *rules.Pack) bool { return layer.Digest == baseline.Digest() })
}

// ownRoots returns those of a pack's folders and bundles that lie above the baseline's.
// The baseline watches the rest, once for all teams.
func (s *Source) ownRoots(roots []string) []string {
	if s.options.Baseline == nil {
		return roots
	}
	ofBaseline, _ := os.Stat(s.options.Baseline.location) // a URL is the same as no file
	for i, root := range roots {
		if info, err := os.Stat(root); err == nil && os.SameFile(info, ofBaseline) {
			return roots[:i]
		}
	}
	return roots
}

// errBaselineFirst keeps a change to the baseline's files from reaching a team
// that extends them, until the baseline has been tested and has waited for any drop.
var errBaselineFirst = errors.New("the pack waits for a change to the baseline's files to go live; the baseline's status says why it hasn't")

func (s *Source) extendsBaselineFiles(r *reading) bool {
	return len(s.ownRoots(r.Roots)) < len(r.Roots)
}

func (s *Source) checkBaselineFirst(r *reading) error {
	if s.extendsBaselineFiles(r) && !holdsCurrent(r.Pack, s.baseline()) {
		return errBaselineFirst
	}
	return nil
}

// followBaseline reads the pack again if it extends the baseline's files, which may also be why it was
// refused. The baseline's final rules apply already; this brings in the rest of the change.
func (s *Source) followBaseline(ctx context.Context) {
	now := s.Current()
	_, onDisk := s.origin.(*disk)
	if onDisk && (now.Status.LastReloadError != nil || s.follows && !holdsCurrent(now.own.Pack(), now.baseline)) {
		s.report(ctx, s.consider(s.lookNow(ctx)))
	}
}

// ownDigest names the content of a pack's layers above the baseline.
func (s *Source) ownDigest(pack *rules.Pack) string {
	var digests string
	for _, layer := range layersAbove(pack, s.baseline()) {
		digests += layer.Files.Digest()
	}
	return shortHash(digests)
}

// onlyBaselineChanged reports whether a pack's own layers are those that were last served, here or before a restart.
func (s *Source) onlyBaselineChanged(pack *rules.Pack) bool {
	return s.baseline() != nil && holdsCurrent(pack, s.baseline()) && s.ownDigest(pack) == s.servedOwn
}

// brokenByBaseline reports whether a rule of the baseline made a test fail, which is no reason to refuse the pack.
func (s *Source) brokenByBaseline(pack *rules.Pack, failed packtest.Result) bool {
	baseline, serving := s.baseline(), s.Current().own
	if baseline == nil || failed.Decision == nil {
		return false
	}
	cases, _ := packtest.Cases(pack) // they have been read once
	i := slices.IndexFunc(cases, func(c packtest.Case) bool { return c.At.String() == failed.At })
	held := pack.RevisionOf(baseline.Pack())
	for firing := range failed.Decision.Fired() {
		// A team can set off a rule that is not final, by changing a param. At the start, nothing shows who did.
		ofBaseline := slices.Contains(held.Layers(), pack.FinalIn(firing.Rule)) || serving == nil && pack.LayerOf(firing.Rule) == held
		if i >= 0 && ofBaseline && contradicts(firing, &cases[i].Expect) {
			return true
		}
	}
	return false
}

// contradicts reports whether a test expects something that a firing rules out.
func contradicts(f engine.Firing, x *packtest.Expect) bool {
	lacks := func(exactly []string) bool { return exactly != nil && !slices.Contains(exactly, f.Outcome) }
	switch {
	case slices.Contains(x.NotFired, f.Rule.ID):
		return true
	case f.Rule.Point != "routing.holds": // it chose a class or a branch, from which all else follows
		return !slices.Contains(x.Fired, f.Rule.ID) && !slices.Contains([]string{x.TaskClass, x.Group, x.Category}, f.Outcome)
	case f.Warns:
		return lacks(x.Warnings)
	}
	return x.Decision == routing.Recommend || lacks(x.Reasons)
}

// reportBrokenTests runs the pack's tests under the baseline in service, unless that has been done.
func (s *Source) reportBrokenTests() {
	now := s.Current()
	if now.baseline == nil || now.Engine == nil || s.tested == now.Engine {
		return
	}
	s.tested = now.Engine
	var broken []string
	report, err := packtest.Run(now.Engine)
	if err != nil { // as when one names a rule that the baseline no longer has
		first, _, _ := strings.Cut(err.Error(), "\n")
		broken = append(broken, first)
	}
	for _, result := range report.Results {
		if len(result.Differences) > 0 {
			broken = append(broken, result.At+": "+result.Name+": "+result.Differences[0])
		}
	}
	s.update(func(next *State) { next.Status.TestsBrokenByBaseline = broken })
	if broken != nil {
		s.logger.Warn("the baseline breaks tests of this pack, and applies all the same", "baseline", now.baseline.Digest(), "tests", firstFew(broken))
	}
}
