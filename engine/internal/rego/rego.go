// Package rego compiles a layer's Rego, and evaluates it as conditions.
//
// OPA parses, compiles and evaluates. In between, package lint checks the
// rules, and guards are put in for what it can't know, so that no mistake
// passes as "undefined".
package rego

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Point is what one layer's Rego can read at a decision point.
type Point struct {
	Name      string
	Variables *schema.Type
	Lets      []*run.Let
	Rules     []*rules.Rule // the layer's own, with a condition in Rego
}

// input describes the point's variables and lets together.
func (p *Point) input() *schema.Type {
	fields := slices.Clone(p.Variables.Fields)
	for _, let := range p.Lets {
		fields = append(fields, &schema.Field{Name: let.Name.Value, Type: let.Type})
	}
	return schema.NewObject("input", fields...)
}

// A Condition is a rule's test in Rego, with all that it may read.
type Condition struct {
	run.Condition
	Reads  run.Reads
	Source Source
}

// A Source is a condition as it runs: a rule among compiled modules, with their guards in.
type Source struct {
	Compiler *ast.Compiler
	Path     ast.Ref
}

// Compile compiles a layer's modules over those that it inherits, and gives the
// condition of each of the points' rules that is sound. An inherited rule keeps
// the condition that its own layer gave it, so no later module can touch it.
func Compile(pack *rules.Pack, points []*Point) (map[*rules.Rule]Condition, rules.Problems) {
	c := &compilation{pack: pack, files: map[string]*rules.File{}, reported: map[rules.Pos]bool{}}
	if !c.compile() {
		return nil, c.problems
	}
	c.checker = lint.New(pack, c.compiler, c.inherited)
	conditions := map[*rules.Rule]Condition{}
	var inputs []*schema.Type
	lets, keyed := map[string]bool{}, keyedTables{}
	for _, p := range points {
		input, shared := p.input(), newProgram(c.compiler, keyed)
		inputs = append(inputs, input)
		for _, rule := range p.Rules {
			if path := c.conditionOf(rule, input); path != nil {
				condition := shared.condition(path, c.readsOf(p, rule, path))
				condition.Source = Source{c.compiler, path}
				conditions[rule] = condition
			}
		}
		for name := range shared.lets {
			lets[name] = true
		}
	}
	findings, guards := c.checker.Finish(inputs)
	c.reportAll(findings)
	c.checkUse()
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	if len(points) > 0 { // every point has the same tables
		keyed.find(c.compiler.Modules, points[0].Variables, guards)
	}
	guard(c.compiler, guards, lets, keyed)
	return conditions, nil
}

// pathOf returns the path that a rule names, or nil if it is none.
func pathOf(rule *rules.Rule) ast.Ref {
	path, err := ast.ParseRef(strings.TrimSpace(rule.Rego.Value))
	if err != nil || !path.HasPrefix(ast.DefaultRootRef) || slices.ContainsFunc(path[1:], func(t *ast.Term) bool { return !ast.IsScalar(t.Value) }) {
		return nil
	}
	return path
}

// conditionOf checks the Rego rule that a rule names, and returns its path if it can be a condition.
func (c *compilation) conditionOf(rule *rules.Rule, input *schema.Type) ast.Ref {
	path := pathOf(rule)
	if path == nil {
		c.fail(rule.Rego.At, "rego takes the path of a Rego rule, such as data.effort.unowned")
		return nil
	}
	if err := c.checker.Condition(path, input); err != nil {
		c.fail(rule.Rego.At, err.Error())
		return nil
	}
	return path
}

// readsOf returns all that a Rego rule reads, through every rule that it
// depends on, and reports what the point doesn't have.
func (c *compilation) readsOf(p *Point, rule *rules.Rule, path ast.Ref) (reads []run.Read) {
	letNames := make([]string, len(p.Lets))
	for i, let := range p.Lets {
		letNames[i] = let.Name.Value
	}
	for _, reached := range c.checker.Reach(path) {
		lint.WalkReads(reached, func(ref ast.Ref) {
			name, ok := lint.Variable(ref)
			switch let := slices.Index(letNames, name); {
			case !ok:
			case let >= 0:
				reads = append(reads, run.Read{Let: p.Lets[let]})
			case p.Variables.Field(name) != nil:
				reads = append(reads, run.Read{Path: fieldsOf(p.Variables, ref)})
			case !c.pack.Partial:
				unknown := run.UnknownVariable(c.pack, p.Name, name, p.Variables.Names(), letNames)
				c.report(lint.Finding{At: ref[1].Location, Message: fmt.Sprintf("the rule %q reads this, but %s", rule.ID, unknown)})
			}
		})
	}
	return reads
}

// fieldsOf follows a reference into the input for as long as it names fields.
func fieldsOf(t *schema.Type, ref ast.Ref) (path schema.Path) {
	for _, key := range ref[1:] {
		name, ok := key.Value.(ast.String)
		if !ok || t.Field(string(name)) == nil {
			break
		}
		path = append(path, t.Field(string(name)))
		t = path.Type()
	}
	return path
}

// checkUse reports the Rego that takes no part in any decision, and the files that could be lost unseen.
func (c *compilation) checkUse() {
	if len(c.pack.Problems) > 0 {
		return // a rule that names it may be among what could not be read
	}
	var conditions []ast.Ref
	for _, rule := range c.pack.Rules {
		if path := pathOf(rule); path != nil && c.pack.LayerOf(rule) == c.pack {
			conditions = append(conditions, path)
		}
	}
	for _, rule := range c.checker.Intruders() {
		c.report(lint.Finding{At: rule.Location, Message: fmt.Sprintf("inherited Rego would read %s, but a later layer can't add to it; %s", lint.Path(rule), writeYourOwn)})
	}
	c.reportAll(c.checker.Unused(conditions, c.parseTests()))
	for name, rule := range c.checker.Losable(conditions) {
		if f := c.files[name]; !c.pack.Lists(f) {
			c.fail(c.place(rule.Module.Package.Location), fmt.Sprintf(
				"list %s under files in pack.yaml: if it were lost, the pack would still load, without its part of %s", f.Name, lint.Path(rule)))
		}
	}
}
