package prove

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/prove/internal/smt"
)

// The Engine's guards, and the start of the names of their variables. It also puts @ before each builtin that it makes strict.
const (
	guardLet        = "@let"
	guardKey        = "@key"
	guardRow        = "@row"
	guardCollection = "@collection"
	guardKnown      = "@known"
	guardBoolean    = "@boolean"
	guardWeigh      = "@weigh"
	guardShow       = "@show"
	guardCompare    = "@compare"
	guardVariable   = "@guard"
)

var guardArity = map[string]int{
	guardLet: 2, guardKey: 2, guardRow: 2, guardCollection: 1, guardKnown: 1, guardBoolean: 1, guardWeigh: 1, guardShow: 2, guardCompare: 2,
}

// callExpr follows a call. Its result goes to its last operand, or else must not be false.
func (q *query) callExpr(e *ast.Expr, p path, next func(path)) {
	name, operands := e.Operator().String(), e.Operands()
	stock := ast.BuiltinMap[strings.TrimPrefix(name, "@")]
	var arity int
	var apply func(args []value) *document
	switch node, _ := q.ruleAt(e.Operator()); {
	case node != nil && takesOutput(operands[len(node.Values[0].Head.Args):], p):
		arity, apply = len(node.Values[0].Head.Args), func(args []value) *document { return new(q.document(node, args)) }
	case guardArity[name] > 0:
		arity, apply = guardArity[name], func(args []value) *document { return q.guard(name, args) }
	case stock != nil && !stock.Relation && stock.Decl.Result() != nil:
		arity, apply = stock.Decl.Arity(), func(args []value) *document { return new(q.builtin(stock, args)) }
	default:
		q.skipAsOpaque(p)
		return
	}
	q.terms(operands[:arity], nil, p, func(p path, args []value) {
		d := apply(args)
		if d == nil {
			q.skipAsOpaque(p)
			return
		}
		q.fail(p, d.errs)
		q.where(p, d.defined, func(p path) {
			if len(operands) > arity {
				q.match(operands[arity], d.value, p, next)
			} else {
				q.where(p, q.isNotFalse(d.value), next)
			}
		})
	})
}

// takesOutput reports whether a function's result, if it is taken, goes to a new variable.
// OPA would match any other pattern with each definition's head first, and skip some.
func takesOutput(output []*ast.Term, p path) bool {
	if len(output) == 0 {
		return true
	}
	_, isVar := output[0].Value.(ast.Var)
	return isVar && isOpen(output[0], p.vars)
}

func defined(r result) *document { return &document{r, smt.True} }

// guard returns nil if it can't be translated.
func (q *query) guard(name string, args []value) *document {
	switch first := args[0]; {
	case name == guardWeigh || name == guardCompare:
		return defined(noError(boolValue(smt.True)))
	case name == guardShow:
		return defined(noError(args[1]))
	case name == guardLet:
		if v, found := q.scope.variable(args[1].term.Text()); found {
			return defined(noError(v))
		}
		if r, found := q.scope.plainLet(args[1].term.Text()); found {
			return defined(r)
		}
	case first.kind == opaque:
	case first.kind == nullKind:
		return &document{result{null, smt.Truth(name != guardRow)}, smt.False}
	case name == guardKnown:
		return defined(result{first, first.null})
	case name == guardBoolean:
		return defined(result{first, q.Or(first.null, smt.Truth(first.kind != boolean))})
	case name == guardCollection:
		return defined(result{boolValue(smt.True), q.Or(first.null, smt.Truth(first.collection == nil))})
	case canLookUp(first, args[1]):
		found := q.lookUp(first, args[1])
		d := &document{noError(found.value), q.And(q.Not(first.null), found.present)}
		if name == guardKey { // an array or a set may lack a key, and an object may not
			d.errs = q.Or(first.null, q.And(smt.Truth(first.kind >= mapping), q.Not(found.present)))
		}
		return d
	}
	return nil
}
