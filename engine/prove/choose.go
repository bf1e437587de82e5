package prove

import (
	"slices"

	"signalbox/engine/prove/internal/smt"
)

// choose gives the value of the entry that is present. No two may be, and the last stands in if none is.
func (l language) choose(options []entry) value {
	options = slices.DeleteFunc(slices.Clone(options), func(e entry) bool { return e.present == smt.False })
	return l.merge(options, func(terms []*smt.Term) *smt.Term { return l.chain(options, terms) })
}

// either is a where a condition holds, and b elsewhere.
func (l language) either(condition *smt.Term, a, b value) value {
	return l.choose([]entry{{present: condition, value: a}, {present: l.Not(condition), value: b}})
}

// chain gives the term that goes with the option that is present.
func (t *translator) chain(options []entry, terms []*smt.Term) *smt.Term {
	chosen := terms[len(terms)-1]
	for i, term := range slices.Backward(terms) {
		chosen = t.If(options[i].present, term, chosen)
	}
	return chosen
}

// merge makes one value of several, of whose terms pick makes one.
func (l language) merge(options []entry, pick func([]*smt.Term) *smt.Term) value {
	some := slices.IndexFunc(options, func(e entry) bool { return e.value.kind != nullKind })
	if some < 0 {
		return null
	}
	first := options[some].value
	if !slices.ContainsFunc(options, func(e entry) bool { return e.value != first }) {
		return first
	}
	of := func(part func(value) *smt.Term) *smt.Term {
		terms := make([]*smt.Term, len(options))
		for i, e := range options {
			terms[i] = part(e.value)
		}
		return pick(terms)
	}
	all := func(test func(value) bool) bool {
		return !slices.ContainsFunc(options, func(e entry) bool { return e.value.kind != nullKind && !test(e.value) })
	}
	orFirst := func(v value) value { // what a null holds doesn't matter
		if v.kind == nullKind {
			return first
		}
		return v
	}
	var merged value
	switch alike := all(func(v value) bool { return v.kind == first.kind }); {
	case alike && first.term != nil && first.kind != opaque:
		merged = leaf(first.kind, of(func(v value) *smt.Term { return orFirst(v).term }))
	case l.isRego() && all(value.isNumber):
		merged = leaf(double, of(func(v value) *smt.Term { return l.ToReal(orFirst(v).term) }))
	case alike && first.kind == record && all(func(v value) bool { return sameKeys(v, first) }):
		merged = l.mergeFields(options, first, pick)
	case alike && first.kind != record && all(value.isListed):
		merged = l.join(first.kind, options)
	case l.isRego() && all(func(v value) bool { return v.kind >= mapping && v.isListed() }):
		merged = l.join(mapping, options)
	default:
		return leaf(opaque, of(l.identity))
	}
	merged.null = of(func(v value) *smt.Term { return v.null })
	return merged
}

func sameKeys(a, b value) bool {
	return slices.EqualFunc(a.entries(), b.entries(), func(x, y entry) bool { return x.key == y.key })
}

// mergeFields merges records that have the fields of one of them.
func (l language) mergeFields(options []entry, like value, pick func([]*smt.Term) *smt.Term) value {
	return lazyCollection(record, func() []entry {
		fields := slices.Clone(like.entries())
		for i, field := range fields {
			parts := slices.Clone(options)
			for j, option := range options {
				parts[j].value = field.value
				if option.value.kind == record {
					parts[j].value = option.value.entries()[i].value
				}
			}
			fields[i].value = l.merge(parts, pick)
		}
		return fields
	})
}

// join makes a collection of the entries of several, each present only if its own is the one chosen.
func (l language) join(k kind, options []entry) value {
	joined := lazyCollection(k, func() (entries []entry) {
		for _, option := range options {
			if option.value.kind == nullKind {
				continue
			}
			for _, e := range inKeyOrder(option.value) {
				entries = append(entries, entry{l.And(option.present, e.present), e.key, e.value})
			}
		}
		return entries
	})
	joined.unordered = slices.ContainsFunc(options, func(e entry) bool { return e.value.kind == set && e.value.unordered })
	return joined
}

// firstOf gives the value of the first entry that is present, or of the last.
func (l language) firstOf(entries []entry) value {
	var options []entry
	for i := 0; i < len(entries); {
		n := 1
		for i+n < len(entries) && entries[i+n].value == entries[i].value {
			n++
		}
		options, i = append(options, entry{present: l.anyOf(presence(entries[i : i+n])), value: entries[i].value}), i+n
	}
	earlier := smt.False
	for i, e := range options {
		options[i].present, earlier = l.And(e.present, l.Not(earlier)), l.Or(earlier, e.present)
	}
	return l.choose(options)
}

func presence(entries []entry) []*smt.Term {
	present := make([]*smt.Term, len(entries))
	for i, e := range entries {
		present[i] = e.present
	}
	return present
}

func (t *translator) anyPresent(entries []entry) *smt.Term { return t.Or(presence(entries)...) }
