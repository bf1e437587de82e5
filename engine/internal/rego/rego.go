// Package rego compiles a pack's Rego, checks it against the schema of the facts, and evaluates it as conditions.
package rego

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"
	regotypes "github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// modules is the compiled Rego of one pack.
type modules struct {
	compiler *ast.Compiler
	store    storage.Store // empty: there is no data but the rules
	txn      storage.Transaction
}

// A Point is what one layer's Rego can read at a decision point.
type Point struct {
	Name      string
	Variables *schema.Type
	Lets      []*run.Let
	Rules     []*rules.Rule // the layer's own, with a condition in Rego
}

// A Condition is a rule's test in Rego, with all that it may read.
type Condition struct {
	run.Condition
	Reads run.Reads
}

// Compile compiles a layer's modules over those that it inherits, and gives the
// condition of each of the points' rules that is sound.
func Compile(pack *rules.Pack, points []*Point) (map[*rules.Rule]Condition, rules.Problems) {
	c := regoChecker{pack: pack, points: points, conditions: map[*rules.Rule]Condition{}, files: map[string]*rules.File{}}
	for _, layer := range pack.Layers() {
		for _, f := range layer.Files.OfKind(rules.RegoFile) {
			c.files[f.String()] = f
		}
	}
	parsed, ok := c.parse()
	if !ok {
		return nil, c.problems
	}
	if len(parsed) > 0 {
		c.compile(parsed)
	}
	for _, p := range points {
		for _, rule := range p.Rules {
			c.bind(p, rule)
		}
	}
	return c.conditions, c.problems
}

func (c *regoChecker) failf(at rules.Pos, format string, args ...any) {
	c.problems = append(c.problems, at.Problem(fmt.Sprintf(format, args...)))
}

func (c *regoChecker) parse() (parsed map[string]*ast.Module, ok bool) {
	parsed, ok = map[string]*ast.Module{}, true
	for name, f := range c.files {
		module, err := ast.ParseModuleWithOpts(name, f.Text, ast.ParserOptions{Capabilities: capabilities()})
		var errs ast.Errors
		var one *ast.Error
		switch {
		case errors.As(err, &errs):
			c.report(errs[0], f) // the rest follow from the first
		case errors.As(err, &one):
			c.report(one, f)
		case err != nil:
			c.failf(f.At(1, 1), "%v", err)
		}
		parsed[name], ok = module, ok && err == nil
	}
	return parsed, ok
}

func (c *regoChecker) compile(parsed map[string]*ast.Module) {
	c.input = inputType(c.points)
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, jsonSchema(c.input))
	c.compiled = &modules{
		compiler: ast.NewCompiler().WithCapabilities(capabilities()).WithSchemas(schemas).SetErrorLimit(0),
		store:    inmem.New(),
	}
	c.compiled.txn = storage.NewTransactionOrDie(context.Background(), c.compiled.store)
	c.compiled.compiler.Compile(parsed)
	c.checkModules(parsed)
	for _, module := range c.compiled.compiler.Modules {
		guardOrdering(module)
	}
}

// bind makes a boolean Rego rule the condition of a rule.
func (c *regoChecker) bind(p *Point, rule *rules.Rule) {
	ref, err := ast.ParseRef(strings.TrimSpace(rule.Rego.Value))
	if err != nil || !ref.HasPrefix(ast.DefaultRootRef) || !ref.IsGround() {
		c.failf(rule.Rego.At, "rego takes the path of a Rego rule, such as data.effort.unowned")
		return
	}
	if !c.defines(ref) {
		c.failf(rule.Rego.At, "%s", c.unknownRule(ref))
		return
	}
	compiler := c.compiled.compiler
	if compiler.Failed() {
		return
	}
	if gives := compiler.TypeEnv.GetByRef(ref); gives != nil && !regotypes.Contains(gives, regotypes.B) {
		c.failf(rule.Rego.At, "%s must be true or false, and it is %s", ref, gives)
		return
	}
	q := &query{modules: c.compiled, body: ast.NewBody(ast.Equality.Expr(ast.NewTerm(answer), ast.NewTerm(ref)))}
	var reads run.Reads
	for _, r := range c.readsOf(p, rule, ref) {
		q.input = q.input.with(r)
		reads.Add(r)
	}
	c.conditions[rule] = Condition{q, reads}
}

const answer = ast.Var("answer")

// A query is a condition in Rego.
type query struct {
	*modules
	body  ast.Body
	input selection
}

// Holds implements run.Condition.
func (q *query) Holds(r *run.Run) bool {
	input := q.input.term(r)
	if r.Err() != nil {
		return false
	}
	var value ast.Value = ast.Boolean(false) // a rule that is undefined did not fire
	err := topdown.NewQuery(q.body).
		WithCompiler(q.compiler).WithStore(q.store).WithTransaction(q.txn).
		WithInput(input).
		WithBuiltins(orderingBuiltins()).WithStrictBuiltinErrors(true).
		WithCancel(budget{r}).WithMetrics(metrics.NoOp()).
		Iter(context.Background(), func(result topdown.QueryResult) error {
			value = result[answer].Value
			return nil
		})
	result, ok := value.(ast.Boolean)
	switch failure, _ := errors.AsType[*topdown.Error](err); {
	case topdown.IsCancel(err):
		return false
	case failure != nil && failure.Location != nil:
		err = fmt.Errorf("%s (%s)", strings.TrimPrefix(failure.Message, guardPrefix), failure.Location)
	case err == nil && !ok:
		err = fmt.Errorf("rego gave %s, not true or false", ast.ValueName(value))
	}
	if err != nil {
		r.Fail(err)
	}
	return bool(result)
}

// A budget ends a query, which asks at every step, when the Run has done too much.
type budget struct{ *run.Run }

func (b budget) Cancel()         { b.Fail(run.ErrTooMuchWork) }
func (b budget) Cancelled() bool { return !b.Spend(20) }
