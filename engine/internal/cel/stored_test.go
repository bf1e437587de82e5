package cel

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/cel-go/cel"
	"google.golang.org/protobuf/proto"

	"signalbox/rules"
)

var update = flag.Bool("update", false, "rewrite stored.json")

func encodeTree(tree *cel.Ast, issues *cel.Issues) []byte {
	return must(proto.MarshalOptions{Deterministic: true}.Marshal(must(cel.AstToParsedExpr(must(tree, issues.Err())))))
}

//go:generate go test -run TestStoredTreesAreTheParsers -update
func TestStoredTreesAreTheParsers(t *testing.T) {
	pack, sources := rules.Parse(rules.Default()), []rules.Text(nil)
	for _, let := range pack.OwnLets {
		sources = append(sources, let.Expr)
	}
	for _, r := range pack.Rules {
		sources = append(sources, r.When, r.Add, r.Pick)
	}
	parsed := map[string][]byte{}
	for _, source := range sources {
		if source.Value != "" {
			parsed[source.Value] = encodeTree(Plain().Parse(source.Value))
		}
	}
	if *update {
		if err := os.WriteFile("stored.json", append(must(json.Marshal(parsed, json.Deterministic(true), jsontext.Multiline(true))), '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	if !slices.Equal(slices.Sorted(maps.Keys(storedTrees())), slices.Sorted(maps.Keys(parsed))) {
		t.Fatal("stored.json holds other expressions than the default pack; run `make generate`")
	}
	for source, want := range parsed {
		if string(encodeTree(parseText(source))) != string(want) {
			t.Errorf("stored.json has another tree than the parser for %s; run `make generate`", source)
		}
	}
}
