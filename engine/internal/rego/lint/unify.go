package lint

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
)

// unify follows a = b, to which the compiler has also turned := and ==.
func (s *scope) unify(e *ast.Expr, a, b *ast.Term) outcome {
	_, aIsRef := a.Value.(ast.Ref)
	if s.open(b) && !s.open(a) || aIsRef {
		a, b = b, a
	}
	if s.open(b) {
		return s.unifyPatterns(e, a, b)
	}
	use := read
	if s.discards(a) {
		use = discarded
	}
	known := s.term(b, use)
	if !s.open(a) {
		other := s.term(a, read)
		if other.value.bulky() && known.value.bulky() {
			s.guards.Compared[e] = true
		}
		if min(other.presence, known.presence) != certain {
			return min(s.equal(e, other.value, known.value), perhaps)
		}
		return s.equal(e, other.value, known.value)
	}
	s.report(e, s.match(a, known.value), known.value)
	if v, isVar := a.Value.(ast.Var); isVar && known.presence == certain {
		s.booleans[v] = known.value.only(boolean) && use != discarded
		return binds
	}
	return perhaps
}

// unifyPatterns follows a unification with new variables on both sides.
func (s *scope) unifyPatterns(e *ast.Expr, a, b *ast.Term) outcome {
	switch x := a.Value.(type) {
	case *ast.Array:
		if y, ok := b.Value.(*ast.Array); ok && x.Len() == y.Len() {
			for i := range x.Len() {
				s.unify(e, x.Elem(i), y.Elem(i))
			}
		}
	case ast.Object:
		if y, ok := b.Value.(ast.Object); ok {
			for _, key := range x.Keys() {
				if other := y.Get(key); other != nil {
					s.unify(e, x.Get(key), other)
				}
			}
		}
	}
	s.match(a, anything)
	s.match(b, anything)
	return perhaps
}

// discards reports whether a term is the wildcard.
func (s *scope) discards(t *ast.Term) bool {
	v, ok := t.Value.(ast.Var)
	return ok && (v.IsWildcard() || s.compiler.RewrittenVars[v].IsWildcard())
}

// equal judges a comparison of two values.
func (s *scope) equal(e *ast.Expr, a, b value) outcome {
	if sameConstant(a, b) && s.mayRuleOut(a.only(null)) {
		s.meet(a, b)
		s.judge(e, nil)
		return passes
	}
	return s.report(e, s.meet(a, b), a, b)
}

func sameConstant(a, b value) bool {
	return len(a) == 1 && len(b) == 1 && a[0].constant != nil && a[0].constant == b[0].constant && !a.varies() && !b.varies()
}

// mayRuleOut reports whether what follows a failed test of constants may go
// unchecked. A function picks its definition so, and a test of a type guards
// what comes next. Any other is a switch, behind which the rest is still checked.
func (s *scope) mayRuleOut(ofType bool) bool { return s.inFunction || ofType }

// report judges a comparison of some values by its mismatch.
func (s *scope) report(e *ast.Expr, g *mismatch, compared ...value) outcome {
	for _, v := range compared {
		if len(v) == 0 {
			return perhaps
		}
	}
	switch {
	case g == nil:
		s.judge(e, nil)
	case g.message == "" || g.nullity && s.inFunction: // a function may guard against more than it is given
		if s.mayRuleOut(g.nullity) {
			return ruledOut
		}
	case e.Negated || e.IsCall() && e.Operator().Equal(ast.NotEqual.Ref()):
		s.judge(e, g.fault(e.Location))
	default:
		s.require(e, g.fault(e.Location))
	}
	return perhaps
}

// open reports whether a term is a pattern with a variable that has no value yet.
func (s *scope) open(t *ast.Term) bool {
	switch x := t.Value.(type) {
	case ast.Var:
		_, bound := s.vars[x]
		return !bound
	case *ast.Array:
		return !x.IsGround() && x.Until(s.open)
	case ast.Object:
		return !x.IsGround() && x.Until(func(_, elem *ast.Term) bool { return s.open(elem) })
	}
	return false
}

// match gives the variables of a pattern their parts of a value, and returns
// a mismatch if the pattern can never match.
func (s *scope) match(pattern *ast.Term, v value) *mismatch {
	if !s.open(pattern) {
		return s.meet(s.value(pattern), v)
	}
	var g *mismatch
	var fitting value
	switch p := pattern.Value.(type) {
	case ast.Var:
		s.vars[p] = v
		return nil
	case *ast.Array:
		fitting = v.of(array).each(func(a *shape) value {
			if a.items != nil && len(a.items) != p.Len() {
				return nil
			}
			return value{a}
		})
		for i := range p.Len() {
			g = worst(g, s.match(p.Elem(i), fitting.each(func(a *shape) value { return a.item(i) })))
		}
	case ast.Object:
		var keys []value
		for _, key := range p.Keys() {
			keys = append(keys, s.value(key))
		}
		wanted := objectOf(keys, make([]value, len(keys)), true)
		fitting = v.of(object).each(func(o *shape) value {
			if s.meetShapes(o, wanted[0]) != nil {
				return nil
			}
			return value{o}
		})
		for i, key := range p.Keys() {
			g = worst(g, s.match(p.Get(key), fitting.each(func(o *shape) value { return o.at(keys[i]) })))
		}
		if len(fitting) == 0 && v.may(object) {
			return s.meet(v, wanted)
		}
	}
	if len(fitting) == 0 && len(v) > 0 {
		return &mismatch{message: fmt.Sprintf("%s is %s that never matches this pattern", v.name("this"), v)}
	}
	return g
}
