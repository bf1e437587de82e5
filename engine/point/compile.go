package point

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A compiler compiles the points of one pack, and gathers every problem.
type compiler struct {
	pack     *rules.Pack
	params   *schema.Field
	types    *celTypes
	env      *cel.Env
	planner  interpreter.Interpreter
	problems rules.Problems
}

// Compile compiles the pack's rules for each spec, and returns the points in
// the same order. With problems, the points are good only for inspection.
func Compile(pack *rules.Pack, specs ...Spec) ([]*Point, rules.Problems) {
	var constants []*schema.Field
	for _, param := range pack.Params {
		constants = append(constants, schema.Constant(param.Name.Value, param.Value))
	}
	c := &compiler{pack: pack}
	c.params = schema.Constants("params", "The constants of the manifest.", schema.NewObject("Params", constants...))
	points := make([]*Point, len(specs))
	for i, spec := range specs {
		points[i] = &Point{Spec: spec, variables: schema.NewObject("", append(slices.Clone(spec.Reads.Fields), c.params)...)}
	}
	c.types = newCELTypes(points)
	c.env = must(newEnv(c.types))
	c.planner = newPlanner(c.env)
	for _, p := range points {
		c.compilePoint(p)
	}
	c.compileRego(points)
	for _, p := range points {
		p.private = slices.ContainsFunc(p.Rules, func(r *Rule) bool { return r.reads.private() })
		c.checkReusedNames(p)
	}
	return points, c.problems
}

// must is for declarations that don't depend on the pack, or were checked already.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (c *compiler) failf(at rules.Pos, format string, args ...any) {
	c.problems = append(c.problems, at.Problem(fmt.Sprintf(format, args...)))
}

// A scope is what the expressions of one point can name.
type scope struct {
	*compiler
	point *Point
	env   *cel.Env
	lets  map[string]*let
}

func (s *scope) names() []string {
	return append(s.point.variables.Names(), slices.Sorted(maps.Keys(s.lets))...)
}

// compilePoint gives the pack's own rules a scope apart from the inherited ones.
// They see the inherited lets, but may reuse a name, so that a let which a new
// default pack gains never breaks a pack that extends it.
func (c *compiler) compilePoint(p *Point) {
	var declarations []cel.EnvOption
	for _, f := range p.variables.Fields {
		declarations = append(declarations, cel.Variable(f.Name, celType(f.Type)))
	}
	env := must(c.env.Extend(declarations...))
	inherited := &scope{compiler: c, point: p, env: env, lets: map[string]*let{}}
	own := &scope{compiler: c, point: p, env: env, lets: map[string]*let{}}
	inherited.compileLets(true, nil)
	own.compileLets(false, inherited.lets)
	p.ownLets = own.lets
	for _, source := range c.pack.Rules {
		if source.Point == p.Name && source.Inherited() {
			p.Rules = append(p.Rules, inherited.compileRule(source))
		} else if source.Point == p.Name {
			p.Rules = append(p.Rules, own.compileRule(source))
		}
	}
}

func (s *scope) compileRule(source *rules.Rule) *Rule {
	rule, p := &Rule{Rule: source}, s.point
	if source.When.Value != "" {
		when := s.compile(source.When, "when", cel.BoolType)
		rule.condition, rule.reads = when, when.reads
	}
	switch {
	case source.Add.Value != "" && p.Combine != Sum:
		s.failf(source.Add.At, "%s doesn't sum, so its rules take then or pick, not add", p.Name)
	case source.Add.Value != "":
		rule.outcome = s.compile(source.Add, "add", cel.DoubleType, cel.IntType)
	case p.Combine == Sum && source.Then.Value+source.Pick.Value != "":
		s.failf(source.At, "%s sums, so its rules take add, not then or pick", p.Name)
	case source.Pick.Value != "":
		rule.outcome = s.compile(source.Pick, "pick", cel.StringType)
	case source.Then.Value != "" && p.Check != nil:
		if err := p.Check(source.Then.Value); err != nil {
			s.failf(source.Then.At, "%v", err)
		}
	}
	if rule.outcome != nil {
		rule.reads = rule.reads.with(rule.outcome.reads...)
	}
	return rule
}
