package cel

import (
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"signalbox/engine/internal/run"
)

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
