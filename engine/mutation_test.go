package engine_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A passage is some CEL or Rego of a pack, with a way to load another in its place.
type passage struct {
	rules.Text
	pack func(text string) rules.Files
}

// passagesOf returns a pack's own lets, rules and modules. Each let and rule is
// loaded alone, in a layer over the pack, so that the rest is compiled once.
func passagesOf(files rules.Files, pack *rules.Pack) (passages []passage) {
	over := func(point string, lets, rule map[string]string) rules.Files {
		rule["id"] = "mutant"
		return files.Under(rules.Files{
			rules.NewFile("mutant.yaml", must(json.Marshal(map[string]any{"point": point, "let": lets, "rules": []any{rule}}))),
			rules.NewFile("pack.yaml", []byte("{format: 1, name: mutant, revision: r1, extends: ../base, files: [mutant.yaml]}")),
		})
	}
	rulesAt := map[string]map[string]string{}
	for _, rule := range pack.Rules {
		texts := map[string]rules.Text{"when": rule.When, "rego": rule.Rego, "then": rule.Then, "pick": rule.Pick, "add": rule.Add}
		written := map[string]string{}
		for _, key := range []string{"when", "rego", "then", "pick", "add"} {
			if texts[key].Value == "" {
				continue
			}
			written[key] = texts[key].Value
			if pack.LayerOf(rule) == pack {
				passages = append(passages, passage{texts[key], func(text string) rules.Files {
					changed := maps.Clone(written)
					changed[key] = text
					return over(rule.Point, nil, changed)
				}})
			}
		}
		rulesAt[rule.Point] = written
	}
	for _, let := range pack.OwnLets {
		passages = append(passages, passage{let.Expr, func(text string) rules.Files {
			return over(let.Point, map[string]string{"mutant": text}, rulesAt[let.Point])
		}})
	}
	for _, f := range pack.Files.OfKind(rules.RegoFile) {
		passages = append(passages, passage{rules.Text{Value: f.Text, At: f.At(1, 1)}, func(text string) rules.Files {
			return files.With(rules.NewFile(f.Name, []byte(text)))
		}})
	}
	return passages
}

// namesOf returns the enumerated values that a pack's rules can meet, and the names that they can read.
func namesOf(pack *rules.Pack) (values, variables []string) {
	variables = []string{"input", "params", "tables", "context"}
	for _, facts := range []reflect.Type{reflect.TypeFor[routing.Facts](), reflect.TypeFor[branch.Facts]()} {
		t := schema.Of(facts, nil)
		t.Walk(func(t *schema.Type) { values = append(values, t.OneOf...) })
		variables = append(variables, t.Names()...)
	}
	for _, fact := range pack.Context {
		values = append(values, fact.Values...)
	}
	for _, layer := range pack.Layers() {
		for _, let := range layer.OwnLets {
			variables = append(variables, let.Name.Value)
		}
	}
	return values, variables
}

// lexeme matches a comment, a string, a number, or a name with the dot before it and the bracket after it.
var lexeme = regexp.MustCompile(`(?://|#).*|"[^"]*"|'[^']*'|\x60[^\x60]*\x60|\d[\w.]*|\.?[A-Za-z_]\w*\(?`)

// wordsIn returns the span of each field, variable and enumerated value in some CEL or Rego.
func wordsIn(source string, values, variables []string) (spans [][2]int) {
	for _, span := range lexeme.FindAllStringIndex(source, -1) {
		text := source[span[0]:span[1]]
		switch quoted := strings.Trim(text, `"'`); {
		case strings.HasSuffix(text, "("):
		case text[0] == '.':
			spans = append(spans, [2]int{span[0] + 1, span[1]})
		case quoted != text && slices.Contains(values, quoted):
			spans = append(spans, [2]int{span[0] + 1, span[1] - 1})
		case slices.Contains(variables, text), text == source && slices.Contains(values, text):
			spans = append(spans, [2]int(span))
		}
	}
	return spans
}

// misspell drops, doubles or changes one letter, and gives no word that a text has.
func misspell(random *rand.Rand, right, text string) string {
	for {
		i := random.IntN(len(right))
		wrong := right[:i] + []string{"", right[i:i+1] + right[i:i+1], "q"}[random.IntN(3)] + right[i+1:]
		if !strings.Contains(text, wrong) {
			return wrong
		}
	}
}

func TestEveryMisspellingOfAShippedRuleIsRefused(t *testing.T) {
	folders := []string{"../conformance/testdata/rego"}
	err := filepath.WalkDir("../policies", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "pack.yaml" {
			folders = append(folders, filepath.Dir(path))
		}
		return err
	})
	if err != nil || len(folders) < 6 {
		t.Fatal(folders, err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			files := must(rules.Read(folder))
			pack, random, mutants := rules.Parse(files), rand.New(rand.NewPCG(12, 0)), 0
			values, variables := namesOf(pack)
			known := fmt.Sprint(values, variables)
			for _, f := range pack.AllFiles() {
				known += f.Text
			}
			var sound *engine.Engine
			for _, p := range passagesOf(files, pack) {
				sound = must(engine.Compile(rules.Parse(p.pack(p.Value))))
				for _, span := range wordsIn(p.Value, values, variables) {
					right := p.Value[span[0]:span[1]]
					wrong := misspell(random, right, known)
					if _, err := engine.Compile(rules.Parse(p.pack(p.Value[:span[0]] + wrong + p.Value[span[1]:]))); err == nil {
						t.Errorf("%s: %q loads in the place of %q", p.At, wrong, right)
					}
					mutants++
				}
				runtime.KeepAlive(sound) // and with it the compiled pack
			}
			if mutants == 0 {
				t.Error("no mutants")
			}
			t.Logf("%d mutants", mutants)
		})
	}
}
