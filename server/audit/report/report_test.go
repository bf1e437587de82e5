package report_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server/audit"
	"signalbox/server/audit/report"
	"signalbox/server/judge"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The pack has no judgement of its own, so that each figure below can be worked out by eye.
var pack = rules.Files{
	rules.NewFile("pack.yaml", []byte(`{format: 1, name: plain, revision: r1, extends: none, files: [holds.yaml, score.yaml, hard.yaml, group.yaml],
  params: {primaryFrom: 0.5}, context: {team: {type: string, logged: true}, user: {type: string, logged: false},
    spend: {type: int, logged: true}, unused: {type: bool, logged: true}}}`)),
	rules.NewFile("holds.yaml", []byte(`{point: routing.holds, rules: [
  {id: frozen, when: 'context.team == "payments"', then: FROZEN},
  {id: soon, when: 'context.team != "search"', then: SOON, enforceFrom: 2999-01-01},
  {id: idle, when: 'context.user == "nobody"', then: IDLE}]}`)),
	rules.NewFile("score.yaml", []byte(`{point: branch.competence, rules: [
  {id: failed, when: 'stage.status == "failed"', add: -2}, {id: done, when: 'stage.status == "completed"', add: 2}]}`)),
	rules.NewFile("hard.yaml", []byte(`{point: branch.difficulty, rules: [{id: long, add: latest.length - 3}]}`)),
	rules.NewFile("group.yaml", []byte(`{point: branch.group, rules: [
  {id: poor, when: 'stage.status == "failed"', then: primary}, {id: hard, when: difficulty >= params.primaryFrom, then: primary}, {id: easy, then: regular}]}`)),
}

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

// A service logs decisions, a minute apart.
type service struct {
	*audit.Writer
	engine *engine.Engine
	path   string
	count  int
}

func serve(t testing.TB, e *engine.Engine) *service {
	s := &service{engine: e, path: filepath.Join(t.TempDir(), "log")}
	s.Writer = must(audit.Open(s.path, audit.Options{}))
	if err := s.KeepPack(e.Pack(), nil); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *service) decide(request engine.Request, pack string, opinion *judge.Opinion) {
	e := audit.Entry{ID: fmt.Sprint(s.count), Time: noon.Add(time.Duration(s.count) * time.Minute), Pack: pack, Decision: s.engine.Answer(request), Judge: opinion}
	s.count++
	s.Append(&e)
}

func (s *service) report(filter report.Filter) *report.Report {
	must(0, s.Close())
	return s.sum(filter)
}

func (s *service) sum(filter report.Filter) *report.Report {
	return must(report.Sum(audit.NewReader(s.path), &audit.PackStore{Logs: []string{s.path}}, filter))
}

func task(team string) engine.Request {
	return engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "").WithContext(engine.Context{{Name: "team", Value: team}, {Name: "user", Value: "ada"}, {Name: "spend", Value: "7"}})
}

// turn is a message of some words, after a stage that a group ran to a status.
func turn(words int, group, status string) engine.Request {
	return engine.Parse(engine.Branch, fmt.Appendf(nil, `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"history_partial":false,
"visible_conversation":[{"user":[{"kind":"text","text":"begin"}],"status":%q,"steps":[]}],"latest_user":[{"kind":"text","text":%q}],
"preceding_stage":{"from":0,"category":"smart_saving","group":%q,"complete":true}}`, status, strings.Repeat("word ", words), group), 0, "")
}

func brief(shares ...report.Share) (s string) {
	for _, share := range shares {
		s += fmt.Sprintf("%s %d/%d; ", share.Name, share.Count, share.Of)
	}
	return strings.TrimSuffix(s, "; ")
}

func want(t *testing.T, gotAndWanted ...string) {
	t.Helper()
	for pair := range slices.Chunk(gotAndWanted, 2) {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}

func plain() *engine.Engine {
	var files rules.Files
	for _, f := range pack {
		files = files.With(f)
	}
	return must(engine.Compile(rules.Parse(files)))
}

func TestRouting(t *testing.T) {
	s := serve(t, plain())
	for _, team := range []string{"payments", "payments", "search", "search", "search", "infra"} {
		s.decide(task(team), "", nil)
	}
	s.decide(task("payments"), "second", nil)
	s.decide(engine.Invalid(engine.Routing, "no"), "second", nil)
	s.AppendShadow("0", "", &audit.Shadow{Change: diff.Change{Transition: "HOLD → RECOMMEND"}})
	r := s.report(report.Filter{})
	var slices []string
	for _, part := range append(r.Routing.Packs, r.Routing.Contexts...) {
		slices = append(slices, part.Name+": "+brief(append(part.Holds, part.Warnings...)...))
	}
	want(t,
		brief(r.Routing.Outcomes...), "RECOMMEND 4/8; HOLD 3/8; INVALID 1/8",
		brief(r.Routing.Holds...), "FROZEN 3/8",
		brief(r.Routing.Warnings...), "SOON 4/8",
		strings.Join(slices, " | "), "plain: FROZEN 2/6; SOON 3/6 | second: FROZEN 1/2; SOON 1/2 | team=payments: FROZEN 3/3; SOON 3/3 | team=search:  | team=infra: SOON 1/1",
		fmt.Sprint(r.Packs[0].NeverFired, r.Branch == nil), "[idle] true",
		brief(r.Shadow...), "HOLD → RECOMMEND 1/6",
		fmt.Sprintf("%.4f %.4f", r.Routing.Held.Low, r.Routing.Held.High), "0.1368 0.6943", // Wilson's interval of 3 in 8
	)
}

func TestBranchChoice(t *testing.T) {
	s := serve(t, plain())
	s.decide(turn(1, "regular", "failed"), "", nil)    // difficulty 0.12; primary, since it failed
	s.decide(turn(2, "regular", "completed"), "", nil) // 0.27
	s.decide(turn(4, "regular", "unknown"), "", nil)   // 0.73; primary
	s.decide(turn(2, "primary", "completed"), "", nil) // 0.27
	s.decide(turn(9, "primary", "completed"), "", nil) // 1.00; primary
	b := s.report(report.Filter{}).Branch
	want(t,
		brief(b.Categories...), "smart_saving/primary 3/5; smart_saving/regular 2/5",
		brief(b.Changes...), "either way 3/5; from regular 2/3; from primary 1/2",
		fmt.Sprint(brief(b.Stages[0].Badly, b.Stages[1].Badly), b.Stages[0].Unscored), "badly 1/2; badly 0/21",
		brief(b.Difficulty[1], b.Difficulty[4], b.Difficulty[7])+b.Thresholds.Unknown, "0.2 4/5; 0.5 2/5; 0.8 1/5",
		brief(b.Thresholds.Primary[1], b.Thresholds.Primary[4], b.Thresholds.Primary[7]), "0.2 5/5; 0.5 3/5; 0.8 2/5",
	)
}

func TestOtherThresholdsReachFinalRules(t *testing.T) {
	over := func(files rules.Files, manifest string) rules.Files {
		return files.Under(rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, revision: r1, extends: ../parent, "+manifest+"}"))})
	}
	for _, files := range []rules.Files{
		over(pack, "name: org, final: [branch.group]"),
		over(pack, "name: org, final: [primaryFrom]"),
		over(over(pack, "name: org, final: [hard]"), "name: team, params: {primaryFrom: 0.9}"),
	} {
		s := serve(t, must(engine.Compile(rules.Parse(files))))
		s.decide(turn(2, "regular", "completed"), "", nil) // 0.27
		s.decide(turn(4, "regular", "completed"), "", nil) // 0.73
		got := s.report(report.Filter{}).Branch.Thresholds
		if got.Unknown != "" {
			t.Fatal(got.Unknown)
		}
		want(t, brief(got.Primary[1], got.Primary[4], got.Primary[7]), "0.2 2/2; 0.5 1/2; 0.8 0/2")
	}
}

func TestTheJudge(t *testing.T) {
	s := serve(t, plain())
	regular, primary := judge.Choice{Category: "smart_saving", Group: "regular"}, judge.Choice{Category: "smart_saving", Group: "primary"}
	for _, o := range []*judge.Opinion{
		nil,
		{Asked: judge.ByRule, Result: judge.Answered, Millis: 100, Rules: regular, Theirs: &primary, Answer: []byte(`{"group":"primary"}`)},
		{Asked: judge.ByRule, Result: judge.Answered, Millis: 299.5, Rules: regular, Theirs: &regular, Answer: []byte(`{"group":"regular"}`)},
		{Asked: judge.BySample, Result: judge.Timeout, Millis: 2000, Rules: regular},
		{Asked: judge.ByRule, Result: judge.Busy, Rules: regular},
	} {
		s.decide(turn(1, "regular", "completed"), "", o)
	}
	r := s.report(report.Filter{})
	want(t,
		brief(r.Judge.Asked...), "rule 3/5; sample 1/5",
		brief(r.Judge.Results...), "answered 2/4; busy 1/4; timeout 1/4",
		brief(r.Judge.Disagreed...), "rule 1/2",
		fmt.Sprint(*r.Judge.Delay), "{300 2000 2000}",
		brief(r.Branch.Outcomes...), "regular 4/5; primary 1/5",
	)
}

func TestAPeriodAndAPack(t *testing.T) {
	s := serve(t, plain())
	for i := range 10 {
		s.decide(task("search"), []string{"a", "b"}[i%2], nil)
	}
	r := s.report(report.Filter{Since: noon.Add(2 * time.Minute), Until: noon.Add(8 * time.Minute), Pack: new("a")})
	want(t, fmt.Sprint(r.Decisions, r.From.Minute(), r.To.Minute()), "3 2 6")
}

func TestTheMainPackCanBeChosen(t *testing.T) {
	s := serve(t, plain())
	for _, name := range []string{"", "", "a", "a", "a"} {
		s.decide(task("search"), name, nil)
	}
	must(0, s.Close())
	count := func(name string) int { return s.sum(report.Filter{Pack: &name}).Decisions }
	want(t, fmt.Sprint(count(""), count("main"), count("plain"), count("a"), count("b")), "2 2 2 3 0")

	// A pack that is served under a name is the one that goes by it.
	s.Writer = must(audit.Open(s.path, audit.Options{}))
	s.decide(task("search"), "main", nil)
	s.decide(task("search"), "plain", nil)
	var names []string
	for _, p := range s.report(report.Filter{}).Packs {
		names = append(names, fmt.Sprint(p.Name, " ", p.Decisions))
	}
	want(t, fmt.Sprint(count(""), count("main"), count("plain")), "2 1 1", strings.Join(names, ", "), "a 3, main 1, plain 1, plain (main) 2")
}

func TestALogThatAnotherToolRewroteGivesTheSameReport(t *testing.T) {
	s := serve(t, plain())
	s.decide(turn(1, "regular", "failed"), "", nil)
	s.decide(turn(9, "primary", "completed"), "", nil)
	s.decide(task("payments"), "", nil)
	before, original := s.report(report.Filter{}), must(os.ReadFile(s.path))
	for name, style := range map[string]jsontext.Options{
		"spaced":   json.JoinOptions(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)),
		"sorted":   jsontext.ReorderRawObjects(true),
		"indented": jsontext.WithIndent("  "),
	} {
		var rewritten []byte
		for line := range bytes.Lines(original) {
			rewritten = append(must(jsontext.AppendFormat(rewritten, line, style)), '\n')
		}
		must(0, os.WriteFile(s.path, rewritten, 0o600))
		if after := s.sum(report.Filter{}); bytes.Equal(rewritten, original) || before.Branch.Stages[0].Badly.Count != 1 || !reflect.DeepEqual(after, before) {
			t.Errorf("%s:\n%s", name, after.Text())
		}
	}
}

func TestAnUnknownContractIsNotCounted(t *testing.T) {
	s := serve(t, plain())
	s.decide(task("search"), "", nil)
	must(0, s.Close())
	must(0, os.WriteFile(s.path, bytes.Replace(must(os.ReadFile(s.path)), []byte(`"routing"`), []byte(`"other"`), 1), 0o600))
	r := s.sum(report.Filter{})
	want(t, fmt.Sprint(r.Decisions, r.Unreadable), "0 1")
}

func TestLaunchesAreCountedApart(t *testing.T) {
	s := serve(t, must(engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("a.yaml", []byte(`{point: routing.launch, rules: [{id: deep, when: launch.depth == 2, then: DEEP}, {id: idle, when: launch.depth == 9, then: IDLE}]}`)),
		rules.NewFile("b.yaml", []byte(`{point: routing.holds, rules: [{id: never-asked, when: task.depth == 9, then: IDLE}]}`)),
		rules.NewFile("pack.yaml", []byte(`{format: 1, name: door, revision: r1, extends: none, files: [a.yaml, b.yaml]}`)),
	}))))
	for _, depth := range []int{1, 2, 2} {
		body := fmt.Appendf(nil, `{"launch":{"harness":"codex","agent":null,"model":null,"parentModel":null,"effort":null,"depth":%d},"quota":null}`, depth)
		s.decide(engine.Parse(engine.Launch, body, packtest.BaseNow, ""), "", nil)
	}
	r := s.report(report.Filter{})
	want(t, brief(r.Launches.Outcomes...), "DENY 2/3; SILENT 1/3", brief(r.Launches.Holds...), "DEEP 2/3", fmt.Sprint(r.Routing == nil, r.Packs[0].NeverFired), "true [idle]")
	if text := r.Text(); !strings.Contains(text, "Denied for") || !strings.Contains(text, "66.7%\n") || strings.Contains(text, "interval") {
		t.Error(text)
	}
}

func TestAnInvalidLaunchIsDeniedAndAsksNoRule(t *testing.T) {
	s := serve(t, must(engine.Default()))
	s.decide(engine.Invalid(engine.Launch, "context.team: missing"), "", nil)
	r := s.report(report.Filter{})
	want(t, brief(r.Launches.Held), "held 1/1", brief(r.Launches.Holds...), "INVALID_INPUT 1/1", fmt.Sprint(r.Packs[0].NeverFired), "[]")
}

func TestOtherThresholdsReachABaselineInService(t *testing.T) {
	org := func(final string) rules.Files {
		return pack.Under(rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, name: org, revision: r1, extends: ../parent, final: ["+final+"]}"))})
	}
	team := must(engine.Compile(rules.Parse(org("").Under(rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, name: team, revision: r1, extends: ../org}"))}))))
	for _, final := range []string{"frozen", "hard", "branch.group", "primaryFrom"} {
		s := serve(t, must(team.Under(must(engine.Compile(rules.Parse(org(final)))))))
		s.decide(turn(2, "regular", "completed"), "", nil) // 0.27
		s.decide(turn(4, "regular", "completed"), "", nil) // 0.73
		got := s.report(report.Filter{}).Branch.Thresholds
		if got.Unknown != "" {
			t.Fatal(got.Unknown)
		}
		want(t, final+": "+brief(got.Primary[1], got.Primary[4], got.Primary[7]), final+": 0.2 2/2; 0.5 1/2; 0.8 0/2")
	}
}

func TestOnlyASampleHasAnInterval(t *testing.T) {
	s, request := serve(t, plain()), turn(4, "regular", "completed")
	for range 2100 {
		s.decide(request, "", nil)
	}
	if text := s.report(report.Filter{}).Text(); strings.Count(text, "interval") != 1 || !strings.Contains(text, "2000  2000  100.0% (99.8–100.0)") {
		t.Error(text)
	}
}

func TestACallersValuesAreBoundedAndStayText(t *testing.T) {
	s := serve(t, plain())
	for i := range 500 {
		s.decide(task(fmt.Sprint("`<b>|\x1b[2J\n", max(i, 400)*(i%2), i/400*i)), "", nil)
		s.decide(task(fmt.Sprint(i)), "", nil)
	}
	r := s.report(report.Filter{})
	if len(r.Routing.Contexts) != 201 || strings.Contains(r.Text(), "\x1b") || !strings.Contains(r.Markdown(), "| `team='<b>¦") {
		t.Errorf("%d values:\n%s", len(r.Routing.Contexts), r.Markdown())
	}
}

func TestFormat1(t *testing.T) {
	const name = "../testdata/format-1.jsonl"
	r := must(report.Sum(audit.NewReader(name), new(audit.PackStore), report.Filter{}))
	if r.Decisions != 10 || r.Branch.Stages[0].Badly.Count == 0 || r.Shadow == nil {
		t.Error(r.Text())
	}
	if r.Branch.Difficulty != nil || r.Packs[0].Unknown == "" || r.Branch.Thresholds.Unknown == "" {
		t.Errorf("what the log lacks is not unknown:\n%s", r.Text())
	}
}

// BenchmarkMillionLines reads a log of the default pack's decisions, half of them of each contract.
func BenchmarkMillionLines(b *testing.B) {
	s := serve(b, must(engine.Default()))
	conversation := engine.Parse(engine.Branch, must(os.ReadFile("../../../docs/examples/conversation.json")), 0, "")
	for range 500_000 {
		s.decide(engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow+int64(s.count%400), ""), "", nil)
		s.decide(conversation, "", nil)
	}
	must(0, s.Close())
	b.SetBytes(must(os.Stat(s.path)).Size())
	for b.Loop() {
		if r := s.sum(report.Filter{}); r.Decisions != 1e6 || r.Branch.Thresholds.Unknown != "" {
			b.Fatal(r.Text())
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapInuse)/(1<<20), "heap-MiB")
}
