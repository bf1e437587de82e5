package engine_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/inspect"
	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/point"
	"signalbox/engine/internal/rego"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// TestReferenceIsCurrent writes docs/reference.md from the code, and compares.
//
//go:generate go test -run TestReferenceIsCurrent -update
func TestReferenceIsCurrent(t *testing.T) {
	const file = "../docs/reference.md"
	want := reference(t, must(engine.Default()))
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if string(must(os.ReadFile(file))) != want {
		t.Error("docs/reference.md is stale; run `make generate`")
	}
}

type page struct {
	strings.Builder
	objects []*schema.Type // to be described, in the order first met
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func codes(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func (p *page) typeName(t *schema.Type) string {
	var s string
	switch {
	case t.Counts && run.PartOf(t) == rules.SignalPart:
		return "a double for each [signal](#signals)"
	case t.Counts:
		return "an int for each [word list](#word-lists)"
	case t.Kind == schema.Object:
		if !slices.ContainsFunc(p.objects, func(met *schema.Type) bool { return met.Name == t.Name }) {
			p.objects = append(p.objects, t)
		}
		return fmt.Sprintf("[%s](#%s)", t.Name, strings.ToLower(t.Name))
	case t.Kind == schema.List:
		return "list of " + p.typeName(t.Elem)
	case t.Kind == schema.Map:
		return "map of " + p.typeName(t.Elem)
	case t.Kind == schema.String && len(t.OneOf) > 0:
		s = codes(t.OneOf)
	case t.Private:
		s = "private string"
	default:
		s = [...]string{"bool", "int", "double", "string"}[t.Kind]
	}
	if t.Nullable {
		s += ", or null"
	}
	return s
}

func (p *page) list(t *testing.T, fields []*schema.Field) {
	for _, f := range fields {
		p.printf("- `%s` (%s): %s\n", f.Name, p.typeName(f.Type), f.Doc)
		if f.Doc == "" {
			t.Errorf("%s has no doc tag", f.Name)
		}
	}
}

const referenceIntro = `# Reference

Look here for what a [rule](rules.md) can read and call. For example, ` + "`task.depth`" + ` is a field of [Task](#task), and Rego
reads it as ` + "`input.task.depth`" + `. Every [point](glossary.md) also has its lets, and the pack's params, tables and context.
The default pack's own files describe [its params](../policies/default/pack.yaml) and [its lets and word lists](../policies/default).

` + "`make generate`" + ` writes this page from the code.

## Points
`

func reference(t *testing.T, e *engine.Engine) string {
	var p page
	p.WriteString(referenceIntro)
	var variables []*schema.Field
	seen := map[string]bool{}
	contracts := []contract.Contract{routing.Contract{}, launch.Contract{}, branch.Contract{}}
	layer := point.Compile(e.Pack(), contracts)
	for i := range contracts {
		for _, pt := range layer.Ruleset(i).Points() {
			p.printf("\n### `%s`\n\nCombines: %s. %s\n\nReads %s.\n", pt.Name, pt.Combine, pt.Doc, codes(pt.Reads))
			for _, f := range pt.Variables.Fields {
				if !seen[f.Name] && f.Name != run.Params {
					variables, seen[f.Name] = append(variables, f), true
				}
			}
		}
	}
	p.printf("\n## Variables\n\nA private string is left out of the decision log and of explanations.\n\n")
	p.list(t, variables)
	for described := 0; described != len(p.objects); described++ { // describing one may add others
		p.printf("\n### %s\n\n", p.objects[described].Name)
		p.list(t, p.objects[described].Fields)
	}
	var lists []string
	for _, list := range e.Pack().ReadWords().Lists {
		lists = append(lists, list.Name.Value)
	}
	p.printf("\n## Word lists\n\nThe default pack has these, and your pack may add to them: %s.\n", codes(lists))
	p.printf("\n## Signals\n\nThe default pack has these, which `signalbox fit` replaces.\n\n")
	for _, signal := range inspect.Vocabulary(e).Signals {
		meaning, _, _ := strings.Cut(signal.Description, "\n")
		p.printf("- `%s`: %s\n", signal.Name, meaning)
	}
	p.printf("\n## Functions\n\nEvery point has the same ones.\n\n**CEL** has its operators, and the standard, string and maths functions of cel-go: %s.\n", codes(cel.Functions()))
	p.printf("\n**Rego** has its operators, and only these builtins: %s.\n", codes(rego.Builtins))
	return p.String()
}
