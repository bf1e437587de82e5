package prove

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// Rego is read as the Engine runs it: compiled by OPA, so that every call is an
// expression of its own, and with the Engine's guards put in as calls such as @key.

// A query follows some bodies as OPA does, depth first, and notes where they hold and where they err.
type query struct {
	*regoProgram
	// firstOnly says that OPA stops at the first solution, and so meets no later error.
	firstOnly bool
	// isTest says that all that matters of a solution is that there is one.
	isTest bool
	// stuck is set if the query met something that it can neither translate nor pass over.
	stuck bool
	// unordered is set once it has gone through a set whose order is not known.
	unordered bool

	// sample, if it is set, gives the one item that stands for all in a loop over a collection of the request.
	sample func() *smt.Term

	errs   []*smt.Term
	solved []*smt.Term
}

// A path is one way through a body, as far as it has come.
type path struct {
	when *smt.Term
	vars *binding
	// rest is the expression in hand and those after it, and done is what follows them.
	rest ast.Body
	done func(path)
}

type binding struct {
	name  ast.Var
	value value
	outer *binding
}

func (b *binding) find(name ast.Var) (v value, bound bool) {
	for ; b != nil; b = b.outer {
		if b.name == name {
			return b.value, true
		}
	}
	return v, false
}

// found says whether the query has had a solution so far.
func (q *query) found() *smt.Term {
	q.solved = []*smt.Term{q.anyOf(q.solved)}
	return q.solved[0]
}

func (q *query) solve(p path) { q.solved = append(q.solved, p.when) }

// fail notes an error, where a path is taken and a condition holds.
func (q *query) fail(p path, condition *smt.Term) {
	if errs := q.And(p.when, condition); errs != smt.False && q.firstOnly {
		q.errs = append(q.errs, q.And(errs, q.Not(q.found())))
	} else if errs != smt.False {
		q.errs = append(q.errs, errs)
	}
}

// where goes on along a path where a condition holds.
func (q *query) where(p path, condition *smt.Term, next func(path)) {
	if p.when = q.And(p.when, condition); p.when != smt.False {
		next(p)
	}
}

// body calls done for each way in which all the expressions hold.
func (q *query) body(body ast.Body, p path, done func(path)) {
	if len(body) == 0 {
		done(p)
		return
	}
	const stepsPerExpr = 3 // the Engine counts about ten, and its limit is ten times ours
	p.rest, p.done = body, done
	next := func(p path) { q.body(body[1:], p, done) }
	switch e := body[0]; {
	case q.stuck:
	case q.loops > 0 && !q.spend(stepsPerExpr):
		q.stuck = true
	case e.With != nil:
		q.skipAsOpaque(p)
	case e.Negated:
		q.negate(ast.Body{e.Complement()}, p, next)
	default:
		q.expr(e, p, next)
	}
}

func (q *query) expr(e *ast.Expr, p path, next func(path)) {
	switch terms := e.Terms.(type) {
	case *ast.Term:
		q.term(terms, p, func(p path, v value) { q.where(p, q.isNotFalse(v), next) })
	case []*ast.Term:
		if e.IsEquality() {
			q.unify(terms[1], terms[2], p, next)
		} else {
			q.callExpr(e, p, next)
		}
	case *ast.Not:
		q.negate(terms.Body, p, next)
	case *ast.Every:
		q.term(terms.Domain, p, func(p path, domain value) { q.every(terms, domain, p, next) })
	default:
		q.skipAsOpaque(p)
	}
}

// isNotFalse is how Rego takes a value as a condition.
func (q *query) isNotFalse(v value) *smt.Term { return q.Not(q.equal(v, boolValue(smt.False))) }

// test follows a body on its own, for whether it holds.
func (q *query) test(firstOnly bool, vars *binding, follow func(*query, path)) (holds, errs *smt.Term, ok bool) {
	inner := &query{regoProgram: q.regoProgram, firstOnly: firstOnly, isTest: true}
	follow(inner, path{when: smt.True, vars: vars})
	return inner.found(), q.Or(inner.errs...), !inner.stuck
}

func (q *query) negate(body ast.Body, p path, next func(path)) {
	holds, errs, ok := q.test(false, p.vars, func(inner *query, p path) { inner.body(body, p, inner.solve) })
	if !ok {
		q.skipAsOpaque(p)
		return
	}
	q.fail(p, errs)
	q.where(p, q.Not(holds), next)
}

// every stops at the first item for which its body doesn't hold.
func (q *query) every(e *ast.Every, domain value, p path, next func(path)) {
	if q.canSample(domain) {
		domain = collect(mapping, []entry{q.sampleOf(domain)})
	}
	if !domain.isListed() {
		q.skipAsOpaque(p)
		return
	}
	all, anyErrs := q.Not(domain.null), smt.False
	for _, item := range inKeyOrder(domain) {
		q.loops++
		holds, errs, ok := q.test(true, p.vars, func(inner *query, p path) {
			inner.matchAll([]*ast.Term{e.Key, e.Value}, []value{item.key, item.value}, p, func(p path) { inner.body(e.Body, p, inner.solve) })
		})
		q.loops--
		if !ok {
			q.skipAsOpaque(p)
			return
		}
		reached := all
		if domain.unordered {
			reached = q.Not(domain.null)
		}
		anyErrs, all = q.Or(anyErrs, q.And(reached, item.present, errs)), q.And(all, q.Implies(item.present, holds))
	}
	if domain.unordered && anyErrs != smt.False {
		anyErrs = q.And(anyErrs, q.errsIn(p.rest[:1], p, false))
	}
	q.fail(p, anyErrs)
	q.where(p, all, next)
}

// isOpen reports whether a term is a pattern with a variable that has no value yet.
func isOpen(t *ast.Term, vars *binding) bool {
	open := func(part *ast.Term) bool { return isOpen(part, vars) }
	switch x := t.Value.(type) {
	case ast.Var:
		_, bound := vars.find(x)
		return !bound
	case *ast.Array:
		return x.Until(open)
	case ast.Object:
		return x.Until(func(_, item *ast.Term) bool { return open(item) })
	}
	return false
}

func (q *query) unify(a, b *ast.Term, p path, next func(path)) {
	_, aIsRef := a.Value.(ast.Ref)
	_, bIsRef := b.Value.(ast.Ref)
	if isOpen(a, p.vars) || !aIsRef && (bIsRef || ast.IsComprehension(b.Value) && !ast.IsComprehension(a.Value)) {
		a, b = b, a
	}
	q.term(a, p, func(p path, v value) { q.match(b, v, p, next) })
}

// match unifies a pattern with a value.
func (q *query) match(pattern *ast.Term, v value, p path, next func(path)) {
	if !isOpen(pattern, p.vars) {
		q.term(pattern, p, func(p path, other value) { q.where(p, q.equal(v, other), next) })
		return
	}
	name, isVar := pattern.Value.(ast.Var)
	array, isArray := pattern.Value.(*ast.Array)
	switch {
	case isVar:
		p.vars = &binding{name, v, p.vars}
		next(p)
	case isArray && v.kind == list && v.isFixed():
		q.where(p, q.And(q.Not(v.null), smt.Truth(array.Len() == len(v.entries()))), func(p path) { q.matchAll(termsOf(array), v.items(), p, next) })
	default:
		q.skipAsOpaque(p)
	}
}

// matchAll matches each pattern that is not nil.
func (q *query) matchAll(patterns []*ast.Term, values []value, p path, next func(path)) {
	if len(patterns) == 0 {
		next(p)
		return
	}
	rest := func(p path) { q.matchAll(patterns[1:], values[1:], p, next) }
	if patterns[0] == nil {
		rest(p)
	} else {
		q.match(patterns[0], values[0], p, rest)
	}
}

func termsOf(collection interface{ Foreach(func(*ast.Term)) }) (terms []*ast.Term) {
	collection.Foreach(func(t *ast.Term) { terms = append(terms, t) })
	return terms
}
