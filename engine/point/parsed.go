package point

import (
	_ "embed"
	"encoding/base64"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	exprpb "google.golang.org/genproto/googleapis/api/expr/v1alpha1"
	"google.golang.org/protobuf/proto"
)

// parsedText holds the syntax trees of the default pack's expressions, because
// warming up CEL's parser would take a third of a one-shot process. A line is a
// quoted source, a tab, and its tree. Any other source is parsed as usual, so a
// stale file costs only time, and every tree is still type-checked.
//
//go:generate go test -run TestParsedIsCurrent -update
//go:embed parsed.txt
var parsedText string

var parsedTrees = sync.OnceValue(func() map[string]string {
	trees := map[string]string{}
	for line := range strings.Lines(parsedText) {
		source, tree, _ := strings.Cut(line, "\t")
		trees[source] = tree
	}
	return trees
})

// alreadyParsed returns a new copy of a source's tree, or nil.
func alreadyParsed(source string) *cel.Ast {
	var tree exprpb.ParsedExpr
	data, err := base64.StdEncoding.DecodeString(parsedTrees()[strconv.Quote(source)])
	if len(data) == 0 || err != nil || proto.Unmarshal(data, &tree) != nil {
		return nil
	}
	return cel.ParsedExprToAstWithSource(&tree, common.NewTextSource(source))
}
