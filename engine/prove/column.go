package prove

import (
	"cmp"
	"math/big"
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// shortTable is the number of rows up to which the solver is given a table whole.
const shortTable = 256

// A column is one field of a long table, as a function of the key. The solver is
// told its least and greatest value, and then each row that it asks about.
type column struct {
	function *smt.Func
	rows     []cell // sorted by value
	byKey    map[*smt.Term]*smt.Term
	asked    int
}

type cell struct{ key, value *smt.Term }

// cell returns the term that goes with a key, among the rows of a long table. A
// column that differs from an earlier one in few rows is that one but for those.
func (t *translator) cell(rows []entry, values []*smt.Term, key *smt.Term) *smt.Term {
	varies := slices.ContainsFunc(values, func(v *smt.Term) bool { return v != values[0] })
	if !varies || slices.ContainsFunc(values, func(v *smt.Term) bool { return !v.IsConstant() }) {
		return t.chain(rows, values)
	}
	for _, c := range t.columns {
		if patched := t.patch(c, rows, values, key); patched != nil {
			return patched
		}
	}
	c := &column{function: t.NewFunc(values[0].Sort), byKey: make(map[*smt.Term]*smt.Term, len(rows))}
	for i, row := range rows {
		c.rows, c.byKey[row.key.term] = append(c.rows, cell{row.key.term, values[i]}), values[i]
	}
	slices.SortStableFunc(c.rows, func(a, b cell) int { return compareNumbers(a.value.Number(), b.value.Number()) })
	for _, earlier := range t.columns {
		t.relate(c, earlier, key, t.anyOf(presence(rows)))
	}
	t.columns = append(t.columns, c)
	t.funcInfos[c.function] = &funcInfo{
		evaluate: func(args []*smt.Term) *smt.Term { return c.byKey[args[0]] },
		lemma: func(call *smt.Term, args []*smt.Term, guess *smt.Term) lemma {
			return t.rowsNear(c, call, args[0], guess)
		},
	}
	return t.read(c, key)
}

// relate bounds the difference between a column of numbers and an earlier one that has all of its keys.
// So it can be proved that no limit was raised, though each was changed. It says nothing unless the key is found.
func (t *translator) relate(c, earlier *column, key, found *smt.Term) {
	var least, most *big.Rat
	for _, row := range c.rows {
		was := earlier.byKey[row.key]
		if was == nil || was.Sort != row.value.Sort || was.Sort != smt.Int && was.Sort != smt.Real {
			return
		}
		by := new(big.Rat).Sub(row.value.Number(), was.Number())
		if least == nil || compareNumbers(by, least) < 0 {
			least = by
		}
		if most == nil || compareNumbers(by, most) > 0 {
			most = by
		}
	}
	call := t.read(c, key)
	call.Assume(t.Implies(found, t.Between(t.Subtract(call, t.read(earlier, key)), t.Number(call.Sort, least), t.Number(call.Sort, most))))
}

// compareNumbers spares whole numbers the products that Rat.Cmp makes.
func compareNumbers(a, b *big.Rat) int {
	if a.IsInt() && b.IsInt() {
		return a.Num().Cmp(b.Num())
	}
	return a.Cmp(b)
}

// patch returns nil unless a column has nearly these values.
func (t *translator) patch(c *column, rows []entry, values []*smt.Term, key *smt.Term) *smt.Term {
	var changed []int
	for i, row := range rows {
		if c.byKey[row.key.term] != values[i] {
			changed = append(changed, i)
		}
		if len(changed) > shortTable || values[i].Sort != c.rows[0].value.Sort || key.Sort != c.rows[0].key.Sort {
			return nil
		}
	}
	patched := t.read(c, key)
	for _, i := range changed {
		patched = t.If(t.Equal(key, rows[i].key.term), values[i], patched)
	}
	return patched
}

func (t *translator) read(c *column, key *smt.Term) *smt.Term {
	call := t.Call(c.function, key)
	var distinct []*smt.Term
	for _, row := range c.rows {
		if len(distinct) == 0 || distinct[len(distinct)-1] != row.value {
			distinct = append(distinct, row.value)
		}
	}
	if call.Sort == smt.Int || call.Sort == smt.Real {
		t.AssumeBetween(call, distinct[0], distinct[len(distinct)-1])
	}
	if call.Sort == smt.Text || len(distinct) <= shortTable {
		call.Assume(t.OneOf(call, distinct))
	}
	return call
}

// maxRowLemmas is how often the solver is told a few rows of a column before it is told all.
const maxRowLemmas = 8

// rowsNear tells the solver the row that it got wrong, and those whose values are next to the one that it guessed.
func (t *translator) rowsNear(c *column, call, key, guess *smt.Term) lemma {
	rows := c.rows
	if c.asked++; c.asked <= maxRowLemmas {
		guess = cmp.Or(guess, c.rows[0].value)
		i, _ := slices.BinarySearchFunc(c.rows, guess, func(row cell, guess *smt.Term) int { return row.value.Number().Cmp(guess.Number()) })
		rows = append(slices.Clone(c.rows[max(i-1, 0):min(i+2, len(c.rows))]), cell{key, c.byKey[key]})
	}
	var where, facts []*smt.Term
	for _, row := range rows {
		isRow := t.Equal(call.Args[0], row.key)
		where, facts = append(where, isRow), append(facts, t.Implies(isRow, t.Equal(call, row.value)))
	}
	return lemma{t.Or(where...), t.And(facts...)}
}
