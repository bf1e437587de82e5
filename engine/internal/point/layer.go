// Package point compiles the layers of a pack into decision points, and
// evaluates them: rules with conditions in CEL or Rego, over typed facts,
// combined in one of three ways.
//
// A rule that errs never counts as one that did not fire: evaluation stops,
// and the Result carries the error.
package point

import (
	"slices"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/rego"
	"signalbox/rules"
)

// A Layer is a pack as one of its layers left it, compiled. It is immutable and
// safe for concurrent use, and the packs that extend it share it.
type Layer struct {
	Pack *rules.Pack
	// Rules are the Pack's, as they stand under the baseline in service if there is one.
	Rules []*rules.Rule
	// Problems is every fault of its rules, and of those that it inherits.
	Problems rules.Problems

	parent    *Layer
	baseline  *Layer // in service, if it is not the revision that the pack holds
	readers   func() map[string][]int
	contracts []contract.Contract
	deciders  []func() (contract.Decider, rules.Problems) // by contract
	rulesets  []func() *Ruleset                           // by contract
	declared
}

// Compile compiles a pack. Whatever a layer adds or changes is checked now. The
// rest is the embedded pack's, which is known to be sound, so each contract's
// part of it waits until it is first asked.
func Compile(pack *rules.Pack, contracts []contract.Contract) *Layer {
	var parent *Layer
	if pack.Parent != nil {
		parent = rules.Derived(pack.Parent, func() *Layer { return Compile(pack.Parent, contracts) })
	}
	l := compile(pack, parent, contracts, nil)
	l.Problems = append(l.Problems, l.recheckInherited()...)
	return l
}

// compile lays one layer over its parent. Its constants are those of
// overriding, where that is not nil.
func compile(pack *rules.Pack, parent *Layer, contracts []contract.Contract, overriding *Layer) *Layer {
	l := &Layer{Pack: pack, Rules: pack.Rules, parent: parent, contracts: contracts}
	l.readers = sync.OnceValue(l.contextReaders)
	l.declare(overriding)
	if parent != nil {
		l.Problems = slices.Clip(parent.Problems)
	}
	for i, c := range contracts {
		l.deciders = append(l.deciders, sync.OnceValues(func() (contract.Decider, rules.Problems) {
			var below contract.Decider
			if parent != nil {
				below, _ = parent.deciders[i]()
			}
			return c.Prepare(pack, below)
		}))
		l.rulesets = append(l.rulesets, sync.OnceValue(func() *Ruleset { return l.compileRuleset(i) }))
	}
	if pack.Embedded() && overriding == nil {
		return l
	}
	for i, c := range contracts {
		switch outline := c.Outline(); {
		case slices.ContainsFunc(pack.Points, func(point rules.Text) bool { return isPointOf(outline, point.Value) }):
			l.Problems = append(l.Problems, l.Ruleset(i).check()...)
		case slices.ContainsFunc(pack.Files, func(f *rules.File) bool { return slices.Contains(outline.Files, f.Kind()) }):
			_, problems := l.deciders[i]() // the inherited rules can wait until they are asked
			l.Problems = append(l.Problems, problems...)
		}
	}
	l.compileRego()
	return l
}

// Ruleset returns the layer's part in a contract, by that one's index.
func (l *Layer) Ruleset(i int) *Ruleset { return l.rulesets[i]() }

// RulesetOf returns the layer's part in a contract, or nil if there is no such contract.
func (l *Layer) RulesetOf(name contract.Name) *Ruleset {
	if i := slices.IndexFunc(l.contracts, func(c contract.Contract) bool { return c.Outline().Name == name }); i >= 0 {
		return l.Ruleset(i)
	}
	return nil
}

// Rulesets returns its part in each contract.
func (l *Layer) Rulesets() (all []*Ruleset) {
	for i := range l.contracts {
		all = append(all, l.Ruleset(i))
	}
	return all
}

// PointNames returns the names of the decision points.
func (l *Layer) PointNames() (names []string) {
	for _, c := range l.contracts {
		for _, p := range c.Outline().Points {
			names = append(names, p.Name)
		}
	}
	return names
}

func isPointOf(outline *contract.Outline, point string) bool {
	return slices.ContainsFunc(outline.Points, func(p *contract.Point) bool { return p.Name == point })
}

// compileRego gives the layer's rules their conditions in Rego. A layer without
// Rego does none of this, and pays nothing for it later.
func (l *Layer) compileRego() {
	inRego := func(r *rules.Rule) bool { return r.Rego.Value != "" }
	if len(l.Pack.Files.OfKind(rules.RegoFile)) == 0 && !slices.ContainsFunc(l.ownRules(), inRego) {
		return
	}
	var used []*rules.Rule // a module may serve any of these
	for _, layer := range l.Pack.Layers() {
		used = append(used, slices.DeleteFunc(slices.Clone(layer.Rules), func(r *rules.Rule) bool { return !inRego(r) })...)
	}
	var points []*rego.Point
	own := map[*rules.Rule]*logic{}
	for i, c := range l.contracts {
		if used != nil && !slices.ContainsFunc(used, func(r *rules.Rule) bool { return isPointOf(c.Outline(), r.Point) }) {
			continue
		}
		for _, p := range l.Ruleset(i).Points() {
			point := &rego.Point{Name: p.Name, Variables: p.Variables, Lets: p.lets()}
			for _, r := range p.rules {
				if inRego(r.Rule) && l.Pack.LayerOf(r.Rule) == l.Pack {
					point.Rules, own[r.Rule] = append(point.Rules, r.Rule), r.logic
				}
			}
			points = append(points, point)
		}
	}
	conditions, problems := rego.Compile(l.Pack, points)
	for rule, condition := range conditions {
		own[rule].condition, own[rule].rego = condition.Condition, condition.Source
		own[rule].reads = slices.Concat(condition.Reads, own[rule].reads)
	}
	l.Problems = append(l.Problems, problems...)
}

func (l *Layer) ownRules() []*rules.Rule {
	return slices.DeleteFunc(slices.Clone(l.Pack.Rules), func(r *rules.Rule) bool { return l.Pack.LayerOf(r) != l.Pack })
}

// recheckInherited checks the inherited rules against the strings that this
// layer puts in their params and tables, since a misspelt value there would
// quietly keep a rule from firing.
func (l *Layer) recheckInherited() rules.Problems {
	var again func(layer *Layer) *Layer
	again = func(layer *Layer) *Layer {
		if layer == nil || !l.rewords(layer) {
			return layer
		}
		return compile(layer.Pack, again(layer.parent), l.contracts, l)
	}
	if l.parent == nil {
		return nil
	}
	return again(l.parent).Problems
}
