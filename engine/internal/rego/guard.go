package rego

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
)

// A guarder rewrites compiled rules, in which every call is an expression of
// its own, and a reference stands only alone or on one side of an =.
type guarder struct {
	lint.Guards
	lets      map[string]bool
	keyed     keyedTables
	variables int
}

// guard puts our builtins in the place of OPA's, and adds the checks that lint has asked for.
func guard(compiler *ast.Compiler, guards lint.Guards, lets map[string]bool, keyed keyedTables) {
	g := &guarder{Guards: guards, lets: lets, keyed: keyed}
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			for ; rule != nil; rule = rule.Else {
				rule.Body = g.body(rule.Body, append([]*ast.Term{rule.Head.Key, rule.Head.Value}, rule.Head.Ref()...)...)
			}
		}
	}
}

// body guards a body, and weighs the terms of the head that it gives values to.
func (g *guarder) body(body ast.Body, head ...*ast.Term) (guarded ast.Body) {
	for _, e := range body {
		for _, part := range g.expr(e) {
			guarded.Append(part)
		}
	}
	end := &sequence{guarder: g, at: body[0].Location}
	for _, t := range head {
		end.weigh(t)
	}
	for _, part := range end.exprs {
		guarded.Append(part)
	}
	return guarded
}

// expr returns the expressions that take the place of one.
func (g *guarder) expr(e *ast.Expr) []*ast.Expr {
	before := &sequence{guarder: g, at: e.Location}
	for _, m := range e.With {
		before.weigh(m.Value)
	}
	s := &sequence{guarder: g, at: e.Location}
	switch terms := e.Terms.(type) {
	case *ast.Term:
		e.Terms = s.condition(terms, g.Conditions[e])
	case []*ast.Term:
		e.Terms = s.call(e)
	case *ast.Every:
		if g.Collections[lint.Step{Ref: terms.Domain}] {
			s.add(needCollection, terms.Domain)
		}
		terms.Body = g.body(terms.Body)
	case *ast.Not:
		terms.Body = g.body(terms.Body)
	case *ast.LogicalAnd:
		terms.Lhs, terms.Rhs = g.body(terms.Lhs), g.body(terms.Rhs)
	case *ast.LogicalOr:
		terms.Lhs, terms.Rhs = g.body(terms.Lhs), g.body(terms.Rhs)
	}
	if e.Negated && len(s.exprs) > 0 { // a step that is undefined must still make the negation hold
		s.exprs = append(s.exprs, ast.NewExpr(e.Terms).SetLocation(e.Location))
		e.Terms, e.Negated, s.exprs = &ast.Not{Body: ast.NewBody(s.exprs...), Location: e.Location}, false, nil
	}
	for _, part := range s.exprs {
		part.With = e.With
	}
	return slices.Concat(before.exprs, s.exprs, []*ast.Expr{e})
}

// A sequence is the expressions that are put ahead of one.
type sequence struct {
	*guarder
	at    *ast.Location
	exprs []*ast.Expr
}

func (s *sequence) add(builtin string, operands ...*ast.Term) {
	s.exprs = append(s.exprs, ast.NewExpr(callOf(builtin, operands...)).SetLocation(s.at))
}

func callOf(builtin string, operands ...*ast.Term) []*ast.Term {
	return append([]*ast.Term{ast.RefTerm(ast.VarTerm(builtin))}, operands...)
}

// output adds a call whose last operand is a new variable, and returns that.
func (s *sequence) output(builtin string, operands ...*ast.Term) *ast.Term {
	v := s.variable()
	s.add(builtin, append(operands, v)...)
	return v
}

func (g *guarder) variable() *ast.Term {
	g.variables++
	return ast.VarTerm("@guard" + strconv.Itoa(g.variables))
}

// settled returns a term that a builtin can take: a variable in the place of a reference.
func (s *sequence) settled(t *ast.Term) *ast.Term {
	if _, isRef := t.Value.(ast.Ref); isRef || ast.IsComprehension(t.Value) {
		return s.output(ast.Equality.Name, t)
	}
	return t
}

func (s *sequence) condition(t *ast.Term, want lint.Want) any {
	t = s.term(t)
	switch {
	case want == lint.NoCheck: // the same, and quicker
		return callOf(ast.Equality.Name, t, ast.InternedTerm(true))
	case wanted[want] == "":
		return t
	}
	return callOf(wanted[want], s.settled(t))
}

func (s *sequence) call(e *ast.Expr) []*ast.Term {
	terms, want := e.Terms.([]*ast.Term), s.Conditions[e]
	if name := guardPrefix + terms[0].String(); builtins()[name] != nil {
		terms[0] = ast.RefTerm(ast.VarTerm(name))
	}
	operands := terms[1:]
	inOrder := s.Compared[e] || slices.ContainsFunc(operands, s.isSplit) || slices.ContainsFunc(operands, s.isBuilt)
	for i, t := range operands {
		operands[i] = s.term(t)
		if inOrder {
			operands[i] = s.settled(operands[i])
		}
	}
	for _, t := range operands {
		if s.isBuilt(t) {
			s.add(weigh, t)
		}
	}
	if s.Compared[e] {
		s.add(compare, operands...)
	}
	if wanted[want] == "" {
		return terms
	}
	result := s.variable()
	s.exprs = append(s.exprs, ast.NewExpr(append(terms, result)).SetLocation(s.at))
	return callOf(wanted[want], result)
}

// isBuilt reports whether a term is a collection that is written out, with others in it.
func (g *guarder) isBuilt(t *ast.Term) bool { return g.Bulky[t] && isCollection(t) }

func (s *sequence) weigh(t *ast.Term) {
	if s.Bulky[t] {
		s.add(weigh, t)
	}
}

// term guards what is within a term, and returns what is left of it.
func (s *sequence) term(t *ast.Term) *ast.Term {
	switch x := t.Value.(type) {
	case ast.Ref:
		return s.ref(t)
	case *ast.ArrayComprehension:
		x.Body = s.body(x.Body, x.Term)
	case *ast.SetComprehension:
		x.Body = s.body(x.Body, x.Term)
	case *ast.ObjectComprehension:
		x.Body = s.body(x.Body, x.Key, x.Value)
	}
	return t
}

// isSplit reports whether a term is a reference that is evaluated in parts.
func (g *guarder) isSplit(t *ast.Term) bool {
	ref, _ := t.Value.(ast.Ref)
	for i := range ref {
		if step := (lint.Step{Ref: t, Index: i}); g.Keys[step] || g.Loops[step] || g.keyed.looksUp(ref, i) {
			return true
		}
	}
	name, _ := lint.Variable(ref)
	return g.lets[name]
}

// ref splits a reference at a let, at each key that must be there, and after
// each loop, whose every turn is then a step that counts.
func (s *sequence) ref(t *ast.Term) *ast.Term {
	if !s.isSplit(t) {
		return t
	}
	ref := t.Value.(ast.Ref)
	rest, next := ast.Ref{ref[0]}, 1
	if name, _ := lint.Variable(ref); s.lets[name] {
		rest, next = ast.Ref{s.output(readLet, s.settled(ast.NewTerm(ast.InputRootRef)), ref[1])}, 2
	}
	soFar := func() *ast.Term {
		if len(rest) == 1 {
			return rest[0]
		}
		return ast.NewTerm(rest)
	}
	for i := next; i < len(ref); i++ {
		step := lint.Step{Ref: t, Index: i}
		if s.Collections[step] {
			rest = ast.Ref{s.settled(soFar())}
			s.add(needCollection, rest[0])
		}
		switch {
		case s.Keys[step]:
			rest = ast.Ref{s.output(readKey, s.settled(soFar()), ref[i])}
		case s.keyed.looksUp(ref, i):
			rest = ast.Ref{s.output(readRow, s.settled(soFar()), ref[i])}
		case s.Loops[step]:
			rest = ast.Ref{s.settled(ast.NewTerm(rest.Append(ref[i])))}
		default:
			rest = rest.Append(ref[i])
		}
	}
	if s.Shown[t] && t.Location != nil {
		return s.output(show, ast.StringTerm(strings.ReplaceAll(string(t.Location.Text), "input.", "")), s.settled(soFar()))
	}
	return soFar()
}
