package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/internal/schema"
	"signalbox/engine/point"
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

func (p *page) spell(t *schema.Type) string {
	var s string
	switch {
	case t.Counts:
		return "an int for each [word list](#word-lists)"
	case t.Kind == schema.Object:
		if !strings.Contains(p.String(), "["+t.Name+"]") {
			p.objects = append(p.objects, t)
		}
		return fmt.Sprintf("[%s](#%s)", t.Name, strings.ToLower(t.Name))
	case t.Kind == schema.List:
		return "list of " + p.spell(t.Elem)
	case t.Kind == schema.Map:
		return "map of " + p.spell(t.Elem)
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
		if p.printf("| `%s` | %s | %s |\n", f.Name, p.spell(f.Type), f.Doc); f.Doc == "" {
			t.Errorf("%s has no doc tag", f.Name)
		}
	}
}

func reference(t *testing.T, e *engine.Engine) string {
	var p page
	p.printf("# Reference\n\nEverything that a rule can read and call. `make generate` writes this page from the code, and a test fails when they differ.\n" +
		"Rego reads each variable under `input`. Every point also has `params`, and its own lets.\n\n## Points\n")
	var variables []*schema.Field
	seen := map[string]bool{}
	for _, pt := range e.Points() {
		p.printf("\n### `%s`\n\nCombines: %s. %s\n\nReads %s.\n", pt.Name, pt.Combine, pt.Doc, codes(pt.Reads.Names()))
		var lets []string
		for _, l := range e.Pack().Lets {
			if l.Point == pt.Name {
				lets = append(lets, l.Name.Value)
			}
		}
		if lets != nil {
			p.printf("The default pack's lets are %s.\n", codes(lets))
		}
		for _, f := range pt.Reads.Fields {
			if !seen[f.Name] {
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
	for _, list := range e.Pack().Words.Lists {
		p.printf("| `%s` | %s | %s |\n", list.Name.Value, list.Role, strings.TrimSpace(list.Description))
	}
	p.printf("\n## Functions\n\nEvery point has the same ones.\n\n**CEL** has its operators, and the standard, string and maths functions of cel-go: %s.\n", codes(point.CELFunctions()))
	p.printf("\n**Rego** has its operators, and only these builtins: %s.\n", codes(point.RegoBuiltins))
	return p.String()
}
