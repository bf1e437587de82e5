package branch_test

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/rules"
)

func TestRefer(t *testing.T) {
	const ask, hard = "{id: ask, then: ask}", "Find the root cause of the deadlock."
	for name, c := range map[string]struct {
		judge, group string
		want         string
	}{
		"a rule asks":          {judge: "{id: ask, when: group == 'primary' && groupRule == 'hard-task', then: ask}", want: branch.Ask},
		"no rule fires":        {judge: "{id: ask, when: group == 'regular', then: ask}", want: branch.Sure},
		"a rule keeps":         {judge: "{id: home, when: latest.length > 0, then: keep}, " + ask, want: branch.Keep},
		"a rule errs":          {judge: "{id: home, when: 1 / history.failedRounds > 0, then: keep}, " + ask, want: branch.Keep},
		"a team's rule chose":  {judge: ask, group: "{id: ours, then: primary}", want: branch.Keep},
		"its rule is advisory": {judge: ask, group: "{id: ours, advisory: true, then: primary}", want: branch.Ask},
		"it left them to pick": {judge: ask, group: "{id: ours, when: latest.length == 0, then: primary}", want: branch.Ask},
	} {
		e := extend(t, "j.yaml", "{point: branch.judge, rules: ["+c.judge+"]}", "g.yaml", "{point: branch.group, rules: ["+c.group+"]}")
		conversation := plain("a", "b", hard)
		conversation.Last = branch.Last{}
		d := e.Decide(conversation)
		points := len(d.Explain().Points)
		if got := d.Refer(); got.Verdict != c.want || d.Err != nil || d.Outcome() != branch.Primary || len(d.Points) != points {
			t.Errorf("%s: got %s and %s (%v), want %s and the rules' answer", name, got.Verdict, d.Outcome(), d.Err, c.want)
		}
		if explained := len(d.Explain().Points) > points; explained != (d.Referral.Result != nil) {
			t.Errorf("%s: the point is explained: %t", name, explained)
		}
	}
}

func TestACopyOfTheDefaultPackSaysWhatAJudgeMayOverrule(t *testing.T) {
	for _, name := range []string{"default", "ours"} {
		files := rules.Default().With(rules.NewFile("own.yaml", []byte(`{point: branch.group, rules: [{id: own, when: latest.text == "Secret.", then: primary}]}`)))
		files = files.With(rules.NewFile("ask.yaml", []byte("{point: branch.judge, rules: [{id: ask, then: ask}]}")))
		for _, f := range files.OfKind(rules.ManifestFile) {
			edited := strings.NewReplacer("name: default", "name: "+name, "files:\n", "files:\n  - own.yaml\n  - ask.yaml\n").Replace(f.Text)
			files = files.With(rules.NewFile(f.Name, []byte(edited)))
		}
		e, err := engine.Compile(rules.Parse(files))
		if err != nil {
			t.Fatal(err)
		}
		for message, want := range map[string]string{"Secret.": branch.Keep, "Find the root cause of the deadlock.": branch.Ask} {
			if got := e.Decide(plain("a", "b", message)).Refer().Verdict; got != want {
				t.Errorf("in a copy named %s, %q gets %s, want %s", name, message, got, want)
			}
		}
	}
}

func TestFinalRuleIsNotReferred(t *testing.T) {
	conversation := plain("a", "b", "Find the root cause of the deadlock.")
	var chose string
	for firing := range extend(t).Decide(conversation).Fired() {
		chose = firing.Rule.ID
	}
	e, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("j.yaml", []byte("{point: branch.judge, rules: [{id: ask, then: ask}]}")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: default, files: [j.yaml], final: ["+chose+"]}")),
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := e.Decide(conversation).Refer().Verdict; got != branch.Keep {
		t.Errorf("got %s for a choice by the final rule %s", got, chose)
	}
}

func TestAdopt(t *testing.T) {
	e := extend(t, "g.yaml", "{point: branch.group, rules: [{id: ours, description: Ours., when: category == 'legal', then: primary}]}")
	conversation := func(form branch.Form, stage int, offer ...branch.Choice) *branch.Conversation {
		c := plain("a", "b", "Hello.")
		c.Form, c.Last.Rounds = form, stage
		if offer != nil {
			c.Offer, c.Last.RanIn = offer, offer[0].ID
		}
		return c
	}
	groups, first := conversation(branch.Groups, 1), conversation(branch.Groups, 0)
	categories := conversation(branch.Categories, 1, branch.Choice{ID: "x", TwoGroups: true}, branch.Choice{ID: "y"}, branch.Choice{ID: "legal", TwoGroups: true})
	branches := conversation(branch.Branches, 1, branch.Choice{ID: "haiku"}, branch.Choice{ID: "opus"}, branch.Choice{ID: "z"})
	const scored, decided = `"assessment":{"score":1,"partial":false}`, `"reason":"The judge decided.`
	for _, c := range []struct {
		asked      *branch.Conversation
		body, want string
	}{
		{groups, `{"reason":"secret","group":"primary",` + scored + `}`, `{"group":"primary",` + scored + `,` + decided + ` secret"}`},
		{categories, `{"group":"regular","category":"y"}`, `{"group":"regular","category":"y",` + decided + `"}`},
		{categories, `{"group":"regular","category":"legal"}`, `{"group":"primary","category":"legal",` + decided + ` Ours."}`},
		{branches, `{"branch_id":"opus"}`, `{"branch_id":"opus"}`},
		{branches, `{"branch_id":"z","assessment":{"score":0,"partial":true,"reason":"secret"}}`, `{"branch_id":"z","assessment":{"score":0,"partial":true,` + decided + ` secret"}}`},

		{groups, ``, "the input is empty"},
		{groups, `<html>secret`, "expected valid JSON"},
		{groups, "\ufeff" + `{"group":"primary"}`, "byte-order mark"},
		{groups, `{"group":"primary"}{}`, "nothing after"},
		{groups, `{"group":"primary"}` + strings.Repeat(" ", 64<<10), "over 64 KiB"},
		{groups, `{}`, "group: missing"},
		{groups, `{"group":"secret"}`, "a group that was not offered"},
		{groups, `{"group":"primary","secret":1}`, "*: unknown field"},
		{groups, `{"group":"primary","group":"primary"}`, "repeated field"},
		{groups, `{"group":"primary","category":"smart_saving"}`, "category: unknown field"},
		{groups, `{"group":"primary","reason":null}`, "reason: expected a string"},
		{groups, `{"group":"primary","reason":" "}`, "not blank"},
		{groups, fmt.Sprintf(`{"group":"primary","reason":"%1025s"}`, "x"), "at most 1,024"},
		{groups, `{"group":"primary","assessment":null}`, "expected an object"},
		{groups, `{"group":"primary","assessment":{"score":1}}`, `{"group":"primary",` + decided},
		{groups, `{"group":"primary","assessment":{"score":1.1,"partial":false}}`, `{"group":"primary",` + decided},
		{groups, `{"group":"primary","assessment":{"score":"1","partial":false}}`, `{"group":"primary",` + decided},
		{groups, `{"group":"primary","assessment":{"score":1,"partial":false,"reason":"x"}}`, `{"group":"primary",` + decided},
		{first, `{"group":"primary",` + scored + `}`, `{"group":"primary",` + decided},
		{categories, `{"category":"y"}`, `{"group":"regular","category":"y",` + decided},
		{categories, `{"category":"x"}`, "a group that was not offered"},
		{categories, `{"group":"regular"}`, "category: missing"},
		{categories, `{"group":"regular","category":"secret"}`, "not offered"},
		{categories, `{"group":"primary","category":"y"}`, `{"group":"regular","category":"y",` + decided},
		{categories, `{"group":"regular","category":"y",` + scored + `}`, `{"group":"regular","category":"y",` + decided},
		{branches, `{"branch_id":"smart_saving"}`, "not offered"},
		{branches, `{"branch_id":"opus","reason":"x"}`, "unknown field"},
	} {
		d := e.Decide(c.asked)
		before := string(d.AppendJSON(nil))
		var got, logged string
		if judged, err := d.Adopt([]byte(c.body)); err != nil {
			got, logged = err.Error(), err.Error()
		} else {
			got, logged = string(judged.AppendJSON(nil)), string(judged.AppendLogged(nil))
		}
		if !strings.Contains(got, c.want) || strings.Contains(logged, "secret") || string(d.AppendJSON(nil)) != before {
			t.Errorf("%.80s:\n got %s\nwant %s\n log %s", c.body, got, c.want, logged)
		}
	}
}
