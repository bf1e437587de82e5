package rego_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// team is a pack with params, tables, context and lets, whose one rule in Rego is data.team.hold.
var team = map[string]string{
	"pack.yaml": `{format: 1, name: team, revision: r1, extends: none, files: [a.yaml],
  params: {efforts: [low], cap: medium, depths: {support: 1}, role: any, none: [],
    pin: {class: workhorse, zone: UTC}, pairs: [[workhorse, medium], [support, lwo]]},
  tables: {budgets: budgets.csv, protected: protected.json, frozen: frozen.json},
  context: {team: {type: string, values: [payments, search], required: true}, repository: {type: string}, spend: {type: double}, urgent: {type: bool}}}`,
	"a.yaml": `point: routing.holds
let:
  stated: task.class
  untyped: 'task.depth > 0 ? dyn({"anything": [1]}) : dyn(snapshot.model)'
  twice: snapshot.buckets.short.reservedPercent * 2.0
  guarded: tables.protected
  ranks: '{"support": 1, "diagnosis": 2}'
rules:
  - {id: reads-all, when: task.depth > 9 && dyn(params) != dyn(tables), then: NEVER}
  - {id: mine, rego: data.team.hold, then: MINE}`,
	"budgets.csv":    "team,limit,owner\npayments,10,ann\n",
	"protected.json": `["core"]`,
	"frozen.json":    `{"core": true, "docs": false}`,
}

func filesOf(layers ...map[string]string) (files rules.Files) {
	for _, texts := range layers {
		for _, name := range slices.Sorted(maps.Keys(texts)) {
			files = files.With(rules.NewFile(name, []byte(texts[name])))
		}
	}
	return files
}

func compile(module string, more ...map[string]string) (*engine.Engine, error) {
	layers := append([]map[string]string{team, {"team.rego": "package team\n" + module}}, more...)
	return engine.Compile(rules.Parse(filesOf(layers...)))
}

// caseOf changes the built-in request as a pack's test does.
func caseOf(t *testing.T, with string) *packtest.Case {
	t.Helper()
	cases, problems := packtest.Parse(filesOf(map[string]string{"a_test.yaml": "tests: [{name: a, expect: {decision: HOLD}, with: {" + with + "}}]"}))
	if problems != nil {
		t.Fatal(problems)
	}
	return &cases[0]
}

// request adds context, written as name=value.
func request(t *testing.T, with, context string) engine.Request {
	t.Helper()
	var values engine.Context
	for given := range strings.FieldsSeq(cmp.Or(context, "team=payments")) {
		name, value, _ := strings.Cut(given, "=")
		values = append(values, engine.ContextValue{Name: name, Value: value})
	}
	return caseOf(t, with).Request().WithContext(values)
}

// outcome returns "fires", "passes", or the error.
func outcome(d *engine.Decision) string {
	switch {
	case d.Problems != nil:
		return fmt.Sprint(d.Problems)
	case d.Err != nil:
		return d.Err.Detail()
	case len(d.Answer.(*routing.Result).Reasons) > 0:
		return "fires"
	}
	return "passes"
}

type trial struct{ module, with, context, want string }

func try(t *testing.T, trials []trial, more ...map[string]string) {
	t.Helper()
	for _, c := range trials {
		e, err := compile(c.module, more...)
		if err != nil {
			t.Errorf("%.300s\n%v", c.module, err)
		} else if got := outcome(e.Answer(request(t, c.with, c.context))); !strings.Contains(got, c.want) {
			t.Errorf("%.300s\ngot %s, want %s", c.module, got, c.want)
		}
	}
}

func TestANullIsNeverTakenForAValue(t *testing.T) {
	var trials []trial
	for _, condition := range []string{
		`startswith(x, "a")`, `endswith(x, "a")`, `contains(x, "a")`, `startswith("a", x)`, `not startswith(x, "a")`,
		`glob.match("a*", [], x)`, `regex.match("a", x)`, `strings.any_prefix_match(x, ["a"])`, `strings.any_suffix_match("a", [x])`,
		`lower(x) == "a"`, `count(x) > 0`, `x < "a"`, `not x >= "a"`, `max([x, "a"]) == "a"`, `sort({x, "a"})[0] == "a"`,
		`concat("/", [x]) == "a"`, `split(x, "-")[0] == "a"`, `indexof(x, "a") == 0`, `to_number(x) == 0`, `trim_space(x) == ""`,
		`semver.compare(x, "1.0.0") < 0`, `json.unmarshal(x) == 1`, `input.policy.runtimes[x].enabled`, `input.tables.frozen[x]`,
	} {
		direct := strings.NewReplacer("(x", "(input.snapshot.model", "[x", "[input.snapshot.model", " x)", " input.snapshot.model)").Replace(condition)
		const with, want = "snapshot.model: null", "snapshot.model is unknown (null)"
		trials = append(trials, trial{"hold if f(input.snapshot.model)\nf(x) if " + condition, with, "", want})
		if direct != condition {
			trials = append(trials, trial{"hold if " + direct, with, "", want})
		}
	}
	try(t, append(trials, []trial{
		{"hold if input.context.urgent", "", "", "context.urgent is unknown (null); test it against null before using it (team.rego:2)"},
		{"hold if not input.context.urgent", "", "", "context.urgent is unknown"},
		{"hold if not input.context.urgent", "", "team=search urgent=false", "fires"},
		{"hold if input.context.urgent == true", "", "", "passes"},
		{"hold := input.context.urgent", "", "", "context.urgent is unknown"},
		{"hold if not f(1)\nf(_) := input.context.urgent", "", "", "context.urgent is unknown"},
		{`hold if object.get(input.context, "urgent", false)`, "", "", "is unknown"},
		{"hold if not model\nmodel := input.snapshot.model if input.task.writeRequired", "snapshot.model: null", "", "snapshot.model is unknown"},
		{"hold if not model\nmodel := input.snapshot.model if input.task.writeRequired", "task.writeRequired: false", "", "fires"},
		{`hold if {null, "a"}[input.snapshot.model]`, "snapshot.model: null", "", "fires"},
		{"hold if sum([b.reservedPercent | some b in input.snapshot.buckets]) > 1", "snapshot.buckets.short.reservedPercent: null", "", "short.reservedPercent is unknown"},
		{"hold if input.untyped", "", "", "a condition gave string, not true or false"},
		{"hold if not input.untyped", "snapshot.model: null", "", "untyped is unknown"},
		{"hold if 1 in input.untyped", "", "", "is used as an array, a set or an object"},
		{"hold if input.untyped[_] == 1", "", "", "is used as an array"},
		{"hold if { every x in input.untyped { x == 1 } }", "", "", "is used as an array"},
		{"hold if input.untyped > 1", "", "", "string can't be ordered against number"},
	}...))
}

func TestAMissingKeyIsAnErrorUnlessItIsAskedFor(t *testing.T) {
	const search, missing = "team=search repository=site", `no such key: "s`
	try(t, []trial{
		{"hold if input.tables.budgets[input.context.team].limit > 5", "", "", "fires"},
		{"hold if input.tables.budgets[input.context.team].limit > 5", "", search, missing},
		{"hold if not input.tables.budgets[input.context.team].limit == 5", "", search, missing},
		{"hold if { all := input.tables.budgets; row := all[input.context.team]; row.limit > 5 }", "", search, missing},
		{"hold if at(input.tables.budgets, input.context.team).limit > 5\nat(o, k) := o[k]", "", search, missing},
		{`hold if object.union(input.tables.frozen, {"a": true})[input.context.repository]`, "", search, missing},
		{`hold if object.remove(input.tables.frozen, ["docs"])[input.context.repository]`, "", search, missing},
		{"hold if not input.tables.frozen[input.context.repository]", "", search, missing},
		{"hold if not input.tables.frozen[input.context.repository]", "", "team=search repository=docs", "fires"},
		{"hold if input.task.depth > input.params.depths[input.task.class]", "", "", `no such key: "workhorse"`},
		{"hold if input.policy.runtimes[input.snapshot.runtime].enabled", "snapshot.runtime: spare", "", missing},
		{`hold if object.union(input.tables.frozen, {"a": true}).site`, "", "", missing},
		{"hold if input.policy.routes[input.context.repository].effort == `low`", "", search, missing},
		{"hold if f([{`skip`: true}, {}][_])\nf(r) if { not r.skip == true; input.tables.frozen[input.context.repository] }", "", search, missing},
		{"hold if input.untyped.something == 1", "task.depth: 1", "", missing},
		{"hold if not input.tables.budgets[input.context.team]", "", search, "fires"},
		{"hold if input.tables.budgets[input.context.team]", "", search, "passes"},
		{"hold if not input.context.repository in object.keys(input.tables.frozen)", "", search, "fires"},
		{"hold if not object.get(input.tables.frozen, input.context.repository, false)", "", search, "fires"},
		{"hold if not has(input.tables.frozen, input.context.repository)\nhas(o, k) if _ = o[k]", "", search, "fires"},
		{"hold if not has(input.tables.frozen, input.context.repository)\nhas(o, k) if _ := o[k]", "", search, "fires"},
		{`hold if not {"payments": 1}[input.context.team] == 1`, "", search, "fires"},
		{"hold if not all[input.context.team].limit == 5\nall := input.tables.budgets if input.task.depth > 0", "", search, "fires"},
		{`hold if object.get(input, ["task", "class"], "") == "workhorse"`, "", "", "fires"},
	})
}

func TestARuntimeThatThePackNamesMayBeAbsent(t *testing.T) {
	try(t, []trial{
		{module: "hold if input.policy.runtimes.spare.enabled", want: "passes"},
		{module: "hold if not input.policy.runtimes.spare.enabled", want: "fires"},
		{module: "spare := input.policy.runtimes.spare\nhold if not spare", want: "fires"},
		{module: "default role := `none`\nrole := input.policy.runtimes.spare.role\nhold if role == `none`", want: "fires"},
		{module: "hold if { some id in [`spare`, `desk`]; input.policy.runtimes[id].enabled }", want: "fires"},
		{module: "hold if input.policy.runtimes[input.params.role].enabled", want: "passes"},
		{module: "hold if input.ranks[input.task.class] > 0", want: "passes"},
	})
}

func TestTheItemsOfAParamAreJudgedApart(t *testing.T) {
	try(t, []trial{
		{module: "hold if input.task.class == input.params.pin.class", want: "fires"},
		{module: "hold if time.clock([0, input.params.pin.zone])[0] == 0", want: "fires"},
		{module: "hold if { some pair in input.params.pairs; pair[0] == input.task.class }", want: "fires"},
		{module: "hold if `none` in {input.task.failureKind, input.snapshot.billing}", want: "fires"},
	})
	for module, want := range map[string]string{
		"hold if input.task.class == input.params.pin.zone":                          `params.pin holds "UTC"`,
		"hold if { some pair in input.params.pairs; pair[1] == input.route.effort }": `params.pairs holds "lwo"`,
		"hold if `nnoe` in {input.task.failureKind, input.snapshot.billing}":         `is never "nnoe"`,
	} {
		if _, err := compile(module); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", module, err, want)
		}
	}
}

func TestLetsAreLazy(t *testing.T) {
	const unknown = "snapshot.buckets.short: null"
	try(t, []trial{
		{"hold if { input.task.depth > 0; input.twice > 1 }", unknown, "", "passes"},
		{"hold if input.task.writeRequired\nhold if input.twice > 1", unknown, "", "fires"},
		{"hold if input.twice > 1\nhold if input.task.writeRequired", unknown, "", "reservedPercent is unknown"},
		{"hold if not input.twice == 1", unknown, "", "reservedPercent is unknown"},
		{"hold if big with input.twice as 99\nbig if input.twice > 90", unknown, "", "fires"},
		{"hold if big with input.task.depth as 1\nbig if input.twice > input.task.depth * 15", "", "", "fires"},
	})
}

func TestAnExplanationShowsWhatWasLookedUp(t *testing.T) {
	e, err := compile("hold if input.tables.budgets[input.context.team].limit > 5")
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"name":"tables.budgets[context.team].limit","value":10}`
	if got := e.Answer(request(t, "", "")).AppendResponse(nil, true); !strings.Contains(string(got), want) {
		t.Errorf("no %s in %s", want, got)
	}
}

func TestTheModulesInTheDocsAreSound(t *testing.T) {
	page, err := os.ReadFile("../../../docs/rego.md")
	blocks := regexp.MustCompile("(?s)```rego\n.*?package team\n(.*?)```").FindAllSubmatch(page, -1)
	if len(blocks) != 2 {
		t.Fatal(len(blocks), err)
	}
	try(t, []trial{
		{string(blocks[0][1]), "task.sensitiveInvariants: true", "", "passes"},
		{string(blocks[0][1]), "task.class: deepRefactor", "", "fires"},
		{string(blocks[1][1]), "", "team=payments", "passes"},
		{string(blocks[1][1]), "", "team=payments spend=11", "fires"},
		{string(blocks[1][1]), "", "team=search spend=11", "fires"},
	})
}

func TestTimeZones(t *testing.T) {
	try(t, []trial{
		{`hold if time.clock([input.now * 1e9, "Asia/Tokyo"]) == [17, 0, 0]`, "", "", "fires"},
		{`hold if time.weekday([input.now * 1000000000, "Pacific/Honolulu"]) == "Thursday"`, "", "", "fires"},
		{`hold if time.date([input.now * 1e9, input.context.repository])[0] == 2027`, "", "team=search repository=Local", "the Local zone"},
		{`hold if time.date([input.now * 1e9, input.context.repository])[0] == 2027`, "", "team=search repository=Mars", "unknown time zone"},
	})
}

// doubling returns a module in which each of many rules is made from the one before it, written as @.
func doubling(first, next string) string {
	module := "hold if json.marshal(v60) == ``\nv0 := " + first + "\n"
	for i := range 60 {
		module += fmt.Sprintf("v%d := %s\n", i+1, strings.ReplaceAll(next, "@", fmt.Sprint("v", i)))
	}
	return module
}

func TestValuesAreBounded(t *testing.T) {
	const large, outOfRange = "more than 16 MiB", "out of range"
	var locals, functions strings.Builder
	for i := range 60 {
		fmt.Fprintf(&locals, "v%d := [v%d, v%[2]d]\n", i+1, i)
		fmt.Fprintf(&functions, "f%d(x) := f%d([x, x])\n", i+1, i)
	}
	const long = "long := sprintf(`%900000d`, [input.task.depth])\n"
	try(t, []trial{
		{module: doubling("input.route.model", "concat(``, [@, @])"), want: large},
		{module: doubling("input.route.model", "sprintf(`%s%s`, [@, @])"), want: large},
		{module: doubling("input.route.model", `$"{@}{@}"`), want: large},
		{module: doubling("input.route.model", "replace(@, ``, @)"), want: large},
		{module: doubling("input.route.model", "regex.replace(@, `.`, @)"), want: large},
		{module: doubling("input.route.model", "base64.encode(base64.encode(@))"), want: large},
		{module: doubling("input.route.model", "json.marshal(@)"), want: large},
		{module: doubling("[input.route.model]", "array.concat(@, @)"), want: large},
		{module: doubling("[1]", "[@, @]"), want: large},
		{module: doubling("{}", `{"a": @, "b": @}`), want: large},
		{module: doubling("[1]", "[x | some _ in [1, 2, 3]; x := @]"), want: large},
		{module: doubling("{1}", "{[i, @] | some i in [1, 2]}"), want: large},
		{module: "hold if {\nv0 := 1\n" + locals.String() + "count(v60) == 1\n}", want: large},
		{module: "hold if f60(1)\nf0(x) if x != []\n" + functions.String(), want: large},
		{module: long + "hold if concat(long, split(substring(long, 0, 5000), ``)) == ``", want: large},
		{module: long + "hold if count(split(long, ``)) == 1", want: large},
		{module: long + "hold if count(regex.split(` `, long)) == 1", want: large},
		{module: long + "hold if count(regex.find_n(` `, long, -1)) == 1", want: large},
		{module: long + "hold if sprintf(replace(substring(long, 0, 5000), ` `, `%[1]s`), [long]) == ``", want: large},
		{module: long + "hold if count([upper(long) | some _ in split(substring(long, 0, 5000), ``)]) == 1", want: large},
		{module: long + "hold if count(regex.split(`0`, long)) == count(split(long, `0`))", want: "fires"},
		{module: doubling("input.now", "@ * @"), want: outOfRange},
		{module: doubling("1 / input.now", "@ * @"), want: outOfRange},
		{module: "hold if product([1e300 | some _ in input.task]) > 1", want: outOfRange},
		{module: "hold if to_number(input.snapshot.model) > 1", with: "snapshot.model: '1e-999999999'", want: outOfRange},
		{module: "hold if to_number(input.snapshot.model) > 1", with: "snapshot.model: NaN", want: "to_number"},
		{module: "hold if json.unmarshal(input.snapshot.evidenceRef)[0] > 1", with: "snapshot.evidenceRef: '[1e999]'", want: outOfRange},
		{module: "hold if 1 / input.task.depth > 1", want: "divide by zero"},
	})
}

// largeTables holds a list and a map of some rows.
func largeTables(rows int) map[string]string {
	var list, table strings.Builder
	for i := range rows {
		fmt.Fprintf(&list, `"r%d",`, i)
		fmt.Fprintf(&table, "r%d,%d,ann\n", i, i)
	}
	return map[string]string{"protected.json": "[" + list.String() + `"core"]`, "budgets.csv": "team,limit,owner\n" + table.String()}
}

func TestWorkIsCounted(t *testing.T) {
	const steps = "more than 20 million steps"
	try(t, []trial{
		{module: "hold if { some a in input.tables.protected; input.tables.protected[_] == concat(``, [a, `!`]) }", want: steps},
		{module: "hold if { all := sort(input.tables.protected); some a in all; not a in all }", want: steps},
		{module: "hold if { all := sort(input.tables.protected); again := sort(all); some _ in all; all == again; false }", want: steps},
		{module: "hold if { some a in input.tables.protected; not a in input.tables.protected }", want: "passes"},
	}, largeTables(5000))
}

func TestCallsThatDoubleDoNotOverflowTheStack(t *testing.T) {
	calls := func(levels int) string {
		module := fmt.Sprintf("hold if f%d(0) > 0\nf0(x) := x + 1\n", levels)
		for i := range levels {
			module += fmt.Sprintf("f%d(x) := f%d(f%[2]d(x))\n", i+1, i)
		}
		return module
	}
	try(t, []trial{{module: calls(9), want: "fires"}, {module: calls(35), want: "too long a chain"}})
}

func TestALookupNeitherSearchesNorCopiesATable(t *testing.T) {
	const module = `hold if {
	every repository in [input.context.repository, "r19"] {
		repository in input.tables.protected
		repository in input.guarded
		repository in {"a": input.tables.protected}.a
		repository in object.keys(input.tables.budgets)
		input.tables.budgets[repository].limit >= object.get(input.tables.budgets, repository, {}).limit
		at(input.tables.budgets, repository).owner == "ann"
	}
	count([1 | some _ in split(sprintf("%500d", [1]), ""); not "none" in input.guarded]) == 500
}
at(table, key) := table[key]`
	cost := func(rows int) float64 {
		e, err := compile(module, largeTables(rows))
		if err != nil {
			t.Fatal(err)
		}
		r := request(t, "", "team=search repository=r7")
		// Two collections empty every pool. Under the race detector, one that an earlier test filled would lower the count.
		runtime.GC()
		runtime.GC()
		return testing.AllocsPerRun(3, func() {
			if got := outcome(e.Answer(r)); got != "fires" { // 500 searches would take too many steps
				t.Fatal(got)
			}
		})
	}
	if small, large := cost(20), cost(20_000); large > small*1.5 {
		t.Errorf("%v allocations with a small table, and %v with a large one", small, large)
	}
}
