package point

import (
	"reflect"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"golang.org/x/text/unicode/norm"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/rules"
)

var goTypes = map[string]reflect.Type{
	"string": reflect.TypeFor[string](), "int": reflect.TypeFor[int64](), "double": reflect.TypeFor[float64](), "bool": reflect.TypeFor[bool](),
}

func (d *declared) declareContext(facts []*rules.ContextFact) {
	fields := make([]*schema.Field, len(facts))
	for i, fact := range facts {
		t := schema.OfDeclared(goTypes[fact.Type])
		t.OneOf, t.Nullable, t.Private = fact.Values, !fact.Required, !fact.Logged
		fields[i] = &schema.Field{Name: fact.Name.Value, Type: t, Index: i}
	}
	d.context, d.contextFacts = schema.NewObject(run.ContextType, fields...), facts
}

// renewed returns a pack's context facts, with those of its revision of a baseline as that now
// declares them. Its rules were compiled for a fact's type, and for a required one never being null.
func renewed(pack, revision, baseline *rules.Pack) []*rules.ContextFact {
	facts := slices.Clone(pack.Context)
	for i, old := range revision.Context {
		for _, live := range baseline.Context {
			if live.Name.Value == old.Name.Value && live.Type == old.Type {
				facts[i] = new(*live)
				facts[i].Required = live.Required || old.Required
			}
		}
	}
	return facts
}

// Context is the facts that a caller added, as the pack declares them, and as the baseline in service does.
type Context struct{ own, baseline contextValues }

// contextValues are in the order of their declarations. One that is unknown, or that no rule can read, is nil.
type contextValues []ref.Val

// of returns the values that a layer's rules read.
func (c Context) of(l *Layer) contextValues {
	if c.baseline != nil && l.baseline == nil {
		return c.baseline
	}
	return c.own
}

// ContextFacts returns those that the pack or the baseline in service declares.
func (l *Layer) ContextFacts() []*rules.ContextFact {
	facts := slices.Clip(l.contextFacts)
	if l.baseline != nil {
		for _, fact := range l.baseline.Pack.Context {
			if l.context.Field(fact.Name.Value) == nil {
				facts = append(facts, fact)
			}
		}
	}
	return facts
}

// ReadContext checks what a caller added against what is declared. If it comes
// from a log, a fact that it lacks is unknown.
func (set *Ruleset) ReadContext(given []contract.ContextValue, logged bool) (Context, contract.Problems) {
	r, l := contextReader{ruleset: set, given: given, logged: logged}, set.layer
	for _, value := range given {
		if !l.declares(value.Name) && (!logged || value.Value != "null") {
			r.fail(value.Name, "the pack declares no such context fact"+rules.DidYouMean(value.Name, l.context.Names()))
		}
	}
	context := Context{own: r.read(l)}
	if l.baseline != nil && r.problems == nil {
		context.baseline = r.read(l.baseline)
	}
	return context, r.problems
}

func (l *Layer) declares(fact string) bool {
	return l != nil && (l.context.Field(fact) != nil || l.baseline.declares(fact))
}

type contextReader struct {
	ruleset  *Ruleset
	given    []contract.ContextValue
	logged   bool
	problems contract.Problems
}

func (r *contextReader) fail(name, message string) {
	if len(r.problems) < wire.MaxProblems {
		r.problems = append(r.problems, contract.Problem{Path: wire.Join(run.Context, name), Message: message})
	}
}

// read returns the values of the facts that one layer declares.
func (r *contextReader) read(l *Layer) contextValues {
	values := make(contextValues, len(l.context.Fields))
	for _, value := range r.given {
		switch f := l.context.Field(value.Name); {
		case f == nil:
		case values[f.Index] != nil:
			r.fail(value.Name, "given more than once")
		default:
			if r.logged && r.ruleset.layer.baseline != nil {
				value = asText(value) // the pack and the baseline may declare it with different types
			}
			var ok bool
			values[f.Index], ok = readValue(f.Type, goTypes[l.contextFacts[f.Index].Type], value)
			if !ok {
				r.fail(value.Name, "expected "+f.Type.Expected())
			}
		}
	}
	for i, f := range l.context.Fields {
		switch {
		case values[i] != nil || r.logged:
		case f.Type.Nullable:
			values[i] = types.NullValue
		case r.ruleset.Requires(f.Name):
			r.fail(f.Name, "missing; expected "+f.Type.Expected())
		}
	}
	return values
}

// Requires reports whether a fact that is declared as required is so of this contract, whose rules can
// read it. One that no rule reads is there for the log, and is required of the first contract, routing.
func (set *Ruleset) Requires(fact string) bool {
	readers := set.layer.readers()[fact]
	return slices.Contains(readers, set.index) || readers == nil && set.index == 0
}

// contextReaders returns, for each context fact, the contracts in which a rule of some layer can read it.
func (l *Layer) contextReaders() map[string][]int {
	readers := map[string][]int{}
	for layer := l; layer != nil; layer = layer.parent {
		for i, c := range l.contracts {
			if !slices.ContainsFunc(layer.Rules, func(r *rules.Rule) bool { return isPointOf(c.Outline(), r.Point) && !layer.Pack.LayerOf(r).Embedded() }) {
				continue
			}
			for _, fact := range layer.Ruleset(i).contextRead() {
				readers[fact] = append(readers[fact], i)
			}
		}
	}
	return readers
}

func (set *Ruleset) contextRead() (facts []string) {
	for _, p := range set.Points() {
		for _, r := range p.rules {
			for _, read := range r.reads {
				switch {
				case read.Let != nil || read.Path[0].Name != run.Context:
				case len(read.Path) == 1:
					facts = append(facts, read.Type().Names()...)
				default:
					facts = append(facts, read.Path[1].Name)
				}
			}
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// asText returns a value as a query would give it.
func asText(given contract.ContextValue) contract.ContextValue {
	if data := []byte(given.Value); given.JSON && wire.IsString(data) {
		return contract.ContextValue{Name: given.Name, Value: string(wire.Unquote(data))}
	}
	given.JSON = given.Value == "null" && given.JSON
	return given
}

func readValue(t *schema.Type, goType reflect.Type, given contract.ContextValue) (ref.Val, bool) {
	data := []byte(given.Value)
	switch {
	case given.JSON && given.Value == "null":
		return types.NullValue, t.Nullable
	case t.Kind == schema.String && !given.JSON:
		data = schema.AppendString(nil, norm.NFC.String(given.Value)) // as a pack's text is composed
	case t.Kind == schema.String && wire.IsString(data):
		data = schema.AppendString(nil, string(norm.NFC.Bytes(wire.Unquote(data))))
	}
	known, value := *t, reflect.New(goType).Elem()
	known.Nullable = false
	problems := wire.Read(data, func(r *wire.Reader) { known.Decode(r, value) })
	return run.ValueOf(&known, value), problems == nil
}

// AppendLogged appends the facts that a log may hold, as a JSON object. It returns nil if there are none.
func (l *Layer) AppendLogged(b []byte, context Context) []byte {
	var written []string
	b = append(b, '{')
	for layer := l; layer != nil; layer = layer.baseline {
		for i, value := range context.of(layer) {
			f := layer.context.Fields[i]
			if f.Type.Private || value == nil || slices.Contains(written, f.Name) {
				continue
			}
			b, written = append(schema.AppendString(b, f.Name), ':'), append(written, f.Name)
			if value == types.NullValue {
				b = append(b, "null"...)
			} else {
				b = (&schema.Type{Kind: f.Type.Kind}).AppendJSON(b, reflect.ValueOf(value))
			}
			b = append(b, ',')
		}
	}
	if written == nil {
		return nil
	}
	return schema.CloseJSON(b, '}')
}
