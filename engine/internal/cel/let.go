package cel

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"

	"signalbox/engine/internal/run"
	"signalbox/rules"
)

// A let is a named expression of one point.
type let struct {
	run.Let
	gives  *cel.Type // nil until compiled
	sum    *sum      // if it is one
	isTest bool
}

// A waitingLet is a let that is parsed, and waits for those that it names.
type waitingLet struct {
	*let
	source rules.Text
	parsed *cel.Ast
	needs  []*let
}

// reservedNames are CEL's own words and types.
var reservedNames = strings.Fields(`true false null in as break const continue else for function if import let loop
	package namespace return var void while bool bytes double dyn int list map null_type string type uint`)

// compileLets compiles the layer's own lets, each after those that it names, and
// declares them beside the inherited ones.
func (s *Scope) compileLets(inherited map[string]*let) {
	waiting := s.parseLets()
	var visible []*let
	for name, l := range inherited {
		if s.lets[name] == nil && s.variables.Field(name) == nil {
			s.lets[name], visible = l, append(visible, l)
		}
	}
	s.declare(visible)
	for _, l := range waiting {
		l.needs = s.named(l.parsed)
	}
	for len(waiting) > 0 {
		var compiled []*let
		for _, l := range s.nextLets(waiting) {
			e := s.compile(l.source, l.parsed, (*rewriter).kept)
			l.Type, l.Reads, l.Eval, l.gives, l.sum, l.isTest = e.Type, e.Reads, e.Eval, e.gives, e.sum, e.isTest
			compiled = append(compiled, l.let)
		}
		s.declare(compiled)
		waiting = slices.DeleteFunc(waiting, func(l *waitingLet) bool { return l.gives != nil })
	}
}

func (s *Scope) parseLets() (waiting []*waitingLet) {
	for _, source := range s.pack.OwnLets {
		switch name := source.Name.Value; {
		case source.Point != s.point:
		case s.lets[name] != nil:
			s.failf(source.Name.At, "the let %q is already defined at %s", name, s.lets[name].Name.At)
		case s.variables.Field(name) != nil || slices.Contains(reservedNames, name):
			s.failf(source.Name.At, "the name %q is taken, so a let can't have it", name)
		default:
			l := &let{Let: run.Let{Name: source.Name, Slot: len(s.Slots)}}
			s.lets[name], s.Slots = l, append(s.Slots, run.Read{Let: &l.Let})
			waiting = append(waiting, &waitingLet{let: l, source: source.Expr, parsed: s.parse(source.Expr)})
		}
	}
	return waiting
}

func (s *Scope) declare(lets []*let) {
	var declarations []cel.EnvOption
	for _, l := range lets {
		declarations = append(declarations, cel.Variable(l.Name.Value, l.gives))
	}
	if declarations != nil {
		s.env = must(s.env.Extend(declarations...))
	}
}

// nextLets returns the lets that can be compiled now. If they all wait on each
// other, it reports one that lies on a circle, and returns it as broken.
func (s *Scope) nextLets(waiting []*waitingLet) []*waitingLet {
	pending := func(l *let) bool { return l.gives == nil }
	ready := slices.DeleteFunc(slices.Clone(waiting), func(l *waitingLet) bool { return slices.ContainsFunc(l.needs, pending) })
	if len(ready) > 0 {
		return ready
	}
	byLet := map[*let]*waitingLet{}
	for _, l := range waiting {
		byLet[l.let] = l
	}
	l := waiting[0]
	for range waiting {
		l = byLet[l.needs[slices.IndexFunc(l.needs, pending)]]
	}
	s.failf(l.Name.At, "the let %q depends on itself", l.Name.Value)
	l.parsed = nil
	return []*waitingLet{l}
}

// named returns the lets that an expression names, other than as a loop's variable.
func (s *Scope) named(parsed *cel.Ast) (lets []*let) {
	if parsed == nil {
		return nil
	}
	bound := map[int64]bool{}
	ast.PreOrderVisit(parsed.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch {
		case e.Kind() == ast.IdentKind && !bound[e.ID()] && s.lets[e.AsIdent()] != nil:
			lets = append(lets, s.lets[e.AsIdent()])
		case e.Kind() == ast.ComprehensionKind:
			loop := e.AsComprehension()
			ast.PreOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(e ast.Expr) {
				if e.Kind() == ast.IdentKind && e.AsIdent() == loop.IterVar() {
					bound[e.ID()] = true
				}
			}))
		}
	}))
	return lets
}
