package rego

import (
	"os"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/rego/lint"
)

// The guarder relies on where OPA's compiler leaves calls, which a new version may change.
func TestNoBuiltinEscapesItsGuard(t *testing.T) {
	sound, err := os.ReadFile("lint/testdata/sound.txt")
	if err != nil {
		t.Fatal(err)
	}
	const nested = `
a := {"k": [lower(x) | some x in input.a], upper("a"): {count(input.b)}}
b[lower(input.a)] contains [abs(1)] if a[trim_space(input.c)][floor(1)] with input.d as [ceil(y) | some y in input.e]
c(_) := $"{lower(input.a)}" if { every x in sort(input.a) { [_, round(x)] = [1, max({x})] } } else := upper("b")`
	guarded := 0
	for source := range strings.SplitSeq(string(sound)+"---\n"+nested, "---\n") {
		compiler := ast.NewCompiler().WithSkipStages(ast.StageCheckTypes)
		module := ast.MustParseModuleWithOpts("package team\n"+source, ast.ParserOptions{Capabilities: capabilities()})
		compiler.Compile(map[string]*ast.Module{"": module})
		if compiler.Failed() {
			t.Fatal(compiler.Errors)
		}
		guard(compiler, lint.Guards{}, nil, nil)
		ast.WalkRefs(compiler.Modules[""], func(ref ast.Ref) bool {
			if builtins()[guardPrefix+ref.String()] != nil {
				t.Errorf("%s is not guarded in\n%s", ref, source)
			} else if builtins()[ref.String()] != nil {
				guarded++
			}
			return false
		})
	}
	if guarded < 100 {
		t.Errorf("only %d calls", guarded)
	}
}
