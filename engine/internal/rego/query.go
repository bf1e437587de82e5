package rego

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"signalbox/engine/internal/run"
)

// A program is one layer's Rego at one point. Its queries share their input, and the values of its rules.
type program struct {
	compiler *ast.Compiler
	store    storage.Store // empty: there is no data but the rules
	txn      storage.Transaction
	input    selection
	lets     map[string]*run.Let
	keyed    keyedTables
}

func newProgram(compiler *ast.Compiler, keyed keyedTables) *program {
	store := inmem.New()
	return &program{compiler: compiler, store: store, txn: storage.NewTransactionOrDie(context.Background(), store), lets: map[string]*run.Let{}, keyed: keyed}
}

// condition adds a query for the rule at a path.
func (p *program) condition(path ast.Ref, reads []run.Read) Condition {
	q := &query{program: p, body: ast.NewBody(ast.Equality.Expr(ast.NewTerm(answer), ast.NewTerm(path)))}
	for _, read := range reads {
		q.reads.Add(read)
		if read.Let != nil {
			p.lets[read.Name()] = read.Let
		} else {
			p.input, q.own = p.input.with(read.Path, 0), q.own.with(read.Path, 0)
		}
	}
	return Condition{Condition: q, Reads: q.reads}
}

const answer = ast.Var("answer")

// A query is a condition in Rego.
type query struct {
	*program
	body  ast.Body
	reads run.Reads
	own   selection // the part of the program's input that it reads
}

// An evaluation is a program at work in one Run.
type evaluation struct {
	*run.Run
	program   *program
	input     *ast.Term
	rules     topdown.VirtualCache
	lets      map[*run.Let]*ast.Term
	constants []*constant
	made      int         // bytes
	exprs     int         // evaluated so far
	next      *evaluation // of another layer
}

func (p *program) evaluationIn(r *run.Run) *evaluation {
	first, _ := r.Rego.(*evaluation)
	for e := first; e != nil; e = e.next {
		if e.program == p {
			return e
		}
	}
	e := &evaluation{Run: r, program: p, rules: topdown.NewVirtualCache(), next: first}
	r.Rego = e
	return e
}

// Holds implements run.Condition.
func (q *query) Holds(r *run.Run) bool {
	e := q.evaluationIn(r)
	switch {
	case r.Lacks != nil: // what a log lacks must fail only the rules that read it
		e.input = e.object(q.own)
	case e.input == nil:
		e.input = e.object(q.input)
	}
	if r.Err() != nil {
		return false
	}
	if r.Found != nil { // a helper that has run before must show its lookups again
		e.rules = topdown.NewVirtualCache()
	}
	value, err := q.evaluate(e)
	fired, ok := value.(ast.Boolean)
	switch {
	case r.Err() != nil:
	case err != nil:
		r.Fail(q.explain(e, err))
	case value == ast.Null{}:
		r.Fail(q.explain(e, errNull))
	case !ok:
		r.Fail(run.Fault("rego gave " + ast.ValueName(value) + ", not true or false"))
	}
	return bool(fired)
}

func (q *query) evaluate(e *evaluation) (value ast.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("OPA failed: %v", cause)
		}
	}()
	value = ast.Boolean(false) // a rule that is undefined did not fire
	err = topdown.NewQuery(q.body).
		WithCompiler(q.compiler).WithStore(q.store).WithTransaction(q.txn).
		WithInput(e.input).WithVirtualCache(e.rules).
		WithBuiltins(builtins()).WithStrictBuiltinErrors(true).
		WithCancel(e).WithMetrics(metrics.NoOp()).
		WithBaseCache(noData{}).WithTime(noClock).WithRequestMetadata(noMetadata).
		Iter(context.Background(), func(result topdown.QueryResult) error {
			value = result[answer].Value
			return nil
		})
	return value, err
}

// Rules have no use for these, and OPA would make them anew for each query.
var (
	noClock    = time.Unix(0, 0)
	noMetadata = map[string]any{}
)

type noData struct{}

func (noData) Get(ast.Ref) ast.Value  { return nil }
func (noData) Put(ast.Ref, ast.Value) {}

// errNull is the failure of a builtin or a condition that was given a null.
const errNull run.Fault = "a value is unknown (null); test it against null before using it"

// A failure is the error of one expression.
type failure struct {
	cause error
	at    *ast.Location
}

func (f *failure) Error() string { return fmt.Sprintf("%v (%s)", f.cause, f.at) }

func (f *failure) Unwrap() error { return f.cause }

// explain words an error. Rego doesn't say which value was null, so the unknown
// ones among those that the rule reads are named.
func (q *query) explain(e *evaluation, err error) error {
	if stock, ok := errors.AsType[*topdown.Error](err); ok && stock.Location != nil {
		return &failure{errors.New(stock.Message), stock.Location}
	}
	if !errors.Is(err, errNull) {
		return err
	}
	var unknown []string
	for _, read := range q.reads {
		switch {
		case read.Indirect:
		case read.Let != nil:
			unknown = appendNulls(unknown, read.Name(), e.lets[read.Let])
		case !run.IsConstant(read.Path):
			unknown = appendNulls(unknown, read.Name(), termOf(e.Value(read)))
		}
	}
	if len(unknown) == 0 {
		return err
	}
	cause := run.Unknown(strings.Join(unknown, " or "))
	if f, ok := errors.AsType[*failure](err); ok {
		return &failure{cause, f.at}
	}
	return cause
}

func appendNulls(names []string, name string, t *ast.Term) []string {
	if t == nil {
		return names
	}
	if fields, ok := t.Value.(ast.Object); ok {
		fields.Foreach(func(key, field *ast.Term) { names = appendNulls(names, name+"."+text(key), field) })
	} else if isNull(t) && !slices.Contains(names, name) {
		return append(names, name)
	}
	return names
}
