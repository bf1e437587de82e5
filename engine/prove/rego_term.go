package prove

import (
	"math/big"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// term calls next with each value that a term can have.
func (q *query) term(t *ast.Term, p path, next func(path, value)) {
	if v, isConstant := q.fromRego(t.Value); isConstant {
		next(p, v)
		return
	}
	switch x := t.Value.(type) {
	case ast.Var:
		if v, bound := p.vars.find(x); bound {
			next(p, v)
			return
		}
	case ast.Ref:
		q.ref(x, p, next)
		return
	case *ast.Array:
		q.terms(termsOf(x), nil, p, func(p path, items []value) { next(p, q.listOf(entriesOf(items...))) })
		return
	case ast.Set:
		q.terms(x.Slice(), nil, p, func(p path, items []value) { next(p, unorderedSet(entriesOf(items...))) })
		return
	case ast.Object:
		if keys := x.Keys(); !slices.ContainsFunc(keys, func(key *ast.Term) bool { return !ast.IsScalar(key.Value) }) {
			q.object(x, p, next)
			return
		}
	case *ast.ArrayComprehension:
		q.comprehension(t, list, x.Term, x.Body, p, next)
		return
	case *ast.SetComprehension:
		q.comprehension(t, set, x.Term, x.Body, p, next)
		return
	case *ast.ObjectComprehension:
		q.opaqueTerm(t, mapping, nil, p, next)
		return
	}
	q.skipAsOpaque(p)
}

// terms appends the values of some terms to those that it has.
func (q *query) terms(terms []*ast.Term, values []value, p path, next func(path, []value)) {
	if len(terms) == 0 {
		next(p, values)
		return
	}
	q.term(terms[0], p, func(p path, v value) { q.terms(terms[1:], append(slices.Clip(values), v), p, next) })
}

func unorderedSet(entries []entry) value {
	v := collect(set, entries)
	v.unordered = len(entries) > 1
	return v
}

func (q *query) object(o ast.Object, p path, next func(path, value)) {
	var parts []*ast.Term
	o.Foreach(func(key, item *ast.Term) { parts = append(parts, key, item) })
	q.terms(parts, nil, p, func(p path, values []value) {
		var entries []entry
		for pair := range slices.Chunk(values, 2) {
			entries = append(entries, entry{smt.True, pair[0], pair[1]})
		}
		next(p, collect(mapping, entries))
	})
}

// fromRego converts a value that is written out in full.
func (t *translator) fromRego(v ast.Value) (converted value, ok bool) {
	var entries []entry
	add := func(key, item *ast.Term) (failed bool) {
		k, keyOK := t.fromRego(key.Value)
		v, itemOK := t.fromRego(item.Value)
		entries = append(entries, entry{smt.True, k, v})
		return !keyOK || !itemOK
	}
	addItem := func(item *ast.Term) bool { return add(item, item) }
	switch x := v.(type) {
	case ast.Null:
		return null, true
	case ast.Boolean:
		return boolValue(smt.Truth(bool(x))), true
	case ast.String:
		return t.textOf(string(x)), true
	case ast.Number:
		if n, isWhole := new(big.Int).SetString(string(x), 10); isWhole {
			return number(t.Number(smt.Int, new(big.Rat).SetInt(n))), true
		}
		if _, isFinite := x.Float64(); isFinite {
			n, _ := new(big.Rat).SetString(string(x))
			return number(t.Number(smt.Real, n)), n != nil
		}
	case *ast.Array:
		ok = !x.Until(addItem)
		return t.listOf(entries), ok
	case ast.Set:
		ok = !x.Until(addItem)
		return collect(set, entries), ok
	case ast.Object:
		ok = !x.Until(add)
		return collect(mapping, entries), ok
	}
	return converted, false
}

func (q *query) comprehension(t *ast.Term, k kind, head *ast.Term, body ast.Body, p path, next func(path, value)) {
	inner, before := &query{regoProgram: q.regoProgram}, q.steps
	items := inner.gather(head, body, p.vars)
	switch {
	case inner.stuck || k == list && inner.unordered:
		q.refund(before)
		q.opaqueTerm(t, k, body, p, next)
	case k == list:
		q.fail(p, q.Or(inner.errs...))
		next(p, q.listOf(items))
	default:
		q.fail(p, q.Or(inner.errs...))
		next(p, unorderedSet(items))
	}
}

// gather returns the value of a head for each solution of a body.
func (q *query) gather(head *ast.Term, body ast.Body, vars *binding) (items []entry) {
	q.body(body, path{when: smt.True, vars: vars}, func(p path) {
		q.term(head, p, func(p path, v value) { items = append(items, entry{p.when, v, v}) })
	})
	return items
}
