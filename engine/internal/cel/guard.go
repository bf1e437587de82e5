package cel

import (
	"math"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"signalbox/engine/internal/run"
)

// A guard checks a value on its way up, and gives it back or gives an error.
type guard func(*run.Run, ref.Val) ref.Val

const (
	errNotFinite run.Fault = "a calculation gave no finite number, as a division by zero does"
	errNotBool   run.Fault = "an operand of && or || is not true or false"
)

// sorted gives a map's keys an order.
func sorted(_ *run.Run, m ref.Val) ref.Val { return run.Sorted(m.(traits.Mapper)) }

// made counts a new value as work.
func made(r *run.Run, v ref.Val) ref.Val { return provided(r.Make(r.Size(v)), r, v) }

// kept counts it as memory too, since it may last.
func kept(r *run.Run, v ref.Val) ref.Val { return provided(r.Keep(r.Size(v)), r, v) }

// scanned counts a value that a loop searches as work.
func scanned(r *run.Run, v ref.Val) ref.Val {
	bytesPerStep := run.BytesPerStep
	if _, isCollection := v.(traits.Iterable); isCollection {
		bytesPerStep = run.ItemBytes
	}
	return provided(r.Spend(r.Size(v)/bytesPerStep), r, v)
}

// provided returns the value if the Run may go on, and otherwise its error.
func provided(ok bool, r *run.Run, value ref.Val) ref.Val {
	if !ok {
		return types.WrapErr(r.Err())
	}
	return value
}

// strict refuses an operand of && or || that is not a boolean.
func strict(r *run.Run, value ref.Val) ref.Val {
	if _, ok := value.(types.Bool); !ok {
		return r.Fail(errNotBool)
	}
	return value
}

// known refuses a null, by the name of the value.
func known(name string) guard {
	return func(r *run.Run, value ref.Val) ref.Val {
		if _, isNull := value.(types.Null); isNull {
			return r.Fail(run.Unknown(name))
		}
		return value
	}
}

// found shows an explanation what a lookup gave.
func found(lookup string) guard {
	return func(r *run.Run, value ref.Val) ref.Val {
		if r.Found != nil {
			r.Found(lookup, value)
		}
		return value
	}
}

// finite refuses infinity and NaN.
func finite(r *run.Run, value ref.Val) ref.Val {
	if n, ok := value.(types.Double); ok && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
		return r.Fail(errNotFinite)
	}
	return value
}

// zoneSteps is the work of finding a time zone by its name.
const zoneSteps = 500

// zone refuses the one that differs between machines.
func zone(r *run.Run, name ref.Val) ref.Val {
	if text, _ := name.(types.String); run.IsLocalZone(string(text)) {
		return r.Fail(run.ErrLocalZone)
	}
	return provided(r.Spend(zoneSteps), r, name)
}
