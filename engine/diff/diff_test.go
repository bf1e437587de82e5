package diff_test

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/diff"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/engine/prove"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// texts is the files of a pack, by name.
type texts map[string]string

// team has one of each kind of part, and tests that fire every rule but the last hold.
func team() texts {
	request, _ := routing.Decode(packtest.BaseRequest)
	policy, _, _ := strings.Cut(strings.TrimPrefix(string(request.Body(true)), `{"policy":`), `,"task":`)
	return texts{
		"pack.yaml": `
format: 1
name: team
revision: r1
extends: none
files: [holds.yaml, group.yaml, judge.yaml, team.words.yaml, team.rego]
params: {maxMinutes: 20}
tables: {protected: protected.json}
context: {repository: {type: string}}`,
		"holds.yaml": `
point: routing.holds
let: {writes: task.writeRequired}
rules:
  - {id: long, description: Too long., when: task.activeMinutes > params.maxMinutes, then: LONG}
  - {id: protected, when: writes && context.repository != null && context.repository in tables.protected, then: PROTECTED}
  - {id: sensitive, rego: data.team.sensitive, enforceFrom: 2030-01-01, then: SENSITIVE}
  - {id: reserve, when: snapshot.buckets.short.remainingPercent < policy.limits.reservePercent.short, then: RESERVE}
  - {id: expired, when: runtime.expiresAt <= now, then: EXPIRED}
  - {id: deep, when: task.depth == 7, then: DEEP}`,
		"group.yaml":           "{point: branch.group, rules: [{id: easy, when: latest.words.hard == 0, then: regular}]}",
		"judge.yaml":           "{point: branch.judge, rules: [{id: private, when: latest.text.contains('salary'), then: keep}, {id: unsure, when: group == 'primary', then: ask}]}",
		"team.words.yaml":      "lists: {hard: {match: [deadlock]}}",
		"team.rego":            "package team\n\nsensitive if input.task.sensitiveInvariants\n",
		"protected.json":       `["ledger"]`,
		"standard.policy.json": policy,
		"team_test.yaml": `
tests:
  - {name: long, with: {task.activeMinutes: 25}, expect: {fired: [long]}}
  - {name: ledger, context: {repository: ledger}, expect: {fired: [protected]}}
  - {name: docs, context: {repository: docs}, expect: {reasons: []}}
  - {name: sensitive, with: {task.sensitiveInvariants: true}, expect: {warnings: [SENSITIVE]}}
  - {name: hard, conversation: [{user: Fix the deadlock.}], expect: {group: primary}}
  - {name: easy, conversation: [{user: Fix the typo.}], expect: {group: regular}}`,
	}
}

// edited replaces texts in whichever file has each.
func (ts texts) edited(t *testing.T, pairs ...string) texts {
	t.Helper()
	edited := maps.Clone(ts)
	for pair := range slices.Chunk(pairs, 2) {
		found := 0
		for name, text := range edited {
			found += strings.Count(text, pair[0])
			edited[name] = strings.Replace(text, pair[0], pair[1], 1)
		}
		if found != 1 {
			t.Fatalf("the pack holds %q %d times", pair[0], found)
		}
	}
	return edited
}

func (ts texts) compile(t *testing.T) *engine.Engine {
	t.Helper()
	var files rules.Files
	for name, text := range ts {
		files = files.With(rules.NewFile(name, []byte(text)))
	}
	e, err := engine.Compile(rules.Parse(files))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func differ(t *testing.T, edits ...string) *diff.Differ {
	t.Helper()
	return &diff.Differ{Old: team().compile(t), New: team().edited(t, edits...).compile(t)}
}

func onOwnCases(d *diff.Differ) *diff.Report {
	d.AddCases(d.TestsAndPolicies(packtest.BaseNow))
	return d.Report()
}

func TestAChangeIsShownWithItsCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"maxMinutes: 20", "maxMinutes: 26", "HOLD → RECOMMEND: 1\n  1 because long no longer fires\n      long (team_test.yaml:3): HOLD workhorse heron-4.0 LONG → RECOMMEND workhorse heron-4.0\n"},
		{"then: LONG", "then: SLOW", "HOLD → HOLD, for other reasons: 2\n  2 because long gives another value"},
		{`["ledger"]`, `["ledger", "docs"]`, "1 because protected fires"},
		{"task.depth == 7", "1 / task.depth == 7", "because deep errs"},
		{"enforceFrom: 2030-01-01, ", "", "RECOMMEND → HOLD: 1\n  1 because sensitive fires"},
		{"then: LONG", "then: LONG, enforceFrom: 2030-01-01", "because long warns"},
		{"if input.task.sensitiveInvariants", "if input.task.depth == 7", "with other warnings: 1\n  1 because sensitive no longer fires\n" +
			"      sensitive (team_test.yaml:6): RECOMMEND workhorse heron-4.0 (warns SENSITIVE) → RECOMMEND workhorse heron-4.0\n"},
		{"[deadlock]", "[deadlock, typo]", "regular → primary: 1\n  1 because easy no longer fires"},
		{"'salary'", "'deadlock'", "primary → primary, and the judge from ask to keep: 1\n  1 because private fires\n      hard (team_test.yaml:7): primary, judge ask → primary, judge keep\n"},
		{"latest.text.contains('salary')", "1 / history.failedRounds > 0", "because private errs"},
		{"{type: string}", "{type: string, values: [ledger]}", "RECOMMEND → INVALID: 1"},

		{`"heron-4.0"`, `"heron-5"`, "policy standard, workhorse: RECOMMEND workhorse heron-4.0 → RECOMMEND workhorse heron-5\n"},
		{`"wren-2.1"`, `"wren-3"`, "because the packs differ in a reviewed policy\n"},
		{`"effort":"low"`, `"effort":"high"`, "RECOMMEND support wren-2.1, effort low → RECOMMEND support wren-2.1, effort high\n"},
		{`"runtime":"lab.eu/1"`, `"runtime":"desk"`, "condor-3, runtime lab.eu/1 → RECOMMEND deepRefactor condor-3, runtime desk\n"},
		{`"2027-01.r1"`, `"2027-01.r2"`, "wren-2.1, revision 2027-01.r1 → RECOMMEND support wren-2.1, revision 2027-01.r2\n"},
		{`"short":10`, `"short":10.5`, "1 because reserve fires\n      policy standard, workhorse at the limits"},
		{`"short":10`, `"short":9.5`, "1 because reserve no longer fires"},
		{`"builder","expiresAt":1800086400`, `"builder","expiresAt":1900000000`, "deepRefactor as its runtime expires: HOLD"},
	} {
		r := onOwnCases(differ(t, c.old, c.new))
		if !strings.Contains(r.Text(), c.want) || len(r.Differences) != 1 || r.Unexercised() != nil || r.NothingChanges() {
			t.Errorf("%s → %s: want %q in\n%s", c.old, c.new, c.want, r.Text())
		}
	}
}

// run compares the team's pack with an edited one. It skips the test if it needs z3, and there is none.
func run(t *testing.T, solver string, edits ...string) *diff.Report {
	t.Helper()
	if _, err := exec.LookPath(solver); err != nil && solver == "z3" {
		t.Skip("z3 is not installed")
	}
	d := differ(t, edits...)
	r, err := diff.Run(t.Context(), d.Old, d.New, diff.Options{Now: new(int64(packtest.BaseNow)), Solver: prove.Solver{Path: solver}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// unseen are changes to routing that none of the team's tests shows.
var unseen = []struct{ old, new, name, want string }{
	{"maxMinutes: 20", "maxMinutes: 21", "changed param maxMinutes", "The change loosens routing: it lets through requests that were held.\n\n" +
		"  Because long no longer fires: HOLD workhorse heron-4.0 LONG → RECOMMEND workhorse heron-4.0\n" +
		"    - name: long no longer fires\n      with: {task.activeMinutes: 21}\n      expect: {decision: RECOMMEND, taskClass: workhorse, model: heron-4.0}\n\nWhat differs:\n"},
	{"> params.maxMinutes", "> params.maxMinutes && task.children != 9", "changed rule long", "with: {task.activeMinutes: 21, task.children: 9}"},
	{`["ledger"]`, `["ledger", "vault"]`, "changed table protected", "The change is only stricter"},
	{"task.depth == 7", "task.depth == 8", "changed rule deep", "with: {task.depth: 7}"},
	{"then: DEEP}", "then: DEEP}\n  - {id: wide, when: task.children == 7, then: WIDE}", "added rule wide", "Because wide fires: RECOMMEND"},
	{"\n  - {id: deep, when: task.depth == 7, then: DEEP}", "", "removed rule deep", "Because deep no longer fires: HOLD"},
	{"enforceFrom: 2030-01-01", "enforceFrom: 2031-01-01", "changed rule sensitive", "now: 1893456000   # 2030-01-01T00:00:00Z"},
	{"{type: string}", "{type: string, values: [ledger, docs]}", "changed context repository", "→ INVALID"},
}

func TestAProofFindsWhatNoRequestShows(t *testing.T) {
	for _, c := range unseen {
		r := run(t, "z3", c.old, c.new)
		if r.Changed != 0 || r.Proof.Changes != prove.Yes || r.NothingChanges() || r.Unexercised() != nil || r.TouchesBranch || !strings.Contains(r.Text(), c.want) {
			t.Errorf("%s → %s: want %q in\n%s", c.old, c.new, c.want, r.Text())
		}
	}
}

func TestAChangeThatNoRuleMakesHasItsCause(t *testing.T) {
	const gained, lost = "the new pack has a rule that applies, and the old one had none", "the old pack had a rule that applies, and the new one has none"
	withLaunchRule := func(when string) texts {
		pack := team().edited(t, "files: [", "files: [launch.yaml, ")
		pack["launch.yaml"] = "{point: routing.launch, rules: [{id: first, when: " + when + ", then: DEEP}]}"
		return pack
	}
	always, underPolicy := withLaunchRule("launch.depth == 7"), withLaunchRule("hasPolicy && launch.depth == 7")
	launch := engine.Parse(engine.Launch, []byte(packtest.BaseLaunch), packtest.BaseNow, "")
	route := engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "")
	named := engine.Parse(engine.Launch, []byte(packtest.BaseLaunch), packtest.BaseNow, "standard")
	noPolicy := maps.Clone(always)
	delete(noPolicy, "standard.policy.json")
	for _, c := range []struct {
		old, next texts
		request   engine.Request
		want      string
	}{
		{team(), always, launch, gained},
		{underPolicy, always, launch, gained},
		{always, underPolicy, launch, lost},
		{team(), underPolicy, launch, "only one of the packs has rules for this, and none of them applies"},
		{team(), noPolicy, named, "only one of the packs has this reviewed policy"},
		{team(), team().edited(t, "{type: string}", "{type: string, required: true}", "context.repository != null && ", ""), route, "the packs take different context"},
	} {
		d := &diff.Differ{Old: c.old.compile(t), New: c.next.compile(t)}
		d.Add("a request", c.request)
		if text := d.Report().Text(); !strings.Contains(text, "1 because "+c.want+"\n") {
			t.Errorf("want %q in\n%s", c.want, text)
		}
	}
}

func TestWithoutASolverNothingIsCalledHarmless(t *testing.T) {
	for _, c := range unseen {
		r := run(t, "no-such-solver", c.old, c.new)
		if r.Proof.Changes != prove.Unknown || r.Proof.Loosens != prove.Unknown || r.NothingChanges() || r.Compared == 0 ||
			!strings.HasPrefix(r.Text(), "The effect on routing is not proved, so the change may loosen it.\nWhy: no-such-solver was not found; install z3") ||
			!strings.HasSuffix(r.Text(), "effect is unknown:\n  "+c.name+"\n") {
			t.Errorf("%s → %s:\n%s", c.old, c.new, r.Text())
		}
	}
	if r := run(t, "no-such-solver", "Too long.", "Far too long."); !r.NothingChanges() {
		t.Errorf("a description needs no solver:\n%s", r.Text())
	}
}

func TestADifferenceInBranchChoiceThatNoRequestExercisedIsNamed(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"[deadlock]", "[deadlock, livelock]", "changed word list hard"},
		{"lists: {", "negationReach: 2\nlists: {", "changed reading negationReach"},
		{"'salary'", "'wages'", "changed rule private"},
	} {
		r := run(t, "no-such-solver", c.old, c.new)
		if r.Changed != 0 || r.NothingChanges() || r.Proof.Changes != prove.No || !strings.Contains(r.Text(), "The change touches branch choice") ||
			!strings.HasSuffix(r.Text(), "effect is unknown:\n  "+c.want+"\n") || !strings.HasSuffix(r.Markdown(), "- `"+c.want+"`\n") {
			t.Errorf("%s → %s:\n%s", c.old, c.new, r.Text())
		}
	}
}

func TestARewriteChangesNothing(t *testing.T) {
	for _, edits := range [][]string{
		{},
		{"Too long.", "Far too long."},
		{"name: easy", "name: simple"},
		{"task.activeMinutes > params.maxMinutes", "params.maxMinutes + 1 <= task.activeMinutes"},
		{"writes: task.writeRequired", "writes: task.writeRequired == true"},
		{"if input.task.sensitiveInvariants", "if input.task.sensitiveInvariants == true"},
		{"task.depth == 7", "task.depth > 6 && task.depth < 8"}, // no test fires it
		{"group == 'primary'", "group != 'regular'"},
		{"> params.maxMinutes", "> 20", "params: {maxMinutes: 20}", ""},
		{`"unreviewed"`, `"untried"`}, // no rule reads the denied terms
	} {
		if r := run(t, "z3", edits...); !r.NothingChanges() || (len(r.Differences) == 0) != (len(edits) == 0) {
			t.Errorf("%q:\n%s", edits, r.Text())
		}
	}
}

func TestInheritedTestsAreNoDifference(t *testing.T) {
	pack := func(extends string) *engine.Engine {
		return texts{
			"pack.yaml":      "{format: 1, name: team, revision: r1, files: [holds.yaml], extends: " + extends + "}",
			"holds.yaml":     "{point: routing.holds, rules: [{id: deep, when: task.depth == 7, then: DEEP}]}",
			"team_test.yaml": "tests: [{name: deep, with: {task.depth: 7}, expect: {fired: [deep]}}]",
		}.compile(t)
	}
	text := onOwnCases(&diff.Differ{Old: pack("none"), New: pack("default")}).Text()
	if !strings.Contains(text, "added rule ") || strings.Contains(text, "added tests ") {
		t.Errorf("want the default's rules and none of its tests in\n%s", text)
	}
}

func TestAnExampleStaysText(t *testing.T) {
	r := run(t, "z3", "context.repository in tables.protected", `context.repository in tables.protected + ["a\x1b[2J\n`+"```"+`%s"]`, "when: writes", "when: 'writes", `%s"],`, `%s"]',`)
	if want := "      context: {repository: \"a\\x1b[2J\\n```%s\"}\n"; !strings.Contains(r.Text(), want) || !strings.Contains(r.Markdown(), want) {
		t.Errorf("%s\n%s", r.Text(), r.Markdown())
	}
}

func TestRequiredContext(t *testing.T) {
	d := differ(t, "context: {repository: {type: string}}", "context: {repository: {type: string}, team: {type: string, values: [a, b], required: true}}")
	if r := onOwnCases(d); r.Changed+r.Invalid != 0 || !slices.Equal(r.Context, []string{"team=a"}) {
		t.Errorf("cases get a sample:\n%s", r.Text())
	}
	request := engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "")
	outcomes := func(context ...engine.ContextValue) string {
		pair := d.Ask(request.WithContext(context))
		return pair.Old.Outcome() + " " + pair.New.Outcome()
	}
	if got := outcomes(); got != "RECOMMEND INVALID" {
		t.Errorf("a real request gets none: %s", got)
	}
	if got := outcomes(engine.ContextValue{Name: "team", Value: "b"}); got != "RECOMMEND RECOMMEND" {
		t.Errorf("the old pack is spared the new fact: %s", got)
	}
	d.Context = engine.Context{{Name: "team", Value: "b"}, {Name: "repository", Value: "ledger"}}
	if given, own := outcomes(), outcomes(engine.ContextValue{Name: "repository", Value: "docs"}); given != "HOLD HOLD" || own != "RECOMMEND RECOMMEND" {
		t.Errorf("given: %s; with its own: %s", given, own)
	}
	d.Context = engine.Context{{Name: "taem", Value: "b"}}
	if err := d.CheckContext(); err == nil || !strings.Contains(err.Error(), `did you mean "team"`) {
		t.Error(err)
	}
}

func TestLinesAreCountedInOrderAcrossBatches(t *testing.T) {
	d := differ(t, "maxMinutes: 20", "maxMinutes: 3")
	d.Examples = 5
	request := strings.Join(strings.Fields(string(packtest.BaseRequest)), "")
	input := strings.Repeat(fmt.Sprintf("%s\n%s\ntorn\npassed over\n%s\n\n", request, strings.Replace(request, "policy", "polcy", 1), strings.Repeat("x", 3000)), 200)
	err := d.AddLines("in", strings.NewReader(input), 2000, func(line []byte) ([]diff.Pair, error) {
		switch strings.TrimSpace(string(line)) {
		case "torn":
			return nil, errors.New("it is torn")
		case "passed over":
			return nil, nil
		}
		return d.Replay("id", engine.ParseLine("", line, packtest.BaseNow, ""))
	})
	r := d.Report()
	if err != nil || r.Compared != 400 || r.Changed != 200 || r.Invalid != 200 || r.NotReplayable != 400 || r.Why["it is torn"] != 200 || len(r.Groups) != 1 {
		t.Fatalf("%v: %s", err, lines.Encode(r))
	}
	var examples []string
	for _, x := range r.Groups[0].Examples {
		examples = append(examples, x.Request+" "+x.ID)
	}
	if got := strings.Join(examples, ", "); got != "in:1 id, in:7 id, in:13 id, in:19 id, in:25 id" {
		t.Error(got)
	}
	if len(r.Refusals) != 5 || !strings.HasPrefix(r.Refusals[0].String(), "in:2, read as routing: polcy: unknown field") {
		t.Error(r.Refusals)
	}
}

func TestCasesApartLeaveTheCountOfRequestsTrue(t *testing.T) {
	d := differ(t, "maxMinutes: 20", "maxMinutes: 26")
	d.AddCasesApart(d.TestsAndPolicies(packtest.BaseNow))
	d.Add("real", engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, ""))
	if r := d.Report(); r.Compared != 1 || r.Changed != 0 || r.Apart.Changed != 1 || r.Unexercised() != nil || r.NothingChanges() {
		t.Error(r.Text())
	}
}

func TestUsersTextStaysText(t *testing.T) {
	d := differ(t, "maxMinutes: 20", "maxMinutes: 3")
	d.Add("a|b`\n# c\x1b[2J%s", engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, ""))
	if text := d.Report().Text(); !strings.Contains(text, "      a|b` # c [2J%s: RECOMMEND") {
		t.Error(text)
	}
	if markdown := d.Report().Markdown(); !strings.Contains(markdown, "| `a¦b' # c [2J%s` |") {
		t.Error(markdown)
	}
}

// The team's own value stays as it was, so only the one that a final rule reads shows the change.
func TestAValueThatOnlyAFinalRuleReads(t *testing.T) {
	child := func(edits ...string) *engine.Engine {
		baseline := team().edited(t, append(edits, "then: LONG", "then: LONG, final: true")...).compile(t).Pack()
		manifest := rules.NewFile("pack.yaml", []byte("{format: 1, name: child, revision: r1, extends: ../team, params: {maxMinutes: 90}}"))
		e, err := engine.Compile(rules.Parse(baseline.AllFiles().Under(rules.Files{manifest})))
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	r := onOwnCases(&diff.Differ{Old: child(), New: child("maxMinutes: 20", "maxMinutes: 21")})
	if r.Changed != 0 || !strings.HasSuffix(r.Text(), "unknown:\n  changed param team:maxMinutes\n") {
		t.Error(r.Text())
	}
	r = onOwnCases(&diff.Differ{Old: child(), New: child("maxMinutes: 20", "maxMinutes: 26")})
	if r.Changed != 1 || r.Unexercised() != nil {
		t.Error(r.Text())
	}
}

func TestALogThatLacksWhatAJudgeRuleReads(t *testing.T) {
	d := differ(t, "'salary'", "'deadlock'")
	body, _ := packtest.Chat{Conversation: []packtest.Message{{User: "Fix the deadlock."}}}.Request()
	logged, err := d.Old.Answer(engine.Parse(engine.Branch, body, packtest.BaseNow, "")).Record(nil).Request()
	if err == nil {
		err = d.AddLines("log", strings.NewReader("a line"), 100, func([]byte) ([]diff.Pair, error) { return d.Replay("id", logged) })
	}
	if r := d.Report(); err != nil || r.Compared != 0 || r.Why[contract.ErrNeedsText.Error()] != 1 {
		t.Errorf("%v: %s", err, r.Text())
	}
}
