package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// layer writes one layer over a parent, or over the default pack. Files are pairs of a name and a text.
func layer(parent rules.Files, name, manifest string, files ...string) rules.Files {
	texts, extends, listed := map[string]string{}, "../parent", []string{}
	for i := 0; i < len(files); i += 2 {
		texts[files[i]] = files[i+1]
		if !strings.HasSuffix(files[i], ".json") {
			listed = append(listed, files[i])
		}
	}
	if parent == nil {
		extends = "default"
	}
	texts["pack.yaml"] = fmt.Sprintf("format: 1\nname: %s\nrevision: r\nextends: %s\nfiles: [%s]\n%s\n", name, extends, strings.Join(listed, ", "), manifest)
	if parent == nil {
		return layerOf(texts)
	}
	return parent.Under(layerOf(texts))
}

func holds(list string) string      { return "point: routing.holds\nrules: [" + list + "]" }
func escalation(list string) string { return "point: routing.escalation\nrules: [" + list + "]" }

func compiled(t *testing.T, files rules.Files) *engine.Engine {
	t.Helper()
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The built-in request is decided on 2027-01-15.
func TestAnInheritedRuleAppliesWheneverItsWaiverIsNotInForce(t *testing.T) {
	org := layer(nil, "org", "", "a.yaml", holds("{id: stop, then: STOP}"))
	waiver := func(keys string) string {
		return holds("{id: stop, replaces: true, when: task.depth > 5, then: DEEP, " + keys + "}")
	}
	ended := layer(org, "unit", "", "a.yaml", waiver("until: 2027-01-14"))
	for name, c := range map[string]struct {
		pack rules.Files
		want string
	}{
		"in force":               {layer(org, "team", "", "a.yaml", waiver("until: 2027-01-15")), "RECOMMEND"},
		"ended":                  {ended, "STOP"},
		"not yet enforced":       {layer(org, "team", "", "a.yaml", waiver("enforceFrom: 2027-01-16")), "STOP"},
		"between its dates":      {layer(org, "team", "", "a.yaml", waiver("enforceFrom: 2027-01-15, until: 2027-01-15")), "RECOMMEND"},
		"renewed by a team":      {layer(ended, "team", "", "a.yaml", waiver("until: 2027-02-01")), "RECOMMEND"},
		"renewed, and ended too": {layer(ended, "team", "", "a.yaml", waiver("until: 2027-01-14")), "STOP"},
		"disabled with its rule": {layer(ended, "team", "disable: [stop]"), "RECOMMEND"},
		"replaced for good":      {layer(ended, "team", "", "a.yaml", waiver("owner: us")), "RECOMMEND"},
	} {
		if got := routed(compiled(t, c.pack), "{}").Summary(); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	whole := compiled(t, layer(org, "team", "", "a.yaml", holds("{id: stop, replaces: true, when: 'false', then: STOP, until: 2027-02-01}")))
	if hidden := inspect.Unreachable(whole); hidden != nil {
		t.Errorf("a waiver of the whole rule is taken for a mistake: %v", hidden)
	}
	final := layer(org, "unit", "", "a.yaml", waiver("until: 2027-01-14, final: true"))
	if _, err := engine.Compile(rules.Parse(layer(final, "team", "disable: ['org:stop']"))); err == nil || !strings.Contains(err.Error(), "is final") {
		t.Errorf("the rule behind a final waiver can be disabled: %v", err)
	}
}

func TestNoLaterLayerDecidesAtAFinalPoint(t *testing.T) {
	org := layer(nil, "org", "final: [routing.escalation]", "a.yaml", holds("{id: work, final: true, when: class == 'workhorse', then: WORK}"))
	team := compiled(t, layer(org, "team", "", "a.yaml", escalation("{id: lighter, then: support}")))
	if got := routed(team, "{}").Summary(); got != "HOLD workhorse heron-4.0 WORK" {
		t.Errorf("got %s", got)
	}
	if hidden := inspect.Unreachable(team); len(hidden) != 1 || !strings.Contains(hidden[0].Why, "org makes routing.escalation final") {
		t.Errorf("got %v", hidden)
	}
}

func TestABaselineInServiceAppliesAsItIsNow(t *testing.T) {
	const quiet, loud = "{id: a, final: true, when: task.depth > 5, then: A}", "{id: a, final: true, then: A}"
	org := func(manifest string, files ...string) rules.Files { return layer(nil, "org", manifest, files...) }
	limit := holds("{id: a, final: true, when: task.activeMinutes > params.limit, then: A}")
	open := holds("{id: a, when: task.activeMinutes > params.limit, then: A}")
	for name, c := range map[string]struct {
		was, is       rules.Files
		team, context string
		want          string
	}{
		"a new hold":          {was: org(""), is: org("", "a.yaml", holds(loud)), want: "HOLD workhorse heron-4.0 A"},
		"a stricter one":      {was: org("", "a.yaml", holds(quiet)), is: org("", "a.yaml", holds(loud)), want: "HOLD workhorse heron-4.0 A"},
		"a looser one":        {was: org("", "a.yaml", holds(loud)), is: org("", "a.yaml", holds(quiet)), want: "RECOMMEND"},
		"one that is gone":    {was: org("", "a.yaml", holds(loud)), is: org(""), want: "RECOMMEND"},
		"a new param":         {was: org("params: {limit: 9}", "a.yaml", limit), is: org("params: {limit: 1}", "a.yaml", limit), team: "params: {limit: 99}", want: "HOLD"},
		"one that was off":    {was: org(""), is: org("final: [policy-disabled]", "a.yaml", holds("{id: policy-disabled, replaces: true, then: OFF}")), team: "disable: [policy-disabled]", want: "OFF"},
		"no longer final":     {was: org("params: {limit: 9}", "a.yaml", limit), is: org("params: {limit: 9}", "a.yaml", open), team: "params: {limit: 1}", want: "HOLD"},
		"a newly final class": {was: org(""), is: org("", "a.yaml", escalation("{id: up, final: true, then: diagnosis}")), want: " diagnosis "},
		"a new fact": {
			was: org(""), is: org("context: {repo: {type: string, logged: true}}", "a.yaml", holds("{id: a, final: true, when: context.repo == 'ledger', then: A}")),
			team: "context: {spend: {type: int, logged: true}}", context: `"spend":1,"repo":"ledger"`, want: "HOLD workhorse heron-4.0 A",
		},
		"a new value of a fact": {
			was: org("context: {team: {type: string, values: [a], logged: true}}"), is: org("context: {team: {type: string, values: [a, b], logged: true}}"),
			context: `"team":"b"`, want: "RECOMMEND",
		},
		"a newly required fact": {
			was: org(""), is: org("context: {repo: {type: string, required: true}}", "a.yaml", holds("{id: a, final: true, when: context.repo == 'ledger', then: A}")), want: "INVALID",
		},
	} {
		for _, between := range []rules.Files{c.was, layer(c.was, "unit", "", "u.yaml", holds("{id: u, final: true, when: task.depth > 7, then: U}"))} {
			team := must(compiled(t, layer(between, "team", c.team)).Under(compiled(t, c.is)))
			d := routed(team, "{"+c.context+"}")
			if !strings.Contains(d.Summary(), c.want) {
				t.Errorf("%s: got %s %s, want %s", name, d.Summary(), d.Cause(), c.want)
			}
			if d.Explain(); d.Problems != nil {
				continue
			}
			if again, err := team.Replay(must(d.Record(nil).Request())); err != nil || again.Summary() != d.Summary() {
				t.Errorf("%s: the replay differs: %v", name, err)
			}
		}
	}
	if _, err := must(engine.Default()).Under(compiled(t, org(""))); err == nil {
		t.Error("a pack that doesn't inherit the baseline is taken")
	}
}

func TestABaselinesPolicyAppliesAsItIsNow(t *testing.T) {
	request := baseRequest(t)
	policy, _, _ := strings.Cut(strings.SplitN(string(packtest.BaseRequest), `"policy":`, 2)[1], `"task"`)
	policy = strings.TrimRight(policy, ", \n")
	team := compiled(t, layer(layer(nil, "org", "", "standard.policy.json", policy), "team", ""))
	live := compiled(t, layer(nil, "org", "", "standard.policy.json", strings.Replace(policy, `"enabled": true`, `"enabled": false`, 1)))
	if alone, under := team.Route(*request, "standard"), must(team.Under(live)).Route(*request, "standard"); alone.Outcome() != "RECOMMEND" || under.Outcome() != "HOLD" {
		t.Errorf("got %s alone, and %s under the baseline", alone.Summary(), under.Summary())
	}
}

// The final rules of guardedBaseline reach a team that holds a revision in which nothing was final.
func TestNoChildOfAnOlderRevisionGetsRoundAFinalRule(t *testing.T) {
	older, baseline := baselineFiles(false), compiled(t, baselineFiles(true))
	requests, tried := randomRequests(rand.New(rand.NewPCG(20, 20)), 20), 0
	for _, way := range waysRound() {
		child, err := engine.Compile(rules.Parse(childOf(older, way)))
		if err != nil {
			continue
		}
		if how := escape(t, baseline, must(child.Under(baseline)), requests); how != "" {
			t.Errorf("%+v: %s", way, how)
		}
		tried++
	}
	if tried < 30 {
		t.Errorf("only %d children load", tried)
	}
}

func TestAFactIsRequiredOnlyOfTheContractThatCanReadIt(t *testing.T) {
	const declared = "context: {team: {type: string, required: true}}"
	chat := &branch.Conversation{Unrouted: true, Latest: []branch.Part{{Value: []byte("Fix the typo.")}}}
	for name, c := range map[string]struct {
		rule            string
		routing, branch bool
	}{
		"a hold":        {holds("{id: a, when: context.team == 'x', then: A}"), true, false},
		"a let":         {"point: routing.holds\nlet: {all: context}\nrules: [{id: a, when: all.team == 'x', then: A}]", true, false},
		"a branch rule": {"point: branch.judge\nrules: [{id: a, when: context.team == 'x', then: keep}]", false, true},
		"only the log":  {holds("{id: a, when: task.depth > 5, then: A}"), true, false},
	} {
		e := compiled(t, layer(nil, "org", declared, "a.yaml", c.rule))
		routing, turn := routed(e, "{}"), e.Answer(engine.NewRequest(chat, time.Now().Unix()))
		if routing.Problems != nil != c.routing || turn.Problems != nil != c.branch || routing.Err != nil || turn.Err != nil {
			t.Errorf("read by %s: routing gives %s, and branch choice %s", name, routing.Summary(), turn.Summary())
		}
	}
}

func TestAGlobNeverQuietlyStopsAtADot(t *testing.T) {
	for call, want := range map[string]string{
		`"heron*", []`: "RULE_ERROR", `"heron*", null`: "MINE", `"heron*", ["."]`: "RECOMMEND", `"heron-4.*", []`: "MINE", `"egret*", []`: "RECOMMEND",
	} {
		e := compiled(t, layer(nil, "org", "", "a.yaml", holds("{id: a, rego: data.a.hit, then: MINE}"), "a.rego", "package a\nhit if glob.match("+call+", input.route.model)"))
		if got := routed(e, "{}").Summary(); !strings.Contains(got, want) {
			t.Errorf("glob.match(%s, …): got %s, want %s", call, got, want)
		}
	}
}

func TestOnlyRulesPairBranches(t *testing.T) {
	none := compiled(t, layer(nil, "org", "disable: [branches-name-work, branch-has-no-strength, branches-name-strength]"))
	if got := none.Answer(chatAbout("readme", pairOffer)); engine.As[*branch.Answer](got).Answer.Category == branch.SmartSaving {
		t.Errorf("with every pair rule disabled, got %s", got.Summary())
	}
	stored := must(engine.Load("../conformance/testdata/released/38f78f9/packs/default")).Answer(chatAbout("readme", pairOffer))
	if paired := stored.Explain().Points[0]; string(paired.Value) != `"groups"` || len(paired.Fired) != 1 {
		t.Errorf("a pack from before the point gives %+v", paired)
	}
}

func TestAFactThatTheTeamDeclaresOtherwiseIsReplayed(t *testing.T) {
	team := compiled(t, layer(layer(nil, "org", ""), "team", "context: {spend: {type: string, logged: true}}"))
	live := compiled(t, layer(nil, "org", "context: {spend: {type: double, logged: true}}",
		"a.yaml", holds("{id: a, final: true, when: context.spend != null && context.spend > 5.0, then: A}")))
	e := must(team.Under(live))
	d := e.Route(*baseRequest(t), "", engine.ContextValue{Name: "spend", Value: "9"})
	if again, err := e.Replay(must(d.Record(nil).Request())); err != nil || d.Outcome() != "HOLD" || again.Summary() != d.Summary() {
		t.Errorf("got %s, and on replay %v", d.Summary(), err)
	}
}
