package run

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"signalbox/engine/internal/schema"
)

// A Constant is a param or a table. The packs that inherit it share it.
type Constant struct {
	Type  *schema.Type
	Value ref.Val
	// Rego holds the forms that Rego makes of it, or of its parts, when a rule first needs them.
	Rego sync.Map
}

// NewConstant presents a param or a table. A list is searched in constant time.
func NewConstant(name string, value reflect.Value) *Constant {
	t := schema.OfConstant(name, value)
	c := &Constant{Type: t, Value: ValueOf(t, value)}
	if t.Kind == schema.List && t.Elem.Kind < schema.Object {
		c.Value = newIndexedList(c.Value.(traits.Lister))
	}
	return c
}

// An indexedList is a list of leaves, with a set of them.
type indexedList struct {
	traits.Lister
	set func() map[ref.Val]struct{}
}

func newIndexedList(list traits.Lister) *indexedList {
	return &indexedList{list, sync.OnceValue(func() map[ref.Val]struct{} {
		set := make(map[ref.Val]struct{}, list.Size().(types.Int))
		for items := list.Iterator(); items.HasNext() == types.True; {
			set[setKey(items.Next())] = struct{}{}
		}
		return set
	})}
}

func (l *indexedList) Contains(item ref.Val) ref.Val {
	_, found := l.set()[setKey(item)]
	return types.Bool(found)
}

// setKey gives leaves that are equal, as 1 and 1.0 are, one key. What is no leaf has none.
func setKey(v ref.Val) ref.Val {
	switch v.(type) {
	case types.Double, types.Uint:
		if whole := v.ConvertToType(types.IntType); types.Equal(v, whole) == types.True {
			return whole
		}
	case types.String, types.Int, types.Bool, types.Null:
	default:
		return nil
	}
	return v
}

// Sorted returns a map that gives its keys in order, so that no answer depends on chance.
func Sorted(m traits.Mapper) traits.Mapper { return &sortedMap{Mapper: m} }

type sortedMap struct {
	traits.Mapper
	sort sync.Once
	keys traits.Lister
}

func (m *sortedMap) Iterator() traits.Iterator {
	m.sort.Do(func() {
		var keys []ref.Val
		for all := m.Mapper.Iterator(); all.HasNext() == types.True; {
			keys = append(keys, all.Next())
		}
		slices.SortFunc(keys, compareKeys)
		m.keys = types.NewRefValList(types.DefaultTypeAdapter, keys)
	})
	return m.keys.Iterator()
}

func compareKeys(a, b ref.Val) int {
	if comparer, ok := a.(traits.Comparer); ok && a.Type() == b.Type() {
		if order, ok := comparer.Compare(b).(types.Int); ok {
			return int(order)
		}
	}
	return cmp.Or(cmp.Compare(a.Type().TypeName(), b.Type().TypeName()), cmp.Compare(types.Format(a), types.Format(b)))
}
