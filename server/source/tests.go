package source

import (
	"fmt"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/launch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// runTests runs a pack's tests under the baseline, as `signalbox test --baseline` does. A failure
// refuses the pack, unless the baseline caused it. Those are reported once the pack is served.
func (s *Source) runTests(alone, served *engine.Engine) error {
	if alone.Pack().Embedded() || s.onlyBaselineChanged(alone.Pack()) {
		return nil
	}
	if failed := packtest.Failing(layersAbove(alone.Pack().Parent, served.Baseline())); failed != nil {
		return fmt.Errorf("the tests of a layer that the pack extends fail:\n%s", strings.TrimSpace(failed.Failures()))
	}
	report, err := packtest.Run(served)
	if err != nil {
		return err
	}
	results := slices.DeleteFunc(report.Results, func(r packtest.Result) bool {
		return r.Case != nil && s.brokenByBaseline(r.Case, alone, served.Baseline())
	})
	if failures := results.Failures(); failures != "" {
		return fmt.Errorf("the pack's own tests fail (%s):\n%s", results.Summary(), strings.TrimSpace(failures))
	}
	return nil
}

// ownDigest names the content of a pack's layers above the baseline.
func (s *Source) ownDigest(pack *rules.Pack) string {
	var digests string
	for _, layer := range layersAbove(pack, s.baseline()) {
		digests += layer.Files.Digest()
	}
	return shortHash(digests)
}

// onlyBaselineChanged reports whether a pack is the last that was served, here or
// before a restart, or differs from it only by holding the baseline as it is now.
func (s *Source) onlyBaselineChanged(pack *rules.Pack) bool {
	own, digest, _ := strings.Cut(s.lastDigests, " ")
	return s.baseline() != nil && (pack.Digest == digest || pack.Inherits(s.baseline().Pack()) && s.ownDigest(pack) == own)
}

// brokenByBaseline reports whether the baseline is the cause of a test's failure.
//
// If the pack holds another revision of the baseline, the test must pass with that one. Otherwise
// no earlier revision is at hand, so the rules that fired must show it: one of the baseline's fired
// or didn't, against what the test expects, while each of the team's own that it expects did fire.
func (s *Source) brokenByBaseline(c *packtest.Case, alone, baseline *engine.Engine) (broken bool) {
	if baseline == nil {
		return false
	}
	pack, x, d := alone.Pack(), &c.Expect, alone.Answer(c.Request())
	if !pack.Inherits(baseline.Pack()) {
		return x.Check(d) == nil
	}
	revision, starting := pack.RevisionOf(baseline.Pack()), s.Current().own == nil
	ofBaseline := func(r *rules.Rule) bool {
		// A team can set off a rule that is not final, by changing a param. At the start, nothing shows who did.
		return slices.Contains(revision.Layers(), pack.FinalIn(r)) || starting && pack.LayerOf(r) == revision
	}
	for firing := range d.Fired() {
		if ofBaseline(firing.Rule) && contradicts(firing, x) {
			if !givesReasons(firing.Rule) { // it chose a class or a branch, from which all else follows
				return true
			}
			broken = true
		}
	}
	for _, rule := range pack.Rules {
		if missing(rule, d, x) {
			if !ofBaseline(rule) || mayFireAlone(baseline, rule, d.Request()) {
				return false
			}
			broken = true
		}
	}
	return broken
}

func givesReasons(r *rules.Rule) bool {
	return r.Point == "routing.holds" || r.Point == launch.Point
}

// contradicts reports whether a test expects something that a firing rules out.
func contradicts(f contract.Firing, x *packtest.Expect) bool {
	lacks := func(exactly []string) bool { return exactly != nil && !slices.Contains(exactly, f.Outcome) }
	switch {
	case slices.Contains(x.NotFired, f.Rule.ID):
		return true
	case !givesReasons(f.Rule):
		return !slices.Contains(x.Fired, f.Rule.ID) && !slices.Contains([]string{x.TaskClass, x.Group, x.Category}, f.Outcome)
	case f.Warns:
		return lacks(x.Warnings)
	}
	return x.Decision == routing.Recommend || x.Decision == launch.Silent || lacks(x.Reasons)
}

// missing reports whether a test expects a rule, by its id or by its reason, and the decision lacks that.
func missing(r *rules.Rule, d *engine.Decision, x *packtest.Expect) bool {
	byID, byReason := slices.Contains(x.Fired, r.ID), slices.Contains(slices.Concat(x.Reasons, x.Warnings), r.Then.Value)
	for f := range d.Fired() {
		byID, byReason = byID && f.Rule != r, byReason && f.Outcome != r.Then.Value
	}
	return byID || byReason
}

// mayFireAlone reports whether a rule of the baseline may fire on a request when no team's layer lies over it.
func mayFireAlone(baseline *engine.Engine, r *rules.Rule, request engine.Request) bool {
	declared := slices.DeleteFunc(slices.Clone(request.Context()), func(v engine.ContextValue) bool {
		return !slices.ContainsFunc(baseline.Context(), func(fact *rules.ContextFact) bool { return fact.Name.Value == v.Name })
	})
	d := baseline.Answer(request.WithContext(declared))
	return d.Problems != nil || slices.ContainsFunc(slices.Collect(d.Fired()), func(f contract.Firing) bool { return f.Outcome == r.Then.Value })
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
