package rego

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/internal/rego/lint"
	"signalbox/engine/internal/run"
)

// Builtins is the allow-list. Each is a pure function: none reaches the network,
// the clock, chance or the environment, and none makes a collection out of a number.
var Builtins = strings.Fields(`
	abs array.concat array.flatten array.reverse array.slice base64.decode base64.encode ceil concat contains count
	endswith floor format_int glob.match indexof intersection is_array is_boolean is_null is_number is_object is_set
	is_string json.is_valid json.marshal json.unmarshal lower max min object.filter object.get object.keys object.remove
	object.subset object.union print product regex.find_n regex.is_valid regex.match regex.replace regex.split replace
	round semver.compare semver.is_valid sort split sprintf startswith strings.any_prefix_match strings.any_suffix_match
	strings.count substring sum time.clock time.date time.parse_duration_ns time.parse_rfc3339_ns time.weekday to_number
	trim trim_left trim_prefix trim_right trim_space trim_suffix type_name union upper walk`)

var capabilities = sync.OnceValue(func() *ast.Capabilities {
	c := ast.CapabilitiesForThisVersion()
	c.AllowNet = []string{}
	c.Builtins = slices.DeleteFunc(slices.Clone(c.Builtins), func(b *ast.Builtin) bool {
		syntax := b.Infix != "" || b.Name == "internal.template_string" || b.Name == "internal.print"
		return !syntax && !slices.Contains(Builtins, b.Name)
	})
	return c
})

// The names of our builtins, which no rule can write. Each of OPA's own has a
// strict twin, which counts its work.
const (
	guardPrefix    = "@"
	readLet        = "@let"
	readKey        = "@key"
	needCollection = "@collection"
	weigh          = "@weigh"
	show           = "@show"
	compare        = "@compare"
)

var wanted = map[lint.Want]string{lint.NotNull: "@known", lint.Boolean: "@boolean"}

// A function is one of our builtins. It gives nil for undefined.
type function func(e *evaluation, args []*ast.Term) (*ast.Term, error)

var builtins = sync.OnceValue(func() map[string]*topdown.Builtin {
	all := map[string]*topdown.Builtin{}
	add := func(name string, arity int, f topdown.BuiltinFunc) {
		decl := types.NewFunction(slices.Repeat([]types.Type{types.A}, arity), types.A)
		all[name] = &topdown.Builtin{Decl: &ast.Builtin{Name: name, Decl: decl}, Func: f}
	}
	add(readLet, 2, function(letOf).builtin)
	add(readKey, 2, function(keyOf).builtin)
	add(needCollection, 1, function(collectionOf).builtin)
	add(wanted[lint.NotNull], 1, function(known).builtin)
	add(wanted[lint.Boolean], 1, function(boolean).builtin)
	add(weigh, 1, function(weighed).builtin)
	add(show, 2, function(shown).builtin)
	add(compare, 2, function(compared).builtin)
	for _, b := range capabilities().Builtins {
		stock, harmless := topdown.GetBuiltin(b.Name), strings.HasPrefix(b.Name, "is_") || b.Name == "type_name"
		if stock != nil && !harmless {
			add(guardPrefix+b.Name, b.Decl.Arity(), newTwin(b, stock).call)
		}
	}
	return all
})

func (f function) builtin(ctx topdown.BuiltinContext, args []*ast.Term, iter func(*ast.Term) error) error {
	result, err := f(ctx.Cancel.(*evaluation), args)
	switch {
	case err != nil:
		return halt(err, ctx.Location)
	case result == nil:
		return nil
	}
	return iter(result)
}

// halt ends a query at once. On any other error of a builtin, OPA goes on.
func halt(err error, at *ast.Location) error { return topdown.Halt{Err: &failure{err, at}} }

// letOf gives a let, unless the input has that name: from a with, or as a fact of this point.
func letOf(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	let := e.program.lets[text(args[1])]
	if given := args[0].Get(args[1]); given != nil || let == nil {
		return given, nil
	}
	value := e.let(let)
	return value, e.Err()
}

func keyOf(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if _, err := collectionOf(e, args); err != nil {
		return nil, err
	}
	found := args[0].Get(args[1])
	switch _, isObject := args[0].Value.(ast.Object); {
	case found != nil || !isObject:
		return found, nil
	case isNull(args[1]):
		return nil, errNull
	}
	return nil, fmt.Errorf("no such key: %.100s; test for it first, or give object.get a default", args[1])
}

func collectionOf(_ *evaluation, args []*ast.Term) (*ast.Term, error) {
	return ast.InternedTerm(true), checkCollection(args[0])
}

func checkCollection(t *ast.Term) error {
	switch {
	case isNull(t):
		return errNull
	case !isCollection(t):
		return run.Fault("a " + ast.ValueName(t.Value) + " is used as an array, a set or an object")
	}
	return nil
}

func known(_ *evaluation, args []*ast.Term) (*ast.Term, error) {
	if isNull(args[0]) {
		return nil, errNull
	}
	return args[0], nil
}

func boolean(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if _, ok := args[0].Value.(ast.Boolean); !ok && !isNull(args[0]) {
		return nil, run.Fault("a condition gave " + ast.ValueName(args[0].Value) + ", not true or false")
	}
	return known(e, args)
}

func weighed(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	return ast.InternedTerm(true), e.keep(args[0])
}

func shown(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if e.Found != nil {
		e.Found(text(args[0]), valueOf(args[1]))
	}
	return args[1], nil
}

func compared(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if length(args[0]) == length(args[1]) {
		e.Spend(size(args[0], maxRead, nil) / run.BytesPerStep)
	}
	return ast.InternedTerm(true), e.Err()
}

// A twin is one of OPA's builtins, made strict, and made to count its work.
type twin struct {
	name  string
	arity int
	stock topdown.BuiltinFunc
	check func(args []*ast.Term) error // refuses what stock Rego would let pass
	grows func(args []*ast.Term, room int) int
	tests bool // it gives a boolean
	looks bool // it looks something up, so it neither reads nor copies its collection
}

func newTwin(b *ast.Builtin, stock topdown.BuiltinFunc) *twin {
	t := &twin{name: b.Name, arity: b.Decl.Arity(), stock: stock, grows: growth[b.Name], tests: b.Decl.Result() == types.B}
	switch b.Name {
	case "lt", "lte", "gt", "gte", "min", "max", "sort", "to_number":
		t.check = checkOrdered
	case "product":
		t.check = checkProduct
	case "time.clock", "time.date", "time.weekday":
		t.check = checkZone
	case "internal.member_2", "internal.member_3":
		t.check = func(args []*ast.Term) error { return checkCollection(args[len(args)-1]) }
	}
	t.looks = slices.Contains([]string{"count", "object.get", "internal.member_3", "walk"}, b.Name)
	return t
}

func (t *twin) call(ctx topdown.BuiltinContext, operands []*ast.Term, iter func(*ast.Term) error) error {
	e, args, at := ctx.Cancel.(*evaluation), operands[:t.arity], ctx.Location
	if result := t.lookUp(e, args); result != nil {
		return iter(result)
	}
	if err := t.prepare(e, args); err != nil {
		return halt(err, at)
	}
	next := iter
	if !t.tests {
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
func (t *twin) lookUp(e *evaluation, args []*ast.Term) *ast.Term {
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
func (t *twin) prepare(e *evaluation, args []*ast.Term) error {
	bytes := 0
	for _, arg := range args {
		if !t.looks || !isCollection(arg) {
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
func (t *twin) accept(e *evaluation, result *ast.Term) error {
	switch {
	case t.looks:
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
	if zone := args[0].Get(ast.InternedTerm(1)); zone != nil && lint.IsLocal(text(zone)) {
		return lint.CheckZone(text(zone))
	}
	return nil
}
