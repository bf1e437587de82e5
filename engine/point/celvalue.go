package point

import (
	"errors"
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/schema"
)

// A variable is the step of a CEL program that reads a let, or the facts.
type variable struct {
	let   *let
	terms []schema.Place // of whole facts to add up

	place    schema.Place
	kind     schema.Kind
	nullable bool
	ifKnown  bool // it gives whether the fact at place is not null

	path  schema.Path // nil unless it gives just that value
	reads reads
	id    int64
}

func newVariable(path schema.Path) *variable {
	v := &variable{place: path.Place(), kind: path.Type().Kind, nullable: path.Type().Nullable, path: path, reads: reads{{path: path}}}
	if v.kind == schema.Int && !v.nullable && !path.IsConstant() {
		v.terms = []schema.Place{v.place}
	}
	return v
}

func (v *variable) ID() int64 { return v.id }

func (v *variable) Eval(activation interpreter.Activation) ref.Val {
	r, _ := activation.ResolveName(runName)
	return v.of(r.(*run))
}

func (v *variable) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	if r, ok := frame.Activation.(*run); ok {
		return v.of(r)
	}
	return v.Eval(frame)
}

func (v *variable) of(r *run) ref.Val {
	switch {
	case v.let != nil:
		return r.let(v.let)
	case v.terms != nil:
		return types.Int(r.sum(v.terms))
	case v.ifKnown:
		return types.Bool(schema.Leaf[bool](&v.place, r.root, true) != nil)
	case v.kind == schema.Bool && !v.nullable:
		return types.Bool(*schema.Leaf[bool](&v.place, r.root, false))
	case v.kind == schema.Double && len(v.path) < 3:
		if n := schema.Leaf[float64](&v.place, r.root, v.nullable); n != nil {
			return types.Double(*n)
		}
		return types.NullValue
	case v.kind == schema.String:
		if s := schema.Leaf[string](&v.place, r.root, v.nullable); s != nil {
			return types.String(*s)
		}
		return types.NullValue
	case v.kind < schema.List:
		return celValue(v.path.Type(), v.path.Of(r.facts))
	}
	if r.lists == nil {
		r.lists = map[*variable]ref.Val{}
	}
	if r.lists[v] == nil { // a loop may read it once for each of its items
		r.lists[v] = celValue(v.path.Type(), v.path.Of(r.facts))
	}
	return r.lists[v]
}

func celValue(t *schema.Type, v reflect.Value) ref.Val {
	if t.Nullable {
		if v.IsNil() {
			return types.NullValue
		}
		v = v.Elem()
	}
	switch t.Kind {
	case schema.Bool:
		return types.Bool(v.Bool())
	case schema.Int:
		return types.Int(v.Int())
	case schema.Double:
		return types.Double(v.Float())
	case schema.String:
		return types.String(v.String())
	case schema.List:
		items := make([]ref.Val, v.Len())
		for i := range items {
			items[i] = celValue(t.Elem, v.Index(i))
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	case schema.Map:
		keys, items := make([]ref.Val, v.Len()), make(map[ref.Val]ref.Val, v.Len())
		for i, key := range schema.SortedKeys(v) {
			keys[i] = types.String(key.String())
			items[keys[i]] = celValue(t.Elem, v.MapIndex(key))
		}
		return sortedMap{types.NewRefValMap(types.DefaultTypeAdapter, items), types.NewRefValList(types.DefaultTypeAdapter, keys)}
	default:
		return &object{t, v}
	}
}

// A sortedMap gives its keys in order, so that no answer depends on chance.
type sortedMap struct {
	traits.Mapper
	keys traits.Lister
}

func (m sortedMap) Iterator() traits.Iterator { return m.keys.Iterator() }

// An object is a struct of the facts as a CEL value.
type object struct {
	schema *schema.Type
	value  reflect.Value
}

func (o *object) Get(name ref.Val) ref.Val {
	field, _ := name.(types.String)
	if f := o.schema.Field(string(field)); f != nil {
		return celValue(f.Type, f.Of(o.value))
	}
	return types.NewErr("%s has no field %v", o.schema.Name, name)
}

func (o *object) IsSet(name ref.Val) ref.Val {
	value := o.Get(name)
	if types.IsError(value) {
		return value
	}
	return types.Bool(value != types.NullValue)
}

func (o *object) Equal(other ref.Val) ref.Val {
	that, ok := other.(*object)
	return types.Bool(ok && reflect.DeepEqual(o.value.Interface(), that.value.Interface()))
}

func (o *object) ConvertToType(t ref.Type) ref.Val {
	if t == types.TypeType {
		return celType(o.schema)
	}
	return types.NewErr("%s can't be converted to %s", o.schema.Name, t.TypeName())
}

func (o *object) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New(o.schema.Name + " can't be converted")
}

func (o *object) Type() ref.Type { return celType(o.schema) }

func (o *object) Value() any { return o }
