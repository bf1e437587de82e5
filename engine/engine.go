// Package engine answers Signalbox's contracts from a pack of rules.
//
// Go holds the contract and rules hold the judgement: every way into an Engine
// validates its input, and keeps the promises that no rule may break, while
// every threshold, weight, word and hold is in the pack.
package engine

import (
	"time"

	"signalbox/engine/branch"
	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/point"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// An Engine is a compiled pack. It is immutable and safe for concurrent use.
type Engine struct {
	compiled
	// Under a baseline in service: that one, and the same pack without it.
	baseline, alone *Engine
}

type compiled = point.Holder

// Load reads and compiles the pack in a folder or a bundle.
func Load(path string) (*Engine, error) {
	files, err := rules.Read(path)
	if err != nil {
		return nil, err
	}
	return Compile(rules.Parse(files))
}

// Open compiles the pack that a user names: "default", a folder or a bundle. It refuses one that misses the demands.
func Open(name string, demands rules.Demands) (*Engine, error) {
	e, _, err := OpenWithNotes(name, demands)
	return e, err
}

// OpenWithNotes is [Open], and also returns the notes of a bundle, which a decision log records.
func OpenWithNotes(name string, demands rules.Demands) (*Engine, map[string]string, error) {
	go cel.WarmUp()
	opened, err := rules.Open(name, demands)
	if err != nil {
		return nil, nil, err
	}
	e, err := Compile(opened.Pack)
	return e, opened.Notes, err
}

// Default compiles the embedded pack.
func Default() (*Engine, error) { return Compile(rules.Parse(rules.Default())) }

// Compile compiles a pack. Its error is a [rules.Problems], which lists every fault.
func Compile(pack *rules.Pack) (*Engine, error) {
	layer := point.Compile(pack, contracts)
	if err := layer.Check(); err != nil {
		return nil, err
	}
	return &Engine{compiled: point.Hold(layer)}, nil
}

// Route recommends a route for a request, or holds it. The request is validated
// as if it had been sent as JSON, and its derived fields are ignored. If policy
// is not empty, it names the pack's reviewed policy to use in place of the request's.
func (e *Engine) Route(request routing.Facts, policy string, context ...ContextValue) Decided[*routing.Result] {
	return As[*routing.Result](e.Answer(Parse(Routing, request.Body(policy == ""), request.Now, policy).WithContext(context)))
}

// Decide chooses the branch for a conversation's next turn, and scores its last
// stage. If a rule errs there is no answer, and the Decision's Err says why.
func (e *Engine) Decide(c *branch.Conversation, context ...ContextValue) Decided[*branch.Answer] {
	return As[*branch.Answer](e.Answer(NewRequest(c, time.Now().Unix()).WithContext(context)))
}

// Answer answers a request of any contract.
func (e *Engine) Answer(r Request) *Decision {
	d := &Decision{Contract: r.Contract, Problems: r.Problems, engine: e, request: r}
	if d.Problems == nil && (r.body == nil || r.body.Contract() != r.Contract) {
		d.Problems = Problems{{Message: "expected a request that Parse gave"}}
	}
	var ruleset *point.Ruleset
	if d.Problems == nil {
		ruleset = e.layer().RulesetOf(r.Contract)
		d.context, d.Problems = ruleset.ReadContext(r.context, r.logged)
	}
	if d.Problems != nil {
		d.Answer = d.refusal(nil)
		return d
	}
	d.asked, d.evaluation = e.routed(r), ruleset.Evaluate(d.context, r.now)
	d.subject, d.Answer = d.evaluation.Decide(d.asked)
	d.Points, d.Err = d.evaluation.Results, d.evaluation.Err
	if d.Err == nil && len(d.Points) > 0 {
		d.Warnings = d.Points[len(d.Points)-1].Warnings()
	}
	return d
}

// Pack returns the pack that was compiled.
func (e *Engine) Pack() *rules.Pack { return e.layer().Pack }

// Digest names the pack's content.
func (e *Engine) Digest() string { return e.layer().Pack.Digest }

func (e *Engine) layer() *point.Layer { return point.LayerOf(e) }
