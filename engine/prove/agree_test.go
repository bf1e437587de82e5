package prove

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"signalbox/engine"
	"signalbox/engine/launch"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// is says that a situation's request is just this one.
func (s *situation) is(request envelope) *smt.Term {
	var same []*smt.Term
	for _, in := range s.inputs {
		same = append(same, s.cel().equal(in.value, s.fromJSON(request.at(in.path))))
	}
	for _, c := range s.collections {
		for _, e := range c.entries {
			var isKey []*smt.Term
			for _, key := range keysOf(request.at(c.path)) {
				isKey = append(isKey, s.Equal(e.key, s.Text(key)))
				for _, f := range e.fields {
					given := s.fromJSON(request.at(slices.Concat(c.path, []string{key}, f.path)))
					same = append(same, s.Implies(isKey[len(isKey)-1], s.cel().equal(f.value, given)))
				}
			}
			same = append(same, s.Equal(e.present, s.Or(isKey...)))
		}
	}
	return s.And(same...)
}

// answerOf writes the Engine's answer as terms.
func (s *situation) answerOf(d *engine.Decision) answer {
	a := answer{acceptsContext: smt.Truth(d.Problems == nil), builtInReason: s.Text(""), class: null, route: null, revision: null}
	var reasons []string
	switch result := d.Answer.(type) {
	case *routing.Result:
		if reasons, a.class = result.Reasons, s.textOf(result.TaskClass); result.Route != nil {
			a.revision = s.textOf(result.PolicyRevision)
			a.route = collect(record, []entry{
				s.field("model", s.textOf(result.Route.Model)), s.field("runtime", s.textOf(result.Route.Runtime)), s.field("effort", s.textOf(result.Route.Effort)),
			})
		}
	case *launch.Result:
		reasons = result.Reasons
	}
	for _, code := range reasons {
		if slices.Contains([]string{routing.RuleError, routing.PolicyUnresolved, launch.NoRule}, code) {
			a.builtInReason = s.Text(code)
		}
		a.reasons = append(a.reasons, entriesOf(s.textOf(code))...)
	}
	for _, code := range d.Warnings {
		a.warnings = append(a.warnings, entriesOf(s.textOf(code))...)
	}
	return a
}

// agrees asks what the formula gives for one request. It may give the Engine's answer, or else the translation
// is wrong. It must, once the solver has been told what it asked about, or else the translation is not exact.
func (p *prover) agrees(t *testing.T, s *situation, formula answer, request envelope, d *engine.Decision) (may, must bool) {
	t.Helper()
	differs := s.differ(formula, s.answerOf(d))
	h := &search{prover: p, in: s}
	for {
		model, err := p.solve(smt.Question{Assert: []*smt.Term{s.is(request), differs}})
		if err != nil {
			t.Fatal(err)
		}
		if must = model == nil; must || !h.learn(p.concretize(model)) {
			break
		}
	}
	model, err := p.solve(smt.Question{Assert: append([]*smt.Term{s.is(request), s.Not(differs)}, s.must...)})
	if err != nil {
		t.Fatal(err)
	}
	return model != nil, must
}

// loading returns a random pack that loads.
func (w *writer) loading(inRego bool) (*engine.Engine, string) {
	for {
		condition := w.condition(inRego)
		if e, err := engine.Compile(rules.Parse(w.pack(condition, inRego).files())); err == nil {
			return e, condition
		}
	}
}

func TestTheFormulaGivesTheEnginesAnswer(t *testing.T) {
	needZ3(t)
	for language, inRego := range map[string]bool{"CEL": false, "Rego": true} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w, seen := newWriter(22), map[string]int{}
			for range rounds(5, 150) {
				e, condition := w.loading(inRego)
				p := newProver(t.Context(), Solver{})
				s := p.situations(e)[0]
				formula, tried := s.answer(e), map[string]int{}
				for range 40 { // a few for each answer
					request := w.request()
					d := s.example(request).ask(e)
					reasons := string(encode(engine.As[*routing.Result](d).Answer.Reasons))
					if tried[reasons]++; tried[reasons] > 2 {
						continue
					}
					seen[reasons]++
					if may, must := p.agrees(t, s, formula, request, d); !may || !must && !w.inexact {
						t.Errorf("%s\non %v is %s (%v); the formula may say so: %v", condition, s.example(request).Fields(), d.Summary(), d.Err, may)
						break
					}
				}
				p.close()
			}
			if len(seen) != 3 || min(seen["[]"], seen[`["MINE"]`], seen[`["RULE_ERROR"]`]) < rounds(2, 50) {
				t.Errorf("too few of some answer: %v", seen)
			}
		})
	}
}

// What is opaque is shared by the two packs, and one request can't show whether that is right. So this edits random rules.
func TestNoRequestContradictsAProof(t *testing.T) {
	needZ3(t)
	for language, inRego := range map[string]bool{"CEL": false, "Rego": true} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w, seen := newWriter(23), map[Verdict]int{}
			for range rounds(4, 80) {
				old, condition := w.loading(inRego)
				edits := mutantsOf(condition)
				if len(edits) == 0 {
					continue
				}
				edited := edits[w.IntN(len(edits))]
				next, err := engine.Compile(rules.Parse(w.pack(edited, inRego).files()))
				if err != nil {
					continue
				}
				c := Compare(t.Context(), old, next, Solver{}, nil)
				checkExamples(t, c)
				if seen[c.Changes]++; c.Changes == Unknown && !w.inexact {
					t.Logf("%s\n%s\n%s", condition, edited, c.Why)
				}
				for range 200 {
					x := (&situation{contract: engine.Routing}).example(w.request())
					before, after := x.ask(old), x.ask(next)
					if c.Changes == No && !bytes.Equal(before.AppendJSON(nil), after.AppendJSON(nil)) || c.Loosens == No && isHeld(before) && !isHeld(after) {
						t.Errorf("%s\n%s\n%s, but %v goes from %s to %s", condition, edited, describe(c), x.Fields(), before.Summary(), after.Summary())
						break
					}
				}
			}
			if t.Log(seen); seen[Yes] == 0 || seen[No] < rounds(0, 1) {
				t.Errorf("too few of some verdict: %v", seen)
			}
		})
	}
}

// vary returns a situation's built-in request with some of its leaves changed. It may not be valid.
func (w *writer) vary(s *situation) envelope {
	numbers := []any{0.0, 1.0, 2.0, 25.0, 30.0, 121.0, 1500.0, 1799999990.0, 1803859200.0, 1806000000.0, 1900000000.0}
	request := s.base
	for _, in := range s.inputs {
		options := numbers
		switch {
		case w.IntN(8) > 0 && in.path[0] == requestKey:
			continue
		case in.kind == boolean:
			options = []any{true, false}
		case in.kind == text && in.term.Values != nil:
			options = []any{in.term.Values[w.IntN(len(in.term.Values))].Text()}
		case in.kind == text:
			options = []any{"desk", "owl-5.2", "ledger", "ranking", "explorer", "Heron-Preview", s.Texts()[w.IntN(len(s.Texts()))].Text()}
		}
		changed := request.with(edit{path: in.path, value: options[w.IntN(len(options))]})
		if in.null != smt.False && w.IntN(3) == 0 {
			changed = request.with(edit{path: in.path})
		}
		if c := s.example(changed).Case(); c.Request().Problems == nil && (in.path[0] != contextKey || s.example(changed).ask(s.engines[0]).Problems == nil) {
			request = changed
		}
	}
	if s.ownPolicy {
		request = request.with(edit{path: []string{requestKey, "policy", "revision"}, value: "own"})
	}
	return request
}

// This takes in layers, final rules, dates, reviewed policies, launches and a baseline in service.
func TestTheFormulaOfEachShippedPackGivesTheEnginesAnswer(t *testing.T) {
	needZ3(t)
	paths, _ := filepath.Glob("../../policies/examples/*")
	packs := map[string]*engine.Engine{}
	for _, path := range paths {
		packs[filepath.Base(path)] = load(t, path)
	}
	later := source{"name: " + packs["org-baseline"].Pack().Name + "\nparams: {most: 1}\ncontext: {site: {type: int}}", map[string]string{
		"a.yaml":               rulesAt("holds", "{id: a, final: true, when: reviewed && context.site != null && context.site > params.most, then: SITE}"),
		"standard.policy.json": basePolicy(`"maxDepth":1`, `"maxDepth":0`),
	}}
	var err error
	if packs["under a later baseline"], err = packs["org-search"].Under(later.compile(t)); err != nil {
		t.Fatal(err)
	}
	for name, e := range packs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, p := newWriter(25), newProver(t.Context(), Solver{})
			defer p.close()
			for _, s := range p.situations(e) {
				formula := s.answer(e)
				for range rounds(1, 12) {
					request := w.vary(s)
					d := s.example(request).ask(e)
					if may, must := p.agrees(t, s, formula, request, d); !may || !must && s.contract == engine.Routing {
						t.Errorf("%v is %s (%v); the formula may say so: %v", s.example(request).Fields(), d.Summary(), d.Err, may)
					}
				}
			}
		})
	}
}
