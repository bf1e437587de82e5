package prove

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/prove/internal/smt"
	"signalbox/rules"
)

// A Kind is what was found of a rule.
type Kind string

// The kinds of finding.
const (
	Never     Kind = "never"   // it can never fire
	Errs      Kind = "errs"    // it errs on some request
	NotProved Kind = "unknown" // whether it can fire, or whether it can err, is not known
)

// A Finding is what is, or may be, wrong with a rule.
type Finding struct {
	Rule    string   `json:"rule"`
	Kind    Kind     `json:"kind"`
	Example *Example `json:"example,omitzero"` // on which it errs
	// Problem puts it in words, at the rule's line.
	Problem rules.Problem `json:"-"`
}

// A Review is what can be said of a pack's own routing rules for every valid request.
type Review struct {
	// Rules is how many were looked at.
	Rules    int       `json:"rules"`
	Findings []Finding `json:"findings"`
	// Failure is why the solver could not be asked about all of them, if it couldn't.
	Failure string `json:"failure,omitempty"`
}

// lastTime is the latest time, in the year 2262, at which a rule is asked whether it errs.
// Any rule that reads the time in nanoseconds errs after it, and any that makes a timestamp of it errs from the year 10000.
const lastTime = maxDuration

// Check finds each of a pack's own routing rules that can never fire, and each that can err.
func Check(ctx context.Context, e *engine.Engine, solver Solver) *Review {
	c := &checker{prover: newProver(ctx, solver), engine: e}
	defer c.close()
	for _, s := range c.situations(e) {
		c.views = append(c.views, c.viewOf(s))
	}
	review := &Review{Findings: []Finding{}}
	for _, rule := range routingRules(e) {
		if slices.Contains(e.Pack().Files, rule.At.File) {
			review.Rules++
			review.Findings = append(review.Findings, c.check(rule)...)
		}
	}
	if c.broken != nil {
		review.Failure = c.broken.Error()
	}
	return review
}

type checker struct {
	*prover
	engine *engine.Engine
	views  []*view
}

// A view is the pack's rules in one situation.
type view struct {
	*situation
	ruleResults []ruleResult
	index       map[*rules.Rule]int
	// mayErr is the rules that err for some request, as far as is known. An error keeps the later rules from being asked.
	mayErr []int
	part   *view // with the built-in keys; nil until it is needed
}

func (c *checker) viewOf(s *situation) *view {
	a := s.answer(c.engine)
	s.must = append(s.must, a.acceptsContext)
	v := &view{situation: s, ruleResults: a.ruleResults, index: map[*rules.Rule]int{}}
	for i, r := range a.ruleResults {
		if v.index[r.rule] = i; r.errs != smt.False && !r.first {
			v.mayErr = append(v.mayErr, i)
		}
	}
	return v
}

// asked is the rule's, but without the earlier rules that are proved not to err. That keeps the questions about a long pack short.
func (v *view) asked(r ruleResult) *smt.Term {
	clear := []*smt.Term{r.reached}
	for _, i := range v.mayErr {
		if i < v.index[r.rule] {
			clear = append(clear, v.Or(v.ruleResults[i].warns, v.Not(v.ruleResults[i].errs)))
		}
	}
	return v.And(clear...)
}

func (c *checker) check(rule *rules.Rule) (findings []Finding) {
	add := func(kind Kind, example *Example, format string, args ...any) {
		message := fmt.Sprintf("the rule %q ", rule.ID) + fmt.Sprintf(format, args...)
		findings = append(findings, Finding{rule.ID, kind, example, rule.At.Problem(message)})
	}
	if c.start() != nil {
		add(NotProved, nil, "is not proved: %v", c.broken)
		return findings
	}
	fires := c.find(rule, true, func(v *view, r ruleResult) *smt.Term { return v.And(v.asked(r), r.matches) }, func(d *engine.Decision) bool {
		return slices.ContainsFunc(slices.Collect(d.Fired()), func(f contract.Firing) bool { return f.Rule.ID == rule.ID && f.Err == nil })
	})
	isFullWaiver := rule.IsWaiver() && strings.TrimSpace(rule.When.Value) == "false" // it lifts a rule for a time, and is meant not to fire
	if fires.verdict == No && !isFullWaiver {                                        // it is not at fault if that is only because an earlier rule errs
		alone := c.find(rule, true, func(v *view, r ruleResult) *smt.Term { return v.And(r.reached, r.matches) }, func(*engine.Decision) bool { return false })
		if alone.verdict == No {
			add(Never, nil, "can never fire: %s", c.whyNever(rule))
		}
	}
	errs := c.find(rule, false, func(v *view, r ruleResult) *smt.Term {
		return v.And(v.asked(r), r.errs, v.AtMost(v.now(), v.Int(lastTime)))
	}, func(d *engine.Decision) bool { return errorOf(rule, d) != nil })
	switch {
	case errs.verdict == Yes:
		fields := cmp.Or(strings.Join(errs.example.Fields(), ", "), "the built-in request")
		add(Errs, &errs.example, "can err: %v. It does on: %s", errorOf(rule, errs.example.ask(c.engine)).Cause, fields)
	case errs.verdict == Unknown:
		add(NotProved, nil, "is not proved never to err: %s", errs.why)
	case fires.verdict == Unknown:
		add(NotProved, nil, "is not proved ever to fire: %s", fires.why)
	}
	for _, v := range c.views {
		if i, has := v.index[rule]; has && errs.verdict == No {
			v.mayErr = slices.DeleteFunc(v.mayErr, func(j int) bool { return j == i })
		}
	}
	return findings
}

func (c *checker) whyNever(rule *rules.Rule) string {
	if rule.Point == escalationPoint {
		return "no valid request meets its condition without an earlier rule firing first"
	}
	return "no valid request meets its condition"
}

// errorOf returns a rule's error in a decision, or nil.
func errorOf(rule *rules.Rule, d *engine.Decision) *contract.RuleError {
	for f := range d.Fired() {
		if f.Rule.ID == rule.ID && f.Err != nil {
			return f.Err
		}
	}
	if d.Err != nil && d.Err.Rule != nil && d.Err.Rule.ID == rule.ID {
		return d.Err
	}
	return nil
}

// find searches in each situation that has a rule, until it has an example.
func (c *checker) find(rule *rules.Rule, skipNearest bool, goal func(*view, ruleResult) *smt.Term, shows func(*engine.Decision) bool) searchResult {
	in := func(v *view) searchResult {
		i, has := v.index[rule]
		if !has {
			return searchResult{verdict: No}
		}
		confirm := func(x Example) bool { return shows(x.ask(c.engine)) }
		return (&search{prover: c.prover, in: v.situation, goal: goal(v, v.ruleResults[i]), confirm: confirm, skipNearest: skipNearest}).run()
	}
	all := searchResult{verdict: No}
	for _, v := range c.views {
		found := in(v)
		if found.verdict == Unknown && c.broken == nil && v.collections != nil {
			if v.part == nil {
				v.part = c.viewOf(v.withBuiltInKeys())
			}
			if exact := in(v.part); exact.verdict == Yes {
				found = exact
			}
		}
		if found.verdict == Yes {
			return found
		} else if all.verdict == No {
			all = found
		}
	}
	return all
}
