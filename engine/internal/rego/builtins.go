package rego

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// Builtins is the allow-list. Each is a pure function whose result is not
// much larger than its arguments: none reaches the network, the clock, chance
// or the environment, and none makes a collection out of a number.
var Builtins = strings.Fields(`
	abs array.concat array.flatten array.reverse array.slice base64.decode base64.encode ceil concat contains count
	endswith floor format_int glob.match indexof intersection is_array is_boolean is_null is_number is_object is_set
	is_string json.is_valid json.marshal json.unmarshal lower max min object.filter object.get object.keys object.remove
	object.subset object.union print product regex.find_n regex.is_valid regex.match regex.replace regex.split replace
	round semver.compare semver.is_valid sort split sprintf startswith strings.any_prefix_match strings.any_suffix_match
	strings.count substring sum time.parse_duration_ns time.parse_rfc3339_ns to_number trim trim_left trim_prefix
	trim_right trim_space trim_suffix type_name union upper walk`)

var capabilities = sync.OnceValue(func() *ast.Capabilities {
	c := ast.CapabilitiesForThisVersion()
	c.AllowNet = []string{}
	c.Builtins = slices.DeleteFunc(slices.Clone(c.Builtins), func(b *ast.Builtin) bool {
		syntax := b.Infix != "" || b.Name == "internal.template_string" || b.Name == "internal.print"
		return !syntax && !slices.Contains(Builtins, b.Name)
	})
	return c
})

// Stock Rego orders any two values, so null < 5 is true, and to_number(null)
// is 0. These builtins are swapped for ones that refuse.
const guardPrefix = "signalbox_"

var orderingBuiltins = sync.OnceValue(func() map[string]*topdown.Builtin {
	builtins := map[string]*topdown.Builtin{}
	for _, name := range []string{"lt", "lte", "gt", "gte", "min", "max", "sort", "to_number"} {
		decl, stock := *ast.BuiltinMap[name], topdown.GetBuiltin(name)
		decl.Name = guardPrefix + name
		builtins[decl.Name] = &topdown.Builtin{Decl: &decl, Func: func(ctx topdown.BuiltinContext, operands []*ast.Term, iter func(*ast.Term) error) error {
			if err := checkOrdered(operands[:decl.Decl.Arity()]); err != nil {
				return &topdown.Error{Code: topdown.BuiltinErr, Message: err.Error(), Location: ctx.Location}
			}
			return stock(ctx, operands, iter)
		}}
	}
	return builtins
})

func checkOrdered(operands []*ast.Term) error {
	if slices.ContainsFunc(operands, holdsNull) {
		return errors.New("null is not a number and has no order")
	}
	if len(operands) == 2 && ast.ValueName(operands[0].Value) != ast.ValueName(operands[1].Value) {
		return fmt.Errorf("%s can't be ordered against %s", ast.ValueName(operands[0].Value), ast.ValueName(operands[1].Value))
	}
	return nil
}

func holdsNull(t *ast.Term) bool {
	switch v := t.Value.(type) {
	case ast.Null:
		return true
	case *ast.Array:
		return v.Until(holdsNull)
	case ast.Set:
		return v.Until(holdsNull)
	}
	return false
}

// guardOrdering rewrites a compiled module, in which every call is an expression of its own.
func guardOrdering(module *ast.Module) {
	ast.WalkExprs(module, func(e *ast.Expr) bool {
		if e.IsCall() {
			if name := guardPrefix + e.Operator().String(); orderingBuiltins()[name] != nil {
				e.SetOperator(ast.RefTerm(ast.VarTerm(name)))
			}
		}
		return false
	})
}
