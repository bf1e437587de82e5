package cel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A flow is one expression, with all that is known at load of each part of it.
// That is more than CEL's checker knows: the values that a string may take,
// whether a value may be null, and what is behind dyn.
type flow struct {
	*Scope
	source rules.Text
	tree   *ast.AST

	types  map[int64]*schema.Type // by the id of a node
	reads  map[int64]run.Read     // of the nodes that are just a variable, a path from one, or a let
	locals []local
	failed bool
}

// A local is a variable of a loop.
type local struct {
	name string
	t    *schema.Type
}

// Two types that no fact has.
var (
	null    = &schema.Type{Nullable: true}
	nothing = &schema.Type{} // the items of an empty list
)

func (s *Scope) follow(source rules.Text, tree *ast.AST) *flow {
	f := &flow{Scope: s, source: source, tree: tree, types: map[int64]*schema.Type{}, reads: map[int64]run.Read{}}
	f.visit(tree.Expr())
	return f
}

// of returns the type of a node, or nil if it is unknown or the node can only be null.
func (f *flow) of(e ast.Expr) *schema.Type { return settled(f.types[e.ID()]) }

func settled(t *schema.Type) *schema.Type {
	if t == null || t == nothing {
		return nil
	}
	return t
}

// result returns the type of the whole, fit for use outside this package.
func (f *flow) result() *schema.Type { return exported(f.of(f.tree.Expr()), maxTypeDepth) }

// maxTypeDepth is how deep a let's type is followed into its lists and maps.
const maxTypeDepth = 8

func exported(t *schema.Type, depth int) *schema.Type {
	if settled(t) == nil || depth == 0 {
		return nil
	}
	out := *t
	out.Key, out.Elem = exported(t.Key, depth-1), exported(t.Elem, depth-1)
	return &out
}

func (f *flow) visit(e ast.Expr) *schema.Type {
	var t *schema.Type
	switch e.Kind() {
	case ast.LiteralKind:
		t = literalType(e)
	case ast.IdentKind:
		t = f.ident(e)
	case ast.SelectKind:
		t = f.selection(e)
	case ast.CallKind:
		t = f.call(e.AsCall())
	case ast.ListKind:
		t = f.listLiteral(e.AsList().Elements())
	case ast.MapKind:
		t = f.mapLiteral(e)
	case ast.ComprehensionKind:
		t = f.loop(e.AsComprehension())
	}
	if t == nil {
		t = schemaType(f.tree.GetType(e.ID()))
	}
	f.types[e.ID()] = t
	return t
}

func (f *flow) visitAll(items []ast.Expr) *schema.Type {
	each := make([]*schema.Type, len(items))
	for i, item := range items {
		each[i] = f.visit(item)
	}
	return join(each...)
}

func literalType(e ast.Expr) *schema.Type {
	switch v := e.AsLiteral().(type) {
	case types.Null:
		return null
	case types.Int:
		return &schema.Type{Kind: schema.Int}
	case types.Double:
		return &schema.Type{Kind: schema.Double}
	case types.String:
		return &schema.Type{Kind: schema.String, Text: model.Literal(string(v))}
	}
	return nil
}

func (f *flow) ident(e ast.Expr) *schema.Type {
	name, global := strings.CutPrefix(e.AsIdent(), ".")
	for _, l := range slices.Backward(f.locals) {
		if l.name == name && !global {
			return l.t
		}
	}
	if field := f.variables.Field(name); field != nil {
		f.reads[e.ID()] = run.Read{Path: schema.Path{field}}
		return field.Type
	}
	if l := f.lets[name]; l != nil {
		f.reads[e.ID()] = run.Read{Let: &l.Let}
		return l.Type
	}
	return nil
}

func (f *flow) selection(e ast.Expr) *schema.Type {
	selection := e.AsSelect()
	operand := settled(f.visit(selection.Operand()))
	switch {
	case operand == nil || selection.IsTestOnly():
		return nil
	case operand.Kind == schema.Map:
		return operand.Item(selection.FieldName())
	}
	return f.member(e, selection.Operand(), selection.FieldName())
}

// member returns the type of an object's field, which the node e reads.
func (f *flow) member(e, object ast.Expr, name string) *schema.Type {
	field := f.of(object).Field(name)
	if field == nil {
		return nil
	}
	if path := f.reads[object.ID()].Path; path != nil && e != nil {
		f.reads[e.ID()] = run.Read{Path: append(slices.Clip(path), field)}
	}
	return field.Type
}

// keyText returns a literal key or index as schema.Type.At takes it.
func keyText(key ast.Expr) string { return fmt.Sprint(key.AsLiteral()) }

func isLiteral(e ast.Expr) bool { return e.Kind() == ast.LiteralKind }

func (f *flow) listLiteral(items []ast.Expr) *schema.Type {
	t := &schema.Type{Kind: schema.List, Elem: f.visitAll(items)}
	parts := make(map[string]*schema.Type, len(items))
	for i, item := range items {
		parts[strconv.Itoa(i)] = f.types[item.ID()]
	}
	t.At = func(index string) *schema.Type { return parts[index] }
	return t
}

func (f *flow) mapLiteral(e ast.Expr) *schema.Type {
	var keys, values []ast.Expr
	for _, entry := range e.AsMap().Entries() {
		keys, values = append(keys, entry.AsMapEntry().Key()), append(values, entry.AsMapEntry().Value())
	}
	t := &schema.Type{Kind: schema.Map, Key: f.visitAll(keys), Elem: f.visitAll(values)}
	parts := make(map[string]*schema.Type, len(keys))
	for i, key := range keys {
		if !isLiteral(key) {
			return t
		}
		parts[keyText(key)] = f.types[values[i].ID()]
	}
	t.At = func(key string) *schema.Type { return parts[key] }
	t.HasKey = func(key string) bool {
		_, found := parts[key]
		return found
	}
	return t
}

func (f *flow) loop(loop ast.ComprehensionExpr) *schema.Type {
	item, start := itemOf(settled(f.visit(loop.IterRange()))), f.visit(loop.AccuInit())
	outer := f.locals
	f.locals = append(slices.Clip(outer), local{loop.AccuVar(), start}, local{loop.IterVar(), item})
	f.visit(loop.LoopCondition())
	gathered := join(start, f.visit(loop.LoopStep()))
	f.locals = append(slices.Clip(outer), local{loop.AccuVar(), gathered})
	result := f.visit(loop.Result())
	f.locals = outer
	return result
}

// itemOf returns what a loop over a collection gives, and what `in` looks among.
func itemOf(t *schema.Type) *schema.Type {
	switch {
	case t == nil:
		return nil
	case t.Kind == schema.Map:
		return t.Key
	}
	return t.Elem
}

// operands returns the arguments of a call, after the target of a method.
func operands(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.Args()
}

var respellings = []string{"lowerAscii", "upperAscii", "trim", overloads.TypeConvertString}

// lastValues holds the parts of a time that count from 0, which people take to count from 1.
var lastValues = map[string]float64{overloads.TimeGetMonth: 11, overloads.TimeGetDayOfWeek: 6, overloads.TimeGetDayOfMonth: 30}

func (f *flow) call(call ast.CallExpr) *schema.Type {
	args := operands(call)
	for _, arg := range args {
		f.visit(arg)
	}
	if len(args) == 0 {
		return nil
	}
	first := f.of(args[0])
	switch name := call.FunctionName(); {
	case name == operators.Conditional:
		return join(f.types[args[1].ID()], f.types[args[2].ID()])
	case first == nil && lastValues[name] == 0:
	case name == overloads.TypeConvertDyn:
		return first
	case name == operators.Index && first.Kind == schema.Object:
		return f.indexed(args[0], args[1])
	case name == operators.Index && isLiteral(args[1]):
		return first.Item(keyText(args[1]))
	case name == operators.Index:
		return first.Elem
	case lastValues[name] > 0:
		return &schema.Type{Kind: schema.Int, Max: lastValues[name], Bounded: true}
	case name == operators.Add && first.Kind == schema.List:
		return &schema.Type{Kind: schema.List, Elem: join(first.Elem, itemOf(f.of(args[1])))}
	case slices.Contains(respellings, name) && first.Kind == schema.String:
		return respelt(first, name)
	}
	return nil
}

// indexed returns the type of any field of an object that a key may name.
func (f *flow) indexed(object, key ast.Expr) *schema.Type {
	if name, ok := key.AsLiteral().(types.String); ok {
		return f.member(nil, object, string(name))
	}
	var members []*schema.Type
	for _, field := range f.of(object).Fields {
		members = append(members, field.Type)
	}
	return join(members...)
}
