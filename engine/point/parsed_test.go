package point

import (
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	"google.golang.org/protobuf/proto"

	"signalbox/rules"
)

var update = flag.Bool("update", false, "rewrite parsed.txt")

func TestParsedIsCurrent(t *testing.T) {
	var sources []string
	pack := rules.Parse(rules.Default())
	for _, l := range pack.Lets {
		sources = append(sources, l.Expr.Value)
	}
	for _, r := range pack.Rules {
		sources = append(sources, r.When.Value, r.Pick.Value, r.Add.Value)
	}
	slices.Sort(sources)
	var want strings.Builder
	env := must(newEnv(newCELTypes(nil)))
	for _, source := range slices.Compact(sources)[1:] { // the first is empty
		parsed, issues := env.Parse(source)
		if issues.Err() != nil {
			t.Fatal(issues)
		}
		tree, _ := cel.AstToParsedExpr(parsed)
		data, err := proto.MarshalOptions{Deterministic: true}.Marshal(tree)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&want, "%q\t%s\n", source, base64.StdEncoding.EncodeToString(data))
		if !*update && alreadyParsed(source) == nil {
			t.Errorf("no tree for %q", source)
		}
	}
	if *update {
		if err := os.WriteFile("parsed.txt", []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if parsedText != want.String() {
		t.Error("parsed.txt is stale; run `make generate`")
	}
}
