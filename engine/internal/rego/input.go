package rego

import (
	"slices"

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
		case item.path[0].Name == run.Tables && e.program.keyed[item.path[1].Name] != nil:
			items[i] = ast.Item(item.key, e.program.keyed[item.path[1].Name].standIn)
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
