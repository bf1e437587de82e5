package point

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

	"signalbox/rules"
)

// modules is the compiled Rego of one pack.
type modules struct {
	compiler *ast.Compiler
	store    storage.Store // empty: there is no data but the rules
	txn      storage.Transaction
}

// compileRego compiles the pack's modules and binds the rules that name them.
// A pack without Rego does none of this, and pays nothing for it later.
func (c *compiler) compileRego(points []*Point) {
	check := regoChecker{compiler: c, points: points}
	parsed, ok := check.parse()
	if !ok {
		return
	}
	if len(parsed) > 0 {
		check.compile(parsed)
	}
	for _, p := range points {
		for _, rule := range p.Rules {
			if rule.Rego.Value != "" {
				check.bind(p, rule)
			}
		}
	}
}

func (c *regoChecker) parse() (parsed map[string]*ast.Module, ok bool) {
	parsed, ok = map[string]*ast.Module{}, true
	for _, f := range c.pack.Files.OfKind(rules.RegoFile) {
		module, err := ast.ParseModuleWithOpts(f.Name, f.Text, ast.ParserOptions{Capabilities: capabilities()})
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
		parsed[f.Name], ok = module, ok && err == nil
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
func (c *regoChecker) bind(p *Point, rule *Rule) {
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
	for _, r := range c.readsOf(p, rule, ref) {
		p.regoInput, rule.reads = p.regoInput.with(r), rule.reads.with(r.andNeeds()...)
		if r.let != nil {
			q.lets = append(q.lets, r.let)
		}
	}
	rule.condition = q
}

const answer = ast.Var("answer")

// A query is a condition in Rego.
type query struct {
	*modules
	body ast.Body
	lets []*let // that it reads
}

func (q *query) holds(r *run) bool {
	for _, l := range q.lets {
		r.let(l) // if it fails, so does this rule, and no other
	}
	if r.regoInput == nil {
		r.regoInput, r.regoCache = r.point.regoInput.term(r, r.facts), topdown.NewVirtualCache()
	}
	var value ast.Value = ast.Boolean(false) // a rule that is undefined did not fire
	err := topdown.NewQuery(q.body).
		WithCompiler(q.compiler).WithStore(q.store).WithTransaction(q.txn).
		WithInput(r.regoInput).WithVirtualCache(r.regoCache).
		WithBuiltins(orderingBuiltins()).WithStrictBuiltinErrors(true).
		WithCancel(r).WithMetrics(metrics.NoOp()).
		Iter(context.Background(), func(result topdown.QueryResult) error {
			value = result[answer].Value
			return nil
		})
	result, ok := value.(ast.Boolean)
	switch failure, _ := errors.AsType[*topdown.Error](err); {
	case topdown.IsCancel(err):
		err = errTooSlow
	case failure != nil && failure.Location != nil:
		err = fmt.Errorf("%s (%s)", strings.TrimPrefix(failure.Message, guardPrefix), failure.Location)
	case err == nil && !ok:
		err = fmt.Errorf("rego gave %s, not true or false", ast.ValueName(value))
	}
	fail(err)
	return bool(result)
}
