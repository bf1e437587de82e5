package diff

import (
	"context"
	"slices"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/prove"
)

// Options says what [Run] compares two packs on, besides their own tests and reviewed policies.
type Options struct {
	// Fixtures are built-in cases. They are left out if there are Requests.
	Fixtures []packtest.Case
	// Requests, if it is set, adds a user's own requests, after the proof has ended.
	Requests func(*Differ) error
	// Now, if it is set, is the time to which the fixtures are moved, and at which the reviewed policies are tried.
	Now *int64
	// Context and Examples are those of a [Differ].
	Context  engine.Context
	Examples int
	Solver   prove.Solver
}

// Run is the whole of a comparison: it proves what it can of routing, and runs both packs on the same requests.
func Run(ctx context.Context, old, next *engine.Engine, o Options) (*Report, error) {
	d := &Differ{Old: old, New: next, Context: o.Context, Examples: o.Examples}
	if err := d.CheckContext(); err != nil {
		return nil, err
	}
	now, fixtures := time.Now().Unix(), slices.Clone(o.Fixtures)
	if o.Now != nil {
		now = *o.Now
		for i := range fixtures {
			fixtures[i] = fixtures[i].MovedTo(now)
		}
	}
	own := d.TestsAndPolicies(now)
	all := slices.Concat(own, fixtures)
	d.proof = proofOf(prove.Compare(ctx, old, next, o.Solver, all))
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if o.Requests == nil {
		d.AddCases(all)
		return d.Report(), nil
	}
	d.AddCasesApart(own)
	if err := o.Requests(d); err != nil {
		return nil, err
	}
	return d.Report(), nil
}
