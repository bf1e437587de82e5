package cel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/parser"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// lint reports what is well typed, and still can't do what it seems to.
func (f *flow) lint() {
	f.each(func(e ast.Expr) {
		switch e.Kind() {
		case ast.SelectKind:
			f.lintSelection(e)
		case ast.MapKind:
			f.lintKeys(e.AsMap())
		case ast.CallKind:
			f.lintCall(e.AsCall().FunctionName(), operands(e.AsCall()))
		}
	})
}

func (f *flow) each(visit func(ast.Expr)) {
	ast.PostOrderVisit(f.tree.Expr(), ast.NewExprVisitor(visit))
}

func (f *flow) fail(at rules.Pos, format string, args ...any) {
	f.failed = true
	f.failf(at, format, args...)
}

func (f *flow) lintSelection(e ast.Expr) {
	selection := e.AsSelect()
	operand, name := f.of(selection.Operand()), selection.FieldName()
	switch {
	case operand == nil:
	case !selection.IsTestOnly():
		f.lintName(selection.Operand(), name, e, 1)
	case operand.Kind == schema.Map:
		if keys := itemOf(operand); keys != nil && len(keys.OneOf) > 0 && !slices.Contains(keys.OneOf, name) {
			f.fail(f.at(e, 0), "%s", model.NeverEquals("a key of "+f.text(selection.Operand()), keys.OneOf, name))
		}
	case operand.Field(name) == nil:
		f.lintName(selection.Operand(), name, e, 0)
	case !operand.Field(name).Type.Nullable:
		f.fail(f.at(e, 0), "has() is always true here, since %s.%s is never absent or null%s", f.text(selection.Operand()), name, nullableWithin(operand.Field(name).Type))
	}
}

func nullableWithin(t *schema.Type) string {
	for _, field := range t.Fields {
		if field.Type.Nullable {
			return "; test a value within it, such as " + field.Name + ", against null"
		}
	}
	return ""
}

// lintName reports a field or a key that its object or map is known to lack, at
// a character after the start of a node.
func (f *flow) lintName(operand ast.Expr, name string, node ast.Expr, after int) {
	switch t := f.of(operand); {
	case t.Kind == schema.Object && t.Field(name) == nil:
		f.fail(f.at(node, after), "%s", run.UnknownField(f.pack, t, name))
	case t.Kind == schema.Map && t.HasKey != nil && !t.HasKey(name) && !f.testsForKey(name):
		f.fail(f.at(node, after), "%s", model.NoKey(f.text(operand), name, cmp.Or(t.Key, nothing).Words()))
	case t.Kind < schema.Object:
		f.fail(f.at(node, after), "%s is %s, which has no field %q", f.text(operand), kindNames[t.Kind], name)
	}
}

func (f *flow) lintKeys(literal ast.MapExpr) {
	seen := map[string]bool{}
	for _, entry := range literal.Entries() {
		if key := entry.AsMapEntry().Key(); isLiteral(key) {
			text := types.Format(key.AsLiteral())
			if seen[text] {
				f.fail(f.at(key, 0), "the key %s is repeated", text)
			}
			seen[text] = true
		}
	}
}

func (f *flow) lintCall(name string, args []ast.Expr) {
	switch name {
	case operators.Equals, operators.NotEquals:
		f.lintComparison(f.operand(args[0]), f.operand(args[1]))
	case operators.In:
		f.lintMembership(args[0], args[1])
	case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		for _, arg := range args {
			if f.isEnumerated(arg) {
				f.fail(f.at(arg, 0), "%s", f.of(arg).NoOrder(f.text(arg)))
				return
			}
		}
	case operators.Index:
		f.lintIndex(args[0], args[1])
	case overloads.StartsWith, overloads.EndsWith, overloads.Contains:
		f.lintSearch(name, args[0], args[1])
		f.lintCase(f.operand(args[0]), f.operand(args[1]))
	case overloads.Matches:
		if f.lintArgument(args[1], "regular expression", name, types.String("")) {
			f.lintSearch(name, args[0], args[1])
		}
	case overloads.TypeConvertDuration, overloads.TypeConvertTimestamp, overloads.TypeConvertInt, overloads.TypeConvertDouble:
		f.lintArgument(args[0], name, name)
	default:
		if takesZone(name, args) {
			f.lintArgument(args[1], "time zone", name, types.Timestamp{Time: time.Unix(0, 0)})
		}
	}
}

func takesZone(function string, args []ast.Expr) bool {
	return strings.HasPrefix(function, "get") && len(args) == 2
}

func (f *flow) lintIndex(collection, key ast.Expr) {
	t := f.of(collection)
	name, named := key.AsLiteral().(types.String)
	switch {
	case t == nil:
	case named:
		f.lintName(collection, string(name), key, 0)
	case t.Kind == schema.Object:
		f.lintComparison(f.operand(key), operand{collection, &schema.Type{Kind: schema.String, Text: model.Text{OneOf: t.Names()}}, true})
	case t.Kind == schema.Map:
		f.lintComparison(f.operand(key), f.itemOperand(collection))
	}
}

// lintSearch reports a search for literals that none of a string's few values has.
func (f *flow) lintSearch(function string, text, sought ast.Expr) {
	t, literals := f.of(text), f.of(sought)
	if t == nil || literals == nil || !literals.Closed || literals.Written == nil {
		return
	}
	var literal string
	for literal = range literals.Written {
		if !t.NeverPasses(func(s string) bool { return stock(function, types.String(s), types.String(literal)) == types.True }) {
			return
		}
	}
	f.fail(f.at(sought, 0), "%s(%q) is never true of %s, which is one of %s", function, literal, f.text(text), strings.Join(t.OneOf, ", "))
}

// lintArgument tries a function on each string that the pack wrote for its last
// argument, and reports whether it takes them all. One that the rule tests for stands for none.
func (f *flow) lintArgument(arg ast.Expr, what, function string, before ...ref.Val) bool {
	t := f.of(arg)
	if t == nil {
		return true
	}
	try := func(word string) error {
		if what == "time zone" && run.IsLocalZone(word) {
			return run.ErrLocalZone
		}
		if err, failed := stock(function, append(before, types.String(word))...).(*types.Err); failed && (isLiteral(arg) || !f.testsFor(word)) {
			return fmt.Errorf("%q is not a valid %s%s", word, what, cmp.Or(examples[what], fmt.Sprintf(": %v", err)))
		}
		return nil
	}
	for word, err := range t.Refused(try) {
		if t.From == "" || f.literal(word) == nil {
			f.fail(f.at(arg, 0), "%v", err)
			return false
		}
	}
	return true
}

var examples = map[string]string{
	"time zone": "; name one such as Europe/Berlin, or an offset such as +02:00",
	"duration":  "; write one such as 90s or 1h30m, with no unit longer than an hour",
	"timestamp": "; write one such as 2027-01-31T00:00:00Z",
}

// at returns the place of a node, or of a character after it.
func (f *flow) at(e ast.Expr, after int) rules.Pos {
	span, _ := f.tree.SourceInfo().GetOffsetRange(e.ID())
	return f.source.Within(int(span.Start) + after)
}

// text returns a node as a rule would write it.
func (f *flow) text(e ast.Expr) string {
	text, err := parser.Unparse(e, f.tree.SourceInfo(), parser.WrapOnColumn(len(f.source.Value)+1))
	if err != nil { // it holds a macro
		return "this value"
	}
	return text
}
