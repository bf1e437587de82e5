package lint

import "github.com/open-policy-agent/opa/v1/ast"

// A result is what a term gives.
type result struct {
	value    value
	presence presence
}

// Presence is how sure it is that a term has a value, from the least.
type presence int

const (
	member   presence = iota // it is a lookup in a set
	doubtful                 // it is a lookup of a key that may be missing
	likely                   // it is a rule with a condition, or a field that was written
	certain
)

// A use is what is done with the value of a term.
type use int

const (
	read      use = iota
	tested        // it stands as a condition
	discarded     // it is given to the wildcard
)

func (s *scope) value(t *ast.Term) value { return s.term(t, read).value }

func (s *scope) term(t *ast.Term, use use) result {
	if _, isRef := t.Value.(ast.Ref); isRef {
		return s.ref(t, use)
	}
	if !ast.IsConstant(t.Value) {
		return result{s.build(t), certain}
	}
	if s.constants[t] == nil {
		s.constants[t] = s.build(t)
	}
	return result{s.constants[t], certain}
}

func (s *scope) build(t *ast.Term) value {
	switch x := t.Value.(type) {
	case ast.Var:
		return s.vars[x]
	case ast.Null:
		return nullValue
	case ast.Boolean:
		return value{{kind: boolean, constant: x}}
	case ast.Number:
		if !Finite(x) {
			s.require(t, faultf(t.Location, "this number is out of range"))
		}
		return numbers
	case ast.String:
		return value{{kind: text, constant: x, source: t}}
	case *ast.Array:
		var items []*ast.Term
		x.Foreach(func(item *ast.Term) { items = append(items, item) })
		return tupleOf(s.parts(t, items)...)
	case ast.Set:
		return setOf(join(s.parts(t, x.Slice())...))
	case ast.Object:
		var keys, elems []*ast.Term
		x.Foreach(func(key, elem *ast.Term) { keys, elems = append(keys, key), append(elems, elem) })
		return objectOf(s.parts(t, keys), s.parts(t, elems), true)
	case *ast.ArrayComprehension:
		return arrayOf(s.comprehend(x.Body, x.Term)[0])
	case *ast.SetComprehension:
		return setOf(s.comprehend(x.Body, x.Term)[0])
	case *ast.ObjectComprehension:
		members := s.comprehend(x.Body, x.Key, x.Value)
		return objectOf(members[:1], members[1:], false)
	}
	return nil // the compiler left it, and has said why
}

// parts returns the values that a collection is made of.
func (s *scope) parts(whole *ast.Term, terms []*ast.Term) []value {
	values := make([]value, len(terms))
	for i, t := range terms {
		values[i] = s.value(t)
		if !t.IsGround() && values[i].bulky() {
			s.guards.Bulky[whole] = true
		}
	}
	return values
}

// comprehend returns what a body gives for each term of a comprehension's head.
func (s *scope) comprehend(body ast.Body, head ...*ast.Term) []value {
	values := make([]value, len(head))
	s.within(func(inner *scope) {
		if inner.body(body) != ruledOut {
			for i, t := range head {
				values[i] = inner.gathered(t)
			}
		}
	})
	return values
}

// gathered returns the value of a term that is added to a collection, time after time.
func (s *scope) gathered(t *ast.Term) value {
	v := s.value(t)
	if v.bulky() {
		s.guards.Bulky[t] = true
	}
	return v
}
