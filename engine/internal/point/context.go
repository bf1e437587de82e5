package point

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/rules"
)

var goTypes = map[string]reflect.Type{
	"string": reflect.TypeFor[string](), "int": reflect.TypeFor[int64](), "double": reflect.TypeFor[float64](), "bool": reflect.TypeFor[bool](),
}

func contextType(facts []*rules.ContextFact) *schema.Type {
	fields := make([]*schema.Field, len(facts))
	for i, fact := range facts {
		t := schema.OfDeclared(goTypes[fact.Type])
		t.OneOf, t.Nullable, t.Private = fact.Values, !fact.Required, !fact.Logged
		fields[i] = &schema.Field{Name: fact.Name.Value, Type: t, Index: i}
	}
	return schema.NewObject(run.ContextType, fields...)
}

// Context is the facts that a caller added, in the order that the pack declares
// them. One that a log lacks is nil.
type Context []ref.Val

// ReadContext checks what a caller added against what the pack declares. If it
// comes from a log, a fact that it lacks is unknown.
func (l *Layer) ReadContext(given []contract.ContextValue, logged bool) (context Context, problems contract.Problems) {
	context = make(Context, len(l.context.Fields))
	fail := func(name, message string) {
		if len(problems) < wire.MaxProblems {
			problems = append(problems, contract.Problem{Path: wire.Join(run.Context, name), Message: message})
		}
	}
	for _, value := range given {
		switch f := l.context.Field(value.Name); {
		case f == nil && logged && value.Value == "null":
		case f == nil:
			fail(value.Name, "the pack declares no such context fact"+rules.DidYouMean(value.Name, l.context.Names()))
		case context[f.Index] != nil:
			fail(value.Name, "given more than once")
		default:
			var ok bool
			context[f.Index], ok = readValue(f.Type, goTypes[l.Pack.Context[f.Index].Type], value)
			if !ok {
				fail(value.Name, "expected "+f.Type.Expected())
			}
		}
	}
	for i, f := range l.context.Fields {
		switch {
		case context[i] != nil || logged:
		case f.Type.Nullable:
			context[i] = types.NullValue
		default:
			fail(f.Name, "missing; expected "+f.Type.Expected())
		}
	}
	return context, problems
}

func readValue(t *schema.Type, goType reflect.Type, given contract.ContextValue) (ref.Val, bool) {
	data := []byte(given.Value)
	switch {
	case given.JSON && given.Value == "null":
		return types.NullValue, t.Nullable
	case !given.JSON && t.Kind == schema.String:
		data = schema.AppendString(nil, given.Value)
	}
	known, value := *t, reflect.New(goType).Elem()
	known.Nullable = false
	problems := wire.Read(data, func(r *wire.Reader) { known.Decode(r, value) })
	return run.ValueOf(&known, value), problems == nil
}

// AppendLogged appends the facts that the pack lets a log hold, as a JSON
// object. It returns nil if there are none.
func (l *Layer) AppendLogged(b []byte, context Context) []byte {
	b, some := append(b, '{'), false
	for i, f := range l.context.Fields {
		if f.Type.Private || context[i] == nil {
			continue
		}
		b, some = append(schema.AppendString(b, f.Name), ':'), true
		if context[i] == types.NullValue {
			b = append(b, "null"...)
		} else {
			b = (&schema.Type{Kind: f.Type.Kind}).AppendJSON(b, reflect.ValueOf(context[i]))
		}
		b = append(b, ',')
	}
	if !some {
		return nil
	}
	return schema.CloseJSON(b, '}')
}
