package engine

import (
	"slices"
	"strings"

	"signalbox/engine/contract"
	"signalbox/rules"
)

// Mended returns the faults, mended since decision log format 2, through which
// this pack may answer a contract otherwise than it did when such a log was written.
func (e *Engine) Mended(c Contract) (fixes []string) {
	add := func(applies bool, fix string) {
		if applies && !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	i := indexOf(c)
	if i < 0 {
		return nil
	}
	reread := map[Name]bool{}
	for _, layer := range e.Pack().Layers() {
		for _, t := range layer.Tables {
			if t.Reread {
				reread[Name{rules.TablePart, t.Name.Value}], reread[Name{Part: rules.TablePart}] = true, true
			}
		}
	}
	for _, p := range e.layer.Ruleset(i).Points() {
		add(p.Asked < len(p.Rules), "no later layer decides at a point that is final")
		add(c == Branch && p.Name == "branch.pair" && len(p.Rules) == 0, "only rules pair branches")
		for _, r := range p.Rules {
			add(r.Waivers != nil, "an inherited rule applies when its replacement is not in force")
			add(len(reread) > 0 && slices.ContainsFunc(e.Reads(r), func(name Name) bool { return reread[name] }),
				"a table keeps its first entry, its thousands and its accents")
			add(r.Implied(), "only rules pair branches")
			add(c == Branch && r.Final && r.Inherited() && p.Combine == contract.First, "a layer with final rules pairs branches for itself")
			add(r.Rego.Value != "" && callsGlob(e.Pack().LayerOf(r)), "glob.match with [] errs where a dot decides the match")
		}
	}
	return fixes
}

func callsGlob(layer *rules.Pack) bool {
	return slices.ContainsFunc(layer.Files.OfKind(rules.RegoFile), func(f *rules.File) bool { return strings.Contains(f.Text, "glob.match") })
}
