package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/run"
)

// A mismatch is why two values are never equal.
type mismatch struct {
	message string    // empty if they are only different constants, such as a switch that is off
	literal *ast.Term // the one at fault, if any
	nullity bool      // one is null, and the other a scalar that can't be
}

// fault places a mismatch at its literal if that is within the expression, or else at the expression.
func (g *mismatch) fault(at *ast.Location) *fault {
	if g.literal == nil {
		return &fault{at: at, message: g.message}
	}
	if in := g.literal.Location; in != nil && at != nil && in.File == at.File && in.Row == at.Row {
		at = in
	}
	return &fault{at: at, message: g.message, sites: []any{g.literal}}
}

// meet returns nil if two values could be equal. On the way it judges each
// string literal in one against all that the other can be.
func (c *Checker) meet(a, b value) *mismatch {
	if len(a) == 0 || len(b) == 0 || !c.spend(len(a)+len(b)) {
		return nil
	}
	c.judgeLiterals(a, b)
	c.judgeLiterals(b, a)
	c.judgeSettings(a, b)
	c.judgeSettings(b, a)
	var mismatches []*mismatch
	if a.may(text) && b.may(text) {
		mismatches = append(mismatches, c.meetStrings(a, b))
	}
	for _, x := range a {
		if x.kind == text {
			continue
		}
		for _, y := range b {
			if x.kind == y.kind || x.kind == unknown || y.kind == unknown {
				mismatches = append(mismatches, c.meetShapes(x, y))
			}
		}
	}
	switch {
	case len(mismatches) == 0:
		return kindMismatch(a, b)
	case slices.Contains(mismatches, nil):
		return nil
	}
	return mismatches[0]
}

func kindMismatch(a, b value) *mismatch {
	if a.only(null) {
		a, b = b, a
	}
	switch {
	case b.only(null) && !a.varies():
		return &mismatch{nullity: true}
	case b.only(null) && a.only(object) && !a.chosen():
		return &mismatch{message: model.ObjectNeverNull}
	case b.only(null) && a.chosen():
		return &mismatch{message: a.name("this") + " is never null; where it has no value it is undefined, so test it with not", nullity: true}
	case b.only(null):
		return &mismatch{message: a.name("this") + " is never null", nullity: true}
	case !a.varies() && b.varies():
		a, b = b, a
	}
	return &mismatch{message: fmt.Sprintf("%s is %s, so it never equals %s", a.name("this"), a, b)}
}

// meetShapes is meet for two alternatives of one kind, other than strings.
func (c *Checker) meetShapes(x, y *shape) *mismatch {
	switch {
	case x == y || x.kind == unknown || y.kind == unknown || !c.spend(1):
		return nil
	case x.kind == number:
		return unitMismatch(value{x}, value{y})
	case x.kind == boolean && x.constant != y.constant:
		if y.chosen {
			x, y = y, x
		}
		if !x.chosen {
			return &mismatch{}
		}
		return &mismatch{message: fmt.Sprintf("%s is never %s; where none of its conditions holds it is undefined, so test it with not, or give it a default", x.name, y.constant)}
	case x.items != nil && y.items != nil:
		return c.meetTuples(x, y)
	case x.fields != nil && y.fields != nil:
		return c.meetObjects(x, y)
	case x.kind == object:
		return worst(c.meet(x.part(x.keys), y.part(y.keys)), c.meet(x.part(x.elems), y.part(y.elems)))
	}
	return c.meet(x.part(x.elems), y.part(y.elems))
}

func (c *Checker) meetTuples(x, y *shape) (g *mismatch) {
	if len(x.items) != len(y.items) {
		if !join(x.part(x.elems), y.part(y.elems)).varies() || len(x.items) == 0 || len(y.items) == 0 {
			return &mismatch{}
		}
		return &mismatch{message: fmt.Sprintf("an array of %d never equals one of %d", len(x.items), len(y.items))}
	}
	for i := range x.items {
		g = worst(g, c.meet(x.part(x.items[i]), y.part(y.items[i])))
	}
	return g
}

func (c *Checker) meetObjects(x, y *shape) (g *mismatch) {
	if y.fact != nil {
		x, y = y, x
	}
	g = worst(c.lackedField(x, y), c.lackedField(y, x))
	for _, name := range slices.Sorted(maps.Keys(x.fields)) {
		g = worst(g, c.meet(x.part(x.fields[name]), y.part(y.fields[name])))
	}
	return g
}

// lackedField returns a mismatch if y surely has a field that x never has.
func (c *Checker) lackedField(x, y *shape) *mismatch {
	for _, name := range slices.Sorted(maps.Keys(y.fields)) {
		_, found := x.fields[name]
		switch {
		case found || !y.complete:
		case x.fact != nil:
			return &mismatch{message: run.UnknownField(c.pack, x.fact, name)}
		case y.fact != nil:
			return &mismatch{message: fmt.Sprintf("%s also has %q, and objects are equal only with all the same fields", y.name, name)}
		default:
			return &mismatch{}
		}
	}
	return nil
}

// worst returns the first mismatch that is a mistake, or else any.
func worst(a, b *mismatch) *mismatch {
	if a == nil || a.message == "" && b != nil {
		return b
	}
	return a
}

func unitMismatch(a, b value) *mismatch {
	if a.in(nanoseconds) {
		a, b = b, a
	}
	if a.in(factUnit) && b.in(nanoseconds) {
		return &mismatch{message: inSeconds(a)}
	}
	return nil
}

// in reports whether a value's numbers are all in one unit.
func (v value) in(u unit) bool {
	return v.may(number) && !v.of(number).some(func(s *shape) bool { return s.unit != u })
}

func inSeconds(v value) string {
	return fmt.Sprintf("%s is not in nanoseconds, as Rego's times are; multiply seconds by 1000000000", v.name("this"))
}

func (c *Checker) meetStrings(a, b value) *mismatch {
	as, aKnown := a.strings()
	bs, bKnown := b.strings()
	if !aKnown || !bKnown {
		return nil
	}
	if inB := asSet(bs); slices.ContainsFunc(as, func(s string) bool { return inB[s] }) {
		return nil
	}
	a, b = a.of(text), b.of(text)
	if !a.varies() || b.enumerated() != nil && (a.enumerated() == nil || a.enumerated().keyOf != nil && b.enumerated().keyOf == nil) {
		a, b, bs = b, a, as
	}
	if !a.varies() || len(bs) == 0 {
		return &mismatch{}
	}
	return &mismatch{message: c.never(a, bs[0]), literal: b[0].source}
}

func asSet(strings []string) map[string]bool {
	set := make(map[string]bool, len(strings))
	for _, s := range strings {
		set[s] = true
	}
	return set
}

// enumerated returns an alternative that is one of a list of strings, or nil.
func (v value) enumerated() *shape {
	if i := slices.IndexFunc(v, func(s *shape) bool { return s.OneOf != nil }); i >= 0 {
		return v[i]
	}
	return nil
}

// judgeLiterals judges each string that was written against what it is compared with.
func (c *Checker) judgeLiterals(literals, other value) {
	if !literals.some(func(s *shape) bool { return s.source != nil }) {
		return
	}
	values, known := other.strings()
	possible, enumerated, free := asSet(values), other.enumerated() != nil, !known && !other.configured()
	for _, s := range literals {
		literal, _ := s.constant.(ast.String)
		switch {
		case s.source == nil:
		case len(other) == 1 && other[0].NeverHolds(string(literal)):
			c.judgeConstant(s.source, faultf(s.source.Location, "%s never has %s in it; did you mean %q?", other[0].name, literal, other[0].Case(string(literal))))
		case possible[string(literal)] || free:
			c.judgeConstant(s.source, nil)
		case known && enumerated && literal != "":
			c.judgeConstant(s.source, &fault{at: s.source.Location, message: c.never(other.of(text), string(literal))})
		}
	}
}

// A setting names a site that is a string in a param, a table or a let.
type setting struct{ name, text string }

// judgeSettings is judgeLiterals for the strings that the pack wrote elsewhere.
// One that a rule tests for, such as "any", is a word of its own.
func (c *Checker) judgeSettings(settings, other value) {
	if !settings.some((*shape).isSetting) {
		return
	}
	values, known := other.strings()
	for _, s := range settings {
		if !s.isSetting() {
			continue
		}
		for _, word := range values {
			c.judgeConstant(setting{s.name, word}, nil)
		}
		if known && other.enumerated() != nil {
			for _, word := range s.Mistaken(values) {
				c.judgeConstant(setting{s.name, word}, faultf(c.at, "%s", s.Holds(s.name, word, c.never(other.of(text), word))))
			}
		}
	}
}

func (s *shape) isSetting() bool {
	return s.OneOf == nil && s.Written != nil
}

// written returns, sorted, the strings that the pack wrote for a value outside Rego.
func (v value) written() []string {
	var settings []model.Text
	for _, s := range v {
		if s.isSetting() {
			settings = append(settings, s.Text)
		}
	}
	return model.Join(settings...).Words()
}

// configured reports whether a value comes from the pack's params, tables or lets.
// That it could match any literal says nothing of whether the literal is right.
func (v value) configured() bool {
	return v.all((*shape).isSetting)
}

// never says that a value, whose strings are all known, can't be a literal.
func (c *Checker) never(v value, literal string) string {
	subject := cmp.Or(v.enumerated(), v[0])
	if subject.keyOf != nil {
		return run.UnknownField(c.pack, subject.keyOf, literal)
	}
	values, _ := v.strings()
	return model.NeverEquals(cmp.Or(subject.name, "this"), distinct(values), literal)
}

func distinct(values []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(s string) bool {
		repeated := seen[s]
		seen[s] = true
		return repeated
	})
}
