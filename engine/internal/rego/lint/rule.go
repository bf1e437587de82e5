package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A world is an input, and what the rules give for it. Each with makes another.
type world struct {
	*Checker
	input    value
	replaced []replacement
	answers  map[question]answer
}

// A replacement is what a with puts in the place of a rule.
type replacement struct {
	path  ast.Ref
	value value
}

// A question is a rule, or a function with some arguments.
type question struct {
	node *ast.TreeNode
	args string
}

// An answer is what the definitions of a rule or a function give.
type answer struct {
	result
	works   bool   // some definition is neither ruled out nor at fault
	matches bool   // some definition takes the arguments
	fault   *fault // the first
}

func (a *answer) add(b answer) {
	a.value, a.presence = append(a.value, b.value...), max(a.presence, b.presence)
	a.works, a.matches = a.works || b.works, a.matches || b.matches
	if a.fault == nil {
		a.fault = b.fault
	}
}

func (c *Checker) newWorld(input value) *world {
	return &world{Checker: c, input: input, answers: map[question]answer{}}
}

func isFunction(node *ast.TreeNode) bool {
	return len(node.Values) > 0 && len(node.Values[0].Head.Args) > 0
}

// document returns the value at a path: a rule's, or an object of the rules below it.
func (w *world) document(node *ast.TreeNode, path ast.Ref) result {
	r := w.answer(node, nil).result
	var keys, elems []value
	for _, key := range node.Sorted {
		if child := node.Children[key]; !isFunction(child) {
			keys = append(keys, w.newScope().value(keyTerm(child, len(path))))
			elems = append(elems, w.document(child, path.Append(ast.NewTerm(key))).value)
		}
	}
	if len(node.Children) > 0 || len(node.Values) == 0 {
		r = result{join(r.value, objectOf(keys, elems, false)), certain}
	}
	for _, other := range w.replaced {
		if other.path.Equal(path) {
			r.value = join(r.value, other.value)
		} else if other.path.HasPrefix(path) || path.HasPrefix(other.path) {
			r.value = join(r.value, anything)
		}
	}
	return r
}

// keyTerm returns the key of a node as one of the rules below it wrote it.
func keyTerm(node *ast.TreeNode, depth int) *ast.Term {
	key := ast.NewTerm(node.Key)
	node.DepthFirst(func(below *ast.TreeNode) bool {
		if len(below.Values) > 0 {
			key = below.Values[0].Ref()[depth]
		}
		return false
	})
	return key
}

// answer follows every definition of a rule or a function, once for the same arguments.
func (w *world) answer(node *ast.TreeNode, args []value) answer {
	var key strings.Builder
	for _, arg := range args {
		w.spend(len(arg))
		for _, s := range arg {
			fmt.Fprintf(&key, "%p", s)
		}
		key.WriteByte(',')
	}
	q := question{node, key.String()}
	if known, ok := w.answers[q]; ok {
		return known
	}
	w.answers[q] = answer{} // a package may read itself by a key that varies
	var all answer
	for _, rule := range node.Values {
		all.add(w.definition(rule, args))
	}
	all.value = join(all.value)
	if len(node.Values) > 1 {
		all.value = all.value.chosenBy(nameOf(node.Values[0]))
	}
	w.answers[q] = all
	return all
}

func nameOf(rule *ast.Rule) string { return rule.Head.Ref().GroundPrefix().String() }

// definition follows a rule and each of its elses.
func (w *world) definition(rule *ast.Rule, args []value) answer {
	defer func(outer bool) { w.inFunction = outer }(w.inFunction)
	w.followed[rule], w.inFunction = true, len(args) > 0
	all := answer{result: result{presence: likely}}
	for branch := rule; branch != nil && w.spend(exprFuel); branch = branch.Else {
		s := w.newScope()
		if !s.takes(branch.Head.Args, args) {
			continue
		}
		outcome := s.body(branch.Body)
		one := answer{matches: true}
		if outcome != ruledOut || !s.inFunction {
			one.result = s.head(branch, outcome == binds && branch == rule)
		}
		if outcome == binds && !slices.ContainsFunc(branch.Head.Args, isPattern) {
			one.presence = certain
		}
		one.works, one.fault = outcome != ruledOut && s.fault == nil, s.fault
		all.add(one)
	}
	return all
}

func isPattern(param *ast.Term) bool {
	_, isVar := param.Value.(ast.Var)
	return !isVar
}

// takes gives a function's parameters their values, and reports whether they could match.
func (s *scope) takes(params ast.Args, args []value) bool {
	matches := len(params) == len(args)
	for i := range min(len(params), len(args)) {
		matches = s.match(params[i], args[i]) == nil && matches
	}
	return matches
}

// head returns what a rule gives at the end of the part of its path that is written out.
func (s *scope) head(rule *ast.Rule, fixed bool) result {
	head := rule.Head
	keys := head.Ref()[len(head.Ref().GroundPrefix()):]
	pick := func(v value) value {
		if fixed {
			return v
		}
		return v.chosenBy(nameOf(rule))
	}
	var v value
	switch {
	case head.RuleKind() == ast.MultiValue:
		v = setOf(s.gathered(head.Key))
	case len(keys) > 0:
		v = s.gathered(head.Value)
	default:
		return result{pick(s.value(head.Value)), likely}
	}
	for _, key := range slices.Backward(keys) {
		v = objectOf([]value{s.gathered(key)}, []value{v}, false)
	}
	return result{pick(v), certain}
}

// apply follows a call of one of the pack's functions.
func (s *scope) apply(e *ast.Expr, node *ast.TreeNode, args []value) result {
	a := s.answer(node, args)
	name := nameOf(node.Values[0])
	switch {
	case a.works:
		s.judge(e.OperatorTerm(), nil)
	case a.fault != nil:
		f := faultf(e.Location, "%s can't take these arguments: %s", name, a.fault.message)
		f.sites = a.fault.sites
		s.require(e.OperatorTerm(), f)
	case !a.matches && s.fuel >= 0:
		s.require(e.OperatorTerm(), faultf(e.Location, "no definition of %s takes these arguments", name))
	}
	return a.result
}

// with returns the world in which an expression with these modifiers runs. A
// replaced value may be the new one or, so that its uses are still checked, the old.
func (s *scope) with(modifiers []*ast.With) *world {
	w := s.newWorld(s.input)
	w.replaced = slices.Clip(s.replaced)
	for _, m := range modifiers {
		path, _ := m.Target.Value.(ast.Ref)
		node := s.compiler.RuleTree.Find(path)
		switch {
		case path.HasPrefix(ast.InputRootRef):
			w.input = s.replace(m, w.input, path[1:], s.value(m.Value))
		case path.HasPrefix(ast.DefaultRootRef) && (node == nil || !isFunction(node)):
			w.replaced = append(w.replaced, replacement{path, s.value(m.Value)})
		default:
			s.require(m, faultf(m.Location, "with replaces a function only in *_test.rego"))
		}
	}
	return w
}

// replace returns part of the input with a new value at a path within it.
func (s *scope) replace(m *ast.With, old value, path ast.Ref, v value) value {
	if len(path) == 0 {
		s.standIn(m, old, v)
		return join(old, v)
	}
	key := s.value(path[0])
	s.requireKey(path[0], path[0].Location, old, key, true)
	if len(old.at(key)) == 0 {
		return old
	}
	inner := s.replace(m, old.at(key), path[1:], v)
	return join(old, objectOf([]value{key}, []value{inner}, false))
}

// standIn judges a value that takes the place of a fact. It may leave fields out.
func (s *scope) standIn(m *ast.With, fact, v value) {
	for _, given := range v {
		if given.fact != nil || given.fields == nil || !fact.only(object) {
			continue
		}
		for _, key := range given.keys {
			s.requireKey(key, m.Location, fact, value{key}, true)
			s.standIn(m, fact.at(value{key}), given.at(value{key}))
		}
		return
	}
	if g := s.meet(fact, v); g != nil && g.message != "" {
		s.require(g, g.fault(m.Value.Location))
	}
}
