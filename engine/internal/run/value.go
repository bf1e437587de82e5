package run

import (
	"errors"
	"reflect"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/schema"
)

// ValueOf presents a Go value to the rules, without a copy. Both languages
// start from CEL's values, so that they see the same.
func ValueOf(t *schema.Type, v reflect.Value) ref.Val {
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
		return types.NewDynamicList(adapter{t.Elem}, v.Interface())
	case schema.Map:
		return Sorted(types.NewDynamicMap(adapter{t.Elem}, v.Interface()))
	default:
		return &Object{Schema: t, value: v}
	}
}

// An adapter presents the items of a list, or the keys and values of a map.
type adapter struct{ item *schema.Type }

func (a adapter) NativeToValue(native any) ref.Val {
	switch v := native.(type) {
	case ref.Val:
		return v
	case string:
		return types.String(v)
	}
	return ValueOf(a.item, reflect.ValueOf(native))
}

// An Object is a value with fixed fields.
type Object struct {
	Schema  *schema.Type
	value   reflect.Value // a struct, or a slice of counts
	members []ref.Val     // in its place, for what the pack declares
}

func newRecord(t *schema.Type, member func(i int) ref.Val) *Object {
	members := make([]ref.Val, len(t.Fields))
	for i := range members {
		members[i] = member(i)
	}
	return &Object{Schema: t, members: members}
}

// Member returns the value of one of its fields.
func (o *Object) Member(f *schema.Field) ref.Val {
	if o.members != nil {
		return o.members[f.Index]
	}
	return ValueOf(f.Type, f.Of(o.value))
}

// Get implements traits.Indexer.
func (o *Object) Get(name ref.Val) ref.Val {
	field, _ := name.(types.String)
	if f := o.Schema.Field(string(field)); f != nil {
		return o.Member(f)
	}
	return types.NewErr("%s has no field %v", o.Schema.Name, name)
}

// IsSet implements traits.FieldTester: a field is set unless it is null.
func (o *Object) IsSet(name ref.Val) ref.Val {
	value := o.Get(name)
	if types.IsError(value) {
		return value
	}
	return types.Bool(value != types.NullValue)
}

// Equal implements ref.Val.
func (o *Object) Equal(other ref.Val) ref.Val {
	that, ok := other.(*Object)
	differs := func(f *schema.Field) bool {
		return types.Equal(o.Member(f), that.Get(types.String(f.Name))) != types.True
	}
	return types.Bool(ok && len(o.Schema.Fields) == len(that.Schema.Fields) && !slices.ContainsFunc(o.Schema.Fields, differs))
}

// ConvertToType implements ref.Val.
func (o *Object) ConvertToType(t ref.Type) ref.Val {
	if t == types.TypeType {
		return ObjectType(o.Schema)
	}
	return types.NewErr("%s can't be converted to %s", o.Schema.Name, t.TypeName())
}

// ConvertToNative implements ref.Val.
func (o *Object) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New(o.Schema.Name + " can't be converted")
}

// Type implements ref.Val.
func (o *Object) Type() ref.Type { return ObjectType(o.Schema) }

// Value implements ref.Val.
func (o *Object) Value() any { return o }

// TypePrefix sets the names of objects apart from any that a rule can write by chance.
const TypePrefix = "signalbox."

// ObjectType returns an object's type in CEL.
func ObjectType(t *schema.Type) *types.Type { return types.NewObjectType(TypePrefix + t.Name) }
