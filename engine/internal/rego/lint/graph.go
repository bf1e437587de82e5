package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/rules"
)

// Reach returns the rules that some references lead to, directly or through others, in the order of their files.
func (c *Checker) Reach(refs ...ast.Ref) []*ast.Rule {
	reached := map[*ast.Rule]bool{}
	for refs = slices.Clone(refs); len(refs) > 0; refs = refs[1:] {
		for _, rule := range c.rulesAt(refs[0]) {
			if !reached[rule] {
				reached[rule], refs = true, append(refs, dataRefs(rule)...)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(reached), func(a, b *ast.Rule) int { return a.Location.Compare(b.Location) })
}

func dataRefs(rule *ast.Rule) (refs []ast.Ref) {
	WalkReads(rule, func(ref ast.Ref) {
		if ref.HasPrefix(ast.DefaultRootRef) {
			refs = append(refs, ref)
		}
	})
	return refs
}

// Unused reports the rules and packages that nothing refers to: no other rule,
// none of the pack's conditions, and no test. Most often one is a second
// definition under a misspelt name.
func (c *Checker) Unused(conditions []ast.Ref, tests []*ast.Module) (findings []Finding) {
	roots := slices.Concat(conditions, c.refsOf(tests))
	for _, rule := range c.ownRules() {
		if strings.HasPrefix(nameOf(rule), "test_") {
			roots = append(roots, Path(rule))
		}
	}
	referred := map[*ast.Rule]bool{}
	refs := slices.Clone(roots)
	for _, rule := range c.ownRules() {
		refs = append(refs, dataRefs(rule)...)
	}
	for _, ref := range refs {
		for _, rule := range c.rulesAt(ref) {
			referred[rule] = true
		}
	}
	used := map[string][]string{} // the names of rules, by package
	for _, rule := range c.Reach(roots...) {
		used[packageOf(rule)] = append(used[packageOf(rule)], nameOf(rule))
	}
	for _, rule := range c.ownRules() {
		switch pkg := packageOf(rule); {
		case referred[rule]:
		case used[pkg] != nil:
			hint := cmp.Or(rules.DidYouMean(nameOf(rule), used[pkg]), "; use it, test it in a *_test.rego file, or remove it")
			findings = append(findings, Finding{rule.Location, fmt.Sprintf("nothing refers to %s%s", Path(rule), hint)})
		default:
			hint := cmp.Or(rules.DidYouMean(pkg, slices.Sorted(maps.Keys(used))), "; a rule file names a Rego rule under rego")
			findings = append(findings, Finding{rule.Module.Package.Location, fmt.Sprintf("nothing refers to the package %s%s", pkg, hint)})
		}
	}
	return sorted(findings)
}

func packageOf(rule *ast.Rule) string {
	return strings.TrimPrefix(rule.Module.Package.Path.String(), "data.")
}

// refsOf returns what some test modules refer to.
func (c *Checker) refsOf(tests []*ast.Module) (refs []ast.Ref) {
	if len(tests) == 0 {
		return nil
	}
	modules := maps.Clone(c.compiler.Modules)
	for _, test := range tests {
		modules[test.Package.Location.File] = test
	}
	resolver := ast.NewCompiler().WithOnlyStagesUpTo(ast.StageResolveRefs).SetErrorLimit(0)
	resolver.Compile(modules)
	for _, test := range tests {
		for _, rule := range resolver.Modules[test.Package.Location.File].Rules {
			refs = append(refs, dataRefs(rule)...)
		}
	}
	return refs
}

// Intruders returns the layer's own rules that an inherited one would read, as part of a whole package.
func (c *Checker) Intruders() (own []*ast.Rule) {
	var refs []ast.Ref
	for name, module := range c.compiler.Modules {
		for _, rule := range module.Rules {
			if c.inherited(name) {
				refs = append(refs, dataRefs(rule)...)
			}
		}
	}
	reached := c.Reach(refs...)
	return slices.DeleteFunc(c.ownRules(), func(rule *ast.Rule) bool { return !slices.Contains(reached, rule) })
}

// Losable returns, for each module that the pack would load without, a rule
// that its loss would weaken. The loss of any other leaves a name undefined.
func (c *Checker) Losable(conditions []ast.Ref) map[string]*ast.Rule {
	reached := c.Reach(conditions...)
	needed := map[string]bool{}
	need := func(from string, refs []ast.Ref) {
		for _, ref := range refs {
			found := c.rulesAt(ref)
			elsewhere := func(rule *ast.Rule) bool { return rule.Location.File != found[0].Location.File }
			if len(found) > 0 && found[0].Location.File != from && !slices.ContainsFunc(found, elsewhere) {
				needed[found[0].Location.File] = true
			}
		}
	}
	need("", conditions)
	for _, rule := range reached {
		need(rule.Location.File, dataRefs(rule))
	}
	losable := map[string]*ast.Rule{}
	for _, rule := range reached {
		if file := rule.Location.File; !needed[file] && !c.inherited(file) && losable[file] == nil {
			losable[file] = rule
		}
	}
	return losable
}
