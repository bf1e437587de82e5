// Package lint finds the mistakes in Rego that stock Rego lets pass as
// "undefined", and so as a rule that did not fire.
//
// It runs the compiled rules over types in place of values: each expression
// gives all that it could give, and a function is followed anew for each kind
// of argument. Only what can never work is a finding. What depends on the
// request is left to the evaluator, which learns from [Guards] where to look.
package lint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Finding is a mistake, and its place.
type Finding struct {
	At      *ast.Location
	Message string
}

// Guards says what must be checked while the rules run.
type Guards struct {
	Lookups     map[Step]bool      // steps whose key is known beforehand
	Keys        map[Step]bool      // lookups for which a missing key is an error
	Loops       map[Step]bool      // steps that go through a collection
	Collections map[Step]bool      // loops over what may be no collection; that of every has the index 0
	Conditions  map[*ast.Expr]Want // values that stand as conditions
	Bulky       map[*ast.Term]bool // collections that are built from others, and what is gathered into one
	Shown       map[*ast.Term]bool // lookups in a param or a table, which an explanation shows
	Compared    map[*ast.Expr]bool // comparisons of two collections
}

// A Step is one key of a reference, by its index.
type Step struct {
	Ref   *ast.Term
	Index int
}

// Want is what the value of a condition must be.
type Want int

// The wants, from the least strict.
const (
	Unreached Want = iota
	NoCheck        // it is a boolean for certain
	Defined        // it tests whether there is a value
	NotNull        // the same, and that may be null
	Boolean
)

// A Checker checks the modules of one compiler, which must have skipped no
// stage that rewrites them.
type Checker struct {
	pack      *rules.Pack
	compiler  *ast.Compiler
	inherited func(file string) bool
	guards    Guards

	worlds     map[*schema.Type]*world
	constants  map[*ast.Term]value
	followed   map[*ast.Rule]bool
	booleans   map[ast.Var]bool // the variables that are given a boolean
	verdicts   map[any]*verdict
	at         *ast.Location // of the expression in hand, for the terms that the compiler gave no place
	inFunction bool          // that expression is part of one
	fuel       int
}

// New returns a checker. In an inherited module it finds no fault with a
// function or a constant, since it doesn't see their other uses.
func New(pack *rules.Pack, compiler *ast.Compiler, inherited func(file string) bool) *Checker {
	return &Checker{
		pack: pack, compiler: compiler, inherited: inherited, fuel: maxFuel,
		guards: Guards{
			Lookups: map[Step]bool{}, Keys: map[Step]bool{}, Loops: map[Step]bool{}, Collections: map[Step]bool{}, Conditions: map[*ast.Expr]Want{},
			Bulky: map[*ast.Term]bool{}, Shown: map[*ast.Term]bool{}, Compared: map[*ast.Expr]bool{},
		},
		worlds:    map[*schema.Type]*world{},
		constants: map[*ast.Term]value{},
		followed:  map[*ast.Rule]bool{},
		booleans:  map[ast.Var]bool{},
		verdicts:  map[any]*verdict{},
	}
}

// Condition checks the rule at a path, and all that it uses, against an input.
// The error says why that rule can't be a condition.
func (c *Checker) Condition(path ast.Ref, input *schema.Type) error {
	defined := c.rulesAt(path)
	if len(defined) == 0 {
		return errors.New(c.unknownRule(path))
	}
	if node := c.compiler.RuleTree.Find(path); node != nil && isFunction(node) {
		return fmt.Errorf("%s is a function; name a rule that takes no arguments", path)
	}
	if c.worlds[input] == nil {
		c.worlds[input] = c.newWorld(inputOf(input))
	}
	if c.fuel >= 0 {
		c.fuel = maxFuel
	}
	c.at = defined[0].Location
	s := c.worlds[input].newScope()
	gives := s.ref(ast.NewTerm(path), read).value
	switch {
	case c.fuel < 0:
		return fmt.Errorf("%s is too intricate to be checked; let its functions call each other less", path)
	case s.fault != nil:
		return errors.New(s.fault.message)
	case len(gives) > 0 && !gives.may(boolean):
		return fmt.Errorf("%s must be true or false, and it is %s", path, gives)
	}
	return nil
}

// Finish checks the rules that no condition led to, against any of some
// inputs, and returns all that was found.
func (c *Checker) Finish(inputs []*schema.Type) ([]Finding, Guards) {
	if c.fuel < 0 {
		return nil, c.guards // a condition has been refused for it, and the verdicts are half made
	}
	w := c.newWorld(nil)
	for _, rule := range c.ownRules() {
		c.at = rule.Location
		if !c.followed[rule] {
			if w.input == nil {
				for _, input := range inputs {
					w.input = append(w.input, inputOf(input)...)
				}
			}
			w.definition(rule, slices.Repeat([]value{anything}, len(rule.Head.Args)))
		}
		c.checkNames(rule)
	}
	var findings []Finding
	for site, v := range c.verdicts {
		if c.stands(site) && !slices.ContainsFunc(v.fault.sites, c.stands) {
			findings = append(findings, Finding{v.fault.at, v.fault.message})
		}
	}
	return sorted(findings), c.guards
}

// ownRules returns the rules of the modules that aren't inherited, in order.
func (c *Checker) ownRules() (own []*ast.Rule) {
	for _, name := range slices.Sorted(maps.Keys(c.compiler.Modules)) {
		if !c.inherited(name) {
			own = append(own, c.compiler.Modules[name].Rules...)
		}
	}
	return own
}

func sorted(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Message, b.Message)) })
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.At.Compare(b.At) == 0 })
}

// The checker's work on one condition is bounded. To look at a shape takes 1.
const (
	exprFuel = 100
	maxFuel  = 300_000 * exprFuel
)

func (c *Checker) spend(fuel int) bool {
	c.fuel -= fuel
	return c.fuel >= 0
}
