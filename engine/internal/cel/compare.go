package cel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
)

// An operand is one side of a comparison: a node, or any item of one.
type operand struct {
	node ast.Expr
	t    *schema.Type
	item bool
}

func (f *flow) operand(e ast.Expr) operand { return operand{node: e, t: f.types[e.ID()]} }

func (f *flow) itemOperand(e ast.Expr) operand { return operand{e, itemOf(f.of(e)), true} }

func (f *flow) name(o operand) string {
	if o.item {
		return "an item of " + f.text(o.node)
	}
	return f.text(o.node)
}

var kindNames = [...]string{
	schema.Bool: "a boolean", schema.Int: "a number", schema.Double: "a number", schema.String: "a string",
	schema.Object: "an object", schema.List: "a list", schema.Map: "a map",
}

func (f *flow) lintComparison(a, b operand) {
	if a.t == null {
		a, b = b, a
	}
	switch x, y := settled(a.t), settled(b.t); {
	case x == nil:
	case b.t == null && x.Kind == schema.Object && !x.Nullable:
		f.fail(f.at(b.node, 0), model.ObjectNeverNull)
	case b.t == null && !x.Nullable:
		f.fail(f.at(b.node, 0), "%s is never null", f.name(a))
	case y == nil:
	case kindNames[x.Kind] != kindNames[y.Kind]:
		f.fail(f.at(b.node, 0), "%s is %s, and never equals %s", f.name(a), kindNames[x.Kind], kindNames[y.Kind])
	case x.Kind == schema.List || x.Kind == schema.Map:
		f.lintComparison(operand{a.node, x.Elem, true}, operand{b.node, y.Elem, true})
	case len(x.OneOf) > 0 && len(y.OneOf) > 0 && x.Kind == schema.String:
		if x.NeverPasses(func(s string) bool { return slices.Contains(y.OneOf, s) }) {
			f.fail(f.at(b.node, 0), "%s never equals %s, which is one of %s", f.name(a), f.name(b), strings.Join(y.OneOf, ", "))
		}
	case x.Kind == schema.String && len(x.OneOf)+len(y.OneOf) > 0:
		f.lintWritten(f.name(a), x.OneOf, b)
		f.lintWritten(f.name(b), y.OneOf, a)
	case x.Kind != schema.String:
		f.lintRange(a, b)
		f.lintRange(b, a)
	case x.Closed && y.Closed:
		f.lintChoices(a, b)
	default:
		f.lintCase(a, b)
		f.lintCase(b, a)
	}
}

// isEnumerated reports whether a node is a string that a request can give only a few values.
func (f *flow) isEnumerated(e ast.Expr) bool { return f.of(e) != nil && len(f.of(e).OneOf) > 0 }

// lintMembership judges each item of a list that is written out. But a word that is
// sought among several facts need only be a value of one of them.
func (f *flow) lintMembership(sought, collection ast.Expr) {
	items := collection.AsList().Elements()
	if collection.Kind() != ast.ListKind || slices.ContainsFunc(items, f.isEnumerated) && !f.isEnumerated(sought) {
		f.lintComparison(f.operand(sought), f.itemOperand(collection))
		return
	}
	for _, item := range items {
		f.lintComparison(f.operand(sought), f.operand(item))
	}
}

// lintWritten reports the strings that the pack wrote for an operand, and that are not allowed.
func (f *flow) lintWritten(name string, allowed []string, o operand) {
	for _, written := range o.t.Mistaken(allowed) {
		literal := f.literal(written)
		switch {
		case literal != nil && o.t.From != "": // the rule tests the param for a word of its own, such as "any"
		case o.item && f.of(o.node).Kind == schema.Map && f.readsKey(written):
		case literal != nil:
			f.fail(f.at(cmp.Or(f.literalWithin(o.node, written), literal), 0), "%s", model.NeverEquals(name, allowed, written))
		default:
			f.fail(f.at(o.node, 0), "%s", o.t.Holds(f.text(o.node), written, model.NeverEquals(name, allowed, written)))
		}
	}
}

// lintChoices reports a literal that is none of those which the other side chooses among.
func (f *flow) lintChoices(a, b operand) {
	if isLiteral(a.node) {
		a, b = b, a
	}
	if isLiteral(b.node) && !a.item {
		if choices := a.t.Words(); len(choices) > 1 { // a let of one word is a setting
			f.lintWritten(f.name(a), choices, b)
		}
	}
}

// lintRange reports a literal that a part of a time never is.
func (f *flow) lintRange(part, literal operand) {
	if n, ok := literal.node.AsLiteral().(types.Int); ok && part.t.Bounded && float64(n) > part.t.Max {
		f.fail(f.at(literal.node, 0), "%s counts from 0 to %.0f, and is never %d", f.name(part), part.t.Max, n)
	}
}

// lintCase reports a string of the pack's that is sought in text of the other case.
func (f *flow) lintCase(text, sought operand) {
	if text.t == nil || text.t.Case == nil || sought.t == nil {
		return
	}
	words := sought.t.Words()
	if i := slices.IndexFunc(words, text.t.NeverHolds); i >= 0 {
		f.fail(f.at(sought.node, 0), "%q can never match %s, which has another case; did you mean %q?", words[i], f.name(text), text.t.Case(words[i]))
	}
}
