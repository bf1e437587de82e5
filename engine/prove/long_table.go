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

// A longOr is a variable that stands for a disjunction of very many terms.
type longOr struct {
	variable, whole *smt.Term
	// preference is that it be true only by one of its first few terms, which the solver knows.
	preference *smt.Term
}

// The solver is given a disjunction of up to maxOrTerms terms whole. Of a longer one it is given firstTerms.
const (
	maxOrTerms = 1000
	firstTerms = 32
)

// anyOf is Or for a search of a table. What a long one has in common with an earlier one becomes one variable.
func (t *translator) anyOf(terms []*smt.Term) *smt.Term {
	whole := t.Or(terms...)
	if len(whole.Args) <= maxOrTerms {
		return whole
	}
	for _, earlier := range t.longOrs {
		if earlier.whole == whole {
			return earlier.variable
		}
	}
	for _, earlier := range t.longOrs {
		common := without(whole.Args, without(whole.Args, earlier.whole.Args))
		if 2*len(common) <= max(len(whole.Args), len(earlier.whole.Args)) {
			continue
		}
		shared := t.abstractOr(t.Or(common...))
		if shared != earlier.variable {
			earlier.variable.Assume(t.Equal(earlier.variable, t.Or(shared, t.abstractOr(t.Or(without(earlier.whole.Args, common)...)))))
			earlier.preference = smt.True
		}
		return t.Or(shared, t.abstractOr(t.Or(without(whole.Args, common)...)))
	}
	return t.abstractOr(whole)
}

func without(terms, others []*smt.Term) []*smt.Term {
	drops := map[*smt.Term]bool{}
	for _, term := range others {
		drops[term] = true
	}
	return slices.DeleteFunc(slices.Clone(terms), func(term *smt.Term) bool { return drops[term] })
}

// abstractOr returns the variable for a disjunction, or the disjunction itself if it is short.
func (t *translator) abstractOr(whole *smt.Term) *smt.Term {
	if len(whole.Args) <= maxOrTerms {
		return whole
	}
	if i := slices.IndexFunc(t.longOrs, func(s *longOr) bool { return s.whole == whole }); i >= 0 {
		return t.longOrs[i].variable
	}
	v, first := t.Variable(smt.Bool), t.Or(whole.Args[:firstTerms]...)
	v.Assume(t.Implies(first, v))
	t.longOrs = append(t.longOrs, &longOr{v, whole, t.Implies(v, first)})
	return v
}

// expandLongOrs tells the solver all the terms of the long searches that a model has. It is the last resort, since it may be too much.
func (t *translator) expandLongOrs(model *smt.Model) (learnt bool) {
	for _, s := range t.longOrs {
		if model.Value(s.variable) != nil {
			learnt, s.preference = s.variable.Assume(t.Equal(s.variable, s.whole)) || learnt, smt.True
		}
	}
	return learnt
}
