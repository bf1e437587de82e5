package prove

import (
	"bytes"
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
	a := answer{takes: smt.Truth(d.Problems == nil), ownReason: s.Text(""), class: null, route: null, revision: null}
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
			a.ownReason = s.Text(code)
		}
		a.reasons = append(a.reasons, always(s.textOf(code))...)
	}
	for _, code := range d.Warnings {
		a.warnings = append(a.warnings, always(s.textOf(code))...)
	}
	return a
}

// agrees asks what the formula gives for one request. It may give the Engine's answer, or else the translation
// is wrong. It must, once the solver has been told what it asked about, or else the translation is not exact.
func (p *prover) agrees(t *testing.T, s *situation, formula answer, request envelope, d *engine.Decision) (may, must bool) {
	t.Helper()
	differs := s.differ(formula, s.answerOf(d))
	h := &hunt{prover: p, in: s}
	for {
		model, err := p.solve(smt.Question{Must: []*smt.Term{s.is(request), differs}})
		if err != nil {
			t.Fatal(err)
		}
		if must = model == nil; must || !h.learn(p.invent(model)) {
			break
		}
	}
	model, err := p.solve(smt.Question{Must: append([]*smt.Term{s.is(request), s.Not(differs)}, s.must...)})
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
			for range rounds(30, 400) {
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
			if len(seen) != 3 || min(seen["[]"], seen[`["MINE"]`], seen[`["RULE_ERROR"]`]) < 10 {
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
			for range rounds(30, 200) {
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
			if t.Log(seen); seen[Yes] == 0 || seen[No] == 0 {
				t.Errorf("too few of some verdict: %v", seen)
			}
		})
	}
}
