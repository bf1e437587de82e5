// Package inspect looks into a compiled pack, for the tools that review one. A
// program that only wants answers has no need of it.
package inspect

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/internal/point"
	"signalbox/engine/routing"
	"signalbox/engine/text"
	"signalbox/rules"
)

// A Point is a decision point, with a pack's rules for it in the order of evaluation.
type Point struct {
	*contract.Point
	Rules []*rules.Rule
	// FinalIn is the layer that made a whole first-match point final, or nil.
	FinalIn *rules.Pack
	// Asked is how many of the Rules can be asked. The rest are those of later layers than FinalIn.
	Asked int

	compiled *point.Point
}

// Rego returns the condition of one of the Rules that is in that language, as it runs.
func (p Point) Rego(r *rules.Rule) (*ast.Compiler, ast.Ref) {
	source := p.compiled.Rego(r)
	return source.Compiler, source.Path
}

// Points returns the decision points, in the order of evaluation. It compiles
// whatever of the embedded pack has not been asked for yet.
func Points(e *engine.Engine) (points []Point) {
	for _, ruleset := range point.LayerOf(e).Rulesets() {
		for _, p := range ruleset.Points() {
			points = append(points, Point{p.Point, p.Rules, p.FinalIn, p.Asked, p})
		}
	}
	return points
}

// PointNames returns the names of the decision points, and compiles nothing.
func PointNames(e *engine.Engine) []string { return point.LayerOf(e).PointNames() }

// Reads returns the lets, params, tables, word lists, signals and context facts
// that one of the pack's rules may read, through lets and Rego too.
func Reads(e *engine.Engine, rule *rules.Rule) []rules.Name { return point.LayerOf(e).NamesRead(rule) }

// Requires reports whether a contract's requests need a fact of [engine.Engine.Context].
func Requires(e *engine.Engine, c engine.Contract, fact *rules.ContextFact) bool {
	return fact.Required && point.LayerOf(e).RulesetOf(c).Requires(fact.Name.Value)
}

// Vocabulary returns the pack's compiled words.
func Vocabulary(e *engine.Engine) *text.Vocabulary {
	return point.LayerOf(e).RulesetOf(engine.Branch).Decider.(*branch.Decider).Vocabulary()
}

// Policies returns the pack's reviewed policies.
func Policies(e *engine.Engine) routing.Policies {
	return point.LayerOf(e).RulesetOf(engine.Routing).Decider.(*routing.Decider).Policies
}
