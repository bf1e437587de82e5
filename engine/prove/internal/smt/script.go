package smt

import (
	"bytes"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Question asks for values that make some terms true.
type Question struct {
	Assert []*Term
	// Show are terms whose values are wanted, besides those of every call and its arguments.
	Show []*Term
	// Prefer are terms that should be true. As little weight as can be is given up.
	Prefer []Preference
	// Objective, if it is set, is a whole number to make as small as those allow.
	Objective *Term
}

// A Preference is a term that should be true, and what it costs if it is not.
type Preference struct {
	Term   *Term
	Weight int
}

// A Model is an answer to a Question.
type Model struct {
	// Calls are those that the question mentions, each after those in its arguments.
	Calls  []*Term
	values map[*Term]*Term
}

// Value returns the constant that a term has, or nil if the question didn't
// mention it. For a text that differs from every constant it returns a stand-in,
// which is not a constant, and is the same pointer wherever the text is the same.
func (m *Model) Value(t *Term) *Term {
	if t.IsConstant() {
		return t
	}
	return m.values[t]
}

// Subterms returns all that some terms and their axioms are made of, each after its arguments.
func Subterms(roots ...*Term) (reached []*Term) {
	seen := map[*Term]bool{}
	var visit func(t *Term)
	visit = func(t *Term) {
		if seen[t] || t.IsConstant() {
			return
		}
		seen[t] = true
		for _, arg := range t.Args {
			visit(arg)
		}
		reached, roots = append(reached, t), append(roots, t.axioms...)
	}
	for roots = slices.Clone(roots); len(roots) > 0; roots = roots[1:] {
		visit(roots[0])
	}
	return reached
}

// A script is a question in SMT-LIB. Its terms are bound by let, since z3 4.8 takes
// quadratic time over define-fun. Those that are needed outside the let get a constant each.
type script struct {
	bytes.Buffer
	calls, shown []*Term
	// simple marks a short question with no preferences, and no arithmetic but sums.
	simple bool
}

const maxSimple = 1000 // terms

func newScript(q Question) *script {
	s, named := new(script), slices.Clone(q.Show)
	for _, p := range q.Prefer {
		named = append(named, p.Term)
	}
	if q.Objective != nil {
		named = append(named, q.Objective)
	}
	terms, must := Subterms(slices.Concat(q.Assert, named)...), slices.Clone(q.Assert)
	s.simple = q.Prefer == nil && q.Objective == nil && len(terms) <= maxSimple && !slices.ContainsFunc(terms, func(t *Term) bool {
		return slices.Contains([]string{"*", "/", "div", "mod", "to_int"}, t.operator)
	})
	declared := map[*Func]bool{}
	for _, t := range terms {
		if t.Func == nil {
			continue
		}
		s.calls, named, must = append(s.calls, t), append(append(named, t), t.Args...), append(must, t.axioms...)
		if !declared[t.Func] {
			declared[t.Func] = true
			s.declare(t.operator, t.Args, t.Sort)
		}
	}
	slices.SortFunc(named, byID)
	s.shown = slices.DeleteFunc(slices.Compact(named), (*Term).IsConstant)
	for _, t := range s.shown {
		s.declare(t.outerName(), nil, t.Sort)
	}
	s.assert(terms, must)
	for _, p := range q.Prefer {
		if !p.Term.IsConstant() {
			fmt.Fprintf(&s.Buffer, "(assert-soft %s :weight %d)\n", p.Term.outerName(), p.Weight)
		}
	}
	if q.Objective != nil && !q.Objective.IsConstant() {
		fmt.Fprintf(&s.Buffer, "(minimize %s)\n", q.Objective.outerName())
	}
	return s
}

var sortNames = [...]string{Bool: "Bool", Int: "Int", Real: "Real", Text: "Int", Other: "Int"}

func (s *script) declare(name string, args []*Term, result Sort) {
	fmt.Fprintf(&s.Buffer, "(declare-fun %s (", name)
	for _, arg := range args {
		s.WriteString(sortNames[arg.Sort] + " ")
	}
	fmt.Fprintf(&s.Buffer, ") %s)\n", sortNames[result])
}

func (s *script) assert(terms, must []*Term) {
	s.WriteString("(assert ")
	for _, t := range terms {
		s.WriteString("(let ((" + t.name() + " ")
		s.call(t.operator, t.Args)
		s.WriteString("))\n")
	}
	s.WriteString("(and true")
	for _, t := range must {
		s.WriteString(" " + t.name())
	}
	for _, t := range s.shown {
		s.WriteString(" (= " + t.outerName() + " " + t.name() + ")")
	}
	s.WriteString(strings.Repeat(")", len(terms)+2) + "\n")
}

func (s *script) call(operator string, args []*Term) {
	if len(args) == 0 {
		s.WriteString(operator)
		return
	}
	s.WriteString("(" + operator)
	for _, arg := range args {
		s.WriteString(" " + arg.name())
	}
	s.WriteString(")")
}

func (f *Func) name() string { return "f" + strconv.Itoa(f.id) }

func (t *Term) outerName() string { return "v" + strconv.Itoa(t.id) }

func (t *Term) name() string {
	switch {
	case !t.IsConstant():
		return "t" + strconv.Itoa(t.id)
	case t.Sort == Bool:
		return strconv.FormatBool(t == True)
	}
	size := new(big.Int).Abs(t.number.Num()).String()
	if t.Sort == Real {
		size = "(/ " + size + ".0 " + t.number.Denom().String() + ".0)"
	}
	if t.number.Sign() < 0 {
		return "(- " + size + ")"
	}
	return size
}

// valuesCommand asks for the values of the shown terms.
func (s *script) valuesCommand() string {
	names := make([]string, len(s.shown))
	for i, t := range s.shown {
		names[i] = t.outerName()
	}
	return "(get-value (" + strings.Join(names, " ") + "))"
}

// A value is in decimal. It ends in ? where it was cut short.
var valuePattern = regexp.MustCompile(`\((v\d+)\s+(\(-\s+)?(true|false|\d+(?:\.\d+)?)\??\)`)

// readModel returns nil if the reply is not the values that were asked for.
func (s *script) readModel(ts *Terms, reply string) *Model {
	pairs := valuePattern.FindAllStringSubmatch(reply, -1)
	if len(pairs) != len(s.shown) {
		return nil
	}
	m, standIns := &Model{Calls: s.calls, values: map[*Term]*Term{}}, map[string]*Term{}
	for i, t := range s.shown {
		name, negative, digits := pairs[i][1], pairs[i][2] != "", pairs[i][3]
		n, isNumber := new(big.Rat).SetString(digits)
		if name != t.outerName() || isNumber == (t.Sort == Bool) {
			return nil
		}
		if negative && isNumber {
			n.Neg(n)
		}
		switch t.Sort {
		case Bool:
			m.values[t] = Truth(digits == "true")
		case Int, Real:
			m.values[t] = ts.Number(t.Sort, n)
		default:
			m.values[t] = ts.textNumbered(t.Sort, n, standIns)
		}
	}
	return m
}

func (ts *Terms) textNumbered(sort Sort, n *big.Rat, standIns map[string]*Term) *Term {
	if i := n.Num().Int64() - firstText; sort == Text && n.Num().IsInt64() && i >= 0 && i < int64(len(ts.texts)) {
		return ts.texts[i]
	}
	key := fmt.Sprint(sort, n)
	if standIns[key] == nil {
		standIns[key] = &Term{Sort: sort}
	}
	return standIns[key]
}
