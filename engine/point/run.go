package point

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"signalbox/engine/internal/schema"
)

// timeLimit bounds the rules of one point that can loop: Rego, and CEL's comprehensions.
const timeLimit = time.Second

var errTooSlow = errors.New("it ran past the limit of " + timeLimit.String())

// fail ends the evaluation of a point at once, from however deep, unless err is
// nil. No caller can then take an error for "did not fire".
func fail(err error) {
	if err != nil {
		panic(err)
	}
}

// catch returns the error that ends f. A library's own panic is one too.
func catch(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	f()
	return nil
}

// A run is the state of one evaluation of one point.
type run struct {
	point *Point
	facts reflect.Value
	root  unsafe.Pointer // of the facts
	fired []Firing

	lets     []ref.Val // nil until evaluated
	lists    map[*variable]ref.Val
	frame    interpreter.ExecutionFrame
	deadline time.Time

	regoInput *ast.Term
	regoCache topdown.VirtualCache
	regoSteps int
}

var runs = sync.Pool{New: func() any { return new(run) }}

func (p *Point) newRun(facts any) *run {
	r := runs.Get().(*run)
	r.point, r.facts = p, reflect.ValueOf(facts).Elem()
	r.root = reflect.ValueOf(facts).UnsafePointer()
	r.lets = slices.Grow(r.lets, len(p.lets))[:len(p.lets)]
	r.frame.Activation = r
	return r
}

func (r *run) release() {
	clear(r.lets)
	clear(r.fired)
	*r = run{lets: r.lets[:0], fired: r.fired[:0]}
	runs.Put(r)
}

// limit starts the clock, if this is the first rule that can loop.
func (r *run) limit() time.Time {
	if r.deadline.IsZero() {
		r.deadline = time.Now().Add(timeLimit)
	}
	return r.deadline
}

// sum adds up some whole facts. None is large enough to overflow.
func (r *run) sum(places []schema.Place) (sum int64) {
	for i := range places {
		sum += places[i].Int(r.root)
	}
	return sum
}

func (r *run) allZero(places []schema.Place) bool {
	for i := range places {
		if places[i].Int(r.root) != 0 {
			return false
		}
	}
	return true
}

func (r *run) let(l *let) ref.Val {
	if r.lets[l.index] == nil {
		r.lets[l.index] = l.expression.eval(r)
	}
	return r.lets[l.index]
}

// runName is how an expression finds its run from within a comprehension.
const runName = "@run"

// ResolveName makes a run a CEL activation.
func (r *run) ResolveName(name string) (any, bool) { return r, name == runName }

// Parent makes a run a CEL activation.
func (r *run) Parent() interpreter.Activation { return nil }

// Cancel makes a run the clock of a Rego query.
func (r *run) Cancel() { r.deadline = time.Now() }

// Cancelled makes a run the clock of a Rego query, which asks at every step.
func (r *run) Cancelled() bool {
	if r.regoSteps++; r.regoSteps%32 != 0 {
		return false
	}
	late := time.Now().After(r.limit())
	if late {
		r.regoSteps-- // so that every later call looks, too
	}
	return late
}
