package rego

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
)

// A constant is a param or a table as Rego sees it. It is made when a rule
// first reads it, and every request and every pack that inherits it share it.
type constant struct {
	term    *ast.Term
	indexes map[ast.Value]*index // of its long arrays and objects
}

// An index makes in and object.keys take constant time.
type index struct{ values, keys func() *ast.Term }

// shortCollection is the length up to which a search is as quick as an index.
const shortCollection = 16

func (e *evaluation) constant(source *run.Constant) *ast.Term {
	once, ok := source.Rego.Load(source)
	if !ok {
		once, _ = source.Rego.LoadOrStore(source, sync.OnceValue(func() *constant {
			c := &constant{term: fieldNames{}.termOf(source.Value), indexes: map[ast.Value]*index{}}
			c.index(c.term)
			return c
		}))
	}
	c := once.(func() *constant)()
	if len(c.indexes) > 0 && !slices.Contains(e.constants, c) {
		e.constants = append(e.constants, c)
	}
	return c.term
}

func (c *constant) index(t *ast.Term) {
	each(t, func(_, item *ast.Term) bool {
		c.index(item)
		return true
	})
	if length(t) <= shortCollection {
		return
	}
	setOf := func(pick func(key, item *ast.Term) *ast.Term) func() *ast.Term {
		return sync.OnceValue(func() *ast.Term {
			set := ast.NewSetWithCapacity(length(t))
			each(t, func(key, item *ast.Term) bool {
				set.Add(pick(key, item))
				return true
			})
			return ast.NewTerm(set)
		})
	}
	c.indexes[t.Value] = &index{
		values: setOf(func(_, item *ast.Term) *ast.Term { return item }),
		keys:   setOf(func(key, _ *ast.Term) *ast.Term { return key }),
	}
}

// indexOf returns the index of a collection that is part of a constant, or nil.
func (e *evaluation) indexOf(t *ast.Term) *index {
	if length(t) > shortCollection {
		for _, c := range e.constants {
			if found := c.indexes[t.Value]; found != nil {
				return found
			}
		}
	}
	return nil
}
