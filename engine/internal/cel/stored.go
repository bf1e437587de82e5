package cel

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	expr "google.golang.org/genproto/googleapis/api/expr/v1alpha1"
	"google.golang.org/protobuf/proto"
)

// storedFile holds what the parser gives for each of the default pack's
// expressions, by its text, since parsing them would take a fifth of a short process.
// `make generate` writes the file, and a test compares it with the parser.
//
//go:embed stored.json
var storedFile []byte

var storedTrees = sync.OnceValue(func() map[string][]byte {
	trees := map[string][]byte{}
	return must(trees, json.Unmarshal(storedFile, &trees))
})

// parseText parses an expression, unless its tree is stored.
func parseText(source string) (*cel.Ast, *cel.Issues) {
	encoded, isStored := storedTrees()[source]
	if !isStored {
		return Plain().Parse(source)
	}
	tree := new(expr.ParsedExpr)
	return cel.ParsedExprToAstWithSource(must(tree, proto.Unmarshal(encoded, tree)), common.NewTextSource(source)), nil
}

// WarmUp does what the first expression would otherwise wait for, so that it can
// overlap with reading a pack. The longest tree has most kinds of node.
func WarmUp() {
	sources := slices.Collect(maps.Keys(storedTrees()))
	_, _ = parseText(slices.MaxFunc(sources, func(a, b string) int { return len(a) - len(b) }))
	bindings()
}
