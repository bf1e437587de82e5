package point

import (
	"cmp"
	"fmt"
	"slices"

	"signalbox/engine/contract"
	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/rego"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Point is a decision point, with its rules as one layer left them.
type Point struct {
	*contract.Point
	Rules     []*rules.Rule
	Variables *schema.Type
	// FinalIn is the layer that made the whole point final, if it is a first-match one and any did.
	FinalIn *rules.Pack
	// Asked is how many of Rules can be asked: all, or those that FinalIn had.
	Asked int

	ruleset  *Ruleset
	rules    []rule     // as Rules
	scope    *cel.Scope // of the last layer to have had rules or lets here, if any has
	problems rules.Problems
}

// A rule is a compiled rule, as it stands in one layer.
type rule struct {
	*rules.Rule
	*logic
	// final is the inherited layer that the rule is decided in. It is nil if that is the Point's own.
	final *Ruleset
}

// logic is what a rule does. The layers that inherit the rule share it.
type logic struct {
	condition run.Condition   // nil: it always fires
	outcome   *cel.Expression // nil: the outcome is Then
	reads     run.Reads
	rego      rego.Source
}

func (set *Ruleset) compilePoint(index int, trees cel.Trees) *Point {
	l, outline, inherited := set.layer, set.outline.Points[index], &Point{}
	if set.below != nil {
		inherited = set.below.points[index]()
	}
	p := &Point{Point: outline, Variables: l.withDeclared(set.facts.Pick(outline.Reads...)), ruleset: set, scope: inherited.scope}
	if slices.ContainsFunc(l.Pack.Points, func(named rules.Text) bool { return named.Value == p.Name }) {
		p.scope = set.env().NewScope(l.Pack, p.Name, p.Variables, inherited.scope, trees)
	}
	p.arrange(inherited)
	if p.scope != inherited.scope {
		p.problems = append(p.problems, p.scope.Problems...)
	}
	return p
}

// arrange gives the point its layer's rules. It compiles those that none of some other points has.
func (p *Point) arrange(others ...*Point) {
	compiled := map[rules.Pos]*logic{}
	for _, other := range others {
		for _, r := range other.rules {
			compiled[r.Origin()] = r.logic
		}
	}
	l := p.ruleset.layer
	for layer := l; layer != nil && p.Combine == contract.First; layer = layer.parent {
		if layer.Pack.MakesFinal(p.Name) {
			p.FinalIn = layer.Pack
		}
	}
	fixed := p.FinalIn.Layers()
	for _, source := range l.Rules {
		if source.Point != p.Name {
			continue
		}
		r := rule{Rule: source, logic: compiled[source.Origin()], final: p.ruleset.finalIn(l.Pack.FinalIn(source))}
		if r.logic == nil {
			r.logic = p.compileRule(source)
		}
		p.Rules, p.rules = append(p.Rules, source), append(p.rules, r)
		if fixed == nil || slices.Contains(fixed, l.Pack.FinalIn(source)) {
			p.Asked = len(p.rules)
		}
	}
}

func (p *Point) compileRule(source *rules.Rule) *logic {
	r := new(logic)
	if source.When.Value != "" {
		when := p.scope.Compile(source.When, "when", schema.Bool)
		r.condition, r.reads = when, when.Reads
	}
	switch {
	case source.Add.Value != "" && p.Combine != contract.Sum:
		p.failf(source.Add.At, "%s doesn't sum, so its rules take then or pick, not add", p.Name)
	case source.Add.Value != "":
		r.outcome = p.scope.Compile(source.Add, "add", schema.Double, schema.Int)
	case p.Combine == contract.Sum && source.Then.Value+source.Pick.Value != "":
		p.failf(source.At, "%s sums, so its rules take add, not then or pick", p.Name)
	case source.Pick.Value != "":
		r.outcome = p.scope.Compile(source.Pick, "pick", schema.String)
		p.checkPick(r.outcome, source.Pick.At)
	case source.Then.Value != "":
		p.checkOutcome(source.Then.Value, source.Then.At)
	}
	if r.outcome != nil {
		r.reads.Join(r.outcome.Reads)
	}
	return r
}

func (p *Point) checkPick(pick *cel.Expression, at rules.Pos) {
	t := cmp.Or(pick.Type, &schema.Type{})
	if p.Check != nil {
		for _, err := range t.Refused(p.Check) {
			p.failf(at, "%v", err)
		}
	}
	if p.Combine == contract.Collect && (t.Private || pick.Reads.Private() && !t.Closed && t.From == "") {
		p.failf(at, "a reason is logged, so it can't be made of private text or of context that is not logged; pick among reasons that the pack writes out")
	}
}

func (p *Point) checkOutcome(outcome string, at rules.Pos) {
	if p.Check == nil {
		return
	}
	if err := p.Check(outcome); err != nil {
		p.failf(at, "%v", err)
	}
}

func (p *Point) failf(at rules.Pos, format string, args ...any) {
	p.problems = append(p.problems, at.Problem(fmt.Sprintf(format, args...)))
}

// lets returns those that the layer's own rules can name.
func (p *Point) lets() []*run.Let {
	if p.scope == nil {
		return nil
	}
	return p.scope.Lets()
}

// Reads returns all that one of the layer's rules may read.
func (l *Layer) Reads(source *rules.Rule) run.Reads {
	for i, c := range l.contracts {
		if !isPointOf(c.Outline(), source.Point) {
			continue
		}
		for _, p := range l.Ruleset(i).Points() {
			if r := p.find(source); r != nil {
				return r.reads
			}
		}
	}
	return nil
}

func (p *Point) find(source *rules.Rule) *rule {
	if i := slices.Index(p.Rules, source); i >= 0 {
		return &p.rules[i]
	}
	return nil
}

// Rego returns the condition of one of the point's rules that is in that language.
func (p *Point) Rego(source *rules.Rule) rego.Source { return p.find(source).rego }
