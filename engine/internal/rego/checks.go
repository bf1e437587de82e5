package rego

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
)

// letOf gives a let, unless the input has that name: from a with, or as a fact of this point.
func letOf(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	let := e.program.lets[text(args[1])]
	if given := args[0].Get(args[1]); given != nil || let == nil {
		return given, nil
	}
	value := e.let(let)
	return value, e.Err()
}

func keyOf(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	_, isObject := args[0].Value.(ast.Object)
	switch found := e.lookUp(args[0], args[1]); {
	case found != nil:
		return found, nil
	case !isObject && e.behind(args[0]) == nil: // an array or a set may lack it
		return nil, checkCollection(args[0])
	case isNull(args[1]):
		return nil, errNull
	}
	return nil, fmt.Errorf("no such key: %.100s; test for it first, or give object.get a default", args[1])
}

func collectionOf(_ *evaluation, args []*ast.Term) (*ast.Term, error) {
	return ast.InternedTerm(true), checkCollection(args[0])
}

func checkCollection(t *ast.Term) error {
	switch {
	case isNull(t):
		return errNull
	case !isCollection(t):
		return run.Fault("a " + ast.ValueName(t.Value) + " is used as an array, a set or an object")
	}
	return nil
}

func known(_ *evaluation, args []*ast.Term) (*ast.Term, error) {
	if isNull(args[0]) {
		return nil, errNull
	}
	return args[0], nil
}

func boolean(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if _, ok := args[0].Value.(ast.Boolean); !ok && !isNull(args[0]) {
		return nil, run.Fault("a condition gave " + ast.ValueName(args[0].Value) + ", not true or false")
	}
	return known(e, args)
}

func weighed(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	return ast.InternedTerm(true), e.keep(args[0])
}

func shown(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if e.Found != nil {
		e.Found(text(args[0]), valueOf(args[1]))
	}
	return args[1], nil
}

func compared(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	if length(args[0]) == length(args[1]) {
		e.Spend(size(args[0], maxRead, nil) / run.BytesPerStep)
	}
	return ast.InternedTerm(true), e.Err()
}
