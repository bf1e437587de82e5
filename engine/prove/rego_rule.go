package prove

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// document works out a rule, or a function of some arguments.
func (q *query) document(node *ast.TreeNode, args []value) document {
	inner, before := &query{regoProgram: q.regoProgram}, q.steps
	var d document
	if node.Values[0].Head.RuleKind() == ast.MultiValue {
		var items []entry
		for _, rule := range node.Values {
			items = append(items, inner.gather(rule.Head.Key, rule.Body, nil)...)
		}
		d = document{result{unorderedSet(items), q.Or(inner.errs...)}, smt.True}
	} else {
		d = inner.oneValue(node.Values, args)
	}
	if inner.stuck {
		q.refund(before)
		f := q.newFragment(nil).with(ast.NewExpr(ast.NewTerm(node.Values[0].Ref())))
		f.inputs = append(f.inputs, args...)
		return document{f.mayErr(opaque, "rule"), f.mayErr(boolean, "defined").term}
	}
	return d
}

// oneValue follows the definitions of a rule, each with its chain of else. It is an error for two to give different values.
func (q *query) oneValue(rules []*ast.Rule, args []value) document {
	var chains [][]*ast.Rule
	var fallback []*ast.Rule
	for _, rule := range rules {
		var chain []*ast.Rule
		for link := rule; link != nil; link = link.Else {
			chain = append(chain, link)
		}
		if rule.Default {
			fallback = chain
		} else {
			chains = append(chains, chain)
		}
	}
	links := slices.Concat(chains...)
	q.firstOnly = !slices.ContainsFunc(links, func(r *ast.Rule) bool { return !r.Head.Value.IsGround() || !r.Head.Value.Equal(links[0].Head.Value) })
	var values []entry
	define := func(chain []*ast.Rule, reached *smt.Term) {
		for i, rule := range chain {
			first := len(values)
			q.isTest = rule.Head.Value.IsGround()
			q.matchAll(rule.Head.Args, args, path{when: reached}, func(p path) {
				q.body(rule.Body, p, func(p path) {
					q.term(rule.Head.Value, p, func(p path, v value) {
						values = append(values, entry{present: p.when, value: v})
						q.solve(p)
					})
				})
			})
			if i < len(chain)-1 {
				reached = q.And(reached, q.Not(q.anyPresent(values[first:])))
			}
		}
	}
	for _, chain := range chains {
		define(chain, smt.True)
	}
	if fallback != nil {
		define(fallback, q.Not(q.found()))
	}
	d := document{result{q.firstOf(values), q.Or(q.errs...)}, q.found()}
	if !q.firstOnly && len(values) > 1 {
		for _, v := range values {
			d.errs = q.Or(d.errs, q.And(v.present, q.Not(q.equal(v.value, d.value))))
		}
	}
	return d
}
