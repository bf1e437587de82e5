package rego_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	opa "github.com/open-policy-agent/opa/v1/rego"

	"signalbox/engine/packtest"
)

// The guards may turn an answer into an error, and never into the other answer.
func TestSoundRulesMeanWhatTheyDoInStockRego(t *testing.T) {
	sound, err := os.ReadFile("lint/testdata/sound.txt")
	if err != nil {
		t.Fatal(err)
	}
	changes := []string{
		"",
		"task: {class: support, depth: 1, children: 1, reversible: false, sensitiveInvariants: true, contractClear: false}, snapshot.runtime: gone",
		"task: {class: deepRefactor, depth: 2, writeRequired: false}, policy.runtimes.desk: {role: observer, expiresAt: 5}, snapshot.model: owl-1",
	}
	answers := map[string]int{}
	for module := range strings.SplitSeq(string(sound), "---\n") {
		for _, variant := range eachDefinition(module) {
			e, err := compile(variant, map[string]string{"team_test.rego": "package all\ntest_all if data.team"})
			if err != nil {
				t.Fatalf("%s\n%v", variant, err)
			}
			for _, with := range changes {
				d := e.Answer(request(t, with, "team=payments repository=core spend=20 urgent=true"))
				got := outcome(d)
				if d.Err != nil {
					answers["errs"]++
					continue
				}
				answers[got]++
				if want := stockOutcome(t, variant, caseOf(t, with).Body); got != want {
					t.Errorf("%s\nwith {%s}: got %s, and stock Rego %s", variant, with, got, want)
				}
			}
		}
	}
	if len(answers) != 3 || min(answers["fires"], answers["passes"]) < 100 || answers["errs"] > 20 {
		t.Errorf("the answers are too much alike: %v", answers)
	}
}

func TestNoEditOfAModuleMakesTheCheckerFail(t *testing.T) {
	sound, err := os.ReadFile("lint/testdata/sound.txt")
	if err != nil {
		t.Fatal(err)
	}
	random, modules, r := rand.New(rand.NewPCG(12, 0)), strings.Split(string(sound), "---\n"), request(t, "", "")
	word := regexp.MustCompile(`"[^"]*"|[\w.]+`)
	words := append(word.FindAllString(string(sound), -1), "_", "[]", "{}", "set()", "null", "data", "input", "[x, _]", "f()")
	loaded := 0
	for range 500 {
		module := modules[random.IntN(len(modules))]
		spans := word.FindAllStringIndex(module, -1)
		span := spans[random.IntN(len(spans))]
		module = module[:span[0]] + words[random.IntN(len(words))] + module[span[1]:]
		if e, err := compile(module); err == nil {
			loaded++
			if got := outcome(e.Answer(r)); strings.Contains(got, "OPA failed") || strings.Contains(got, "built-in") {
				t.Errorf("%s\n%s", module, got)
			}
		}
	}
	if loaded == 0 {
		t.Error("none loaded")
	}
}

// eachDefinition returns a module once for each definition of hold, with the others renamed.
func eachDefinition(module string) (variants []string) {
	parts := strings.Split("\n"+module, "\nhold if ")
	for i := 1; i < len(parts); i++ {
		variants = append(variants, strings.Join(parts[:i], "\nother if ")+"\nhold if "+strings.Join(parts[i:], "\nother if "))
	}
	return variants
}

// stockOutcome asks OPA alone, which works out the input from the request too.
func stockOutcome(t *testing.T, module string, body []byte) string {
	query := fmt.Sprintf(`
		request := %s
		route := request.policy.routes[request.task.class]
		data.team.hold with input as object.union(request, {
			"now": %d, "stated": request.task.class, "class": request.task.class, "route": route, "runtime": request.policy.runtimes[route.runtime],
			"params": {"efforts": ["low"], "cap": "medium", "depths": {"support": 1}, "role": "any", "none": []},
			"tables": {"budgets": {"payments": {"limit": 10, "owner": "ann"}}, "protected": ["core"], "frozen": {"core": true, "docs": false}},
			"context": {"team": "payments", "repository": "core", "spend": 20, "urgent": true},
			"untyped": {"anything": [1]}
		})`, body, packtest.BaseNow)
	results, err := opa.New(opa.Query(query), opa.Module("team.rego", "package team\n"+module)).Eval(t.Context())
	switch {
	case err != nil:
		return err.Error()
	case len(results) > 0:
		return "fires"
	}
	return "passes"
}
