package prove

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

const someContext = "context: {repository: {type: string, required: true}, spend: {type: double}, count: {type: int}}\n"

// holding returns a pack with one hold. A condition in Rego starts with "hold".
func holding(condition string) source {
	if strings.HasPrefix(condition, "hold") {
		return source{someContext, map[string]string{
			"a.rego": "package team\n\n" + condition + "\n", "a.yaml": "{point: routing.holds, rules: [{id: mine, rego: data.team.hold, then: MINE}]}",
		}}
	}
	return source{someContext, map[string]string{"a.yaml": fmt.Sprintf("{point: routing.holds, rules: [{id: mine, when: %q, then: MINE}]}", condition)}}
}

// verdicts are those of a comparison, in a word.
var verdicts = map[[2]Verdict]string{{No, No}: "same", {Yes, No}: "stricter", {Yes, Yes}: "loosens", {Unknown, Unknown}: "unknown"}

func expect(t *testing.T, old, next *engine.Engine, want string, shown ...string) {
	t.Helper()
	c := Compare(t.Context(), old, next, Solver{}, nil)
	checkExamples(t, c)
	if verdicts[[2]Verdict{c.Changes, c.Loosens}] != want || shown != nil && (len(c.Differences) != len(shown) || c.More) {
		t.Errorf("want %s, with %d examples: %s (more: %v)", want, len(shown), describe(c), c.More)
	}
	for _, text := range shown {
		if !strings.Contains(describe(c), text) {
			t.Errorf("want %q in %s", text, describe(c))
		}
	}
}

func TestChangedConditions(t *testing.T) {
	needZ3(t)
	const (
		enabled    = "count([r | some r in input.policy.runtimes; r.enabled]) >= 2"
		palindrome = `context.repository.startsWith("ab") && context.repository.endsWith("ba")`
		anyRuntime = "policy.runtimes.exists(id, !policy.runtimes[id].enabled)"
	)
	for _, c := range sample([][3]string{
		// Errors hold a request, and go from left to right.
		{"context.spend != null && context.spend > 5.0", "context.spend > 5.0 && context.spend != null", "stricter"},
		{"context.spend > 5.0", "context.spend != null && context.spend > 5.0", "loosens"},
		{"task.depth > 0 && 4 / task.depth > 1", "task.depth in [1, 2]", "same"},
		{"task.activeMinutes * 10000000 > 5", "task.activeMinutes > 0", "stricter"},
		{"-7 / 2 == context.count", "context.count == -3", "same"},
		{"task.activeMinutes % 2 == 1", "task.activeMinutes % 4 in [1, 3]", "same"},
		{"context.spend != null && context.spend * 2.0 > 100.0", "context.spend != null && context.spend > 50", "same"},
		{"context.spend != null && context.spend > 0.1", "context.spend != null && context.spend >= 0.11", "loosens"},
		// Text.
		{`context.repository.startsWith("ab")`, `context.repository.startsWith("a")`, "stricter"},
		{`context.repository.contains("ab")`, `context.repository.startsWith("ab") || context.repository.endsWith("ab")`, "loosens"},
		{`context.repository.endsWith("ab") || context.repository.contains("a")`, `context.repository.contains("a")`, "same"},
		{`context.repository in ["ab", "ac"]`, `context.repository.startsWith("a")`, "stricter"},
		{`context.repository.lowerAscii() == "ledger"`, `context.repository == "ledger"`, "loosens"},
		{`context.repository.lowerAscii().startsWith("led")`, `context.repository.lowerAscii().startsWith("le")`, "stricter"},
		{`size(context.repository) > 10`, `size(context.repository) > 11`, "loosens"},
		{`route.model.contains("preview")`, `route.model.contains("preview-")`, "loosens"},
		{`route.model == "Latest" || snapshot.runtime.contains(" ")`, `task.depth < 0`, "same"},
		{`class + "/" + route.effort == "support/low"`, `class == "support" && route.effort == "low"`, "same"},
		{`snapshot.runtimeVersion.startsWith(context.repository)`, `snapshot.runtimeVersion == context.repository`, "loosens"},
		{`"beta" in policy.deniedModelTerms`, `"beta" in policy.deniedModelTerms && task.depth == 0`, "loosens"},
		{`context.repository.startsWith("ab") && size(context.repository) == 2`, `context.repository == "ab"`, "same"},
		{palindrome, palindrome + " && size(context.repository) > 3", "loosens"},
		{`snapshot.runtimeVersion < "3.9"`, `snapshot.runtimeVersion <= "3.9"`, "stricter"},
		{`snapshot.runtimeVersion < "3.10"`, `snapshot.runtimeVersion < "3.9"`, "stricter"},
		{`snapshot.runtimeVersion >= "3.10"`, `snapshot.runtimeVersion >= "3.9"`, "loosens"},
		{`context.repository.startsWith(snapshot.runtime)`, `context.repository.contains(snapshot.runtime)`, "stricter"},
		{`class + "/" + context.repository in ["workhorse/a", "workhorse/b"]`, `class + "/" + context.repository in ["workhorse/a"]`, "loosens"},
		// Collections.
		{`[context.repository, class] in [["web", "support"]]`, `context.repository == "web" && class == "support"`, "same"},
		{`task.depth in {0: 10, 1: 20} && task.activeMinutes > {0: 10, 1: 20}[task.depth]`, `task.depth < 2 && task.activeMinutes > 10 + 10 * task.depth`, "same"},
		{`hold if input.context.repository in ({"a"} | {"b", "c"}) - {"c"}`, `context.repository in ["a", "b"]`, "same"},
		{`hold if count({input.context.repository, input.route.model} & {"a", "b"}) > 0`, `hold if count({input.context.repository} & {"a", "b"}) > 0`, "loosens"},
		{`hold if input.context.repository, 1 in {"a": 1, "b": 2}`, `hold if input.context.repository in array.concat([], ["a"])`, "same"},
		{"hold if input.task.depth > most[input.class]\nmost.support := max({0, input.task.children})", `class == "support" && task.depth > task.children`, "same"},
		// Time.
		{`timestamp(now).getDayOfWeek("Europe/Berlin") in [0, 6]`, `timestamp(now).getDayOfWeek("Europe/Berlin") == 0`, "loosens"},
		{`timestamp(now).getDayOfWeek("Europe/Berlin") in [0, 6]`, `timestamp(now).getDayOfWeek("Europe/Berlin") % 6 == 0`, "same"},
		{`timestamp(now).getHours("Europe/Berlin") >= 18`, `timestamp(now).getHours("Europe/London") >= 18`, "loosens"},
		{`timestamp(now).getHours() < 24 && task.depth == 1`, `timestamp(now).getMinutes() < 60 && task.depth == 1`, "same"},
		{`timestamp(now).getMonth() == 11 && timestamp(now).getDate() >= 20`, `timestamp(now).getMonth() == 11 && timestamp(now).getDate() > 20`, "loosens"},
		{`timestamp(now).getFullYear() > 2040`, `timestamp(now).getFullYear() > 2041`, "loosens"},
		{`timestamp(now) < timestamp("2027-03-01T01:00:00+01:00")`, `timestamp(now) + duration("1h") < timestamp("2027-03-01T01:00:00Z") `, "stricter"},
		{`hold if time.weekday([input.now * 1000000000, "Asia/Tokyo"]) in {"Saturday", "Sunday"}`, `hold if time.weekday([input.now * 1000000000, "Asia/Tokyo"]) == "Sunday"`, "loosens"},
		// What is opaque and unchanged spoils nothing.
		{anyRuntime + " && task.depth >= 1", anyRuntime + " && task.depth > 0", "same"},
		{anyRuntime + " && task.activeMinutes > 9", anyRuntime + " && task.activeMinutes > 8", "stricter"},
		{anyRuntime + " && task.activeMinutes > 8", anyRuntime + " && task.activeMinutes > 9", "loosens"},
		{`!snapshot.runtimeVersion.matches("^9[.]\\d+$") || task.depth == 1`, `!snapshot.runtimeVersion.matches("^9[.]\\d+$")`, "loosens"},
		{"hold if { " + enabled + "; input.task.activeMinutes > 9 }", "hold if { " + enabled + "; input.task.activeMinutes >= 10 }", "same"},
		{"hold if { x := 8; input.task.activeMinutes > x; " + enabled + " }", "hold if { input.task.activeMinutes > 8; " + enabled + " }", "same"},
		{"hold if { some r in input.policy.runtimes; not r.enabled; input.task.activeMinutes > 9 }", "hold if { some r in input.policy.runtimes; not r.enabled; input.task.activeMinutes > 8 }", "stricter"},
		{`hold if { glob.match("team-*", null, input.context.repository); input.task.depth == 1 }`, `hold if { glob.match("team-*", null, input.context.repository); input.task.depth == 2 }`, "loosens"},
		// What is opaque and changed is never called the same.
		{"size(policy.runtimes) > 7", "size(policy.runtimes) > 8", "unknown"},
		{"policy.runtimes.exists(id, id == 'a' && size(policy.runtimes) > 7)", "policy.runtimes.exists(id, id == 'b' && size(policy.runtimes) > 7)", "unknown"},
		{"hold if { some id, _ in input.policy.runtimes; odd(id) }\nodd(id) if count(id) == 77", "hold if { some id, _ in input.policy.runtimes; odd(id) }\nodd(id) if count(id) == 78", "loosens"},
		{`hold if { n := 77; some id, _ in input.policy.runtimes; count(id) == n }`, `hold if { n := 78; some id, _ in input.policy.runtimes; count(id) == n }`, "loosens"},
		// The two languages.
		{`!policy.runtimes.lab.enabled`, `hold if not input.policy.runtimes.lab.enabled`, "stricter"},
		{`policy.runtimes.lab.enabled`, `hold if input.policy.runtimes.lab.enabled`, "loosens"},
		{`snapshot.model.endsWith("-mini") && task.depth > 0`, `hold if { endswith(input.snapshot.model, "-mini"); input.task.depth >= 1 }`, "same"},
		{`task.activeMinutes / 2 > 3`, `hold if input.task.activeMinutes / 2 > 3`, "stricter"},
		{`context.repository.lowerAscii() == "k"`, `hold if lower(input.context.repository) == "k"`, "unknown"}, // they differ on the Kelvin sign
	}) {
		t.Run(c[1], func(t *testing.T) {
			t.Parallel()
			expect(t, holding(c[0]).compile(t), holding(c[1]).compile(t), c[2])
		})
	}
}

func rulesAt(point string, rules ...string) string {
	return "point: routing." + point + "\nrules:\n  - " + strings.Join(rules, "\n  - ") + "\n"
}

func onlyRules(point string, rules ...string) source {
	return source{Files: map[string]string{"a.yaml": rulesAt(point, rules...)}}
}

func basePolicy(edits ...string) string {
	return strings.NewReplacer(edits...).Replace(string(encode(untyped(packtest.BaseRequest).(map[string]any)["policy"])))
}

func TestChangedPacks(t *testing.T) {
	needZ3(t)
	const (
		deep      = "{id: deep, when: task.depth == 1, then: DEEP}"
		up        = "{id: up, when: task.children == 1, then: diagnosis}"
		down      = "{id: down, when: task.depth == 1, then: support}"
		reviewed  = "{id: unreviewed, when: '!reviewed', then: UNREVIEWED}"
		agentRule = "{id: agent, when: launch.agent == '%s', then: AGENT}"
	)
	withPolicy := func(s source, name, policy string) source {
		s.Files = put(s.Files, name+".policy.json", policy)
		return s
	}
	context := func(declaration string) source { return source{Manifest: "context: {team: {" + declaration + "}}"} }
	for name, c := range map[string]struct {
		old, next source
		want      string
		shown     []string
	}{
		"an example for each rule": {source{}, source{Manifest: "disable: [observer-write, billing-unproven, delegation-depth]"}, "loosens",
			[]string{"{policy.runtimes.desk.role: observer}", "{snapshot.billing: ", "{task.depth: 2}"}},
		"a rule that another covers": {onlyRules("holds", "{id: deeper, when: task.depth > 2, then: DELEGATION_LIMIT}"), source{}, "same", nil},
		"the order of holds":         {onlyRules("holds", deep, reviewed), onlyRules("holds", reviewed, deep), "same", nil},
		"the order of escalation":    {onlyRules("escalation", up, down), onlyRules("escalation", down, up), "loosens", []string{"task.children: 1, task.depth: 1"}},
		"escalation":                 {source{}, onlyRules("escalation", up), "loosens", []string{"MODEL_MISMATCH → RECOMMEND diagnosis"}},
		"a pick": {onlyRules("holds", `{id: a, when: task.depth > 0, pick: 'task.depth > 1 ? "B" : "A"'}`),
			onlyRules("holds", "{id: a, when: task.depth == 1, then: A}", "{id: b, when: task.depth > 1, then: B}"), "same", nil},
		"a pick of the request's text": {onlyRules("holds", `{id: a, pick: route.runtime}`), onlyRules("holds", `{id: a, pick: snapshot.runtime}`), "stricter", nil},
		"a warning":                    {source{}, onlyRules("holds", "{id: a, when: task.depth == 1, enforceFrom: 9999-01-01, until: 9999-01-01, then: A}"), "stricter", []string{"(warns A)"}},
		"a later start": {onlyRules("holds", "{id: a, enforceFrom: 2027-02-01, then: A}"), onlyRules("holds", "{id: a, enforceFrom: 2027-02-01T00:00:00.5Z, then: A}"), "loosens",
			[]string{"now: 1801440000,"}},
		"a waiver that changes nothing": {source{}, onlyRules("holds", "{id: policy-disabled, replaces: true, until: 2027-02-01, when: '!policy.enabled', then: POLICY_DISABLED}"), "same", nil},
		"a waiver in the past":          {source{}, onlyRules("holds", "{id: policy-disabled, replaces: true, until: 2020-01-01, when: task.depth > 5, then: POLICY_DISABLED}"), "loosens", []string{"now: 1577923199,"}},

		"a policy that is reviewed now": {onlyRules("holds", reviewed), withPolicy(onlyRules("holds", reviewed), "p", basePolicy()), "loosens", []string{"UNREVIEWED → RECOMMEND"}},
		"a policy that is gone":         {withPolicy(source{}, "p", basePolicy()), source{}, "stricter", []string{"policy: p: RECOMMEND workhorse heron-4.0 → HOLD POLICY_UNRESOLVED"}},
		"a policy's limit":              {withPolicy(source{}, "p", basePolicy(`"maxDepth":1`, `"maxDepth":0`)), withPolicy(source{}, "p", basePolicy()), "loosens", []string{"policy: p, with: {task.depth: 1}", "policy: p, launch: {harness: codex}"}},
		"only reviewed policies count": {
			withPolicy(onlyRules("holds", reviewed, "{id: a, when: reviewed && task.activeMinutes > policy.limits.activeMinutes, then: A}"), "p", basePolicy()),
			withPolicy(onlyRules("holds", reviewed, "{id: a, when: policy.name == 'p' && task.activeMinutes > 30, then: A}"), "p", basePolicy()), "same", nil},

		"an optional fact is added":  {source{}, context("type: string"), "same", nil},
		"a required fact is added":   {source{}, context("type: string, required: true"), "stricter", []string{"→ INVALID"}},
		"a fact is removed":          {context("type: string"), source{}, "stricter", []string{"→ INVALID"}},
		"a value is removed":         {context("type: string, values: [a, b]"), context("type: string, values: [a]"), "stricter", []string{"{team: b}"}},
		"a value is added":           {context("type: string, values: [a]"), context("type: string, values: [a, b]"), "stricter", []string{"{team: b}: INVALID"}},
		"a fact's type changes":      {context("type: string"), context("type: bool"), "stricter", []string{"→ INVALID"}},
		"a launch rule changes":      {onlyRules("launch", fmt.Sprintf(agentRule, "a")), onlyRules("launch", fmt.Sprintf(agentRule, "b")), "loosens", []string{"launch: {agent: a}: DENY AGENT → SILENT"}},
		"a launch rule is disabled":  {source{}, source{Manifest: "disable: [launch-too-deep]"}, "loosens", []string{"launch: {depth: 2}"}},
		"a pack loses all its rules": {source{}, source{"extends: none", map[string]string{"a.yaml": "{point: branch.group, rules: [{id: a, then: regular}]}"}}, "stricter", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, c.old.compile(t), c.next.compile(t), c.want, c.shown...)
		})
	}
}

func TestLayers(t *testing.T) {
	needZ3(t)
	org := func(final string) *engine.Engine {
		return source{"name: org\nparams: {most: 10, up: 5}\n" + final, map[string]string{
			"a.yaml": "let: {long: task.activeMinutes > params.most}\n" + rulesAt("holds", "{id: long, when: long, then: LONG}"),
			"b.yaml": rulesAt("escalation", "{id: up, when: task.children > params.up, then: diagnosis}"),
		}}.compile(t)
	}
	open, final, whole := org(""), org("final: [long]"), org("final: [routing.escalation]")
	lax, ownLet := source{Manifest: "params: {most: 20}"}, source{Files: map[string]string{
		"a.yaml": "let: {long: task.activeMinutes > 20}\n" + rulesAt("holds", "{id: own, when: long, then: LONG}"),
	}}
	expect(t, open, lax.over(t, open), "loosens", "{task.activeMinutes: 11}")
	expect(t, final, lax.over(t, final), "same")
	expect(t, open, ownLet.over(t, open), "same")
	escalating := onlyRules("escalation", "{id: own, when: task.depth == 1, then: deepRefactor}")
	expect(t, open, escalating.over(t, open), "loosens")
	expect(t, whole, escalating.over(t, whole), "same")

	stale, err := lax.over(t, open).Under(final)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, final, stale, "same")
	expect(t, load(t, "../../policies/examples/change-freeze"), load(t, "default"), "loosens", "CHANGE_FREEZE", "NO_REVIEWER")
}

// longTable returns a pack that looks each repository up in a long table, with one row edited.
func longTable(rows int, condition string, edits ...string) source {
	var csv, names strings.Builder
	for i := range rows {
		fmt.Fprintf(&csv, "repo-%d,%d,tier-%d\n", i, 100+i*7919%rows, i%3)
		fmt.Fprintf(&names, `,"repo-%d"`, i)
	}
	s, edit := holding(condition), strings.NewReplacer(edits...)
	s.Manifest += "tables: {budgets: budgets.csv, names: names.json}"
	s.Files["budgets.csv"], s.Files["names.json"] = edit.Replace("repository,monthly,tier\n"+csv.String()), edit.Replace("["+names.String()[1:]+"]")
	return s
}

const overBudget = "context.spend != null && context.repository in tables.budgets && context.spend >= tables.budgets[context.repository].monthly"

// longTableChanges are each a condition, an edit to it or to its table, and the verdict.
var longTableChanges = [][4]string{
	{overBudget, "\nrepo-777,", "\nrepo-777,9", "loosens"},
	{overBudget, "\nrepo-0,100,", "\nrepo-0,99,", "stricter"},
	{overBudget, "spend >=", "spend >", "loosens"},
	{overBudget, "tier-1", "tier-9", "same"},
	{overBudget + " && context.spend > 50.0", "50.0", "60.0", "same"},
	{"context.repository in tables.budgets && tables.budgets[context.repository].monthly > 998", "> 998", "> 999", "loosens"},
	{"context.repository in tables.budgets && tables.budgets[context.repository].tier == 'tier-1'", "'tier-1'", "'tier-2'", "loosens"},
	{"context.repository in tables.names", `"repo-777",`, "", "loosens"},
	{"context.repository in tables.names", `"repo-777",`, `"repo-777","new",`, "stricter"},
	{"context.repository in tables.names", " in tables.names", " in tables.budgets", "same"},
	{"context.repository in tables.names", " in tables.names", " in tables.names && !context.repository.endsWith('-777')", "loosens"},
	{"context.repository in tables.names", " in tables.names", " in tables.names && context.repository.startsWith('repo-')", "same"},
	{"tables.names.exists(name, name == context.repository)", `"repo-777",`, "", "loosens"},
	{"hold if input.context.repository in input.tables.names", `"repo-777",`, "", "loosens"},
	{"hold if { input.tables.budgets[input.context.repository]; input.task.activeMinutes > input.tables.budgets[input.context.repository].monthly }", "\nrepo-777,", "\nrepo-777,9", "loosens"},
}

func longTablePair(rows int, c [4]string) (old, next source) {
	return longTable(rows, c[0]), longTable(rows, strings.Replace(c[0], c[1], c[2], 1), c[1], c[2])
}

func TestLongTables(t *testing.T) {
	needZ3(t)
	for _, c := range sample(longTableChanges) {
		t.Run(c[2], func(t *testing.T) {
			t.Parallel()
			old, next := longTablePair(2000, c)
			expect(t, old.compile(t), next.compile(t), c[3])
		})
	}
}

// A tableChange is a condition on a JSON table, and the table's rows before and after. A row may be empty.
type tableChange struct {
	name, condition, want string
	row                   func(i int, after bool) string
}

func (c tableChange) pair(rows int) (old, next source) {
	pack := func(after bool) source {
		var all []string
		for i := range rows {
			if row := c.row(i, after); row != "" {
				all = append(all, row)
			}
		}
		s := holding(c.condition)
		s.Manifest, s.Files["t.json"] = s.Manifest+"tables: {t: t.json}", "["+strings.Join(all, ",")+"]"
		if strings.HasPrefix(all[0], `"`) && strings.Contains(all[0], ":") {
			s.Files["t.json"] = "{" + strings.Join(all, ",") + "}"
		}
		return s
	}
	return pack(false), pack(true)
}

func unless(dropped bool, format string, args ...any) string {
	if dropped {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// limit is a row's number, which is moved if it is to be.
func limit(i, by int, moved bool) int {
	if moved {
		return 100 + i*31%5000 + by
	}
	return 100 + i*31%5000
}

const overLimit = "context.repository in tables.t && task.activeMinutes > tables.t[context.repository]"

var tableChanges = []tableChange{
	{"a third removed", "context.repository in tables.t", "loosens", func(i int, after bool) string { return unless(after && i%3 == 0, `"r%d"`, i) }},
	{"a third added", "context.repository in tables.t", "stricter", func(i int, after bool) string { return unless(!after && i%3 == 0, `"r%d"`, i) }},
	{"a number removed", "context.count in tables.t", "loosens", func(i int, after bool) string { return unless(after && i == 777, "%d", i*7) }},
	{"a number added", "context.count in tables.t", "stricter", func(i int, after bool) string { return unless(!after && i == 777, "%d", i*7) }},
	{"a prefix removed", "tables.t.exists(p, context.repository.startsWith(p))", "loosens", func(i int, after bool) string { return unless(after && i == 777, `"r%d/"`, i) }},
	{"all lowered", overLimit, "stricter", func(i int, after bool) string { return fmt.Sprintf(`"r%d":%d`, i, limit(i, -1-i%2, after)) }},
	{"all lowered but one", overLimit, "loosens", func(i int, after bool) string {
		return fmt.Sprintf(`"r%d":%d`, i, limit(i, -1, after)+limit(0, 2, after && i == 0)-100)
	}},
	{"all changed, and one removed", "context.repository in tables.t ? task.activeMinutes > tables.t[context.repository] : context.repository == 'r0'", "stricter",
		func(i int, after bool) string {
			if i == 0 {
				return unless(after, `"r0":9000000`)
			}
			return fmt.Sprintf(`"r%d":%d`, i, limit(i, -1, after))
		}},
	{"a record raised", "tables.t.exists(r, r.name == context.repository && task.activeMinutes > r.most)", "loosens", func(i int, after bool) string {
		return fmt.Sprintf(`{"name":"r%d","most":%d}`, i, limit(i, 1, after && i == 777))
	}},
	{"a record lowered, in Rego", "hold if { some r in input.tables.t; r.name == input.context.repository; input.task.activeMinutes > r.most }", "stricter", func(i int, after bool) string {
		return fmt.Sprintf(`{"name":"r%d","most":%d}`, i, limit(i, -1, after && i == 777))
	}},
	{"an inner list changed", "context.repository in tables.t && route.model in tables.t[context.repository]", "loosens", func(i int, after bool) string {
		return fmt.Sprintf(`"r%d":["m%d"]`, i, limit(i, 1, after && i == 777))
	}},
}

func TestLongTablesOfOtherShapes(t *testing.T) {
	needZ3(t)
	for _, c := range sample(tableChanges) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			old, next := c.pair(2000)
			expect(t, old.compile(t), next.compile(t), c.want)
		})
	}
}

func TestACaseMayStandInForTheSolver(t *testing.T) {
	needZ3(t)
	request := builtIn(engine.Routing, true)
	for _, id := range []string{"a", "b"} {
		request = request.with(edit{path: []string{requestKey, "policy", "runtimes", id}, value: request.at([]string{requestKey, "policy", "runtimes", "desk"})})
	}
	request = request.with(edit{path: []string{requestKey, "task", "children"}, value: 1.0})
	known := []packtest.Case{(&situation{contract: engine.Routing}).example(request).Case()}
	c := Compare(t.Context(), holding("size(policy.runtimes) > 3").compile(t), holding("size(policy.runtimes) > 4").compile(t), Solver{}, known)
	if checkExamples(t, c); c.Loosens != Yes || strings.Contains(describe(c), "children") {
		t.Error(describe(c))
	}
}
