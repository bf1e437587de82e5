package engine

import (
	"errors"
	"reflect"
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/point"
	"signalbox/engine/routing"
)

// The facts that a decision log holds: all that rules can read, less private
// text, and less what the rules themselves work out.
var (
	routingRecord = routing.Schema.Without(private).Pick("now", "task", "snapshot", "policy")
	taskRecord    = routingRecord.Pick("now", "task", "snapshot")
)

func branchRecord(facts *schema.Type) *schema.Type {
	return facts.Without(private).Pick("latest", "stage", "history", "offer", "wire")
}

func private(f *schema.Field) bool { return f.Type.Private }

// A Recording is what a decision log keeps so that another pack can answer the same request.
type Recording struct {
	Contract Contract
	Policy   string // the reviewed policy that was asked for
	Words    string // the fingerprint of the vocabulary that counted the words
	Facts    []byte // JSON
}

func (e *Engine) recordOf(contract Contract, policy string) *schema.Type {
	switch {
	case contract == Branch:
		return e.branchRecord
	case policy != "":
		return taskRecord
	}
	return routingRecord
}

// Record returns the decision's Recording, with its facts appended to b. A
// request that was refused has no facts.
func (d *Decision) Record(b []byte) Recording {
	r := Recording{Contract: d.Contract, Policy: d.policy}
	if d.facts != nil {
		r.Facts = d.engine.recordOf(d.Contract, d.policy).AppendJSON(b, reflect.ValueOf(d.facts).Elem())
	}
	if d.Contract == Branch && d.facts != nil {
		r.Words = d.engine.vocabulary.Fingerprint
	}
	return r
}

// Why a Recording can't answer for a pack.
var (
	ErrNoFacts      = errors.New("its facts are torn, or are not those that this build needs")
	ErrWordsChanged = errors.New("its words were counted with other word lists")
	ErrNeedsText    = errors.New("a rule reads private text, which the log doesn't hold")
)

// CanReplay reports why a recording's facts are not enough for this pack, if they aren't.
func (e *Engine) CanReplay(r Recording) error {
	points := e.points[:2]
	if r.Contract == Branch {
		points = e.points[2:]
	}
	switch {
	case r.Facts == nil:
		return ErrNoFacts
	case r.Contract == Branch && r.Words != e.vocabulary.Fingerprint:
		return ErrWordsChanged
	case slices.ContainsFunc(points, (*point.Point).ReadsPrivate):
		return ErrNeedsText
	}
	return nil
}

// Replay makes a request of a recording, for any Engine that CanReplay it.
func (e *Engine) Replay(r Recording) (Request, error) {
	if err := e.CanReplay(r); err != nil {
		return Request{}, err
	}
	request := Request{Contract: r.Contract, Policy: r.Policy}
	var facts reflect.Value
	if r.Contract == Branch {
		request.logged = new(branch.Facts)
		facts = reflect.ValueOf(request.logged)
	} else {
		request.Routing = new(routing.Facts)
		facts = reflect.ValueOf(request.Routing)
	}
	if wire.Read(r.Facts, func(reader *wire.Reader) { e.recordOf(r.Contract, r.Policy).Decode(reader, facts.Elem()) }) != nil {
		return Request{}, ErrNoFacts
	}
	return request, nil
}
