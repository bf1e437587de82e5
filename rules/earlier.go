package rules

import (
	_ "embed"
	"slices"
	"strings"
)

// This file gives packs that earlier releases stored the meaning that they had.

const pairPoint = "branch.pair"

//go:embed earlier.pair.yaml
var impliedPairText []byte

var impliedPair = func() *File {
	f := NewFile("pair.yaml", impliedPairText)
	f.Layer = "implied"
	return f
}()

// Implied reports whether the rule is the one that a pack with no file for branch.pair is given.
func (r *Rule) Implied() bool { return r.At.File == impliedPair }

func (p *Pack) namesPoint(prefix string) bool {
	return slices.ContainsFunc(p.Points, func(point Text) bool { return strings.HasPrefix(point.Value, prefix) })
}

// upgradeOlderPack adds what an earlier release did in Go: the rule that pairs branches, and
// the advisory mark on a copy of its default pack. It runs once a layer's own rules are read.
func (p *Pack) upgradeOlderPack() {
	if p.namesPoint("branch.") && !slices.ContainsFunc(p.Layers(), func(layer *Pack) bool { return layer.namesPoint(pairPoint) }) {
		file := decodeAll[ruleFile](p, Files{impliedPair})[0]
		p.readRuleFile(file.content, file.root, file.sound)
	}
	if slices.Contains(releasedDefaults, p.Digest) {
		for _, r := range p.Rules {
			r.Advisory = slices.Contains(choicePoints, r.Point)
		}
	}
}

// releasedDefaults are the default packs from before a rule could say that it is advisory.
var releasedDefaults = []string{
	"sha256:dfd8d9388974cde13ade84aed473e46902b7b0e692913826d88c443e6da8b85e",
	"sha256:02aa27f9949593c4956ffd3eb316127ecfe5d8b386f48478aa0141dd48927aed",
}

// withoutImplied returns a copy of inherited rules, less the implied one if the layer has a file for its point.
func (p *Pack) withoutImplied(inherited []*Rule) []*Rule {
	return slices.DeleteFunc(slices.Clone(inherited), func(r *Rule) bool { return r.Implied() && !r.Final && p.namesPoint(pairPoint) })
}
