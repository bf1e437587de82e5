package point

import (
	"slices"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Half is one contract's part of a Layer.
type Half struct {
	Decider contract.Decider

	layer    *Layer
	outline  *contract.Outline
	index    int // of the contract
	facts    *schema.Type
	env      func() *cel.Env
	points   []func() *Point // as in the outline
	hasRules bool
	problems rules.Problems // other than those of its points
	below    *Half          // of the parent, if there is one
	finals   []*Half        // of the inherited layers that have final rules here, from the lowest up
}

// compileHalf compiles the points that every request reaches. The rest wait until they are asked for.
func (l *Layer) compileHalf(index int) *Half {
	c, below := l.contracts[index], &Half{}
	h := &Half{layer: l, outline: c.Outline(), index: index}
	for i, outline := range h.outline.Points {
		trees := sync.OnceValue(func() cel.Trees { return cel.Parse(l.expressions(outline.Name)) })
		if !outline.Occasional {
			trees()
		}
		h.points = append(h.points, sync.OnceValue(func() *Point { return h.compilePoint(i, trees()) }))
	}
	h.survey()
	if l.parent != nil {
		below = l.parent.Half(index)
		h.below, h.facts = below, below.facts
	}
	h.Decider, h.problems = c.Prepare(l.Pack, below.Decider)
	if h.Decider != below.Decider {
		facts := h.Decider.Facts()
		h.facts = schema.Of(facts.Type, facts.Names)
	}
	h.env = sync.OnceValue(func() *cel.Env { return cel.NewEnv(l.withDeclared(h.facts)) })
	for i, outline := range h.outline.Points {
		if !outline.Occasional {
			h.points[i]()
		}
	}
	return h
}

// Points returns every point, compiled, in the order of evaluation.
func (h *Half) Points() (points []*Point) {
	for _, point := range h.points {
		points = append(points, point())
	}
	return points
}

func (h *Half) point(at *contract.Point) *Point {
	return h.points[slices.Index(h.outline.Points, at)]()
}

// check returns every fault of the layer's own part in the contract.
func (h *Half) check() rules.Problems {
	problems := slices.Clip(h.problems)
	for _, p := range h.Points() {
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
