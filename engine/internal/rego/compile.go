package rego

import (
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/unicode/norm"

	"signalbox/engine/internal/rego/lint"
	"signalbox/rules"
)

// A compilation is the Rego of one layer, over that of the layers below it.
type compilation struct {
	pack     *rules.Pack
	files    map[string]*rules.File // by the name that OPA knows
	compiler *ast.Compiler
	checker  *lint.Checker

	problems rules.Problems
	reported map[rules.Pos]bool
}

// compile runs OPA's compiler, and reports whether it got far enough for the rules to be checked.
func (c *compilation) compile() bool {
	modules := map[string]*ast.Module{}
	for _, layer := range c.pack.Layers() {
		for _, f := range layer.Files.OfKind(rules.RegoFile) {
			c.files[f.String()] = f
			module, err := parse(f)
			if err != nil {
				c.reportSyntax(f, err)
				continue
			}
			nameVariables(module)
			modules[f.String()] = module
		}
	}
	c.checkRedefinitions(modules)
	if len(c.problems) > 0 {
		return false
	}
	// Package lint takes the place of OPA's check of types, which knows nothing
	// of allowed values, and takes exponential time over values that double.
	c.compiler = ast.NewCompiler().WithCapabilities(capabilities()).SetErrorLimit(0).
		WithSkipStages(ast.StageCheckTypes)
	withoutIndexes(c.compiler).Compile(modules)
	for _, err := range c.compiler.Errors {
		c.report(lint.Finding{At: err.Location, Message: c.reword(err)})
	}
	return !slices.ContainsFunc(c.compiler.Errors, func(err *ast.Error) bool { return err.Code != ast.TypeErr })
}

// withoutIndexes keeps OPA from indexing what rules test. An index passes over
// a body that can't hold, and so over its errors, as that of startswith on a null.
// OPA needs an index to find a rule at all, so it builds one with the bodies hidden.
func withoutIndexes(compiler *ast.Compiler) *ast.Compiler {
	bodies := map[*ast.Rule]ast.Body{}
	hide := func(c *ast.Compiler) *ast.Error {
		for _, module := range c.Modules {
			for _, rule := range module.Rules {
				for ; rule != nil; rule = rule.Else {
					bodies[rule], rule.Body = rule.Body, ast.NewBody(ast.NewExpr(ast.InternedTerm(true)))
				}
			}
		}
		return nil
	}
	restore := func(*ast.Compiler) *ast.Error {
		for rule, body := range bodies {
			rule.Body = body
		}
		return nil
	}
	return compiler.WithSkipStages(ast.StageBuildComprehensionIndices).
		WithStageAfterID(ast.StageCheckDeprecatedBuiltins, ast.CompilerStageDefinition{Name: "HideBodies", Stage: hide}).
		WithStageAfterID(ast.StageBuildRuleIndices, ast.CompilerStageDefinition{Name: "RestoreBodies", Stage: restore})
}

func parse(f *rules.File) (*ast.Module, error) {
	return ast.ParseModuleWithOpts(f.String(), norm.NFC.String(f.Text), ast.ParserOptions{Capabilities: capabilities()})
}

// parseTests returns the layer's test modules. To find fault with them is left to opa test.
func (c *compilation) parseTests() (tests []*ast.Module) {
	for _, f := range c.pack.Files.OfKind(rules.RegoTestFile) {
		if module, err := ast.ParseModule(f.String(), f.Text); err == nil && module != nil {
			tests = append(tests, module)
		}
	}
	return tests
}

func (c *compilation) inherited(name string) bool {
	return !slices.Contains(c.pack.Files, c.files[name])
}

// nameVariables turns object.get(input, "task", x) into object.get({"task":
// input.task}, "task", x), so that input is always read by a variable's name.
func nameVariables(module *ast.Module) {
	narrow := func(call []*ast.Term) {
		if len(call) < 4 || !call[0].Equal(ast.NewTerm(ast.ObjectGet.Ref())) || call[1].String() != "input" {
			return
		}
		name, at := call[2], call[1].Location
		if path, ok := name.Value.(*ast.Array); ok && path.Len() > 0 {
			name = path.Elem(0)
		}
		if _, ok := name.Value.(ast.String); ok {
			variable := ast.RefTerm(ast.VarTerm("input").SetLocation(at), name.Copy()).SetLocation(at)
			call[1] = ast.ObjectTerm(ast.Item(name.Copy(), variable)).SetLocation(at)
		}
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Call:
			narrow(node)
		case *ast.Expr:
			call, _ := node.Terms.([]*ast.Term)
			narrow(call)
		}
		return false
	}).Walk(module)
}

const writeYourOwn = "give yours another name, and a rule of its own in a rule file"

// checkRedefinitions reports each rule that stock Rego would merge with an inherited one.
func (c *compilation) checkRedefinitions(modules map[string]*ast.Module) {
	var own, inherited []*ast.Rule
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if c.inherited(name) {
			inherited = append(inherited, modules[name].Rules...)
		} else {
			own = append(own, modules[name].Rules...)
		}
	}
	for _, earlier := range inherited {
		path := lint.Path(earlier)
		for _, rule := range own {
			if later := lint.Path(rule); later.HasPrefix(path) || path.HasPrefix(later) {
				c.report(lint.Finding{At: rule.Location, Message: fmt.Sprintf(
					"%s is inherited from %s, and a later layer can't add to it or change it; %s", path, c.place(earlier.Location), writeYourOwn)})
			}
		}
	}
}
