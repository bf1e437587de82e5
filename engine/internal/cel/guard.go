package cel

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/run"
)

// The functions that a rewriter puts into an expression. No source text can name
// them. Each takes the Run and then its operands, and gives the first of those back.
const (
	strictGuard  = "@strict"  // an error ends the Run, whatever operator it meets
	knownGuard   = "@known"   // null is an error, which has the value's name
	finiteGuard  = "@finite"  // infinity and NaN are errors
	sortedGuard  = "@sorted"  // a map gives its keys in order
	zoneGuard    = "@zone"    // a time zone is the same on every machine
	madeGuard    = "@made"    // a new value counts as work
	keptGuard    = "@kept"    // and as memory, if it may last
	scannedGuard = "@scanned" // a value that a loop searches counts as work
	stepGuard    = "@step"    // gives whether a loop may go on
	costlyGuard  = "@costly"  // calls a function, if the Run can afford it
)

const (
	localZone = "Local"

	errLocalZone run.Fault = "the Local zone differs between machines; name one, such as Europe/Berlin"
	errNotFinite run.Fault = "a calculation gave no finite number, as a division by zero does"
	errNotBool   run.Fault = "an operand of && or || is not true or false"
)

func guards() []cel.EnvOption {
	declare := func(name string, arity int, options ...cel.OverloadOpt) cel.EnvOption {
		operands := []*cel.Type{cel.DynType, cel.DynType, cel.DynType}[:arity]
		return cel.Function(name, cel.Overload(name, operands, cel.DynType, options...), decls.DisableTypeGuards(true))
	}
	guard := func(name string, check func(*run.Run, ref.Val) ref.Val, options ...cel.OverloadOpt) cel.EnvOption {
		return declare(name, 2, append(options, cel.BinaryBinding(func(r, value ref.Val) ref.Val { return check(runOf(r), value) }))...)
	}
	return []cel.EnvOption{
		guard(strictGuard, strict, cel.OverloadIsNonStrict()),
		guard(finiteGuard, finite),
		guard(zoneGuard, zone),
		guard(sortedGuard, func(_ *run.Run, m ref.Val) ref.Val { return run.Sorted(m.(traits.Mapper)) }),
		guard(madeGuard, func(r *run.Run, v ref.Val) ref.Val { return provided(r.Make(r.Size(v)), r, v) }),
		guard(keptGuard, func(r *run.Run, v ref.Val) ref.Val { return provided(r.Keep(r.Size(v)), r, v) }),
		guard(scannedGuard, func(r *run.Run, v ref.Val) ref.Val { return provided(r.Spend(scanSteps(r, v)), r, v) }),
		guard(stepGuard, func(r *run.Run, steps ref.Val) ref.Val { return types.Bool(r.Spend(int(steps.(types.Int)))) }),
		declare(knownGuard, 3, cel.FunctionBinding(known)),
		declare(costlyGuard, 3, cel.FunctionBinding(costly)),
	}
}

// provided returns the value if the Run may go on, and otherwise its error.
func provided(ok bool, r *run.Run, value ref.Val) ref.Val {
	if !ok {
		return types.WrapErr(r.Err())
	}
	return value
}

func strict(r *run.Run, value ref.Val) ref.Val {
	switch v := value.(type) {
	case types.Bool:
		return v
	case *types.Err:
		return r.Fail(v)
	}
	return r.Fail(errNotBool)
}

func known(args ...ref.Val) ref.Val {
	if _, isNull := args[1].(types.Null); isNull {
		return runOf(args[0]).Fail(run.Unknown(string(args[2].(types.String))))
	}
	return args[1]
}

func finite(r *run.Run, value ref.Val) ref.Val {
	if n, ok := value.(types.Double); ok && (math.IsInf(float64(n), 0) || math.IsNaN(float64(n))) {
		return r.Fail(errNotFinite)
	}
	return value
}

// zoneSteps is the work of finding a time zone by its name.
const zoneSteps = 500

func zone(r *run.Run, name ref.Val) ref.Val {
	if name == types.String(localZone) {
		return r.Fail(errLocalZone)
	}
	return provided(r.Spend(zoneSteps), r, name)
}

func scanSteps(r *run.Run, value ref.Val) int {
	if _, isCollection := value.(traits.Iterable); isCollection {
		return r.Size(value) / run.ItemBytes
	}
	return r.Size(value) / run.BytesPerStep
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

// costly takes the Run, a function's name, and then its arguments.
func costly(args ...ref.Val) ref.Val {
	r, function, args := runOf(args[0]), string(args[1].(types.String)), args[2:]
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

// An activation is a Run as CEL sees it: the source of variables, and itself the
// value of one, for the guards. A variable's name is the number of its slot.
type activation run.Run

const (
	runName     = "@run"
	knownPrefix = '!' // on a slot whose value must not be null
)

func runOf(value ref.Val) *run.Run { return (*run.Run)(value.(*activation)) }

func (a *activation) ResolveName(name string) (any, bool) {
	switch r := (*run.Run)(a); {
	case name == runName:
		return a, true
	case name[0] == knownPrefix:
		slot, err := strconv.Atoi(name[1:])
		return r.Known(slot), err == nil
	default:
		slot, err := strconv.Atoi(name)
		if err != nil {
			return nil, false
		}
		return r.Slot(slot), true
	}
}

func (a *activation) Parent() interpreter.Activation { return nil }

var runType = types.NewOpaqueType(runName)

func (a *activation) ConvertToNative(reflect.Type) (any, error) { return nil, errors.ErrUnsupported }
func (a *activation) ConvertToType(ref.Type) ref.Val            { return runType }
func (a *activation) Equal(other ref.Val) ref.Val               { return types.Bool(other == a) }
func (a *activation) Type() ref.Type                            { return runType }
func (a *activation) Value() any                                { return a }
