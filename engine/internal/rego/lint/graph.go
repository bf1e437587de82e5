package lint

import (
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
	usedRules, usedPackages := map[string]bool{}, map[string]bool{}
	for _, rule := range c.Reach(roots...) {
		usedRules[Path(rule).String()], usedPackages[rule.Module.Package.Path.String()] = true, true
	}
	hint := func(name string, used map[string]bool) string {
		return rules.DidYouMean(name, slices.Sorted(maps.Keys(used)))
	}
	for _, rule := range c.ownRules() {
		path, pkg := Path(rule).String(), rule.Module.Package
		switch {
		case referred[rule]:
		case usedPackages[pkg.Path.String()]:
			findings = append(findings, Finding{rule.Location, "nothing refers to " + path + hint(path, usedRules)})
		default:
			findings = append(findings, Finding{pkg.Location, fmt.Sprintf("nothing refers to the package %s, so %s is never asked%s",
				pkg.Path, nameOf(rule), hint(pkg.Path.String(), usedPackages))})
		}
	}
	return sorted(findings)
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
