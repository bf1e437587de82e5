package rego

import (
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"signalbox/engine/internal/rego/lint"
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
// strict version, which counts its work.
const (
	guardPrefix    = "@"
	readLet        = "@let"
	readKey        = "@key"
	readRow        = "@row"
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
	add(readRow, 2, function(rowOf).builtin)
	add(needCollection, 1, function(collectionOf).builtin)
	add(wanted[lint.NotNull], 1, function(known).builtin)
	add(wanted[lint.Boolean], 1, function(boolean).builtin)
	add(weigh, 1, function(weighed).builtin)
	add(show, 2, function(shown).builtin)
	add(compare, 2, function(compared).builtin)
	for _, b := range capabilities().Builtins {
		stock, harmless := topdown.GetBuiltin(b.Name), strings.HasPrefix(b.Name, "is_") || b.Name == "type_name"
		if stock != nil && !harmless {
			add(guardPrefix+b.Name, b.Decl.Arity(), newStrictBuiltin(b, stock).call)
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
