package prove

import (
	"slices"

	"signalbox/engine/internal/run"
	"signalbox/rules"
)

// A scope is what the rules and lets of one layer can name, at one point.
type scope struct {
	*translator
	point string
	// written is the layer that wrote them. It decides which names there are.
	written *rules.Pack
	// decided is the layer whose params and tables they read.
	decided *rules.Pack
	facts   value // a record of the point's variables
	// lacksFacts says that some of those are absent.
	lacksFacts bool
	context    func(*rules.ContextFact) value

	below     *scope // of the parent of the layer that wrote them
	variables map[string]value
	lets      map[*rules.Let]result
	program   *regoProgram // nil until a rule in Rego is translated
}

// variable returns a variable of the point, or what the pack declares under one of its own.
func (s *scope) variable(name string) (v value, found bool) {
	if v, found = s.facts.fieldNamed(name); found {
		return v, true
	}
	if v, found = s.variables[name]; found {
		return v, true
	}
	var fields []entry
	switch name {
	case run.Params:
		for _, param := range s.decided.Params {
			if slices.ContainsFunc(s.written.Params, func(p *rules.Param) bool { return p.Name.Value == param.Name.Value }) {
				fields = append(fields, s.field(param.Name.Value, s.constant(param.Value)))
			}
		}
	case run.Tables:
		for _, table := range s.decided.Tables[:len(s.written.Tables)] {
			fields = append(fields, s.field(table.Name.Value, s.constant(table.Value)))
		}
	case run.Context:
		for _, fact := range s.written.Context {
			fields = append(fields, s.field(fact.Name.Value, s.context(fact)))
		}
	}
	if fields == nil && name != run.Params {
		return v, false
	}
	s.variables = put(s.variables, name, collect(record, fields))
	return s.variables[name], true
}

// findLet returns a let, and the scope in which it was written, or nil.
func (s *scope) findLet(name string) (*rules.Let, *scope) {
	for ; s != nil; s = s.below {
		if i := slices.IndexFunc(s.written.OwnLets, func(l *rules.Let) bool { return l.Point == s.point && l.Name.Value == name }); i >= 0 {
			return s.written.OwnLets[i], s
		}
	}
	return nil, nil
}

// let returns the value of a let.
func (s *scope) let(name string) (r result, found bool) {
	let, home := s.findLet(name)
	if let == nil {
		return r, false
	}
	if r, found = home.lets[let]; !found {
		r = home.translateCEL(let.Expr.Value)
		home.lets = put(home.lets, let, r)
	}
	return r, true
}

// plainLet is let for Rego and for what is opaque. Those can see a time as text,
// which shows its zone, and a timestamp doesn't keep that.
func (s *scope) plainLet(name string) (r result, found bool) {
	r, found = s.let(name)
	if found && r.anyPart(func(v value) bool { return isTime(v) || v.kind == opaque }) {
		let, home := s.findLet(name)
		r.value = home.newCEL().opaque(opaque, s.parse(let.Expr.Value)).value
	}
	return r, found
}

func isTime(v value) bool { return v.kind == timestamp || v.kind == duration }

func isAbsent(v value) bool { return v.kind == absent }
