package prove

import (
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// equal compares two values of any kinds. A null equals only a null.
func (l language) equal(a, b value) *smt.Term {
	if a == b {
		return smt.True
	}
	if same := l.sameContent(a, b); same != nil {
		return l.Or(l.And(a.null, b.null), l.And(l.Not(a.null), l.Not(b.null), same))
	}
	return l.unknown(boolean, "==", "a comparison of values that are not known exactly", a, b).term
}

// sameContent compares two values that are not null. It returns nil if it can't.
func (l language) sameContent(a, b value) *smt.Term {
	switch {
	case a.kind == opaque || b.kind == opaque:
		return nil
	case a.isNumber() && b.isNumber() || a.kind == b.kind && a.term != nil:
		return l.Equal(a.term, b.term)
	case a.kind != b.kind && (a.kind < mapping || b.kind < mapping):
		return smt.False
	case !a.isListed() || !b.isListed() || a.kind != b.kind && !l.isRego():
		return nil
	case !l.spend(len(a.entries()) * len(b.entries())):
		return nil
	}
	return l.And(l.within(a, b), l.within(b, a))
}

// within says whether each entry of a collection is in another.
func (l language) within(a, b value) *smt.Term {
	var all []*smt.Term
	for _, x := range a.entries() {
		var some []*smt.Term
		for _, y := range b.entries() {
			if sameKey := l.And(y.present, l.equal(x.key, y.key)); sameKey != smt.False {
				some = append(some, l.And(sameKey, l.equal(x.value, y.value)))
			}
		}
		all = append(all, l.Implies(x.present, l.Or(some...)))
	}
	return l.And(all...)
}

// member says whether a value is among the values of a collection that is not null.
func (l language) member(item, in value) *smt.Term {
	switch {
	case in.kind == nullKind:
		return smt.False
	case item.kind == text && in.collection != nil && in.sent != nil && in.kind != mapping:
		return l.And(l.Not(item.null), in.sent.at(item.term).present)
	case item.kind == opaque || !in.isListed():
		return l.unknown(boolean, "in", "a search of values that are not known exactly", item, in).term
	case !in.indexed:
		l.spend(len(in.entries()))
	}
	if known := in.members[item]; known != nil {
		return known
	}
	known := item
	known.null = smt.False
	var nulls, matches []*smt.Term
	for _, e := range in.entries() {
		nulls, matches = append(nulls, l.And(e.present, l.equal(null, e.value))), append(matches, l.And(e.present, l.equal(known, e.value)))
	}
	found := l.If(item.null, l.anyOf(nulls), l.anyOf(matches))
	if in.indexed && item.collection == nil { // both languages compare leaves alike
		in.members = put(in.members, item, found)
	}
	return found
}

func put[K comparable, V any](m map[K]V, key K, v V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = v
	return m
}

// canLookUp reports whether lookUp takes a collection and a key.
func canLookUp(in, key value) bool {
	return key.kind != opaque && (in.isListed() || in.collection != nil && in.sent != nil && in.kind != list)
}

// lookUp returns the entry at a key of a collection that is not null. Its value means nothing unless it is present.
func (l language) lookUp(in, key value) entry {
	missing := entry{smt.False, key, null}
	switch {
	case in.sent != nil && key.kind != text:
		return missing
	case in.sent != nil:
		found := in.sent.at(key.term)
		found.present = l.And(l.Not(key.null), found.present)
		return found
	case in.kind == set:
		return entry{l.member(key, in), key, key}
	case key.isConstant() && in.hasConstantKeys(key.kind):
		if i, found := in.byKey[key.term]; found {
			return in.entries()[i]
		}
		return missing
	}
	found, known := in.found[key]
	if !known {
		found = l.scanKeys(in, key)
	}
	if in.indexed {
		in.found = put(in.found, key, found)
	}
	return found
}

// hasConstantKeys reports whether a collection's keys are distinct constants of one kind, and indexes them if so.
func (c *collection) hasConstantKeys(k kind) bool {
	entries := c.entries()
	if c.byKey == nil {
		c.byKey = make(map[*smt.Term]int, len(entries))
		for i, e := range entries {
			if e.key.isConstant() && e.key.kind == entries[0].key.kind {
				c.byKey[e.key.term] = i
			}
		}
	}
	return len(c.byKey) == len(entries) && (len(entries) == 0 || entries[0].key.kind == k)
}

// scanKeys is lookUp by trying each key.
func (l language) scanKeys(in, key value) entry {
	var options []entry
	var matches []*smt.Term
	for _, e := range in.entries() {
		if match := l.And(e.present, l.equal(key, e.key)); match != smt.False {
			options, matches = append(options, entry{match, e.key, e.value}), append(matches, match)
		}
	}
	pick := func(terms []*smt.Term) *smt.Term { return l.chain(options, terms) }
	if len(options) > shortTable && in.isFixed() && in.hasConstantKeys(key.kind) {
		pick = func(terms []*smt.Term) *smt.Term { return l.cell(options, terms, key.term) }
	}
	return entry{l.anyOf(matches), key, l.merge(options, pick)}
}

// keys returns the set of a map's keys, or of a record's.
func keys(of value) value {
	if of.sent != nil {
		at := func(key *smt.Term) entry { return entry{of.sent.at(key).present, leaf(text, key), leaf(text, key)} }
		return opaqueCollection(set, of.identity, &sentCollection{at, of.sent.keys})
	}
	entries := slices.Clone(inKeyOrder(of))
	for i := range entries {
		entries[i].value = entries[i].key
	}
	all := collect(set, entries)
	all.indexed = of.indexed
	return all
}

// inKeyOrder returns a collection's entries as Rego goes through them: a record's too are sorted.
func inKeyOrder(v value) []entry {
	if v.kind != record {
		return v.entries()
	}
	return slices.SortedFunc(slices.Values(v.entries()), byKey)
}

// shortSet is the size up to which the items of a set are compared in pairs.
const shortSet = 200

// count returns the size of a collection.
func (l language) count(v value) value {
	if !v.isListed() || v.unordered && len(v.entries()) > shortSet {
		size := l.unknown(integer, "size", "the size of a collection that is not known exactly", v)
		size.term.Assume(l.AtMost(l.If(smt.Truth(v.sent != nil), l.Int(1), l.Int(0)), size.term))
		return size
	}
	size := l.Int(0)
	for i, e := range v.entries() {
		if v.unordered {
			e.present = l.And(e.present, l.Not(l.member(e.value, collect(set, v.entries()[:i]))))
		}
		size = l.Add(size, l.If(e.present, l.Int(1), l.Int(0)))
	}
	return number(size)
}
