package point

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"

	"signalbox/rules"
)

// A let is a named expression of one point.
type let struct {
	*rules.Let
	index      int
	parsed     *cel.Ast
	needs      []*let
	reuses     *let        // the inherited let of the same name
	expression *expression // nil until compiled
}

// reservedNames are CEL's own words and types.
var reservedNames = strings.Fields(`true false null in as break const continue else for function if import let loop
	package namespace return var void while bool bytes double dyn int list map null_type string type uint`)

// compileLets compiles the point's inherited lets or its own, each after those
// that it names, and declares them beside the outer ones.
func (s *scope) compileLets(inherited bool, outer map[string]*let) {
	var waiting []*let
	for _, source := range s.pack.Lets {
		switch name := source.Name.Value; {
		case source.Point != s.point.Name || source.Name.At.File.Inherited != inherited:
		case s.lets[name] != nil:
			s.failf(source.Name.At, "the let %q is already defined at %s", name, s.lets[name].Name.At)
		case s.point.variables.Field(name) != nil || slices.Contains(reservedNames, name):
			s.failf(source.Name.At, "the name %q is taken, so a let can't have it", name)
		default:
			l := &let{Let: source, index: len(s.point.lets), parsed: s.parse(source.Expr), reuses: outer[name]}
			s.lets[name], s.point.lets, waiting = l, append(s.point.lets, l), append(waiting, l)
		}
	}
	var visible []*let
	for name, l := range outer {
		if s.lets[name] == nil {
			s.lets[name], visible = l, append(visible, l)
		}
	}
	s.declare(visible)
	for _, l := range waiting {
		if l.parsed == nil {
			continue
		}
		for _, ident := range freeIdents(l.parsed.NativeRep().Expr()) {
			if needed := s.lets[ident.AsIdent()]; needed != nil {
				l.needs = append(l.needs, needed)
			}
		}
	}
	for len(waiting) > 0 {
		ready := s.nextLets(waiting)
		for _, l := range ready {
			l.expression, l.parsed = s.check(l.Expr, l.parsed), nil
		}
		s.declare(ready)
		waiting = slices.DeleteFunc(waiting, func(l *let) bool { return l.expression != nil })
	}
}

func (s *scope) declare(lets []*let) {
	var declarations []cel.EnvOption
	for _, l := range lets {
		declarations = append(declarations, cel.Variable(l.Name.Value, l.expression.gives))
	}
	if declarations != nil {
		s.env = must(s.env.Extend(declarations...))
	}
}

// checkReusedNames reports a let that looks like an override, and is none.
func (c *compiler) checkReusedNames(p *Point) {
	for _, l := range p.lets {
		reads := func(r *Rule) bool { return slices.ContainsFunc(r.reads, func(read read) bool { return read.let == l }) }
		if l.reuses != nil && !slices.ContainsFunc(p.Rules, reads) {
			c.failf(l.Name.At, "no rule reads this let; inherited rules keep the one at %s, so replace a rule to change it", l.reuses.Name.At)
		}
	}
}

// nextLets returns the lets that can be compiled now. If they all wait on each
// other, it reports one that lies on a circle, and returns it as broken.
func (s *scope) nextLets(waiting []*let) []*let {
	pending := func(l *let) bool { return l.expression == nil }
	ready := slices.DeleteFunc(slices.Clone(waiting), func(l *let) bool { return slices.ContainsFunc(l.needs, pending) })
	if len(ready) > 0 {
		return ready
	}
	l := waiting[0]
	for range waiting {
		l = l.needs[slices.IndexFunc(l.needs, pending)]
	}
	s.failf(l.Name.At, "the let %q depends on itself", l.Name.Value)
	l.parsed = nil
	return []*let{l}
}

// freeIdents returns the identifiers that no comprehension binds.
func freeIdents(root ast.Expr) []ast.Expr {
	var idents []ast.Expr
	bound := map[int64]bool{}
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(e ast.Expr) {
		switch {
		case e.Kind() == ast.IdentKind && !bound[e.ID()]:
			idents = append(idents, e)
		case e.Kind() == ast.ComprehensionKind:
			loop := e.AsComprehension()
			ast.PreOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(e ast.Expr) {
				if e.Kind() == ast.IdentKind && e.AsIdent() == loop.IterVar() {
					bound[e.ID()] = true
				}
			}))
		}
	}))
	return idents
}
