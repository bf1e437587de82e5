package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/contract"
	"signalbox/engine/internal/point"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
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
func (e *Engine) Points() (points []Point) {
	for i := range contracts {
		for _, p := range e.layer.Ruleset(i).Points() {
			points = append(points, Point{p.Point, p.Rules, p.FinalIn, p.Asked, p})
		}
	}
	return points
}

// PointNames returns the names of the decision points.
func PointNames() (names []string) {
	for _, c := range contracts {
		for _, p := range c.Outline().Points {
			names = append(names, p.Name)
		}
	}
	return names
}

// A Name is something of the pack's that a rule reads.
type Name struct {
	Part rules.Part
	// Name is empty for all of that part, as when a rule takes a whole message.
	Name string
}

// Reads returns the lets, params, tables, word lists, signals and context facts
// that one of the pack's rules may read, through lets and Rego too.
func (e *Engine) Reads(rule *rules.Rule) (names []Name) {
	add := func(name Name) {
		if name.Part != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, read := range e.layer.Reads(rule) {
		if read.Let != nil {
			add(Name{rules.LetPart, read.Name()})
			continue
		}
		for i, f := range read.Path[1:] {
			add(Name{run.PartOf(read.Path[i].Type), f.Name})
		}
		read.Type().Walk(func(t *schema.Type) { add(Name{Part: run.PartOf(t)}) })
	}
	return names
}
