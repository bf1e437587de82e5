package prove

import (
	"reflect"
	"slices"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
)

// A situation is all the requests of a contract that come by their policy in one way.
// There are few ways, and a question is put for each.
type situation struct {
	request
	engines  []*engine.Engine
	contract engine.Contract
	// named is the reviewed policy that they ask for, if any.
	named string
	// ownPolicy says that they bring a policy which is no copy of a reviewed one.
	ownPolicy bool
	// copied is the reviewed policy of which they bring a copy, if they do.
	copied *routing.Policy

	facts   value // a record of what the caller sends, and the time
	context map[typedFact]value
}

// situations returns those that together hold every valid request for some packs.
func (t *translator) situations(engines ...*engine.Engine) []*situation {
	var names []string
	var contents []*routing.Policy
	for _, e := range engines {
		names = append(names, inspect.Policies(e).Names()...)
		for ; e != nil; e = e.Baseline() {
			policies := t.ownPolicies(e.Pack())
			for _, name := range policies.Names() {
				if !slices.ContainsFunc(contents, func(p *routing.Policy) bool { return reflect.DeepEqual(p, policies.Named(name)) }) {
					contents = append(contents, policies.Named(name))
				}
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)

	all := []*situation{{contract: engine.Routing, ownPolicy: true}}
	for _, policy := range contents {
		all = append(all, &situation{contract: engine.Routing, copied: policy})
	}
	for _, name := range names {
		all = append(all, &situation{contract: engine.Routing, named: name})
	}
	for _, name := range append([]string{""}, names...) {
		all = append(all, &situation{contract: engine.Launch, named: name})
	}
	all = append(all, &situation{contract: engine.Launch, ownPolicy: true})
	context := sampleContext(engines)
	for _, s := range all {
		s.translator, s.engines = t, engines
		s.base = builtIn(s.contract, s.ownPolicy || s.copied != nil).with(edit{path: []string{contextKey}, value: context})
		s.prepare()
	}
	return all
}

// builtIn returns the request that pack tests start from, at their time.
func builtIn(contract engine.Contract, withPolicy bool) envelope {
	e := envelope{nowKey: float64(packtest.BaseNow), contextKey: map[string]any{}, requestKey: untyped(packtest.BaseRequest)}
	policy := edit{path: policyPath, value: e.at(policyPath), removes: !withPolicy}
	if contract == engine.Launch {
		e[requestKey] = untyped([]byte(packtest.BaseLaunch))
	}
	return e.with(policy)
}

var policyPath = []string{requestKey, "policy"}

func (s *situation) prepare() {
	if s.contract == engine.Launch {
		s.prepareLaunch()
	} else {
		s.prepareRouting()
	}
	if s.ownPolicy {
		s.addPolicy()
	}
	s.addContext()
}

// withBuiltInKeys returns a part of the situation in which loops over the request are exact, or nil if they are already.
func (s *situation) withBuiltInKeys() *situation {
	if len(s.collections) == 0 {
		return nil
	}
	part := &situation{request: request{translator: s.translator, base: s.base, builtInKeys: true}, engines: s.engines, contract: s.contract, ownPolicy: true}
	part.prepare()
	return part
}

func (s *situation) now() *smt.Term { return s.facts.at("now").term }

// An answer is a pack's answer in a situation.
type answer struct {
	ruleResults []ruleResult
	// acceptsContext says that the pack doesn't refuse the context. If it does, the rest means nothing.
	acceptsContext *smt.Term
	// builtInReason is Signalbox's own reason, such as RULE_ERROR, or else the empty text. It takes the place of those of the rules.
	builtInReason     *smt.Term
	reasons, warnings []entry
	// class, route and revision are null for a launch.
	class, route, revision value
}

func (s *situation) answer(e *engine.Engine) answer {
	a := answer{acceptsContext: s.acceptsContext(e), class: null, route: null, revision: null}
	if s.contract == engine.Launch {
		s.decideLaunch(e, &a)
	} else {
		s.route(e, &a)
	}
	return a
}

// isHeld says whether a request is held, or a launch denied.
func (s *situation) isHeld(a answer) *smt.Term {
	return s.Or(s.Differ(a.builtInReason, s.Text("")), s.anyPresent(a.reasons))
}

// differ says whether two answers differ in anything that a caller sees.
func (s *situation) differ(a, b answer) *smt.Term {
	l := s.cel()
	same := s.And(
		l.equal(a.class, b.class), l.equal(a.route, b.route), l.equal(a.revision, b.revision), s.Equal(a.builtInReason, b.builtInReason),
		s.Or(s.Differ(a.builtInReason, s.Text("")), s.And(s.sameCodes(a.reasons, b.reasons), s.sameCodes(a.warnings, b.warnings))))
	return s.Or(s.Differ(a.acceptsContext, b.acceptsContext), s.And(a.acceptsContext, s.Not(same)))
}

// sameCodes compares two sets of texts. A variable stands for any text that is not written out, so its negation is what a question may ask.
func (s *situation) sameCodes(a, b []entry) *smt.Term {
	other := s.Call(s.function("some code", smt.Text, &funcInfo{}))
	codes, written, picked := []*smt.Term{other}, [2]map[*smt.Term][]*smt.Term{{}, {}}, [2][]entry{}
	for side, entries := range [2][]entry{a, b} {
		for _, e := range entries {
			switch code := e.value.term; {
			case e.present == smt.False:
			case code.IsConstant():
				codes, written[side][code] = append(codes, code), append(written[side][code], e.present)
			default:
				picked[side] = append(picked[side], e)
			}
		}
	}
	gives := func(side int, code *smt.Term) *smt.Term {
		some := slices.Clone(written[side][code])
		for _, e := range picked[side] {
			some = append(some, s.And(e.present, s.Equal(e.value.term, code)))
		}
		return s.Or(some...)
	}
	same := []*smt.Term{s.Equal(gives(0, other), gives(1, other))}
	if same[0] != smt.True {
		same[0] = s.Or(same[0], s.OneOf(other, codes[1:]))
	}
	for _, code := range codes[1:] {
		same = append(same, s.Equal(gives(0, code), gives(1, code)))
	}
	return s.And(same...)
}
