package rego

import (
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// keyedTables are the tables that a layer's Rego reads only as input.tables.NAME[key],
// by name. As Rego's terms a table takes several times its memory, so these are
// never converted: the input holds a stand-in, and each lookup converts one row.
type keyedTables map[string]*keyedTable

type keyedTable struct {
	standIn *ast.Term
	index   int // among the tables
}

// keyStep is the index of the key in input.tables.NAME[key].
const keyStep = 3

var tablesRef = ast.InputRootRef.Append(ast.StringTerm(run.Tables))

// find fills the set, from compiled modules that have no guards yet.
func (keyed keyedTables) find(modules map[string]*ast.Module, variables *schema.Type, guards lint.Guards) {
	if tables := variables.Field(run.Tables); tables != nil {
		for _, f := range tables.Type.Fields {
			if hasSmallRows(f.Type) {
				keyed[f.Name] = &keyedTable{ast.StringTerm(guardPrefix + "tables." + f.Name), f.Index}
			}
		}
	}
	for _, module := range modules {
		ast.WalkTerms(module, func(t *ast.Term) bool {
			ref, _ := t.Value.(ast.Ref)
			switch name, step := tableIn(ref), (lint.Step{Ref: t, Index: keyStep}); {
			case !ref.HasPrefix(tablesRef):
			case name == "":
				clear(keyed)
			case !guards.Lookups[step] || guards.Loops[step]:
				delete(keyed, name)
			}
			return false
		})
	}
}

// hasSmallRows reports whether a table is a map of leaves, or of records of them.
func hasSmallRows(t *schema.Type) bool {
	isLeaf := func(t *schema.Type) bool { return t != nil && t.Kind < schema.Object }
	return t.Kind == schema.Map && (isLeaf(t.Elem) ||
		t.Elem != nil && t.Elem.Kind == schema.Object && !slices.ContainsFunc(t.Elem.Fields, func(f *schema.Field) bool { return !isLeaf(f.Type) }))
}

// tableIn returns the name of the table that a reference leads to or into, or "".
func tableIn(ref ast.Ref) string {
	if len(ref) < keyStep || !ref.HasPrefix(tablesRef) {
		return ""
	}
	name, _ := ref[keyStep-1].Value.(ast.String)
	return string(name)
}

// looksUp reports whether a step of a reference is the key of one of the tables.
func (keyed keyedTables) looksUp(ref ast.Ref, step int) bool {
	return step == keyStep && keyed[tableIn(ref)] != nil
}

// behind returns the table for which a term stands in, or nil.
func (e *evaluation) behind(t *ast.Term) traits.Mapper {
	for _, table := range e.program.keyed {
		if table.standIn.Equal(t) {
			return e.Tables[table.index].Value.(traits.Mapper)
		}
	}
	return nil
}

// lookUp returns what a collection, or the table behind a stand-in, has under a key, or nil.
func (e *evaluation) lookUp(collection, key *ast.Term) *ast.Term {
	table := e.behind(collection)
	if table == nil {
		return collection.Get(key)
	}
	if name, ok := key.Value.(ast.String); ok {
		if row, found := table.Find(types.String(name)); found {
			return termOf(row)
		}
	}
	return nil
}

func rowOf(e *evaluation, args []*ast.Term) (*ast.Term, error) {
	return e.lookUp(args[0], args[1]), nil
}
