package prove

import (
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// A fragment is some Rego that is not translated: its text, that of the rules which it reaches, and all that those read.
type fragment struct {
	*query
	about  string
	text   strings.Builder
	inputs []value

	vars    *binding
	names   map[ast.Var]ast.Var
	reached map[*ast.Rule]bool
}

func (q *query) newFragment(vars *binding) *fragment {
	return &fragment{query: q, vars: vars, names: map[ast.Var]ast.Var{}, reached: map[*ast.Rule]bool{}}
}

func (f *fragment) mayErr(k kind, use string) result {
	return f.language.mayErr(k, use+"\n"+f.text.String(), f.about, f.inputs...)
}

// with adds some expressions. The variables that the compiler made up are renamed, since any edit to a module renumbers them.
func (f *fragment) with(exprs ...*ast.Expr) *fragment {
	for _, e := range exprs {
		if at := e.Location; f.about == "" && at != nil {
			f.about = fmt.Sprintf("the Rego at %s:%d", at.File, at.Row)
		}
		renamed, _ := ast.TransformVars(e.Copy(), f.rename) // rename doesn't fail
		fmt.Fprintln(&f.text, renamed)
		ast.WalkExprs(e, func(e *ast.Expr) bool {
			if e.IsCall() && e.Operator().String() == guardLet {
				f.addLet(e.Operand(1))
			}
			return false
		})
		ast.WalkRefs(e, func(ref ast.Ref) bool {
			f.addRef(ref)
			return false
		})
	}
	return f
}

func (f *fragment) rename(v ast.Var) (ast.Value, error) {
	if f.names[v] == "" {
		f.names[v] = v
		if v.IsGenerated() || v.IsWildcard() || strings.HasPrefix(string(v), guardVariable) {
			f.names[v] = ast.Var(fmt.Sprint("@v", len(f.names)))
		}
		if given, bound := f.vars.find(v); bound {
			f.inputs = append(f.inputs, f.textOf(string(f.names[v])), given)
		}
	}
	return f.names[v], nil
}

func (f *fragment) addLet(name *ast.Term) {
	f.addRef(ast.InputRootRef.Append(name))
	if r, found := f.scope.plainLet(string(name.Value.(ast.String))); found {
		f.inputs = append(f.inputs, r.value, boolValue(r.errs))
	}
}

func (f *fragment) addRef(ref ast.Ref) {
	if ref.HasPrefix(ast.DefaultRootRef) {
		f.addRules(ref)
	}
	if !ref.HasPrefix(ast.InputRootRef) || len(ref) == 1 {
		return
	}
	name, _ := ref[1].Value.(ast.String)
	v, found := f.scope.variable(string(name))
	if !found {
		v = null
	}
	for _, step := range ref[2:] {
		name, isName := step.Value.(ast.String)
		field, found := v.fieldNamed(string(name))
		if !isName || !found {
			break
		}
		v = field
	}
	f.inputs = append(f.inputs, v)
}

// addRules adds every rule that a reference may lead to, in the order in which OPA asks them.
func (f *fragment) addRules(ref ast.Ref) {
	var add func(node *ast.TreeNode, steps ast.Ref)
	add = func(node *ast.TreeNode, steps ast.Ref) {
		for _, rule := range node.Values {
			f.addRule(rule)
		}
		for _, key := range node.Sorted {
			if len(steps) == 0 || !ast.IsScalar(steps[0].Value) || steps[0].Value.Compare(key) == 0 {
				add(node.Child(key), steps[min(len(steps), 1):])
			}
		}
	}
	add(f.compiler.RuleTree, ref)
}

func (f *fragment) addRule(rule *ast.Rule) {
	if f.reached[rule] {
		return
	}
	f.reached[rule] = true
	vars, names := f.vars, f.names
	f.vars, f.names = nil, map[ast.Var]ast.Var{}
	for link := rule; link != nil; link = link.Else {
		head := ast.ArrayTerm(ast.ArrayTerm(rule.Ref()[1:]...), ast.ArrayTerm(link.Head.Args...), optional(link.Head.Key), optional(link.Head.Value))
		fmt.Fprintln(&f.text, "rule", link == rule, link.Default, "{")
		f.with(ast.NewExpr(head).SetLocation(link.Location)).with(link.Body...)
		fmt.Fprintln(&f.text, "}")
	}
	f.vars, f.names = vars, names
}

func optional(t *ast.Term) *ast.Term {
	if t == nil {
		return ast.ArrayTerm()
	}
	return ast.ArrayTerm(t)
}

// errsIn says whether some expressions err, on the way to their first solution or to the last.
func (q *query) errsIn(exprs ast.Body, p path, firstOnly bool) *smt.Term {
	q.stuck = q.stuck || len(exprs) == 0
	return q.newFragment(p.vars).with(exprs...).mayErr(boolean, fmt.Sprint("body ", firstOnly)).errs
}

// sampled follows a body with one item in the place of all, in each loop over a collection of the request.
// Which item is opaque. So the body can hold, or err, only if it does so here for some item.
func (f *fragment) sampled(body ast.Body, use string) (holds, errs *smt.Term) {
	n := 0
	inner := &query{regoProgram: f.regoProgram, sample: func() *smt.Term {
		n++
		return f.someItem(fmt.Sprintf("%s %d\n%s", use, n, &f.text), f.about, f.inputs...)
	}}
	before := f.steps
	if inner.body(body, path{when: smt.True, vars: f.vars}, inner.solve); inner.stuck || body == nil {
		f.refund(before)
		return smt.True, smt.True
	}
	return inner.found(), f.Or(inner.errs...)
}

func (q *query) canSample(v value) bool {
	return v.collection != nil && v.sent != nil && q.sample != nil && q.loops == 0
}

func (q *query) sampleOf(v value) entry {
	item := q.sample()
	if v.kind == list {
		return entry{v.sent.at(item).present, q.unknown(integer, "index", "", v, leaf(text, item)), leaf(text, item)}
	}
	return v.sent.at(item)
}

// opaqueTerm stands for a comprehension, whose body may be given.
func (q *query) opaqueTerm(t *ast.Term, k kind, body ast.Body, p path, next func(path, value)) {
	f := q.newFragment(p.vars).with(ast.NewExpr(t).SetLocation(t.Location))
	_, mayErr := f.sampled(body, "errs")
	r := f.mayErr(opaque, "term")
	q.fail(p, q.And(mayErr, r.errs))
	next(p, opaqueCollection(k, r.term, nil))
}

// skipAsOpaque takes the expression in hand as opaque, with those after it that use
// what it binds, and goes on with the others. Only a test can do without those values.
func (q *query) skipAsOpaque(p path) {
	if !q.isTest || len(p.rest) == 0 {
		q.stuck = true
		return
	}
	n := 1
	for i := 1; i < len(p.rest); i++ {
		if sharesUnbound(p.rest[:n], p.rest[i], p.vars) {
			n = i + 1
		}
	}
	group := p.rest[:n]
	f := q.newFragment(p.vars).with(group...)
	mayHold, _ := f.sampled(group, "holds")
	_, mayErr := f.sampled(group, "errs")
	q.fail(p, q.And(mayErr, f.mayErr(boolean, "body true").errs))
	q.where(p, q.And(mayHold, f.mayErr(boolean, "holds").term), func(p path) { q.body(p.rest[n:], p, p.done) })
	q.fail(p, q.And(mayErr, f.mayErr(boolean, "body false").errs)) // unless a solution was found, OPA tries the group's other ones
}

// sharesUnbound reports whether an expression uses a variable to which some others give a value.
func sharesUnbound(exprs ast.Body, e *ast.Expr, vars *binding) bool {
	params := ast.VarVisitorParams{SkipRefCallHead: true}
	for v := range exprs.Vars(params).Intersect(e.Vars(params)) {
		if _, bound := vars.find(v); !bound && !ast.RootDocumentNames.Contains(ast.NewTerm(v)) {
			return true
		}
	}
	return false
}
