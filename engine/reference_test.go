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
		if !strings.Contains(p.String(), "["+t.Name+"]") {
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

func (p *page) table(t *testing.T, heading string, fields []*schema.Field) {
	p.printf("| %s | Type | Meaning |\n| --- | --- | --- |\n", heading)
	for _, f := range fields {
		p.printf("| `%s` | %s | %s |\n", f.Name, p.typeName(f.Type), f.Doc)
		if f.Doc == "" {
			t.Errorf("%s has no doc tag", f.Name)
		}
	}
}

func reference(t *testing.T, e *engine.Engine) string {
	var p page
	p.printf("# Reference\n\nEverything that a rule can read and call. `make generate` writes this page from the code, and a test fails when they differ.\n" +
		"Rego reads each variable under `input`. Every point also has its own lets, and the pack's `params`, `tables` and `context`.\n\n## Points\n")
	var variables []*schema.Field
	seen := map[string]bool{}
	layer := point.Compile(e.Pack(), []contract.Contract{routing.Contract{}, branch.Contract{}})
	for _, pt := range slices.Concat(layer.Ruleset(0).Points(), layer.Ruleset(1).Points()) {
		p.printf("\n### `%s`\n\nCombines: %s. %s\n\nReads %s.\n", pt.Name, pt.Combine, pt.Doc, codes(pt.Reads))
		var lets []string
		for _, l := range e.Pack().OwnLets {
			if l.Point == pt.Name {
				lets = append(lets, l.Name.Value)
			}
		}
		if lets != nil {
			p.printf("The default pack's lets are %s.\n", codes(lets))
		}
		for _, f := range pt.Variables.Fields {
			if !seen[f.Name] && f.Name != run.Params {
				variables, seen[f.Name] = append(variables, f), true
			}
		}
	}
	p.printf("\n## Variables\n\nA private string is left out of the decision log and of explanations.\n\n")
	p.table(t, "Variable", variables)
	for ; len(p.objects) > 0; p.objects = p.objects[1:] {
		p.printf("\n### %s\n\n", p.objects[0].Name)
		p.table(t, "Field", p.objects[0].Fields)
	}
	p.printf("\n## Params\n\nThose of the default pack, which an extending pack may override.\n\n| Param | Value |\n| --- | --- |\n")
	for _, param := range e.Pack().Params {
		p.printf("| `%s` | %v |\n", param.Name.Value, param.Value)
	}
	p.printf("\n## Word lists\n\nThose of the default pack, to which an extending pack may add.\n\n| List | Role | A match means |\n| --- | --- | --- |\n")
	for _, list := range e.Pack().ReadWords().Lists {
		p.printf("| `%s` | %s | %s |\n", list.Name.Value, list.Role, strings.TrimSpace(list.Description))
	}
	p.printf("\n## Signals\n\nThose of the default pack, which `signalbox fit` replaces.\n\n| Signal | A high sum means |\n| --- | --- |\n")
	for _, signal := range inspect.Vocabulary(e).Signals {
		p.printf("| `%s` | %s |\n", signal.Name, signal.Description)
	}
	p.printf("\n## Functions\n\nEvery point has the same ones.\n\n**CEL** has its operators, and the standard, string and maths functions of cel-go: %s.\n", codes(cel.Functions()))
	p.printf("\n**Rego** has its operators, and only these builtins: %s.\n", codes(rego.Builtins))
	return p.String()
}
