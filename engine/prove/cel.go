package prove

import (
	"slices"
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/debug"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"

	"signalbox/engine/internal/cel"
	"signalbox/engine/prove/internal/smt"
)

// withoutMacros parses has, exists and the like as the calls that they look like.
var withoutMacros = sync.OnceValue(func() *celgo.Env {
	env, _ := cel.Plain().Extend(celgo.ClearMacros()) // that option can't fail
	return env
})

// parse takes CEL that the Engine has compiled.
func (t *translator) parse(source string) ast.Expr {
	if t.parsed[source] == nil {
		parsed, _ := withoutMacros().Parse(source)
		t.parsed[source] = parsed.NativeRep()
	}
	return t.parsed[source].Expr()
}

// A celScope is a scope, with the variables of the loops around an expression.
type celScope struct {
	language
	scope  *scope
	locals []local
}

type local struct {
	name string
	value
}

func (s *scope) newCEL() celScope { return celScope{language: s.cel(), scope: s} }

func (s *scope) translateCEL(source string) result { return s.newCEL().eval(s.parse(source)) }

// condition translates an expression that must be true or false.
func (c celScope) condition(e ast.Expr) result { return c.need(boolean, c.eval(e)) }

// need makes it an error for a value to be null, or of another kind.
func (c celScope) need(k kind, r result) result {
	switch r.kind {
	case k:
		return result{leaf(k, r.term), c.Or(r.errs, r.null)}
	case opaque:
		as := c.mayErr(k, "as", "a value whose type is not known", r.value)
		return result{as.value, c.Or(r.errs, as.errs)}
	}
	return result{c.unknown(k, "nothing", ""), smt.True}
}

func (c celScope) eval(e ast.Expr) result {
	if len(c.locals) > 0 {
		c.spend(1)
	}
	if r, isRead := c.read(e); isRead {
		if c.scope.lacksFacts && r.anyPart(isAbsent) {
			return failure
		}
		return r
	}
	var r *result
	switch e.Kind() {
	case ast.LiteralKind:
		if v, ok := c.fromCEL(e.AsLiteral()); ok {
			return noError(v)
		}
	case ast.SelectKind:
		r = c.index(c.eval(e.AsSelect().Operand()), noError(c.textOf(e.AsSelect().FieldName())))
	case ast.ListKind:
		items, errs := c.evalAll(e.AsList().Elements())
		return result{c.listOf(entriesOf(items...)), errs}
	case ast.MapKind:
		r = c.mapOf(e.AsMap())
	case ast.CallKind:
		r = c.evalCall(e)
	}
	if r == nil {
		return c.opaque(opaque, e)
	}
	return *r
}

func (c celScope) evalAll(exprs []ast.Expr) (values []value, errs *smt.Term) {
	var all []*smt.Term
	for _, e := range exprs {
		r := c.eval(e)
		values, all = append(values, r.value), append(all, r.errs)
	}
	return values, c.Or(all...)
}

// read follows a name, and the fields of records after it.
func (c celScope) read(e ast.Expr) (r result, isRead bool) {
	switch e.Kind() {
	case ast.IdentKind:
		name, isGlobal := strings.CutPrefix(e.AsIdent(), ".")
		for _, l := range slices.Backward(c.locals) {
			if l.name == name && !isGlobal {
				return noError(l.value), true
			}
		}
		if v, found := c.scope.variable(name); found {
			return noError(v), true
		}
		return c.scope.let(name)
	case ast.SelectKind:
		if r, isRead = c.read(e.AsSelect().Operand()); isRead && r.kind != absent {
			r.errs = c.Or(r.errs, r.null)
			r.value, isRead = r.fieldNamed(e.AsSelect().FieldName())
		}
	}
	return r, isRead
}

// mapOf takes a map whose keys are distinct constants: all texts, or all whole numbers.
func (c celScope) mapOf(m ast.MapExpr) *result {
	var entries []entry
	errs := smt.False
	for _, e := range m.Entries() {
		key, item := c.eval(e.AsMapEntry().Key()), c.eval(e.AsMapEntry().Value())
		if key.kind != text && key.kind != integer || !key.isConstant() {
			return nil
		}
		entries, errs = append(entries, entry{smt.True, key.value, item.value}), c.Or(errs, key.errs, item.errs)
	}
	slices.SortFunc(entries, byKey)
	if v := collect(mapping, entries); v.hasConstantKeys(keyKind(v)) {
		return &result{v, errs}
	}
	return nil
}

// keyKind returns the kind of a CEL collection's keys.
func keyKind(in value) kind {
	switch {
	case in.kind == list:
		return integer
	case in.isListed() && len(in.entries()) > 0:
		return in.entries()[0].key.kind
	}
	return text
}

// index is a[b] and a.b, for which a missing key is an error.
func (c celScope) index(in, key result) *result {
	if in.kind == nullKind || key.kind == nullKind {
		return new(failure)
	}
	if key.kind != keyKind(in.value) || !canLookUp(in.value, key.value) {
		return nil
	}
	found := c.lookUp(in.value, nonNull([]value{key.value})[0])
	return &result{found.value, c.Or(in.errs, key.errs, in.null, key.null, c.Not(found.present))}
}

// has asks whether a map has a key, or whether a record's field is not null.
func (c celScope) has(e ast.SelectExpr) *result {
	in, key := c.eval(e.Operand()), c.textOf(e.FieldName())
	errs := c.Or(in.errs, in.null)
	if in.kind == nullKind {
		return new(failure)
	}
	if in.kind == mapping && canLookUp(in.value, key) {
		return &result{boolValue(c.lookUp(in.value, key).present), errs}
	}
	if field, found := in.fieldNamed(e.FieldName()); found {
		return &result{boolValue(c.Not(c.equal(field, null))), errs}
	}
	return nil
}

// lazyOperator takes the operators that don't need every operand, or that take a null. It returns nil for other calls.
func (c celScope) lazyOperator(e ast.Expr) *result {
	switch name, args := e.AsCall().FunctionName(), e.AsCall().Args(); name {
	case operators.LogicalAnd:
		a, b := c.condition(args[0]), c.condition(args[1])
		return &result{boolValue(c.And(a.term, b.term)), c.Or(a.errs, c.And(a.term, b.errs))}
	case operators.LogicalOr:
		a, b := c.condition(args[0]), c.condition(args[1])
		return &result{boolValue(c.Or(a.term, b.term)), c.Or(a.errs, c.And(c.Not(a.term), b.errs))}
	case operators.LogicalNot:
		a := c.condition(args[0])
		return &result{boolValue(c.Not(a.term)), a.errs}
	case operators.Conditional:
		test, a, b := c.condition(args[0]), c.eval(args[1]), c.eval(args[2])
		return &result{c.either(test.term, a.value, b.value), c.Or(test.errs, c.If(test.term, a.errs, b.errs))}
	case operators.Equals, operators.NotEquals:
		pair, errs := c.evalAll(args)
		return &result{boolValue(c.Equal(c.equal(pair[0], pair[1]), smt.Truth(name == operators.Equals))), errs}
	case operators.In:
		return new(c.in(e))
	}
	return nil
}

func (c celScope) in(e ast.Expr) result {
	args := e.AsCall().Args()
	item, in := c.eval(args[0]), c.eval(args[1])
	errs := c.Or(item.errs, in.errs, in.null)
	switch {
	case args[1].Kind() == ast.ListKind && args[1].AsList().Size() == 0: // CEL may skip the item
		return result{boolValue(smt.False), c.And(errs, c.opaque(boolean, e).errs)}
	case in.kind == nullKind:
		return failure
	case in.kind == mapping && item.kind == nullKind:
		return result{boolValue(smt.False), errs}
	case in.kind == list && item.kind != opaque:
		return result{boolValue(c.member(item.value, in.value)), errs}
	case in.kind == mapping && item.kind == keyKind(in.value) && canLookUp(in.value, item.value):
		return result{boolValue(c.lookUp(in.value, item.value).present), errs}
	}
	return c.opaque(boolean, e)
}

// opaque stands for an expression that is not translated, by its text and all that it reads.
func (c celScope) opaque(k kind, e ast.Expr) result {
	name, about := nameOf(e)
	return c.mayErr(k, name, about, c.inputs(e, nil)...)
}

// nameOf returns a name that no other expression has, and the expression for people.
func nameOf(e ast.Expr) (name, about string) {
	source, _ := parser.Unparse(e, ast.NewSourceInfo(nil), parser.WrapOnOperators()) // what was parsed can be written
	return source + "\n" + debug.ToDebugString(e), source
}

// inputs appends what an expression reads. Where a loop's own variable hides a name, that is one input too many, which does no harm.
func (c celScope) inputs(e ast.Expr, inputs []value) []value {
	if r, isRead := c.read(e); isRead {
		if root := rootOf(e); r.anyPart(isTime) {
			r, _ = c.scope.plainLet(root)
		}
		return append(inputs, c.textOf(rootOf(e)), r.value, boolValue(r.errs))
	}
	for _, child := range ast.NavigateExpr(ast.NewAST(e, nil), e).Children() {
		inputs = c.inputs(child, inputs)
	}
	return inputs
}

// rootOf returns the name with which a read starts.
func rootOf(e ast.Expr) string {
	for e.Kind() == ast.SelectKind {
		e = e.AsSelect().Operand()
	}
	return strings.TrimPrefix(e.AsIdent(), ".")
}
