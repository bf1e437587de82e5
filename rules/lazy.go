package rules

import (
	"maps"
	"reflect"
	"sync"
	"weak"
)

// A lazy value is made once, however many packs want it at the same time. A weakCache
// holds it only weakly, so whoever uses the value must keep a pointer to this too.
type lazy[V any] struct {
	once  sync.Once
	value V
}

func (s *lazy[V]) get(create func() V) V {
	s.once.Do(func() { s.value = create() })
	return s.value
}

// A weakCache finds lazy values by key, for as long as they are in use.
type weakCache[K comparable, V any] struct {
	mu    sync.Mutex
	inUse map[K]weak.Pointer[lazy[V]]
}

func (p *weakCache[K, V]) at(key K) *lazy[V] {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.inUse[key].Value()
	if s == nil {
		if p.inUse == nil {
			p.inUse = map[K]weak.Pointer[lazy[V]]{}
		}
		maps.DeleteFunc(p.inUse, func(_ K, old weak.Pointer[lazy[V]]) bool { return old.Value() == nil })
		s = new(lazy[V])
		p.inUse[key] = weak.Make(s)
	}
	return s
}

// Derived returns the one T that is made of a layer, and keeps it for as long as
// the layer is in use. So packs that share a parent share its compiled form too.
func Derived[T any](layer *Pack, derive func() T) T {
	s, _ := layer.derived.LoadOrStore(reflect.TypeFor[T](), new(lazy[T]))
	return s.(*lazy[T]).get(derive)
}
