package point

import (
	"slices"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Ruleset is one contract's part of a Layer.
type Ruleset struct {
	Decider contract.Decider

	layer    *Layer
	outline  *contract.Outline
	index    int // of the contract
	facts    *schema.Type
	env      func() *cel.Env
	points   []func() *Point // as in the outline
	hasRules bool
	problems rules.Problems // other than those of its points
	below    *Ruleset       // of the parent, if there is one
	finals   []*Ruleset     // of the inherited layers that have final rules here, from the lowest up
}

// compileRuleset compiles the points that every request reaches. The rest wait until they are asked for.
func (l *Layer) compileRuleset(index int) *Ruleset {
	c, below := l.contracts[index], &Ruleset{}
	set := &Ruleset{layer: l, outline: c.Outline(), index: index}
	for i, outline := range set.outline.Points {
		trees := sync.OnceValue(func() cel.Trees { return cel.Parse(l.expressions(outline.Name)) })
		if !outline.Occasional {
			trees()
		}
		set.points = append(set.points, sync.OnceValue(func() *Point { return set.compilePoint(i, trees()) }))
	}
	set.survey()
	if l.parent != nil {
		below = l.parent.Ruleset(index)
		set.below, set.facts = below, below.facts
	}
	set.Decider, set.problems = l.deciders[index]()
	if set.Decider != below.Decider {
		facts := set.Decider.Facts()
		set.facts = schema.Of(facts.Type, facts.Names)
	}
	set.env = sync.OnceValue(func() *cel.Env { return cel.NewEnv(l.withDeclared(set.facts)) })
	for i, outline := range set.outline.Points {
		if !outline.Occasional {
			set.points[i]()
		}
	}
	return set
}

// Points returns every point, compiled, in the order of evaluation.
func (set *Ruleset) Points() (points []*Point) {
	for _, point := range set.points {
		points = append(points, point())
	}
	return points
}

func (set *Ruleset) point(at *contract.Point) *Point {
	return set.points[slices.Index(set.outline.Points, at)]()
}

// check returns every fault of the layer's own part in the contract.
func (set *Ruleset) check() rules.Problems {
	problems := slices.Clip(set.problems)
	for _, p := range set.Points() {
		problems = append(problems, p.problems...)
	}
	return problems
}

// expressions returns the layer's own CEL at a point, in the order in which it is compiled.
func (l *Layer) expressions(point string) (sources []rules.Text) {
	for _, let := range l.Pack.OwnLets {
		if let.Point == point {
			sources = append(sources, let.Expr)
		}
	}
	for _, r := range l.ownRules() {
		if r.Point == point {
			sources = append(sources, r.When, r.Add, r.Pick)
		}
	}
	return slices.DeleteFunc(sources, func(source rules.Text) bool { return source.Value == "" })
}

func (l *Layer) withDeclared(facts *schema.Type) *schema.Type {
	return schema.NewObject("", slices.Concat(facts.Fields, l.variables())...)
}
