package prove

import (
	"slices"
	"sync"

	"signalbox/engine/prove/internal/smt"
)

// A kind is the type of a value.
type kind uint8

const (
	opaque   kind = iota // it may be anything, null too; its term only tells it from other values
	nullKind             // it is null for certain
	absent               // a fact that this request lacks, and that is an error to read
	boolean
	integer
	double
	text
	timestamp // a timestamp, in whole seconds
	duration  // a duration, in whole seconds
	list
	set
	mapping
	record
)

var sorts = map[kind]smt.Sort{
	opaque: smt.Other, boolean: smt.Bool, integer: smt.Int, double: smt.Real, text: smt.Text, timestamp: smt.Int, duration: smt.Int,
}

// A value is what an expression of either language gives, in terms of the request.
type value struct {
	kind kind
	null *smt.Term // where this holds, the rest means nothing
	term *smt.Term // of a leaf
	*collection
}

// A collection is the content of a list, a set, a map or a record.
type collection struct {
	// entries lists it in the order of a loop. It is nil for one whose size the request decides.
	entries func() []entry
	// identity tells such a one from others.
	identity *smt.Term
	// sent is set if it is a part of the request, and so can be asked for a key.
	sent *sentCollection
	// unordered marks a set whose order is not known, and which may list an item twice.
	unordered bool
	// indexed marks a param or a table, which the Engine searches in constant time.
	indexed bool

	byKey     map[*smt.Term]int // nil until a key is looked up, and empty unless all keys are constants
	found     map[value]entry   // by key
	members   map[value]*smt.Term
	signature *signature
}

// An entry is one item of a collection. The key of a list's item is its index, and that of a set's is the item.
type entry struct {
	present    *smt.Term
	key, value value
}

// A sentCollection is a map or a list in the request. It is never empty.
type sentCollection struct {
	// at gives a map's entry at a key. For a list it says whether the key is an item.
	at func(key *smt.Term) entry
	// keys returns the first few that have been asked for, which are those of the built-in request and of the routes.
	keys func() []*smt.Term
}

// A result is a value, unless working it out is an error.
type result struct {
	value
	errs *smt.Term
}

var null = value{kind: nullKind, null: smt.True}

func leaf(k kind, term *smt.Term) value { return value{kind: k, null: smt.False, term: term} }

func boolValue(term *smt.Term) value { return leaf(boolean, term) }

// number returns an integer or a double, by the term's sort.
func number(term *smt.Term) value {
	if term.Sort == smt.Int {
		return leaf(integer, term)
	}
	return leaf(double, term)
}

func noError(v value) result { return result{v, smt.False} }

func (v value) isNumber() bool { return v.kind == integer || v.kind == double }

// isConstant reports whether a value is a leaf that no request can change.
func (v value) isConstant() bool { return v.null == smt.False && v.term != nil && v.term.IsConstant() }

// isListed reports whether a value is a collection whose entries are known.
func (v value) isListed() bool { return v.collection != nil && v.entries != nil }

// isFixed reports whether a value is a collection that always has all of its entries.
func (v value) isFixed() bool {
	return v.isListed() && !v.unordered && !slices.ContainsFunc(v.entries(), func(e entry) bool { return e.present != smt.True })
}

// items returns the values of a collection's entries.
func (v value) items() []value {
	items := make([]value, len(v.entries()))
	for i, e := range v.entries() {
		items[i] = e.value
	}
	return items
}

// anyPart reports whether a value, or any within it, passes a test.
func (v value) anyPart(test func(value) bool) bool {
	return test(v) || v.isListed() && !v.indexed &&
		slices.ContainsFunc(v.entries(), func(e entry) bool { return e.key.anyPart(test) || e.value.anyPart(test) })
}

func collect(k kind, entries []entry) value {
	return lazyCollection(k, func() []entry { return entries })
}

// opaqueCollection makes a collection of an opaque value.
func opaqueCollection(k kind, identity *smt.Term, sent *sentCollection) value {
	return value{kind: k, null: smt.False, collection: &collection{identity: identity, sent: sent}}
}

// lazyCollection makes a collection whose entries are worked out when they are first needed.
func lazyCollection(k kind, entries func() []entry) value {
	return value{kind: k, null: smt.False, collection: &collection{entries: sync.OnceValue(entries)}}
}

// listOf numbers some entries, of which only those that are present take an index.
func (t *translator) listOf(entries []entry) value {
	entries, index := slices.Clone(entries), t.Int(0)
	for i, e := range entries {
		entries[i].key, index = number(index), t.Add(index, t.If(e.present, t.Int(1), t.Int(0)))
	}
	return collect(list, entries)
}

// entriesOf returns an entry for each of some items.
func entriesOf(items ...value) []entry {
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i] = entry{smt.True, item, item}
	}
	return entries
}

func (t *translator) textOf(s string) value { return leaf(text, t.Text(s)) }

// field returns the entry of a record's field.
func (t *translator) field(name string, v value) entry { return entry{smt.True, t.textOf(name), v} }

// at returns a field of a record, which must have it.
func (v value) at(names ...string) value {
	for _, name := range names {
		v, _ = v.fieldNamed(name)
	}
	return v
}

func (v value) fieldNamed(name string) (field value, found bool) {
	if v.kind != record {
		return field, false
	}
	for _, e := range v.entries() {
		if e.key.term.Text() == name {
			return e.value, true
		}
	}
	return field, false
}

// with returns a record with other values for some of its fields, or with more fields.
func (v value) with(fields ...entry) value {
	entries := slices.Clone(v.entries())
	for _, f := range fields {
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == f.key }); i >= 0 {
			entries[i] = f
		} else {
			entries = append(entries, f)
		}
	}
	return collect(record, entries)
}

// anyNull says whether any of some values is null.
func (t *translator) anyNull(values ...value) *smt.Term {
	nulls := make([]*smt.Term, len(values))
	for i, v := range values {
		nulls[i] = v.null
	}
	return t.Or(nulls...)
}

// nonNull returns some values as they are where none is null.
func nonNull(values []value) []value {
	known := make([]value, len(values))
	for i, v := range values {
		known[i] = v
		if v.kind != nullKind {
			known[i].null = smt.False
		}
	}
	return known
}

// areAll reports whether there are some values, and each passes a test.
func areAll(values []value, test func(value) bool) bool {
	for _, v := range values {
		if !test(v) {
			return false
		}
	}
	return len(values) > 0
}

// are reports whether some values are of just these kinds.
func are(values []value, kinds ...kind) bool {
	for i, v := range values {
		if i >= len(kinds) || v.kind != kinds[i] {
			return false
		}
	}
	return len(values) == len(kinds)
}
