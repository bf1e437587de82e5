package source

import (
	"context"
	"errors"
	"os"
	"slices"

	"signalbox/engine"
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

func (s *Source) extendsBaselineFiles(r *snapshot) bool {
	return len(s.ownRoots(r.Roots)) < len(r.Roots)
}

func (s *Source) checkBaselineFirst(r *snapshot) error {
	if s.extendsBaselineFiles(r) && !r.Pack.Inherits(s.baseline().Pack()) {
		return errBaselineFirst
	}
	return nil
}

// followBaseline reads the pack again if it extends the baseline's files, or if it was refused, perhaps
// because of the last baseline. The final rules apply already; this brings in the rest of the change.
func (s *Source) followBaseline(ctx context.Context) {
	now := s.Current()
	if now.Status.LastReloadError != nil || s.extendsFiles && !now.own.Pack().Inherits(now.baseline.Pack()) {
		s.report(ctx, s.consider(s.stableSnapshot(ctx)))
	}
}
