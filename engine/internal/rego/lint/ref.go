package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// ref follows a reference. Its last step only asks whether there is such a key
// if the value is discarded, or is tested and never a boolean.
func (s *scope) ref(t *ast.Term, use use) result {
	ref := t.Value.(ast.Ref)
	r, next := s.root(t)
	for i := next; i < len(ref); i++ {
		step, last := Step{t, i}, i == len(ref)-1
		var found result
		if s.open(ref[i]) {
			found = s.loop(step, r.value, ref[i])
		} else {
			asks := last && (use == discarded || use == tested && !r.value.at(s.value(ref[i])).may(boolean))
			found = s.lookup(step, r.value, ref[i], asks)
			if use == tested && !last && r.value.all((*shape).isRequestMap) {
				found.presence = certain // the test is of what is within, and not of the key
			}
		}
		r = result{found.value, min(r.presence, found.presence)}
		if last && found.presence != member {
			r.presence = max(r.presence, doubtful)
		}
	}
	return r
}

// root returns what a reference starts from, and the index of its first step from there.
func (s *scope) root(t *ast.Term) (result, int) {
	ref := t.Value.(ast.Ref)
	switch {
	case ref[0].Equal(ast.DefaultRootDocument):
		return s.data(t)
	case !ref[0].Equal(ast.InputRootDocument):
		return s.term(ref[0], read), 1
	case len(ref) == 1:
		return result{}, 1
	}
	return result{s.input.at(s.value(ref[1])), certain}, 2 // whoever binds a rule checks the variables that it reads
}

// loop follows a step whose key is a new variable, or a pattern.
func (s *scope) loop(step Step, base value, key *ast.Term) result {
	s.guards.Loops[step] = true
	s.requireCollection(step, step.Ref, base)
	s.guardCollection(step, base)
	if g := s.match(key, base.keys()); g != nil && g.message != "" {
		s.require(key, g.fault(key.Location))
	} else {
		s.judge(key, nil)
	}
	return result{base.elems(), member}
}

// lookup follows a step with a known key. Unless it only asks for the key, one
// that is missing may be an error.
func (s *scope) lookup(step Step, base value, keyTerm *ast.Term, asks bool) result {
	key := s.value(keyTerm)
	if len(base) == 0 || len(key) == 0 {
		return result{}
	}
	found := base.at(key)
	if index, ok := keyTerm.Value.(ast.Number); ok {
		i, _ := index.Int()
		found = base.each(func(c *shape) value { return c.item(i) })
	}
	if !s.requireKey(step, cmp.Or(keyTerm.Location, step.Ref.Location), base, key, asks) {
		return result{}
	}
	s.guards.Lookups[step] = true
	r := result{found, certain}
	for _, c := range base {
		switch always := c.has(key); {
		case c.kind == set:
			r.presence = member
		case always && c.fact != nil:
		case !asks && c.mustHave(key):
			s.guards.Keys[step] = true
			if c.fact != nil && c.fact.From != "" {
				s.guards.Shown[step.Ref] = true
			}
		case always:
			r.presence = min(r.presence, likely)
		default:
			r.presence = min(r.presence, doubtful)
		}
	}
	if key.varies() {
		r.value = r.value.chosenBy(base.name("this"))
	}
	return r
}

// mustHave reports whether it is an error for a collection to lack a key. It is not
// for one that a rule or a let writes out, nor for a runtime that the pack names.
func (s *shape) mustHave(key value) bool {
	switch {
	case s.kind != object || s.fact == nil:
		return s.kind == unknown
	case s.fields != nil:
		return len(s.at(key)) > 0
	case s.fact.From != "" || key.may(null):
		return true
	}
	return s.isRequestMap() && key.some(func(k *shape) bool { return k.constant == nil && !k.isSetting() })
}

// isRequestMap reports whether a shape is a map whose keys the request gives.
func (s *shape) isRequestMap() bool {
	return s.kind == object && s.fields == nil && s.fact != nil && s.fact.From == "" && !s.isWritten()
}

// requireKey judges whether a collection could have a key. A key that is only
// asked for may be missing from a table, or from a constant.
func (s *scope) requireKey(site any, at *ast.Location, base, key value, asks bool) (sound bool) {
	f := s.keyFault(at, base, key, asks)
	s.require(site, f)
	return f == nil
}

func (s *scope) keyFault(at *ast.Location, base, key value, asks bool) *fault {
	names, known := key.strings()
	known = known && key.only(text) && len(names) > 0
	keys := base.keys()
	switch {
	case !base.bulky() && known:
		return faultf(at, "%s is %s, so it has no field %q", base.name("this"), base, names[0])
	case !base.bulky():
		return faultf(at, "%s is %s, not an array, a set or an object", base.name("this"), base)
	case base.only(array) && !key.may(number):
		return faultf(at, "%s is an array, so it takes an index; to look for a value in it, write in", base.name("this"))
	case known && !asks && !base.some(func(c *shape) bool { return c.mayHaveAny(names) }):
		lacking := faultf(at, "%s", model.NoKey(base.name("this"), names[0], keys.written()))
		s.judgeConstant(setting{keys.name(""), names[0]}, lacking) // unless some rule asks for it first
		return nil
	case known && key.enumerated() != nil && base.only(object) && base.all(func(c *shape) bool { return c.has(key) }):
		return nil // it has them all, so its other keys are no misspellings of them
	}
	g := s.meet(key, keys)
	ownField := known && base.only(object) && base.some(func(c *shape) bool { return c.fields != nil }) && keys.enumerated() == nil
	switch {
	case g == nil || g.nullity && s.inFunction:
		return nil
	case ownField && !key.varies() && (!asks || base.chosen() || key[0].source != nil && key[0].source.Location == at):
		return faultf(at, "unknown field %q%s", names[0], rules.DidYouMean(names[0], base.fieldNames()))
	case g.message == "":
		return nil
	case !keys.some(func(k *shape) bool { return key.may(k.kind) }):
		return faultf(at, "%s holds %s as a key, never %s", base.name("this"), keys, key)
	}
	return g.fault(at)
}

func (v value) fieldNames() (names []string) {
	for _, s := range v {
		names = slices.AppendSeq(names, maps.Keys(s.fields))
	}
	slices.Sort(names)
	return names
}

// mayHaveAny is false for a table that has none of these keys.
func (s *shape) mayHaveAny(names []string) bool {
	return s.fact == nil || s.fact.Kind != schema.Map || s.fact.HasKey == nil || slices.ContainsFunc(names, s.fact.HasKey)
}

// has reports whether an object surely has a key, whichever it is.
func (s *shape) has(key value) bool {
	names, known := key.strings()
	return s.complete && known && key.only(text) && !slices.ContainsFunc(names, func(name string) bool {
		_, found := s.fields[name]
		return !found
	})
}

func (v value) at(key value) value { return v.each(func(s *shape) value { return s.at(key) }) }

// at returns what a collection could hold under a key.
func (s *shape) at(key value) value {
	names, known := key.strings()
	switch {
	case s.fields == nil && known && len(names) == 1 && s.isWritten():
		return s.part(factOf(s.fact.Item(names[0]), s.name+"."+names[0]))
	case s.fields == nil || !known:
		return s.part(s.elems)
	}
	found := make([]value, len(names))
	for i, name := range names {
		found[i] = s.fields[name]
	}
	return s.part(join(found...))
}

// isWritten reports whether a collection is part of a param, a table or a let, with each item known apart.
func (s *shape) isWritten() bool { return s.fact != nil && s.fact.At != nil }

// item returns what a collection could hold under a number.
func (s *shape) item(i int) value {
	switch {
	case s.kind == array && s.isWritten():
		return s.part(factOf(s.fact.Item(strconv.Itoa(i)), fmt.Sprintf("%s[%d]", s.name, i)))
	case s.items == nil:
		return s.part(s.elems)
	case i < 0 || i >= len(s.items):
		return nil
	}
	return s.part(s.items[i])
}

// data follows a reference through the packages to the rules, as far as its keys are written out.
func (s *scope) data(t *ast.Term) (result, int) {
	ref := t.Value.(ast.Ref)
	node, depth := s.compiler.RuleTree.Child(ref[0].Value), 1
	for node != nil && len(node.Values) == 0 && depth < len(ref) && ast.IsScalar(ref[depth].Value) {
		node, depth = node.Child(ref[depth].Value), depth+1
	}
	switch {
	case node == nil:
		return result{}, depth // checkNames reports it
	case isFunction(node):
		s.require(t, &fault{at: t.Location, message: fmt.Sprintf("%s is a function, so it needs its arguments", ref[:depth])})
		return result{}, depth
	}
	return s.document(node, ref[:depth]), depth
}
