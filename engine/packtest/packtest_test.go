package packtest_test

import (
	"encoding/xml"
	"maps"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// texts is the files of a pack, by name.
type texts map[string]string

const manifest = "{format: 1, name: team, revision: r1, extends: default}"

func (ts texts) parse() *rules.Pack {
	files := rules.Files{rules.NewFile("pack.yaml", []byte(manifest))}
	for _, name := range slices.Sorted(maps.Keys(ts)) {
		files = files.With(rules.NewFile(name, []byte(ts[name])))
	}
	return rules.Parse(files)
}

func (ts texts) run(t *testing.T) (*packtest.Report, error) {
	t.Helper()
	e, err := engine.Compile(ts.parse())
	if err != nil {
		t.Fatal(err)
	}
	return packtest.Run(e)
}

// mustPass runs a pack, all of whose tests must pass.
func (ts texts) mustPass(t *testing.T, count int) *packtest.Report {
	t.Helper()
	report, err := ts.run(t)
	if passed, failed, _ := report.Results.Count(); err != nil || passed != count || failed > 0 {
		t.Fatalf("%s: %v\n%s", report.Results.Summary(), err, report.Results.Failures())
	}
	return report
}

func TestADateMovesTheBuiltInRequest(t *testing.T) {
	texts{
		"pack.yaml": "{format: 1, name: team, revision: r1, extends: default, files: [time.yaml]}",
		"time.yaml": "{point: routing.holds, rules: [{id: on-the-second, when: now == 1900000000, then: NOW}]}",
		"a_test.yaml": `
now: 2031-05-01
tests:
  - {name: the file's date, expect: {decision: RECOMMEND}}
  - {name: long before, now: 2001-01-01, expect: {decision: RECOMMEND}}
  - {name: in UTC, now: 2030-03-17T17:46:40Z, expect: {reasons: [NOW]}}
  - {name: in a zone, now: "2030-03-17T18:46:40+01:00", expect: {reasons: [NOW]}}
  - {name: a patch comes after the move, with: {snapshot.observedAt: 1800000000}, expect: {reasons: [SNAPSHOT_STALE]}}`,
		"b_test.yaml": `
tests:
  - {name: seconds move nothing, now: 1800000200, expect: {reasons: [SNAPSHOT_STALE]}}
  - {name: as YAML spells them, now: 1_800_000_000, expect: {decision: RECOMMEND}}`,
		"c_test.yaml": "base: " + strings.Join(strings.Fields(string(packtest.BaseRequest)), " ") + `
tests:
  - {name: a base of one's own stays, now: 2031-05-01, expect: {reasons: [RUNTIME_EXPIRED, SNAPSHOT_STALE]}}`,
	}.mustPass(t, 8)
}

func TestATestThatCannotBeRead(t *testing.T) {
	for test, want := range map[string]string{
		`{name: t, now: 01/02/2027, expect: {decision: HOLD}}`:                                     "b_test.yaml:1:24: \"01/02/2027\" must be a date",
		`{name: t, now: 2027-02-30, expect: {decision: HOLD}}`:                                     "must be a date",
		`{name: t, now: 2027-02-01T09:00:00, expect: {decision: HOLD}}`:                            "with its zone",
		`{name: t, now: 0123, expect: {decision: HOLD}}`:                                           "must be a date",
		`{name: t, expect: {decision: DENY}}`:                                                      "are for a launch",
		`{name: t, launch: {}, expect: {decision: HOLD}}`:                                          "which is DENY or SILENT",
		`{name: t, launch: {}, raw: "{}", expect: {decision: DENY}}`:                               "describe a launch",
		`{name: t, conversation: [{user: a, tools: [Bash]}, {user: b}], expect: {group: primary}}`: `the tool call "Bash" must be`,
		`{name: t, expect: {}}`:                                                                    "expects nothing",
		`{name: t, expct: {decision: HOLD}}`:                                                       `did you mean "expect"`,
		`{name: t, expect: {fired: [billing-unprovn]}}`:                                            `did you mean "billing-unproven"`,
		`{name: t, expect: {notFired: [billing-unprovn]}}`:                                         `did you mean "billing-unproven"`,
		`{name: t, expect: {group: primary}}`:                                                      "are for a conversation",
		`{name: t, without: [task.clas], expect: {decision: HOLD}}`:                                "no task.clas to remove",
		`{name: t, ranOn: primary, expect: {decision: HOLD}}`:                                      "the test has none",
		`{name: t, raw: "{}", with: {a: 1}, expect: {decision: INVALID}}`:                          "can't be patched",
		`{name: t, conversation: [{user: hi}], expect: {reasons: []}}`:                             "are for a routing request",
		`{name: t, conversation: [{assistant: hi}], expect: {group: primary}}`:                     "starts with the user",
		`{name: t, conversation: [{user: a, assistant: b}], expect: {group: primary}}`:             "ends with the user",
	} {
		report, err := texts{"a_test.yaml": "tests: [{name: sound, expect: {decision: RECOMMEND}}]", "b_test.yaml": "tests: [" + test + "]"}.run(t)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", test, err)
		}
		if got := report.Results.Summary(); got != "1 passed, 0 failed" {
			t.Errorf("%s: of the other file's tests, %s", test, got)
		}
	}
}

func TestEachExpectationCanFail(t *testing.T) {
	const chat = "conversation: [{user: hi}], categories: [{id: other, condition: Zebras.}, {id: only, condition: Anything., groups: [regular]}], "
	for test, want := range map[string]string{
		`expect: {decision: HOLD}`:                                                "decision: want HOLD, got RECOMMEND",
		`launch: {}, with: {policy: {}}, expect: {decision: DENY}`:                "decision: want DENY, got SILENT",
		`launch: {}, with: {policy: {}}, expect: {reasons: [A]}`:                  "reasons: want [A], got []",
		`expect: {taskClass: support}`:                                            "taskClass: want support, got workhorse",
		`expect: {model: owl-5.2}`:                                                "model: want owl-5.2, got heron-4.0",
		`with: {snapshot.billing: paygo}, expect: {reasons: []}`:                  "reasons: want [], got [BILLING_UNPROVEN]",
		`expect: {warnings: [SOON]}`:                                              "warnings: want [SOON], got []",
		`with: {task.children: 1}, expect: {decision: RECOMMEND}`:                 `rule "will-err"`,
		`context: {team: a}, expect: {decision: RECOMMEND}`:                       "context.team: the pack declares no such",
		`expect: {fired: [billing-unproven]}`:                                     "billing-unproven did not fire",
		`with: {snapshot.billing: paygo}, expect: {notFired: [billing-unproven]}`: "billing-unproven fired",
		`with: {task.clas: support}, expect: {notFired: [billing-unproven]}`:      "the request is not valid",
		`with: {task.depth: 1}, expect: {decision: HOLD}`:                         `rule "errs"`,
		chat + `expect: {decision: INVALID}`:                                      "decision: want INVALID, got an answer",
		chat + `expect: {group: primary}`:                                         "group: want primary, got regular",
		chat + `expect: {category: other}`:                                        "category: want other, got only",
		chat + `expect: {branch_id: other}`:                                       "branch_id: want other, got only",
		chat + `expect: {assessment: high}`:                                       "assessment: want high, got absent",
	} {
		report, err := texts{
			"pack.yaml": "{format: 1, name: team, revision: r1, extends: default, files: [errs.yaml]}",
			"errs.yaml": "{point: routing.holds, rules: [{id: errs, when: 1 / (task.depth - 1) > 0, then: NEVER}, " +
				"{id: will-err, enforceFrom: 2030-01-01, when: 1 / (task.children - 1) > 0, then: NEVER}]}",
			"a_test.yaml": "tests: [{name: t, " + test + "}]",
		}.run(t)
		if failures := report.Results.Failures(); err != nil || !strings.HasPrefix(failures, "FAIL t (a_test.yaml:1)\n") || !strings.Contains(failures, want) {
			t.Errorf("%s: %v\n%s", test, err, failures)
		}
	}
}

func TestCoverageIsOfThePacksOwnRules(t *testing.T) {
	report := texts{
		"pack.yaml":   "{format: 1, name: team, revision: r1, extends: default, files: [a.yaml]}",
		"a.yaml":      "{point: routing.holds, rules: [{id: deep, when: task.depth == 1, then: A}, {id: slow, when: task.activeMinutes > 9, then: B}]}",
		"a_test.yaml": "tests: [{name: t, with: {task.depth: 1, snapshot.billing: paygo}, expect: {reasons: [A, BILLING_UNPROVEN]}}]",
	}.mustPass(t, 1)
	if report.Coverage() != 50 || len(report.Unfired) != 1 || report.Unfired[0].ID != "slow" {
		t.Errorf("%g%%, unfired %v", report.Coverage(), report.Unfired)
	}
	if own, under := report.Layers[0], report.Layers[1]; own != (packtest.LayerCoverage{Layer: "team", Rules: 2, Fired: 1}) || under.Layer != "default" || under.Fired != 1 {
		t.Errorf("%+v", report.Layers)
	}
}

func TestJUnitKeepsNamesAsText(t *testing.T) {
	const name = `a <b> & "c"`
	data, err := packtest.Results{
		{Suite: "one", Name: name, Differences: packtest.Differences{"]]>"}}, {Suite: "one", Name: "b"}, {Suite: "two", Name: "c", Skipped: "why"},
	}.JUnit()
	var read struct {
		Suites []struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
			Skipped  int `xml:"skipped,attr"`
			Cases    []struct {
				Name string `xml:"name,attr"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	if err != nil || xml.Unmarshal(data, &read) != nil || len(read.Suites) != 2 {
		t.Fatalf("%v\n%s", err, data)
	}
	if one, two := read.Suites[0], read.Suites[1]; one.Tests != 2 || one.Failures != 1 || one.Cases[0].Name != name || two.Skipped != 1 {
		t.Errorf("%s", data)
	}
}

func TestTheRulesOfASecondOpinion(t *testing.T) {
	pack := texts{
		"pack.yaml":  "{format: 1, name: team, revision: r1, extends: default, files: [judge.yaml]}",
		"judge.yaml": "{point: branch.judge, rules: [{id: private, when: latest.text.contains('salary'), then: keep}, {id: always, then: ask}]}",
		"a_test.yaml": `
tests:
  - {name: kept, conversation: [{user: Sort the salary table.}], expect: {judge: keep, fired: [private], notFired: [always]}}
  - {name: asked, conversation: [{user: Sort the table.}], expect: {judge: ask}}`,
	}
	if report := pack.mustPass(t, 2); report.Coverage() != 100 {
		t.Errorf("unfired: %v", report.Unfired)
	}
	for rule, want := range map[string]string{"then: ask": "judge: want keep, got ask", "when: 1 / history.failedRounds > 0, then: keep": "division by zero"} {
		pack["judge.yaml"] = "{point: branch.judge, rules: [{id: private, " + rule + "}, {id: always, then: ask}]}"
		if report, _ := pack.run(t); !strings.Contains(report.Results.Failures(), want) {
			t.Errorf("%s: %s", rule, report.Results.Failures())
		}
	}
}

func TestAConversationIsBuiltWithItsToolsNames(t *testing.T) {
	chat := packtest.Chat{RanOn: "primary", Categories: []packtest.Category{{ID: "a", Condition: "A."}, {ID: "b", Condition: "B.", Groups: []string{"regular"}}},
		Conversation: []packtest.Message{
			{User: "Go.", Unavailable: "image"}, {Tools: []string{"Read file completed", "failed"}, Assistant: "Done.", Status: "interrupted"}, {User: "Again."},
		}}
	built, err := chat.Build()
	if err != nil {
		t.Fatal(err)
	}
	if steps := built.Rounds[0].Steps; string(steps[0].Value) != "Read file" || steps[1].Status != branch.Failed {
		t.Errorf("%+v", steps)
	}
	e, _ := engine.Default()
	body, _ := chat.Request()
	direct, sent := e.Answer(engine.NewRequest(built, 0)), e.Answer(engine.Parse(engine.Branch, body, 0, ""))
	if got, want := string(direct.Record(nil).Facts), string(sent.Record(nil).Facts); got != want || sent.Problems != nil {
		t.Errorf("built, the facts are\n%s\nand sent\n%s", got, want)
	}
}

func TestLaunches(t *testing.T) {
	report := texts{
		"pack.yaml": "{format: 1, name: team, revision: r1, extends: default, files: [a.yaml]}",
		"a.yaml": `{point: routing.launch, rules: [{id: owl, when: launch.model == "owl", then: MODEL},
			{id: low, enforceFrom: 2030-01-01, when: quota.short != null && quota.short < 10, then: LOW}]}`,
		"a_test.yaml": `
tests:
  - {name: the built-in one, launch: {}, expect: {decision: SILENT}}
  - {name: a model, launch: {model: owl}, expect: {decision: DENY, reasons: [MODEL], fired: [owl]}}
  - {name: a quota, quota: {short: 5}, expect: {decision: SILENT, warnings: [LOW]}}
  - {name: a date, now: 2031-01-01, quota: {short: 50}, with: {policy: {}}, expect: {decision: SILENT}}
  - {name: a policy, launch: {}, with: {policy.enabled: false}, expect: {reasons: [POLICY_DISABLED]}}
  - {name: no quota, launch: {}, with: {quota: null, policy: {}}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: a misspelt field, launch: {modle: owl}, expect: {decision: INVALID}}`,
	}.mustPass(t, 7)
	if report.Coverage() != 100 {
		t.Errorf("unfired: %v", report.Unfired)
	}
}

func TestAnInheritedLayerIsTestedOnceAndOnItsOwn(t *testing.T) {
	org := func(test string) rules.Files {
		return texts{"pack.yaml": "{format: 1, name: org, revision: r1, extends: default}", "a_test.yaml": "tests: [{name: t, " + test + "}]"}.parse().AllFiles()
	}
	team := func(under rules.Files, name string) *rules.Pack {
		return rules.Parse(under.Under(rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, name: "+name+", revision: r1, extends: ../org, disable: [billing-unproven]}"))}))
	}
	if failed := packtest.Failing(team(org("with: {snapshot.billing: paygo}, expect: {decision: HOLD}"), "a").Parent.Layers()); failed != nil {
		t.Error(failed.Failures())
	}
	broken := org("expect: {decision: HOLD}")
	a, b := team(broken, "a"), team(broken, "b")
	first, second := packtest.Failing(a.Parent.Layers()), packtest.Failing(b.Parent.Layers())
	if len(first) != 1 || first[0].At != "org/a_test.yaml:1" || first[0].Case != second[0].Case {
		t.Errorf("%+v, then %+v", first, second)
	}
	if failed := packtest.Failing(team(org("expct: {}"), "a").Parent.Layers()); !strings.Contains(failed.Failures(), `did you mean "expect"`) {
		t.Errorf("%+v", failed)
	}
}
