package point

import (
	"reflect"
	"slices"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// declared is the variables that a layer's manifests declare. What it inherits
// keeps its index, so an inherited rule finds a later layer's value.
type declared struct {
	params, tables constants
	context        *schema.Type
	contextFacts   []*rules.ContextFact // as the fields of context
}

// constants is a layer's params, or its tables.
type constants struct {
	fields *schema.Type
	values []*run.Constant
	from   []*rules.File // the file that set each
}

// A setting is a param or a table as a manifest gives it.
type setting struct {
	name  rules.Text
	value reflect.Value
}

func (l *Layer) declare(overriding *Layer) {
	var inherited declared
	if l.parent != nil {
		inherited = l.parent.declared
	}
	var params, tables []setting
	for _, param := range l.Pack.Params {
		params = append(params, setting{param.Name, param.Value})
	}
	for _, table := range l.Pack.Tables {
		tables = append(tables, setting{table.Name, table.Value})
	}
	l.params = inherited.params.with(run.ParamsType, run.Params, params)
	l.tables = inherited.tables.with(run.TablesType, run.Tables, tables)
	l.declareContext(l.Pack.Context)
	if overriding != nil {
		l.params.takeTypes(overriding.params)
		l.tables.takeTypes(overriding.tables)
	}
}

// with returns the constants as a later layer leaves them.
func (c constants) with(typeName, variable string, settings []setting) constants {
	next := constants{values: slices.Clone(c.values), from: slices.Clone(c.from)}
	var fields []*schema.Field
	if c.fields != nil {
		fields = slices.Clone(c.fields.Fields)
	}
	for _, s := range settings {
		i := len(fields)
		if c.fields != nil && c.fields.Field(s.name.Value) != nil {
			i = c.fields.Field(s.name.Value).Index
		} else {
			fields, next.values, next.from = append(fields, nil), append(next.values, nil), append(next.from, nil)
		}
		if next.from[i] != s.name.At.File {
			next.values[i], next.from[i] = run.NewConstant(variable+"."+s.name.Value, s.value), s.name.At.File
			fields[i] = &schema.Field{Name: s.name.Value, Type: next.values[i].Type, Index: i}
		}
	}
	next.fields = schema.NewObject(typeName, fields...)
	return next
}

// takeTypes describes the constants by the values that a later layer gives them.
func (c *constants) takeTypes(later constants) {
	c.fields = schema.NewObject(c.fields.Name, later.fields.Fields[:len(c.values)]...)
}

// rewords reports whether the layer changes a constant of an earlier one that holds strings.
func (l *Layer) rewords(earlier *Layer) bool {
	return l.params.rewords(earlier.params) || l.tables.rewords(earlier.tables)
}

func (c constants) rewords(earlier constants) (found bool) {
	for i, value := range earlier.values {
		if c.values[i] != value {
			c.values[i].Type.Walk(func(t *schema.Type) { found = found || t.Kind == schema.String || t.Kind == schema.Map })
		}
	}
	return found
}

// variables returns those that every point has. Tables and context are there
// only if declared, so a pack without them may have a let of either name.
func (d *declared) variables() []*schema.Field {
	variables := []*schema.Field{{Name: run.Params, Type: d.params.fields}}
	if len(d.tables.values) > 0 {
		variables = append(variables, &schema.Field{Name: run.Tables, Type: d.tables.fields})
	}
	if len(d.context.Fields) > 0 {
		variables = append(variables, &schema.Field{Name: run.Context, Type: d.context})
	}
	return variables
}
