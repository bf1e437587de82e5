package lint

import (
	"cmp"
	"maps"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A scope is one body, as far as it has been followed.
type scope struct {
	*world
	vars  map[ast.Var]value
	fault *fault // the first mistake on the way
}

func (w *world) newScope() *scope { return &scope{world: w, vars: map[ast.Var]value{}} }

// An outcome is what is known of whether an expression holds, from the least hopeful.
type outcome int

const (
	ruledOut outcome = iota // by a test that is sound, though false here
	perhaps
	passes // a test that is true here
	binds  // no test at all
)

// body follows the expressions in turn, up to one that rules out the rest.
func (s *scope) body(body ast.Body) outcome {
	result := binds
	for _, e := range body {
		result = min(result, s.expr(e))
		if result == ruledOut {
			break
		}
	}
	return result
}

// within calls f with a scope whose new variables are its own.
func (s *scope) within(f func(inner *scope)) {
	inner := *s
	inner.vars = maps.Clone(s.vars)
	f(&inner)
	s.fault = inner.fault
}

func (s *scope) nested(body ast.Body) (result outcome) {
	s.within(func(inner *scope) { result = inner.body(body) })
	return result
}

func (s *scope) expr(e *ast.Expr) outcome {
	if !s.spend(exprFuel) {
		return ruledOut
	}
	defer func(outer *ast.Location) { s.at = outer }(s.at)
	s.at = cmp.Or(e.Location, s.at)
	if len(e.With) > 0 {
		defer func(outer *world) { s.world = outer }(s.world)
		s.world = s.with(e.With)
	}
	if e.Negated {
		return negate(s.test(e))
	}
	return s.test(e)
}

func negate(o outcome) outcome {
	switch o {
	case ruledOut:
		return passes
	case passes:
		return ruledOut
	}
	return perhaps
}

// test follows an expression, less its not and its with.
func (s *scope) test(e *ast.Expr) outcome {
	switch terms := e.Terms.(type) {
	case *ast.Term:
		if terms.Value == ast.Boolean(true) {
			return binds
		}
		s.condition(e, s.term(terms, tested))
	case []*ast.Term:
		if e.IsEquality() {
			return s.unify(e, terms[1], terms[2])
		}
		return s.call(e)
	case *ast.Every:
		s.every(terms)
	case *ast.Not:
		return negate(s.nested(terms.Body))
	case *ast.LogicalAnd:
		if s.nested(terms.Lhs) == ruledOut || s.nested(terms.Rhs) == ruledOut {
			return ruledOut
		}
	case *ast.LogicalOr:
		if max(s.nested(terms.Lhs), s.nested(terms.Rhs)) == ruledOut {
			return ruledOut
		}
	}
	return perhaps
}

func (s *scope) every(e *ast.Every) {
	domain := s.value(e.Domain)
	s.requireCollection(e, e.Domain, domain)
	s.guardCollection(Step{e.Domain, 0}, domain)
	s.within(func(inner *scope) {
		if e.Key != nil {
			inner.match(e.Key, domain.keys())
		}
		inner.match(e.Value, domain.elems())
		inner.body(e.Body)
	})
}

func (s *scope) requireCollection(site any, t *ast.Term, v value) {
	switch {
	case v.bulky():
		s.judge(site, nil)
	case len(v) > 0:
		s.require(site, faultf(t.Location, "%s is %s, not an array, a set or an object", v.name("this"), v))
	}
}

// guardCollection notes a loop over what may turn out to be no collection, which Rego takes for an empty one.
func (s *scope) guardCollection(step Step, v value) {
	if v.some(func(s *shape) bool { return s.kind == unknown }) || v.may(null) && v.only(null, array, set, object) && v.of(null)[0].fact != nil {
		s.guards.Collections[step] = true
	}
}

// condition judges a value that stands as a condition. Rego takes all but
// false for true, so any other value can only test whether there is one.
func (s *scope) condition(e *ast.Expr, r result) {
	v := r.value
	switch {
	case len(v) == 0:
		return
	case v.may(boolean):
		s.judge(e, nil)
	case r.presence == certain || r.presence == likely && !v.some(isSingle):
		s.require(e, faultf(e.Location, "%s is %s, which is never false; %s", v.name(wording(e)), v, properTest(v)))
	default:
		s.judge(e, nil)
	}
	want := Defined
	switch {
	case v.only(boolean):
		want = NoCheck
	case r.presence == certain:
		want = Boolean
	case r.presence != member && v.may(null):
		want = NotNull
	}
	s.guards.Conditions[e] = max(s.guards.Conditions[e], want)
}

// isSingle reports whether a shape is one thing, and not a collection that may be empty.
func isSingle(s *shape) bool {
	return s.kind != array && s.kind != set && (s.kind != object || s.complete)
}

// wording returns a condition as it was written, if that is short.
func wording(e *ast.Expr) string {
	const short = 40
	if e.Location == nil || len(e.Location.Text) == 0 || len(e.Location.Text) > short {
		return "this"
	}
	return strings.TrimPrefix(string(e.Location.Text), "not ")
}

func properTest(v value) string {
	switch {
	case v.only(object) && v[0].fact != nil && v[0].fields != nil:
		return "test one of its fields"
	case v.bulky():
		return "to ask whether it is empty, compare its count with 0"
	case v.may(null):
		return "Rego takes null for true, so compare it with null"
	}
	return "compare it with a value"
}
