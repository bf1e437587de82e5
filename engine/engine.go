// Package engine answers both of Signalbox's contracts from a pack of rules.
//
// Go holds the contract and rules hold the judgement: this package validates
// input, derives facts and keeps the promises that no rule may break, while
// every threshold, weight, word and hold is in the pack.
package engine

import (
	"fmt"

	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/point"
	"signalbox/engine/routing"
	"signalbox/engine/text"
	"signalbox/rules"
)

// An Engine is a compiled pack. It is immutable and safe for concurrent use.
type Engine struct {
	pack   *rules.Pack
	points []*point.Point

	escalation, holds *point.Point
	policies          map[string]*routing.Policy

	competence, difficulty, category, group *point.Point
	vocabulary                              *text.Vocabulary
	branchRecord                            *schema.Type
}

// Load reads and compiles the pack in a folder.
func Load(dir string) (*Engine, error) {
	files, err := rules.Read(dir)
	if err != nil {
		return nil, err
	}
	return Compile(rules.Parse(files))
}

// Default compiles the embedded pack.
func Default() (*Engine, error) { return Compile(rules.Parse(rules.Default())) }

// Compile compiles a pack. Its error is a [rules.Problems], which lists every fault.
func Compile(pack *rules.Pack) (*Engine, error) {
	vocabulary, wordProblems := text.Compile(pack.Words)
	facts := branch.Schema(vocabulary)
	points, ruleProblems := point.Compile(pack, append(routingSpecs(), branchSpecs(facts)...)...)
	e := &Engine{
		pack: pack, points: points, vocabulary: vocabulary, branchRecord: branchRecord(facts),
		escalation: points[0], holds: points[1],
		competence: points[2], difficulty: points[3], category: points[4], group: points[5],
	}
	if err := e.check(wordProblems, ruleProblems, e.loadPolicies()); err != nil {
		return nil, err
	}
	return e, nil
}

// Pack returns the pack that was compiled.
func (e *Engine) Pack() *rules.Pack { return e.pack }

// Digest names the pack's content.
func (e *Engine) Digest() string { return e.pack.Digest }

// Points returns the decision points, in the order of evaluation.
func (e *Engine) Points() []*point.Point { return e.points }

// Vocabulary returns the pack's compiled words.
func (e *Engine) Vocabulary() *text.Vocabulary { return e.vocabulary }

// Answer answers a request of either contract.
func (e *Engine) Answer(r Request) *Decision {
	switch {
	case r.Problems != nil:
		return &Decision{Contract: r.Contract, Routing: routing.Refusal(), Problems: r.Problems, engine: e}
	case r.Contract == Routing:
		return e.Route(*r.Routing, r.Policy)
	case r.Conversation != nil:
		return e.Decide(r.Conversation)
	default:
		return e.decide(func() *branch.Facts { facts := *r.logged; return &facts })
	}
}

// CheckDigest refuses the pack unless pin is empty or is its digest.
func (e *Engine) CheckDigest(pin string) error {
	if pin != "" && pin != e.Digest() {
		return fmt.Errorf("the pack's digest is %s, not the one that is pinned", e.Digest())
	}
	return nil
}
