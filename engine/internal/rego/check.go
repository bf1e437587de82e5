package rego

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A regoChecker finds what stock Rego would let pass as "undefined": a name
// that is misspelt, or that doesn't exist at the rule's point.
type regoChecker struct {
	pack       *rules.Pack
	files      map[string]*rules.File
	problems   rules.Problems
	conditions map[*rules.Rule]Condition
	points     []*Point
	input      *schema.Type
	compiled   *modules

	ruleNames []string        // the path of every Rego rule, sorted
	keys      map[string]bool // every field of the input, and every key that a module makes
	reported  map[string]bool // lines
}

func (c *regoChecker) at(location *ast.Location, fallback *rules.File) rules.Pos {
	if location == nil || c.files[location.File] == nil {
		return fallback.At(1, 1)
	}
	return c.files[location.File].At(max(location.Row, 1), max(location.Col, 1))
}

// failOnce reports one problem for each line, since OPA and this checker often find the same.
func (c *regoChecker) failOnce(location *ast.Location, message string) {
	if at := c.at(location, c.files[slices.Min(slices.Collect(maps.Keys(c.files)))]); !c.reported[at.String()] {
		c.reported[at.String()] = true
		c.failf(at, "%s", message)
	}
}

func (c *regoChecker) report(err *ast.Error, f *rules.File) {
	c.failf(c.at(err.Location, f), "%s", err.Message)
}

// checkModules reports our own findings, and then OPA's.
func (c *regoChecker) checkModules(parsed map[string]*ast.Module) {
	c.keys, c.reported = map[string]bool{}, map[string]bool{}
	for _, p := range c.points {
		p.Variables.Walk(func(t *schema.Type) {
			for _, name := range t.Names() {
				c.keys[name] = true
			}
		})
	}
	for _, module := range parsed {
		for _, rule := range module.Rules {
			c.ruleNames = append(c.ruleNames, module.Package.Path.Extend(rule.Head.Ref().GroundPrefix()).String())
		}
		ast.WalkTerms(module, func(t *ast.Term) bool {
			if object, ok := t.Value.(ast.Object); ok {
				for _, key := range object.Keys() {
					c.keys[stringOf(key)] = true
				}
			}
			return false
		})
	}
	slices.Sort(c.ruleNames)
	compiler := c.compiled.compiler
	for _, name := range slices.Sorted(maps.Keys(compiler.Modules)) {
		for _, rule := range compiler.Modules[name].Rules {
			ast.WalkRefs(rule, c.checkRef)
			ast.WalkExprs(rule, c.checkComparison)
		}
	}
	for _, err := range compiler.Errors {
		c.failOnce(err.Location, reword(err))
	}
}

func reword(err *ast.Error) string {
	if name, ok := strings.CutPrefix(err.Message, "undefined function "); ok {
		if ast.BuiltinMap[name] != nil {
			return name + " is not an allowed builtin; rules get no network, clock, randomness, environment or unbounded work"
		}
		return fmt.Sprintf("unknown function %q%s", name, rules.DidYouMean(name, Builtins))
	}
	if err.Details == nil {
		return err.Message
	}
	return err.Message + ": " + strings.Join(strings.Fields(strings.Join(err.Details.Lines(), ", ")), " ")
}

func stringOf(t *ast.Term) string {
	s, _ := t.Value.(ast.String)
	return string(s)
}

func (c *regoChecker) checkRef(ref ast.Ref) bool {
	switch {
	case ref.HasPrefix(ast.InputRootRef) && (len(ref) == 1 || stringOf(ref[1]) == ""):
		c.failOnce(ref[0].Location, "read input by the name of a variable, as in input.task, so that it can be checked")
	case ref.HasPrefix(ast.InputRootRef):
		c.checkFields(ref)
	case ref.HasPrefix(ast.DefaultRootRef):
		if !c.defines(ref.GroundPrefix()) {
			c.failOnce(ref[0].Location, c.unknownRule(ref.GroundPrefix()))
		}
	case strings.HasPrefix(ref[0].String(), ast.LocalVarPrefix):
		// OPA knows no type for a function's argument or a map's value, but a
		// name that nothing has, and that is near one that exists, is a typo.
		for _, part := range ref[1:] {
			if name := stringOf(part); name != "" && !c.keys[name] && len(name) > 4 {
				if hint := rules.DidYouMean(name, slices.Sorted(maps.Keys(c.keys))); hint != "" {
					c.failOnce(part.Location, fmt.Sprintf("unknown field %q%s", name, hint))
				}
			}
		}
	}
	return false
}

func (c *regoChecker) checkFields(ref ast.Ref) {
	t := c.input
	for _, part := range ref[1:] {
		switch name := stringOf(part); {
		case t == nil:
			return
		case t.Elem != nil:
			t = t.Elem
		case name == "":
			return
		case t.Field(name) != nil:
			t = t.Field(name).Type
		default:
			c.failOnce(part.Location, run.UnknownField(c.pack, t, name))
			return
		}
	}
}

// checkComparison reports a comparison of a fact with a literal that it can never equal.
func (c *regoChecker) checkComparison(e *ast.Expr) bool {
	if !e.IsCall() || len(e.Operands()) < 2 || !slices.Contains([]string{"eq", "equal"}, e.Operator().String()) {
		return false
	}
	for i := range 2 {
		ref, ok := e.Operand(i).Value.(ast.Ref)
		if !ok || !ref.HasPrefix(ast.InputRootRef) {
			continue
		}
		path, literal := pathOf(c.input, ref), e.Operand(1-i)
		if len(path) != len(ref)-1 || len(path) == 0 || path.Type() == nil {
			continue
		}
		switch value := literal.Value.(type) {
		case ast.Null:
			if path.Type().Kind == schema.Object {
				c.failOnce(e.Location, run.ObjectNeverNull)
			}
		case ast.String:
			if allowed := path.Type().OneOf; len(allowed) > 0 && !slices.Contains(allowed, string(value)) {
				c.failOnce(literal.Location, run.NeverEquals(path.String(), allowed, string(value)))
			}
		}
	}
	return false
}

// pathOf follows a reference into the input for as long as it names fields.
func pathOf(t *schema.Type, ref ast.Ref) (path schema.Path) {
	for _, part := range ref[1:] {
		if t == nil || t.Field(stringOf(part)) == nil {
			break
		}
		path = append(path, t.Field(stringOf(part)))
		t = path.Type()
	}
	return path
}

// defines reports whether a path leads to a Rego rule, into one, or to a package of them.
func (c *regoChecker) defines(ref ast.Ref) bool {
	for n := len(ref); n > 1; n-- {
		if _, found := slices.BinarySearch(c.ruleNames, ref[:n].String()); found {
			return true
		}
	}
	i, _ := slices.BinarySearch(c.ruleNames, ref.String()+".")
	return i < len(c.ruleNames) && strings.HasPrefix(c.ruleNames[i], ref.String()+".")
}

func (c *regoChecker) unknownRule(ref ast.Ref) string {
	return fmt.Sprintf("no Rego module defines %s%s", ref, rules.DidYouMean(ref.String(), c.ruleNames))
}

// readsOf returns all that a Rego rule reads, through every rule that it
// depends on, and reports what the point doesn't have.
func (c *regoChecker) readsOf(p *Point, rule *rules.Rule, target ast.Ref) (all []run.Read) {
	seen := map[*ast.Rule]bool{}
	for refs := []ast.Ref{target}; len(refs) > 0; refs = refs[1:] {
		ref := refs[0]
		if ref.HasPrefix(ast.DefaultRootRef) {
			for _, dependency := range c.compiled.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{}) {
				if !seen[dependency] {
					seen[dependency] = true
					ast.WalkRefs(dependency, func(next ast.Ref) bool { refs = append(refs, next); return false })
				}
			}
		}
		if !ref.HasPrefix(ast.InputRootRef) || len(ref) < 2 || c.input.Field(stringOf(ref[1])) == nil {
			continue
		}
		name := stringOf(ref[1])
		if path := pathOf(p.Variables, ref); path != nil {
			all = append(all, run.Read{Path: path})
		} else if i := slices.IndexFunc(p.Lets, func(l *run.Let) bool { return l.Name.Value == name }); i >= 0 {
			all = append(all, run.Read{Let: p.Lets[i]})
		} else {
			c.failOnce(ref[1].Location, fmt.Sprintf("the rule %q reads this, but %s", rule.ID, run.UnknownVariable(c.pack, p.Name, name, p.Variables.Names(), nil)))
		}
	}
	return all
}
