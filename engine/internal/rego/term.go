package rego

import "github.com/open-policy-agent/opa/v1/ast"

func isNull(t *ast.Term) bool { return t.Value == ast.Null{} }

// text returns a string's text, or "" for any other term.
func text(t *ast.Term) string {
	s, _ := t.Value.(ast.String)
	return string(s)
}

type collection interface{ Len() int }

func isCollection(t *ast.Term) bool {
	_, ok := t.Value.(collection)
	return ok
}

// length returns the length of a collection, or 0.
func length(t *ast.Term) int {
	if c, ok := t.Value.(collection); ok {
		return c.Len()
	}
	return 0
}

// each visits the items of a collection for as long as visit returns true, and
// reports whether it always did. Only an object's items have keys.
func each(t *ast.Term, visit func(key, item *ast.Term) bool) bool {
	switch c := t.Value.(type) {
	case *ast.Array:
		return !c.Until(func(item *ast.Term) bool { return !visit(nil, item) })
	case ast.Set:
		return !c.Until(func(item *ast.Term) bool { return !visit(nil, item) })
	case ast.Object:
		return !c.Until(func(key, item *ast.Term) bool { return !visit(key, item) })
	}
	return true
}

// holdsNull reports whether a term is null, or is an array or a set with one in it.
func holdsNull(t *ast.Term) bool {
	return isNull(t) || isCollection(t) && !each(t, func(key, item *ast.Term) bool { return key != nil || !holdsNull(item) })
}
