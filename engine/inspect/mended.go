package inspect

import (
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/internal/point"
	"signalbox/rules"
)

// Mended returns the faults, mended since decision log format 2, through which
// this pack may answer a contract otherwise than it did when such a log was written.
func Mended(e *engine.Engine, c engine.Contract) (fixes []string) {
	add := func(applies bool, fix string) {
		if applies && !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	ruleset := point.LayerOf(e).RulesetOf(c)
	if ruleset == nil {
		return nil
	}
	reread := map[rules.Name]bool{}
	for _, layer := range e.Pack().Layers() {
		for _, t := range layer.Tables {
			if t.Reread {
				reread[rules.Name{Part: rules.TablePart, Name: t.Name.Value}], reread[rules.Name{Part: rules.TablePart}] = true, true
			}
		}
	}
	for _, p := range ruleset.Points() {
		add(p.Asked < len(p.Rules), "no later layer decides at a point that is final")
		add(c == engine.Branch && p.Name == "branch.pair" && len(p.Rules) == 0, "only rules pair branches")
		for _, r := range p.Rules {
			add(r.Waivers != nil, "an inherited rule applies when its replacement is not in force")
			add(len(reread) > 0 && slices.ContainsFunc(Reads(e, r), func(name rules.Name) bool { return reread[name] }),
				"a table keeps its first entry, its thousands and its accents")
			add(r.Implied(), "only rules pair branches")
			add(c == engine.Branch && r.Final && r.Inherited() && p.Combine == contract.First, "a layer with final rules pairs branches for itself")
			add(r.Rego.Value != "" && callsGlob(e.Pack().LayerOf(r)), "glob.match with [] errs where a dot decides the match")
		}
	}
	return fixes
}

func callsGlob(layer *rules.Pack) bool {
	return slices.ContainsFunc(layer.Files.OfKind(rules.RegoFile), func(f *rules.File) bool { return strings.Contains(f.Text, "glob.match") })
}
