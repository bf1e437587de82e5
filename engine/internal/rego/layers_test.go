package rego_test

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// layer returns a pack whose one hold is the Rego rule data.NAME.hold.
func layer(name, extends, listed string) map[string]string {
	return map[string]string{
		"pack.yaml": fmt.Sprintf("{format: 1, name: %s, revision: r1, extends: %s, files: [a.yaml, %s]}", name, extends, listed),
		"a.yaml":    fmt.Sprintf("{point: routing.holds, rules: [{id: %s, rego: data.%[1]s.hold, then: %s}]}", name, strings.ToUpper(name)),
	}
}

// told returns the reasons for the built-in request, or the problems.
func told(t *testing.T, files rules.Files) string {
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(e.Answer(request(t, "", " ")).Answer.(*routing.Result).Reasons)
}

func TestEveryModuleIsUsedAndCannotBeLostUnseen(t *testing.T) {
	const deep, writes = "package team\nhold if input.task.depth > 0\n", "package team\nhold if input.task.writeRequired\n"
	const helper = deep + "spare if input.task.reversible\n"
	for _, c := range []struct {
		listed  string
		modules map[string]string
		want    string
	}{
		{"", map[string]string{"a.rego": writes}, "[TEAM]"},
		{"", map[string]string{"a.rego": deep, "b.rego": writes}, "a.rego:1:1: list a.rego under files in pack.yaml"},
		{"a.rego", map[string]string{"a.rego": deep, "b.rego": writes}, "b.rego:1:1: list b.rego under files"},
		{"a.rego, b.rego", map[string]string{"a.rego": deep, "b.rego": writes}, "[TEAM]"},
		{"a.rego, b.rego", map[string]string{"a.rego": deep}, "b.rego"},
		{"", map[string]string{"a.rego": "package team\nhold if data.lib.writes", "b.rego": "package lib\nwrites if input.task.writeRequired"}, "[TEAM]"},
		{"", map[string]string{"a.rego": "package team\ndefault hold := false", "b.rego": writes}, "list b.rego"},
		{"", map[string]string{
			"a.rego": "package team\nhold if data.checks[_].fails",
			"b.rego": "package checks.b\nfails if input.task.depth > 0", "c.rego": "package checks.c\nfails if input.task.writeRequired",
		}, "list c.rego under files in pack.yaml: if it were lost, the pack would still load, without its part of data.checks.c.fails"},
		{"", map[string]string{"a.rego": deep, "b.rego": "package teams\nhold if true"}, `b.rego:1:1: nothing refers to the package teams; did you mean "team"?`},
		{"", map[string]string{"a.rego": helper}, "a.rego:3:1: nothing refers to data.team.spare"},
		{"", map[string]string{"a.rego": helper, "a_test.rego": "package team\ntest_it if spare with input as {}"}, "[]"},
		{"", map[string]string{"a.rego": helper, "a_test.rego": "package team_test\nimport data.team as t\ntest_it if t.spare with http.send as 1"}, "[]"},
		{"", map[string]string{"a.rego": helper, "a_test.rego": "package team_test\nimport data.team\ntest_it if team.hold"}, "nothing refers to data.team.spare"},
		{"", map[string]string{"a.rego": deep + "spare if input.task.reversable", "a_test.rego": "package team\ntest_it if spare"}, `unknown field "reversable"`},
	} {
		if got := told(t, filesOf(layer("team", "none", c.listed), c.modules)); !strings.Contains(got, c.want) {
			t.Errorf("%q\ngot %s, want %s", c.modules, got, c.want)
		}
	}
}

func TestDefinitionsRunInTheOrderOfTheirFiles(t *testing.T) {
	const holds, errs = "package team\nhold if input.task.writeRequired\n", "package team\nhold if 1 / input.task.depth > 1\n"
	for range 10 {
		for want, modules := range map[string]map[string]string{
			"[TEAM]":       {"a.rego": holds, "b.rego": errs, "c.rego": errs},
			"[RULE_ERROR]": {"a.rego": errs, "b.rego": holds, "c.rego": holds},
		} {
			if got := told(t, filesOf(layer("team", "none", "c.rego, b.rego, a.rego"), modules)); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}

func TestALaterLayerUsesInheritedRegoAndCannotChangeIt(t *testing.T) {
	org := filesOf(layer("org", "none", ""), map[string]string{"org.rego": `package org
hold if { checks[_]; not exempt; minor(input.task.class) }
checks.writes if input.task.writeRequired
exempt if input.runtime.role == "observer"
minor(x) if x in small
small := {"workhorse", "low"}
exempt if { minor(input.route.effort); input.task.depth > 5 }
owns(runtime) if runtime.role == "owner"
test_owns if owns({"role": "owner"})`})
	for module, want := range map[string]string{
		"package team\nhold if data.org.owns(input.runtime)":         "[ORG TEAM]",
		"package team\nhold if data.org.minor(input.task.class)":     "[ORG TEAM]",
		"package team\nhold if input.route.effort in data.org.small": "[ORG]",
		"package team\nhold if data.org.owns(input.route)":           `team.rego:2:9: owns can't take these arguments: unknown field "role"`,
		"package team\nhold if input.runtime.role in data.org.small": `team.rego:2:9: runtime.role is never`,
		"package org\nexempt if true":                                "team.rego:2:1: data.org.exempt is inherited from org/org.rego:4, and a later layer can't add to it",
		"package org\ndefault hold := false":                         "data.org.hold is inherited",
		"package org.exempt\nalways if true":                         "data.org.exempt is inherited",
		"package org\nchecks.mine if true":                           "inherited Rego would read data.org.checks.mine",
	} {
		if got := told(t, org.Under(filesOf(layer("team", "../org", ""), map[string]string{"team.rego": module}))); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %s", module, got, want)
		}
	}
}
