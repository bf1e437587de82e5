package prove

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// A regoProgram is one layer's Rego in one scope.
type regoProgram struct {
	language
	scope    *scope
	compiler *ast.Compiler
	rules    map[*ast.TreeNode]document
	loops    int // around the expression in hand
}

// refund takes back the steps of what turned out to be opaque, unless a loop around it would then try again.
func (p *regoProgram) refund(before int) {
	if p.loops == 0 {
		p.steps = before
	}
}

// A document is what a rule or a function gives.
type document struct {
	result
	defined *smt.Term
}

// translateRego translates the Rego rule at a path as a condition.
func (s *scope) translateRego(compiler *ast.Compiler, ref ast.Ref) result {
	if s.program == nil {
		s.program = &regoProgram{language: s.rego(), scope: s, compiler: compiler, rules: map[*ast.TreeNode]document{}}
	}
	q, whole := &query{regoProgram: s.program}, ast.NewTerm(ref)
	if s.lacksFacts && slices.ContainsFunc(q.newFragment(nil).with(ast.NewExpr(whole)).inputs, func(v value) bool { return v.anyPart(isAbsent) }) {
		return result{boolValue(smt.False), smt.True} // the Engine reads all of a rule's input before it starts
	}
	q.ref(ref, path{when: smt.True}, func(p path, v value) {
		fires := s.newCEL().need(boolean, noError(v))
		q.fail(p, fires.errs)
		q.where(p, fires.term, q.solve)
	})
	if q.stuck {
		return q.newFragment(nil).with(ast.NewExpr(whole)).mayErr(boolean, "condition")
	}
	return result{boolValue(q.found()), q.Or(q.errs...)}
}

// wholeInput is the value of input itself, which only the guard of a let is given.
var wholeInput = collect(record, nil)

func (q *query) ref(ref ast.Ref, p path, next func(path, value)) {
	switch {
	case ref[0].Equal(ast.DefaultRootDocument):
		q.data(ref, p, next)
	case !ref[0].Equal(ast.InputRootDocument):
		q.term(ref[0], p, func(p path, v value) { q.follow(v, ref[1:], p, next) })
	case len(ref) == 1:
		next(p, wholeInput)
	default:
		name, _ := ref[1].Value.(ast.String)
		if v, found := q.scope.variable(string(name)); found {
			q.follow(v, ref[2:], p, next)
		} else {
			q.skipAsOpaque(p)
		}
	}
}

// follow takes the steps of a reference. One that leads nowhere is undefined.
func (q *query) follow(v value, steps ast.Ref, p path, next func(path, value)) {
	if len(steps) == 0 {
		next(p, v)
		return
	}
	onward := func(p path, e entry) { q.follow(e.value, steps[1:], p, next) }
	switch {
	case v.kind != opaque && v.collection == nil:
	case !isOpen(steps[0], p.vars):
		q.term(steps[0], p, func(p path, key value) {
			if !canLookUp(v, key) {
				q.skipAsOpaque(p)
				return
			}
			found := q.lookUp(v, key)
			q.where(p, q.And(q.Not(v.null), found.present), func(p path) { onward(p, found) })
		})
	case q.canSample(v):
		e := q.sampleOf(v)
		q.loops++
		q.where(p, e.present, func(p path) { q.match(steps[0], e.key, p, func(p path) { onward(p, e) }) })
		q.loops--
	case !v.isListed():
		q.skipAsOpaque(p)
	default:
		q.each(v, p, func(p path, e entry) { q.match(steps[0], e.key, p, func(p path) { onward(p, e) }) })
	}
}

// each goes through a collection.
func (q *query) each(v value, p path, next func(path, entry)) {
	q.loops++
	defer func() { q.loops-- }()
	all := func() {
		for _, e := range inKeyOrder(v) {
			q.where(p, q.And(q.Not(v.null), e.present), func(p path) { next(p, e) })
		}
	}
	q.unordered = q.unordered || v.unordered
	if !v.unordered || !q.firstOnly {
		all()
		return
	}
	// If some item gives a solution and another an error, their order decides.
	errs, before := q.errs, q.found()
	q.errs, q.firstOnly = nil, false
	all()
	within := q.Or(q.errs...)
	q.errs, q.firstOnly = errs, true
	if within != smt.False {
		q.errs = append(q.errs, q.And(within, q.Not(before), q.Or(q.Not(q.found()), q.errsIn(p.rest, p, true))))
	}
}

// ruleAt returns the rules that a reference leads to or into, and the steps that are left. It returns nil if it names a package, or nothing.
func (q *query) ruleAt(ref ast.Ref) (*ast.TreeNode, ast.Ref) {
	node := q.compiler.RuleTree
	for ; node != nil && len(node.Values) == 0; ref = ref[1:] {
		if len(ref) == 0 || !ast.IsScalar(ref[0].Value) && node != q.compiler.RuleTree {
			return nil, nil
		}
		node = node.Child(ref[0].Value)
	}
	if node == nil || len(node.Children) > 0 || slices.ContainsFunc(node.Values, func(r *ast.Rule) bool { return !r.Ref().IsGround() }) {
		return nil, nil
	}
	return node, ref
}

func (q *query) data(ref ast.Ref, p path, next func(path, value)) {
	node, steps := q.ruleAt(ref)
	if node == nil {
		q.anyKey(ref, p, next)
		return
	}
	d, known := q.rules[node]
	if !known {
		d = q.document(node, nil)
		q.rules[node] = d
	}
	if node.Values[0].Head.RuleKind() == ast.MultiValue && len(steps) > 0 && d.errs != smt.False { // OPA may not build all of the set
		d.errs = q.And(d.errs, q.errsIn(p.rest, p, q.firstOnly))
	}
	q.fail(p, d.errs)
	q.where(p, d.defined, func(p path) { q.follow(d.value, steps, p, next) })
}

// anyKey follows limit[team], where each key has rules of its own, as in limit["web"] := 5.
func (q *query) anyKey(ref ast.Ref, p path, next func(path, value)) {
	prefix := ref.ConstantPrefix()
	node := q.compiler.RuleTree.Find(prefix)
	isOther := func(key ast.Value) bool {
		rule, _ := q.ruleAt(prefix.Append(ast.NewTerm(key)))
		return rule == nil || len(rule.Values[0].Head.Args) > 0
	}
	if node == nil || len(prefix) == len(ref) || len(node.Values) > 0 || slices.ContainsFunc(node.Sorted, isOther) {
		q.skipAsOpaque(p)
		return
	}
	for _, key := range node.Sorted {
		chosen := slices.Clone(ref)
		chosen[len(prefix)] = ast.NewTerm(key)
		q.term(chosen[len(prefix)], p, func(p path, key value) {
			q.match(ref[len(prefix)], key, p, func(p path) { q.data(chosen, p, next) })
		})
	}
}
