package lint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/rules"
)

// checkNames reports the mistakes in a rule that need no types to be seen.
func (c *Checker) checkNames(rule *ast.Rule) {
	WalkReads(rule, func(ref ast.Ref) {
		switch _, named := Variable(ref); {
		case ref.HasPrefix(ast.InputRootRef) && !named:
			c.refuse(faultf(ref[0].Location, "read input by the name of a variable, as in input.task, so that it can be checked"))
		case ref.HasPrefix(ast.DefaultRootRef) && len(c.rulesAt(ref)) == 0:
			c.refuse(&fault{at: ref[0].Location, message: c.unknownRule(ref.GroundPrefix())})
		}
	})
	c.checkUnifications(rule)
	c.checkDefault(rule)
}

// Variable returns the name of the variable that a reference reads from the input.
func Variable(ref ast.Ref) (name string, ok bool) {
	if len(ref) < 2 || !ref.HasPrefix(ast.InputRootRef) {
		return "", false
	}
	key, ok := ref[1].Value.(ast.String)
	return string(key), ok
}

// WalkReads visits each reference whose value a rule may read. The target of a with is none.
func WalkReads(rule *ast.Rule, visit func(ast.Ref)) {
	targets := map[*ast.Term]bool{}
	ast.WalkWiths(rule, func(m *ast.With) bool {
		target, _ := m.Target.Value.(ast.Ref)
		targets[m.Target] = target.HasPrefix(ast.InputRootRef)
		return false
	})
	ast.WalkTerms(rule, func(t *ast.Term) bool {
		if ref, ok := t.Value.(ast.Ref); ok && !targets[t] {
			visit(ref)
		}
		return false
	})
}

// checkUnifications reports a comparison with a name that stands for nothing,
// which Rego takes for a new variable, and a test that is named but never made.
func (c *Checker) checkUnifications(rule *ast.Rule) {
	uses := map[ast.Var]int{}
	ast.WalkVars(rule, func(v ast.Var) bool {
		uses[v]++
		return false
	})
	ast.WalkExprs(rule, func(e *ast.Expr) bool {
		if e.IsEquality() {
			for _, t := range e.Operands() {
				switch v, ok := t.Value.(ast.Var); {
				case !ok || uses[v] > 1 || v.IsWildcard():
				case c.booleans[v] && c.compiler.RewrittenVars[v] != "":
					c.judge(t, faultf(t.Location, "nothing reads %s, so it makes no difference whether it is true", c.compiler.RewrittenVars[v]))
				case !v.IsGenerated():
					c.judge(t, faultf(t.Location, "nothing is called %s, so this gives it a value and always holds; a string needs quotes, and to compare, write ==", v))
				}
			}
		}
		return false
	})
}

// checkDefault reports a default that every definition agrees with.
func (c *Checker) checkDefault(rule *ast.Rule) {
	node := c.compiler.RuleTree.Find(rule.Ref().GroundPrefix())
	if !rule.Default || node == nil || len(node.Values) < 2 {
		return
	}
	_, isBoolean := rule.Head.Value.Value.(ast.Boolean)
	differs := func(other *ast.Rule) bool { return other.Else != nil || !rule.Head.Value.Equal(other.Head.Value) }
	if isBoolean && !slices.ContainsFunc(node.Values, differs) {
		c.judge(rule, faultf(rule.Location, "%s is %s by default and in each of its definitions, so their conditions change nothing", nameOf(rule), rule.Head.Value))
	}
}

func (c *Checker) rulesAt(ref ast.Ref) []*ast.Rule {
	return c.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true})
}

// Path returns the part of a rule's path that is written out.
func Path(rule *ast.Rule) ast.Ref { return rule.Ref().GroundPrefix() }

func (c *Checker) unknownRule(ref ast.Ref) string {
	names := map[string]bool{}
	for _, rule := range c.rulesAt(ast.DefaultRootRef) {
		names[Path(rule).String()] = true
	}
	return fmt.Sprintf("no Rego module defines %s%s", ref, rules.DidYouMean(ref.String(), slices.Sorted(maps.Keys(names))))
}
