package rego

import (
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/internal/rego/lint"
	"signalbox/engine/internal/run"
)

// A strictBuiltin is one of OPA's builtins, made strict, and made to count its work.
type strictBuiltin struct {
	name      string
	arity     int
	stock     topdown.BuiltinFunc
	check     func(args []*ast.Term) error // refuses what stock Rego would let pass
	grows     func(args []*ast.Term, room int) int
	givesBool bool
	isLookup  bool // it neither reads nor copies its collection
}

func newStrictBuiltin(b *ast.Builtin, stock topdown.BuiltinFunc) *strictBuiltin {
	t := &strictBuiltin{name: b.Name, arity: b.Decl.Arity(), stock: stock, grows: growth[b.Name], givesBool: b.Decl.Result() == types.B}
	switch b.Name {
	case "lt", "lte", "gt", "gte", "min", "max", "sort", "to_number":
		t.check = checkOrdered
	case "glob.match":
		t.stock = unlessDotDecides(stock)
	case "product":
		t.check = checkProduct
	case "time.clock", "time.date", "time.weekday":
		t.check = checkZone
	case "internal.member_2", "internal.member_3":
		t.check = func(args []*ast.Term) error { return checkCollection(args[len(args)-1]) }
	}
	t.isLookup = slices.Contains([]string{"count", "object.get", "internal.member_3", "walk"}, b.Name)
	return t
}

func (t *strictBuiltin) call(ctx topdown.BuiltinContext, operands []*ast.Term, iter func(*ast.Term) error) error {
	e, args, at := ctx.Cancel.(*evaluation), operands[:t.arity], ctx.Location
	if result := t.lookUp(e, args); result != nil {
		return iter(result)
	}
	if err := t.prepare(e, args); err != nil {
		return halt(err, at)
	}
	next := iter
	if !t.givesBool {
		next = func(result *ast.Term) error {
			if err := t.accept(e, result); err != nil {
				return halt(err, at)
			}
			return iter(result)
		}
	}
	err := t.stock(ctx, operands, next)
	stock, failed := err.(*topdown.Error) //nolint:errorlint // a Halt holds the error of a later expression
	switch {
	case !failed:
		return err
	case slices.ContainsFunc(args, holdsNull):
		return halt(errNull, at)
	}
	return halt(errors.New(stock.Message), at)
}

// lookUp answers without reading a collection, if it can, or else gives nil.
func (t *strictBuiltin) lookUp(e *evaluation, args []*ast.Term) *ast.Term {
	switch t.name {
	case "internal.member_2":
		members := args[1]
		if index := e.indexOf(members); index != nil {
			members = index.values()
		}
		if set, ok := members.Value.(ast.Set); ok {
			e.Spend(size(args[0], maxRead, nil) / run.BytesPerStep)
			return ast.InternedTerm(set.Contains(args[0]))
		}
	case "equal", "neq":
		if length(args[0]) != length(args[1]) {
			return ast.InternedTerm(t.name == "neq")
		}
	case "object.keys":
		if _, isObject := args[0].Value.(ast.Object); isObject && e.indexOf(args[0]) != nil {
			return e.indexOf(args[0]).keys()
		}
	}
	return nil
}

// prepare counts the work that a call will take, and refuses arguments that are not fit for it.
func (t *strictBuiltin) prepare(e *evaluation, args []*ast.Term) error {
	bytes := 0
	for _, arg := range args {
		if !t.isLookup || !isCollection(arg) {
			bytes += size(arg, maxRead, nil)
		}
	}
	steps := bytes / run.BytesPerStep
	if at, ok := patterns[t.name]; ok {
		steps += matching(args[at[0]], args[at[1]])
	}
	if e.Spend(steps) && t.grows != nil && t.grows(args, e.Room()) > e.Room() {
		e.Fail(run.ErrTooLarge)
	}
	if e.Err() == nil && t.check != nil {
		return t.check(args)
	}
	return e.Err()
}

// accept counts a result.
func (t *strictBuiltin) accept(e *evaluation, result *ast.Term) error {
	switch {
	case t.isLookup:
		e.Spend(exprSteps)
		return e.Err()
	case !isFinite(result, t.name == "json.unmarshal"):
		return errRange
	}
	return e.keep(result)
}

func isFinite(t *ast.Term, within bool) bool {
	if n, ok := t.Value.(ast.Number); ok {
		return lint.Finite(n)
	}
	return !within || each(t, func(_, item *ast.Term) bool { return isFinite(item, true) })
}

// checkOrdered refuses what has no order. Stock Rego orders any two values, so
// that null < 5 is true, and takes null for 0.
func checkOrdered(args []*ast.Term) error {
	if slices.ContainsFunc(args, holdsNull) {
		return errNull
	}
	if len(args) == 2 && ast.ValueName(args[0].Value) != ast.ValueName(args[1].Value) {
		return run.Fault(ast.ValueName(args[0].Value) + " can't be ordered against " + ast.ValueName(args[1].Value))
	}
	return nil
}

// checkZone refuses the machine's own zone.
func checkZone(args []*ast.Term) error {
	if zone := args[0].Get(ast.InternedTerm(1)); zone != nil && run.IsLocalZone(text(zone)) {
		return lint.CheckZone(text(zone))
	}
	return nil
}

const errGlobDot = run.Fault(`glob.match takes [] to mean that * stops at a dot, and only that keeps this text from matching; write null for no delimiter, or ["."]`)

// unlessDotDecides makes glob.match err where [] gives another answer than the "no delimiter" that it looks like.
func unlessDotDecides(match topdown.BuiltinFunc) topdown.BuiltinFunc {
	return func(ctx topdown.BuiltinContext, args []*ast.Term, iter func(*ast.Term) error) error {
		if delimiters, ok := args[1].Value.(*ast.Array); !ok || delimiters.Len() > 0 {
			return match(ctx, args, iter)
		}
		return match(ctx, args, func(withDots *ast.Term) error {
			return match(ctx, []*ast.Term{args[0], ast.NullTerm(), args[2]}, func(without *ast.Term) error {
				if !without.Equal(withDots) {
					return halt(errGlobDot, ctx.Location)
				}
				return iter(withDots)
			})
		})
	}
}
