package diff

import (
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/rules"
)

// factFiles are the files from which each contract derives facts.
var factFiles = map[engine.Contract][]rules.Kind{
	engine.Routing: {rules.PolicyFile},
	engine.Branch:  {rules.WordsFile, rules.SignalFile},
}

// inheritedAlike reports whether both packs leave a contract wholly to a layer
// that they share, as two versions of a team's holds leave branch choice to the
// default. They then hold the very same rules for it. A pack that is compared
// with itself is replayed, since all that can be learnt is whether the log suffices.
func (d *Differ) inheritedAlike(contract engine.Contract) bool {
	d.inherited.Do(func() {
		if d.Old.Digest() == d.New.Digest() {
			return
		}
		olds, news := d.Old.Pack().Layers(), d.New.Pack().Layers()
		for _, old := range olds {
			i := slices.IndexFunc(news, func(layer *rules.Pack) bool { return layer.Digest == old.Digest })
			if i < 0 {
				continue
			}
			for contract := range factFiles {
				if leavesTo(d.Old, old, contract) && leavesTo(d.New, news[i], contract) {
					d.inherited.alike = append(d.inherited.alike, contract)
				}
			}
			return
		}
	})
	return slices.Contains(d.inherited.alike, contract)
}

// leavesTo reports whether the layers above base touch nothing that a contract's rules are made of or read.
func leavesTo(e *engine.Engine, base *rules.Pack, contract engine.Contract) bool {
	top := e.Pack()
	for layer := top; layer != base; layer = layer.Parent {
		if slices.ContainsFunc(layer.Files, func(f *rules.File) bool { return slices.Contains(factFiles[contract], f.Kind()) }) {
			return false
		}
	}
	own := rulesOf(top, contract)
	if len(top.Context) != len(base.Context) || !slices.Equal(own, rulesOf(base, contract)) {
		return false
	}
	overridden := map[rules.Part][]string{}
	for _, param := range top.Params {
		if !slices.Contains(base.Params, param) {
			overridden[rules.ParamPart] = append(overridden[rules.ParamPart], param.Name.Value)
		}
	}
	for _, table := range top.Tables {
		if !slices.Contains(base.Tables, table) {
			overridden[rules.TablePart] = append(overridden[rules.TablePart], table.Name.Value)
		}
	}
	return !slices.ContainsFunc(own, func(rule *rules.Rule) bool {
		return rule.Rego.Value != "" || slices.ContainsFunc(inspect.Reads(e, rule), func(read rules.Name) bool {
			names := overridden[read.Part]
			return slices.Contains(names, read.Name) || read.Name == "" && names != nil
		})
	})
}

func rulesOf(pack *rules.Pack, contract engine.Contract) []*rules.Rule {
	return slices.DeleteFunc(slices.Clone(pack.Rules), func(rule *rules.Rule) bool { return !strings.HasPrefix(rule.Point, string(contract)+".") })
}
