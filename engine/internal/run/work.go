package run

import (
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// The rules of one point are bounded by what they do, and not by how long they
// take, so that an answer depends on the request and the pack alone. The
// deadline is only for work that these counts miss.
const (
	// MaxSteps takes about a second. A step is one operation within a loop.
	MaxSteps = 20_000_000
	// BytesPerStep is how much text may be made or searched for one step.
	BytesPerStep = 32
	// MaxBytes bounds one value that a rule makes, and all that are kept
	// together. Twice the longest text that the rules read is allowed on top.
	MaxBytes = 16 << 20
	// ItemBytes is what an item of a collection counts for, besides its text.
	ItemBytes = 16

	timeLimit  = time.Minute
	clockEvery = 1 << 12 // steps
)

// The faults of a rule that does too much.
const (
	ErrTooMuchWork Fault = "it takes more than 20 million steps"
	ErrTooLarge    Fault = "it makes values of more than 16 MiB"
	ErrTooSlow     Fault = "it ran for more than a minute"
)

// Spend counts steps of work, and reports whether the Run may go on.
func (r *Run) Spend(steps int) bool {
	before := r.steps
	r.steps += steps
	switch {
	case r.steps > MaxSteps:
		r.Fail(ErrTooMuchWork)
	case r.steps/clockEvery == before/clockEvery:
	case r.deadline.IsZero():
		r.deadline = time.Now().Add(timeLimit)
	case time.Now().After(r.deadline):
		r.Fail(ErrTooSlow)
	}
	return r.err == nil
}

// Room returns the size of the largest value that a rule may make.
func (r *Run) Room() int { return MaxBytes + 2*r.text }

// Make counts the making of a value of some bytes, and reports whether the Run may go on.
func (r *Run) Make(bytes int) bool {
	if bytes > r.Room() {
		r.Fail(ErrTooLarge)
	}
	return r.Spend(bytes / BytesPerStep)
}

// Keep is Make for a value that may last as long as the Run.
func (r *Run) Keep(bytes int) bool {
	r.kept += bytes
	if r.kept > r.Room() {
		r.Fail(ErrTooLarge)
	}
	return r.Make(bytes)
}

// Size returns the bytes of a value as if no part of it were shared, since
// comparing or converting it takes that long. It stops counting past Room.
func (r *Run) Size(value ref.Val) int { return size(value, r.Room()) }

func size(value ref.Val, room int) (bytes int) {
	switch v := value.(type) {
	case types.String:
		return len(v)
	case types.Bytes:
		return len(v)
	case traits.Iterable:
		entries, isMap := v.(traits.Mapper)
		for items := v.Iterator(); bytes <= room && items.HasNext() == types.True; {
			item := items.Next()
			bytes += ItemBytes + size(item, room-bytes-ItemBytes)
			if isMap {
				bytes += size(entries.Get(item), room-bytes)
			}
		}
	}
	return bytes
}
