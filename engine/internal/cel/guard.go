package cel

import (
	"math"
	"strings"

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

// costs holds the functions whose result, or work, can be the product of their
// arguments' sizes. Each is counted before it is called.
var costs = map[string]func(r *run.Run, text, second, third string, first ref.Val) bool{
	"replace": func(r *run.Run, text, old, replacement string, _ ref.Val) bool {
		return r.Make(len(text) + strings.Count(text, old)*(len(replacement)-len(old)))
	},
	"split": func(r *run.Run, text, separator, _ string, _ ref.Val) bool {
		return r.Make(strings.Count(text, separator) * run.ItemBytes)
	},
	"join": func(r *run.Run, _, separator, _ string, list ref.Val) bool {
		items, ok := list.(traits.Lister)
		return !ok || r.Make(int(items.Size().(types.Int))*len(separator))
	},
	"indexOf":     search,
	"lastIndexOf": search,
	"matches":     search,
}

func search(r *run.Run, text, sought, _ string, _ ref.Val) bool {
	return r.Spend(len(text) * (1 + len(sought)/run.BytesPerStep) / run.BytesPerStep)
}

// callCostly calls one of those functions, if the Run can afford it.
func callCostly(r *run.Run, function string, args []ref.Val) ref.Val {
	var texts [4]types.String
	for i, arg := range args {
		texts[i], _ = arg.(types.String)
	}
	if !costs[function](r, string(texts[0]), string(texts[1]), string(texts[2]), args[0]) {
		return types.WrapErr(r.Err())
	}
	if _, isText := args[0].(types.String); !isText && function != "join" {
		return types.NoSuchOverloadErr()
	}
	return stock(function, args...)
}
