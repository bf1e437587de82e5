package rego

import (
	"slices"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// A selection is the part of the input that some rules read. Only that part is converted.
type selection []*selected

type selected struct {
	key    *ast.Term
	path   schema.Path
	within selection
}

// whole reports whether the value is converted in one go, and not field by field.
func (s *selected) whole() bool {
	return s.path.Type().Kind != schema.Object || run.IsConstant(s.path) && len(s.path) == 2
}

// with adds a path, of which the selection stands for the first fields.
func (s selection) with(path schema.Path, depth int) selection {
	i := slices.IndexFunc(s, func(old *selected) bool { return old.path[depth].Name == path[depth].Name })
	if i < 0 {
		i, s = len(s), append(s, &selected{key: ast.StringTerm(path[depth].Name), path: path[:depth+1]})
	}
	switch next := s[i]; {
	case next.whole():
	case depth < len(path)-1:
		next.within = next.within.with(path, depth+1)
	default:
		for _, f := range path.Type().Fields {
			next.within = next.within.with(append(slices.Clip(path), f), depth+1)
		}
	}
	return s
}

func (e *evaluation) object(s selection) *ast.Term {
	items := make([][2]*ast.Term, len(s))
	for i, item := range s {
		switch {
		case !item.whole():
			items[i] = ast.Item(item.key, e.object(item.within))
		case run.IsConstant(item.path):
			items[i] = ast.Item(item.key, e.constant(e.Constant(item.path)))
		default:
			items[i] = ast.Item(item.key, termOf(e.At(item.path)))
		}
	}
	return ast.ObjectTerm(items...)
}

// let returns the value of a let, which is worked out when it is first read.
func (e *evaluation) let(let *run.Let) *ast.Term {
	if e.lets == nil {
		e.lets = map[*run.Let]*ast.Term{}
	}
	if e.lets[let] == nil {
		e.lets[let] = e.convert(e.Slot(let.Slot))
	}
	return e.lets[let]
}

// convert is termOf for a value that may be a table under another name.
func (e *evaluation) convert(value ref.Val) *ast.Term {
	if _, isCollection := value.(traits.Iterable); isCollection {
		for _, table := range e.Tables {
			if table.Value == value {
				return e.constant(table)
			}
		}
	}
	t := termOf(value)
	e.Spend(size(t, maxRead, nil) / run.BytesPerStep)
	return t
}

// termOf converts from CEL's values, so that both languages see the same.
func termOf(value ref.Val) *ast.Term {
	switch v := value.(type) {
	case types.Bool:
		return ast.InternedTerm(bool(v))
	case types.Int:
		return ast.InternedTerm(int64(v))
	case types.Uint:
		return ast.UIntNumberTerm(uint64(v))
	case types.Double:
		return ast.FloatNumberTerm(float64(v))
	case types.String:
		return ast.StringTerm(string(v))
	case types.Null:
		return ast.InternedNullTerm
	case *run.Object:
		items := make([][2]*ast.Term, len(v.Schema.Fields))
		for i, f := range v.Schema.Fields {
			items[i] = ast.Item(ast.StringTerm(f.Name), termOf(v.Member(f)))
		}
		return ast.ObjectTerm(items...)
	case traits.Mapper:
		var items [][2]*ast.Term
		for keys := v.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			items = append(items, ast.Item(termOf(key), termOf(v.Get(key))))
		}
		return ast.ObjectTerm(items...)
	case traits.Lister:
		var items []*ast.Term
		for list := v.Iterator(); list.HasNext() == types.True; {
			items = append(items, termOf(list.Next()))
		}
		return ast.ArrayTerm(items...)
	}
	text, _ := value.ConvertToType(types.StringType).(types.String) // a time, a duration or bytes
	return ast.StringTerm(string(text))
}

// valueOf converts part of a param or a table back, for an explanation.
func valueOf(t *ast.Term) ref.Val {
	switch v := t.Value.(type) {
	case ast.Boolean:
		return types.Bool(v)
	case ast.Number:
		if whole, ok := v.Int64(); ok {
			return types.Int(whole)
		}
		f, _ := v.Float64()
		return types.Double(f)
	case ast.String:
		return types.String(v)
	case *ast.Array:
		var items []ref.Val
		v.Foreach(func(item *ast.Term) { items = append(items, valueOf(item)) })
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	case ast.Object:
		fields := map[ref.Val]ref.Val{}
		v.Foreach(func(key, field *ast.Term) { fields[valueOf(key)] = valueOf(field) })
		return run.Sorted(types.NewRefValMap(types.DefaultTypeAdapter, fields))
	}
	return types.NullValue
}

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
			c := &constant{term: termOf(source.Value), indexes: map[ast.Value]*index{}}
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
