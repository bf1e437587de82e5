// Package run is what CEL and Rego share while one point is evaluated: the
// values that rules read, the lets, the bound on work, and the first error.
//
// An error is kept by the Run and not passed up as a value, so no operator of
// either language can absorb it, and no caller can take it for "did not fire".
package run

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/schema"
)

// The variables that a pack declares. Every other one is a fact of the contract.
const (
	Params  = "params"
	Tables  = "tables"
	Context = "context"
)

// Input is all that the rules of a point can read.
type Input struct {
	Facts          reflect.Value // the contract's struct
	Params, Tables []*Constant
	Context        []ref.Val
	// Lacks says why a value is unknown, for a request from a log. It is nil otherwise.
	Lacks func(schema.Path) error
}

// A Condition is a test in CEL or in Rego. If it errs, it tells the Run.
type Condition interface{ Holds(*Run) bool }

// A Fault is an error in Signalbox's own words, which quote no value.
type Fault string

func (f Fault) Error() string { return string(f) }

// Unknown is the fault of using a null as if it were a value.
func Unknown(name string) Fault {
	return Fault(name + " is unknown (null); test it against null before using it")
}

// A Run is the state of one evaluation of one point.
type Run struct {
	Input
	// Rego is that language's own state, which lasts as long as the Run.
	Rego any
	// Found, if it is set, is told each value that a rule looks up in a param or a table.
	Found func(lookup string, value ref.Val)

	slots  Slots
	values []ref.Val // by slot; nil until read
	err    error

	steps, kept, text int
	deadline          time.Time
}

var runs = sync.Pool{New: func() any { return new(Run) }}

// New starts a Run. Release it after use.
func New(input Input, slots Slots) *Run {
	r := runs.Get().(*Run)
	r.Input, r.slots = input, slots
	r.values = slices.Grow(r.values, len(slots))[:len(slots)]
	return r
}

// Release ends the Run.
func (r *Run) Release() {
	clear(r.values)
	*r = Run{values: r.values[:0]}
	runs.Put(r)
}

// Err returns the first error.
func (r *Run) Err() error { return r.err }

// Fail records an error, and returns it as a value.
func (r *Run) Fail(err error) ref.Val {
	if r.err == nil {
		r.err = err
	}
	return types.WrapErr(err)
}

// Slot returns the value in a slot, which is worked out when it is first asked for.
func (r *Run) Slot(i int) ref.Val {
	if r.values[i] == nil {
		if read := &r.slots[i]; read.Let != nil {
			r.values[i] = read.Let.Eval(r)
		} else {
			r.values[i] = r.At(read.Path)
		}
	}
	return r.values[i]
}

// Known is Slot for a value that must not be null.
func (r *Run) Known(i int) ref.Val {
	value := r.Slot(i)
	if _, null := value.(types.Null); null {
		return r.Fail(Unknown(r.slots[i].Name()))
	}
	return value
}

// Value returns the value of a fact, a constant or a let.
func (r *Run) Value(read Read) ref.Val {
	if read.Let != nil {
		return r.Slot(read.Let.Slot)
	}
	return r.At(read.Path)
}

// At returns the value at a path that starts with a variable.
func (r *Run) At(path schema.Path) ref.Val {
	if !IsConstant(path) && !r.has(path) {
		return types.WrapErr(r.err)
	}
	var member func(i int) ref.Val
	switch path[0].Name {
	case Params:
		member = func(i int) ref.Val { return r.Params[i].Value }
	case Tables:
		member = func(i int) ref.Val { return r.Tables[i].Value }
	case Context:
		member = func(i int) ref.Val { return r.Context[i] }
	default:
		return r.fact(path)
	}
	if len(path) == 1 {
		return newRecord(path.Type(), member)
	}
	value := member(path[1].Index)
	for _, f := range path[2:] {
		value = value.(*Object).Member(f)
	}
	return value
}

func (r *Run) fact(path schema.Path) ref.Val {
	t := path.Type()
	value := ValueOf(t, path.Of(r.Facts))
	if text, ok := value.(types.String); ok && t.Private {
		r.text = max(r.text, len(text))
	}
	return value
}

// Leaf returns a leaf among the facts, without making a value of it.
func (r *Run) Leaf(path schema.Path) reflect.Value {
	r.has(path)
	return path.Of(r.Facts)
}

// has reports whether the request has a value. If a log lacks it, the Run fails.
func (r *Run) has(path schema.Path) bool {
	if r.Lacks == nil {
		return true
	}
	err := r.Lacks(path)
	if err != nil {
		r.Fail(err)
	}
	return err == nil
}

// IsFact reports whether a path leads to a fact of the contract's.
func IsFact(path schema.Path) bool {
	return path != nil && !IsConstant(path) && path[0].Name != Context
}

// IsConstant reports whether a path leads to a param or a table.
func IsConstant(path schema.Path) bool { return path[0].Name == Params || path[0].Name == Tables }

// Constant returns the param or the table that a path leads to or into, or nil.
func (r *Run) Constant(path schema.Path) *Constant {
	switch {
	case len(path) > 1 && path[0].Name == Params:
		return r.Params[path[1].Index]
	case len(path) > 1 && path[0].Name == Tables:
		return r.Tables[path[1].Index]
	}
	return nil
}
