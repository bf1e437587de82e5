package rules

import (
	"maps"
	"reflect"
	"sync"
	"weak"
)

// A shared value is made once, however many packs want it at the same time. A pool
// holds it only weakly, so whoever uses the value must keep a pointer to this too.
type shared[V any] struct {
	once  sync.Once
	value V
}

func (s *shared[V]) get(create func() V) V {
	s.once.Do(func() { s.value = create() })
	return s.value
}

// A pool finds shared values by key, for as long as they are in use.
type pool[K comparable, V any] struct {
	mu    sync.Mutex
	inUse map[K]weak.Pointer[shared[V]]
}

func (p *pool[K, V]) at(key K) *shared[V] {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.inUse[key].Value()
	if s == nil {
		if p.inUse == nil {
			p.inUse = map[K]weak.Pointer[shared[V]]{}
		}
		maps.DeleteFunc(p.inUse, func(_ K, old weak.Pointer[shared[V]]) bool { return old.Value() == nil })
		s = new(shared[V])
		p.inUse[key] = weak.Make(s)
	}
	return s
}

// Derived returns the one T that is made of a layer, and keeps it for as long as
// the layer is in use. So packs that share a parent share its compiled form too.
func Derived[T any](layer *Pack, derive func() T) T {
	s, _ := layer.derived.LoadOrStore(reflect.TypeFor[T](), new(shared[T]))
	return s.(*shared[T]).get(derive)
}
