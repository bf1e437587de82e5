package prove

import (
	"reflect"
	"sync"

	"signalbox/engine"
	"signalbox/engine/internal/schema"
	"signalbox/engine/launch"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

var launchFacts = sync.OnceValue(func() *schema.Type { return schema.Of(reflect.TypeFor[launch.Facts](), nil) })

func (s *situation) prepareLaunch() {
	sent := func(name string, path ...string) entry {
		return s.field(name, s.sent(launchFacts().Field(name).Type, path...))
	}
	s.facts = collect(record, []entry{
		sent("now", nowKey), sent("launch", requestKey, "launch"), sent("quota", requestKey, "quota"),
		s.field("hasPolicy", boolValue(smt.Truth(s.hasPolicy()))),
	})
}

func (s *situation) hasPolicy() bool { return s.named != "" || s.ownPolicy }

// decideLaunch follows a launch. A hook names a reviewed policy or none, and a pack's test may bring its own.
func (s *situation) decideLaunch(e *engine.Engine, a *answer) {
	policy := s.facts.at("policy")
	switch content := s.policiesIn(e, e.Pack()).Named(s.named); {
	case content != nil:
		policy = s.constant(reflect.ValueOf(content).Elem())
	case s.named != "":
		a.builtInReason = s.Text(routing.PolicyUnresolved)
		return
	case !s.ownPolicy:
		var fields []entry
		for _, name := range launchFacts().Field("policy").Type.Names() {
			fields = append(fields, s.field(name, value{kind: absent, null: smt.False}))
		}
		policy = collect(record, fields)
	}
	judged := s.decidePoint(e, launch.Point, smt.True, func(layer *rules.Pack) value {
		return s.facts.with(s.field("policy", policy.with(s.field("name", s.reviewedName(s.policiesIn(e, layer), nil)))))
	})
	someApplies := smt.False
	for _, r := range judged.ruleResults {
		someApplies = s.Or(someApplies, s.And(r.applies, smt.Truth(s.hasPolicy() || !launch.NeedsPolicy(r.rule))))
	}
	hasRules := smt.Truth(hasRulesAt(e, launch.Point))
	a.ruleResults, a.reasons, a.warnings = judged.ruleResults, judged.outcomes, judged.warnings
	a.builtInReason = s.If(s.Or(judged.errs, s.Not(hasRules)), s.Text(routing.RuleError), s.If(someApplies, s.Text(""), s.Text(launch.NoRule)))
}
