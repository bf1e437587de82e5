package prove

import (
	"reflect"
	"slices"

	"signalbox/engine/prove/internal/smt"
	"signalbox/rules"
)

// A solver can't take in a long table whole, but seldom needs to: two versions of one mostly agree.

// numberTexts makes constants of the texts in two packs' tables: first those that only the old version of a table
// has, then those of both, and then the rest. Each version is then one range of numbers, however much they differ.
func (t *translator) numberTexts(old, next *rules.Pack) {
	for _, a := range old.Tables {
		i := slices.IndexFunc(next.Tables, func(b *rules.Table) bool { return b.Name.Value == a.Name.Value })
		if i < 0 || a.File.Text == next.Tables[i].File.Text {
			continue
		}
		before, kept := textsOf(a.Value), map[string]bool{}
		for _, s := range textsOf(next.Tables[i].Value) {
			kept[s] = true
		}
		for _, s := range slices.Concat(slices.DeleteFunc(slices.Clone(before), func(s string) bool { return kept[s] }), before, sortedKeys(kept)) {
			t.Text(s)
		}
	}
}

// textsOf returns a table's keys, or its items if they are texts.
func textsOf(table reflect.Value) (texts []string) {
	if table.Kind() == reflect.Map {
		for key := range table.Seq() {
			texts = append(texts, key.String())
		}
	}
	items, _ := table.Interface().([]string)
	return slices.Sorted(slices.Values(append(texts, items...)))
}

// A longSearch is a variable that stands for a disjunction of very many terms.
type longSearch struct {
	variable, whole *smt.Term
	// wish is that it be true only by one of its first few terms, which the solver knows.
	wish *smt.Term
}

// The solver is given a disjunction of up to shortSearch terms whole. Of a longer one it is given firstTerms.
const (
	shortSearch = 1000
	firstTerms  = 32
)

// anyOf is Or for a search of a table. What a long one has in common with an earlier one becomes one variable.
func (t *translator) anyOf(terms []*smt.Term) *smt.Term {
	whole := t.Or(terms...)
	if len(whole.Args) <= shortSearch {
		return whole
	}
	for _, earlier := range t.searches {
		if earlier.whole == whole {
			return earlier.variable
		}
	}
	for _, earlier := range t.searches {
		common := without(whole.Args, without(whole.Args, earlier.whole.Args))
		if 2*len(common) <= max(len(whole.Args), len(earlier.whole.Args)) {
			continue
		}
		shared := t.standIn(t.Or(common...))
		if shared != earlier.variable {
			earlier.variable.Assume(t.Equal(earlier.variable, t.Or(shared, t.standIn(t.Or(without(earlier.whole.Args, common)...)))))
			earlier.wish = smt.True
		}
		return t.Or(shared, t.standIn(t.Or(without(whole.Args, common)...)))
	}
	return t.standIn(whole)
}

func without(terms, others []*smt.Term) []*smt.Term {
	drops := map[*smt.Term]bool{}
	for _, term := range others {
		drops[term] = true
	}
	return slices.DeleteFunc(slices.Clone(terms), func(term *smt.Term) bool { return drops[term] })
}

// standIn returns the variable for a disjunction, or the disjunction itself if it is short.
func (t *translator) standIn(whole *smt.Term) *smt.Term {
	if len(whole.Args) <= shortSearch {
		return whole
	}
	if i := slices.IndexFunc(t.searches, func(s *longSearch) bool { return s.whole == whole }); i >= 0 {
		return t.searches[i].variable
	}
	v, first := t.Variable(smt.Bool), t.Or(whole.Args[:firstTerms]...)
	v.Assume(t.Implies(first, v))
	t.searches = append(t.searches, &longSearch{v, whole, t.Implies(v, first)})
	return v
}

// spellOut tells the solver all the terms of the long searches that a model has. It is the last resort, since it may be too much.
func (t *translator) spellOut(model *smt.Model) (learnt bool) {
	for _, s := range t.searches {
		if model.Value(s.variable) != nil {
			learnt, s.wish = s.variable.Assume(t.Equal(s.variable, s.whole)) || learnt, smt.True
		}
	}
	return learnt
}
