package launch_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/launch"
)

const now = 1800000000

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var standard = string(must(os.ReadFile("../../policies/examples/reviewed-policies/policies/standard.policy.json")))

// writePack writes a layer with some more keys for its manifest, some launch rules and perhaps a policy.
func writePack(t *testing.T, extends, manifest, rules, policy string) string {
	dir := t.TempDir()
	files := map[string]string{}
	if rules != "" {
		files["launch.yaml"], manifest = "point: routing.launch\nrules:\n"+rules, manifest+"\nfiles: [launch.yaml]"
	}
	if policy != "" {
		files["standard.policy.json"] = policy
	}
	if extends != "default" && extends != "none" {
		extends = must(filepath.Rel(dir, extends))
	}
	files["pack.yaml"] = fmt.Sprintf("format: 1\nname: p%s\nrevision: r1\nextends: %s\n%s\n", filepath.Base(dir), extends, manifest)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func body(model string) []byte {
	facts := launch.Facts{
		Launch: launch.Launch{Harness: "codex", Model: &model, Depth: new(int64(1))},
		Quota:  launch.Quota{Short: new(80.0), Weekly: new(80.0), ObservedAt: new(int64(now))},
	}
	return facts.Body()
}

func ask(e *engine.Engine, model, policy string) *engine.Decision {
	return e.Answer(engine.Parse(engine.Launch, body(model), now, policy))
}

func TestAnswers(t *testing.T) {
	const noOwl = "- {id: a, when: 'launch.model == \"owl-5.2\"', then: NO_OWL"
	for name, c := range map[string]struct{ extends, manifest, rules, model, policy, want string }{
		"no policy and no rule":       {want: "DENY NO_RULE"},
		"only a rule that has ended":  {rules: noOwl + ", until: 2020-01-01}", want: "DENY NO_RULE"},
		"only a rule for a policy":    {rules: "- {id: a, when: 'hasPolicy && !policy.enabled', then: A}", want: "DENY NO_RULE"},
		"no launch rules at all":      {extends: "none", policy: "standard", want: "DENY RULE_ERROR"},
		"a rule that doesn't fire":    {rules: noOwl + "}", want: "SILENT"},
		"a rule that fires":           {rules: noOwl + "}", model: "owl-5.2", want: "DENY NO_OWL"},
		"a rule that only warns":      {rules: noOwl + ", enforceFrom: 2030-01-01}", model: "owl-5.2", want: "SILENT (warns NO_OWL)"},
		"a rule that wants a policy":  {rules: "- {id: a, when: 'policy.name == null', then: NAME_ONE}", want: "DENY NAME_ONE"},
		"an unknown value":            {rules: `- {id: a, when: 'launch.agent.startsWith("x")', then: A}`, want: "DENY RULE_ERROR"},
		"a list of a missing policy":  {rules: `- {id: a, when: 'launch.model in policy.deniedModelTerms', then: A}`, want: "DENY RULE_ERROR"},
		"a limit of a missing policy": {rules: `- {id: a, when: 'launch.depth < policy.limits.maxDepth', then: A}`, want: "DENY RULE_ERROR"},
		"a cloud's model id":          {rules: noOwl + "}", model: "arn:aws:bedrock:eu-west-1:1:inference-profile/eu.heron@1[1m]", want: "SILENT"},
		"a model id that is too long": {rules: noOwl + "}", model: strings.Repeat("x", 257), want: "INVALID INVALID_INPUT"},
		"a policy":                    {policy: "standard", want: "SILENT"},
		"a policy and a rule":         {policy: "standard", rules: noOwl + "}", model: "owl-5.2", want: "DENY NO_OWL"},
		"a policy that is not there":  {policy: "other", rules: noOwl + "}", want: "DENY POLICY_UNRESOLVED"},
		"an alias":                    {policy: "standard", model: "heron", want: "DENY MODEL_MISMATCH"},
		"a mapped alias":              {policy: "standard", model: "heron", manifest: "params: {modelAliases: {heron: heron-4.0}}", want: "SILENT"},
		"an alias of another model":   {policy: "standard", model: "heron", manifest: "params: {modelAliases: {heron: heron-5}}", want: "DENY MODEL_MISMATCH"},
		"an alias with a denied term": {policy: "standard", model: "preview", manifest: "params: {modelAliases: {preview: heron-4.0}}", want: "DENY MODEL_MISMATCH"},
	} {
		t.Run(name, func(t *testing.T) {
			e := must(engine.Load(writePack(t, cmp.Or(c.extends, "default"), c.manifest, c.rules, standard)))
			d := ask(e, cmp.Or(c.model, "heron-4.0"), c.policy)
			if d.Summary() != c.want {
				t.Fatalf("got %s (%v), want %s", d.Summary(), d.Err, c.want)
			}
			if d.Problems != nil {
				return
			}
			if again := must(e.Replay(must(d.Record(nil).Request()))); again.Summary() != c.want {
				t.Errorf("its record gives %s", again.Summary())
			}
		})
	}
}

func TestNoRuleMayGiveOurReasons(t *testing.T) {
	for _, reason := range []string{"NO_RULE", "RULE_ERROR", "allow"} {
		if _, err := engine.Load(writePack(t, "default", "", "- {id: a, then: "+reason+"}", "")); err == nil {
			t.Errorf("a rule may give %s", reason)
		}
	}
}

func TestFinalRulesJudgeATeamsOwnPolicy(t *testing.T) {
	baseline := writePack(t, "default", "final: [routing.launch]", "", "")
	team := must(engine.Load(writePack(t, baseline, "params: {modelAliases: {heron: heron-4.0}}", "", standard)))
	for model, want := range map[string]string{"heron-4.0": "SILENT", "other": "DENY MODEL_MISMATCH", "heron": "DENY MODEL_MISMATCH"} {
		if got := ask(team, model, "standard").Summary(); got != want {
			t.Errorf("%s: got %s, want %s", model, got, want)
		}
	}
}

func TestARequestMayBringAPolicy(t *testing.T) {
	e := must(engine.Default())
	with := func(policy string) []byte { return append([]byte(`{"policy":`+policy+`,`), body("other")[1:]...) }
	d := e.Answer(engine.ParseLine("", with(standard), now, ""))
	again := must(e.Replay(must(d.Record(nil).Request())))
	if got := string(again.AppendJSON(nil)); got != `{"decision":"DENY","reasons":["MODEL_MISMATCH"]}` {
		t.Errorf("got %s", got)
	}
	if engine.Parse(engine.Launch, with(standard), now, "standard").Problems == nil {
		t.Error("it may name one as well")
	}
	if engine.Parse(engine.Launch, with(strings.Replace(standard, "heron-4.0", "latest", 1)), now, "").Problems == nil {
		t.Error("its policy is not validated")
	}
}

func TestABaselineInServiceJudgesAsItIsNow(t *testing.T) {
	dir := writePack(t, "default", "", "- {id: a, final: true, when: 'launch.model == \"old\"', then: A}", standard)
	team := must(engine.Load(writePack(t, dir, "", "", "")))
	for name, change := range map[string][2]string{"launch.yaml": {"old", "owl-5.2"}, "standard.policy.json": {"heron-4.0", "heron-5"}} {
		text := strings.Replace(string(must(os.ReadFile(filepath.Join(dir, name)))), change[0], change[1], 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	under := must(team.Under(must(engine.Load(dir))))
	for model, want := range map[string]string{"owl-5.2": "DENY A", "heron-4.0": "DENY MODEL_MISMATCH", "heron-5": "SILENT"} {
		if got := ask(under, model, "standard").Summary(); got != want {
			t.Errorf("%s: got %s, want %s", model, got, want)
		}
	}
}
