package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"signalbox/rules"
)

// An organisation is a baseline, with a team that extends its folder and one that holds a copy in a bundle.
type organisation struct {
	t                         *testing.T
	top                       string
	baseline, linked, bundled *Source
}

func newOrganisation(t *testing.T, rule string) *organisation {
	t.Parallel()
	o := &organisation{t: t, top: t.TempDir()}
	check(t, write(o.top, "org/pack.yaml", "{format: 1, name: org, revision: r, extends: default, files: [a.yaml], params: {limit: 1}}"))
	o.setRules(rule)
	team := extend(t, o.top, "../org")
	check(t, write(team, "team_test.yaml", "tests: [{name: goes ahead, expect: {decision: RECOMMEND}}]"))
	check(t, write(o.top, "team.tgz", string(must(must(rules.Open(team, rules.Demands{})).Pack.Bundle(nil)))))
	o.start()
	return o
}

func (o *organisation) start() {
	o.baseline = load(o.t, filepath.Join(o.top, "org"), Options{})
	o.linked = load(o.t, filepath.Join(o.top, "team"), Options{Baseline: o.baseline, Cache: filepath.Join(o.top, "cache")})
	o.bundled = load(o.t, filepath.Join(o.top, "team.tgz"), Options{Baseline: o.baseline})
}

func (o *organisation) setRules(rules ...string) {
	check(o.t, write(o.top, "org/a.yaml", "point: routing.holds\nrules: ["+strings.Join(rules, ", ")+"]\n"))
}

// settle does for the teams what Watch would.
func (o *organisation) settle() {
	for _, team := range []*Source{o.linked, o.bundled} {
		settle(o.t, team)
		select {
		case <-team.baselineChanged:
			team.followBaseline(o.t.Context())
		default:
		}
		team.reportBrokenTests()
	}
}

func (o *organisation) expect(linked, bundled string) {
	o.t.Helper()
	if reasons(o.linked) != linked || reasons(o.bundled) != bundled {
		o.t.Fatalf("the teams hold for %q and %q, not %q and %q: %s; %s", reasons(o.linked), reasons(o.bundled), linked, bundled, errorOf(o.linked), errorOf(o.bundled))
	}
}

const (
	quiet  = "{id: quiet, when: params.limit > 5, then: QUIET}"
	freeze = "{id: freeze, final: true, when: now > 0, then: FROZEN}"
	advice = "{id: advice, when: now > 0, then: ADVICE}"
)

func TestAFinalRuleReachesEveryPackAtOnce(t *testing.T) {
	o := newOrganisation(t, quiet)
	o.setRules(quiet, freeze)
	serves(t, o.baseline, "FROZEN")
	o.expect("FROZEN", "FROZEN") // before either has looked at anything
	for range 2 {
		o.settle()
		o.expect("FROZEN", "FROZEN")
		for _, team := range []*Source{o.linked, o.bundled} {
			status := team.Status()
			if status.LastReloadError != nil || status.BaselineDigest != o.baseline.Status().Digest || !strings.Contains(strings.Join(status.TestsBrokenByBaseline, ""), "goes ahead") {
				t.Errorf("%+v: %s", status, errorOf(team))
			}
		}
		o.start()
	}
}

func TestTheRestOfAChangeReachesThoseWhoExtendItsFiles(t *testing.T) {
	o := newOrganisation(t, quiet)
	o.setRules(quiet, advice)
	o.settle()
	o.expect("", "")
	serves(t, o.baseline, "ADVICE")
	o.settle()
	o.expect("ADVICE", "")
	o.start()
	o.expect("ADVICE", "")
}

func TestATeamStartsThoughTheBaselineDroppedWhatItsTestsExpect(t *testing.T) {
	o := newOrganisation(t, quiet+", "+"{id: late, final: true, when: task.activeMinutes == 9, then: LATE}")
	check(t, write(o.top, "team/more_test.yaml", `tests: [{name: held, with: {task.activeMinutes: 9}, expect: {decision: HOLD}},
  {name: fired, with: {task.activeMinutes: 9}, expect: {fired: [late]}}]`))
	o.settle()
	o.setRules(quiet)
	o.start()
	o.settle()
	if broken := o.linked.Status().TestsBrokenByBaseline; len(broken) != 2 {
		t.Error(broken)
	}
}

func TestATeamsOwnMistakeIsStillRefused(t *testing.T) {
	o := newOrganisation(t, quiet)
	check(t, write(o.top, "team/pack.yaml", "{format: 1, name: team, revision: r, extends: ../org, params: {limit: 9}}"))
	refuses(t, o.linked, "own tests fail")
	extend(t, o.top, "default")
	refuses(t, o.linked, "baseline")
}

func TestABaselineThatIsRefusedReachesNobody(t *testing.T) {
	o := newOrganisation(t, quiet)
	check(t, write(o.top, "org/a_test.yaml", "tests: [{name: fails, expect: {reasons: [OTHER]}}]"))
	o.setRules(quiet, freeze)
	refuses(t, o.baseline, "own tests fail")
	check(t, write(o.top, "team/more_test.yaml", "tests: [{name: more, expect: {taskClass: workhorse}}]"))
	o.settle()
	o.expect("", "")

	check(t, os.Remove(filepath.Join(o.top, "org/a_test.yaml")))
	o.setRules(quiet)
	serves(t, o.baseline, "")
	o.settle()
	if o.linked.Status().Digest != digestOf(filepath.Join(o.top, "team")) {
		t.Error("the team's edit was not taken once the baseline was put back:", errorOf(o.linked))
	}

	check(t, write(o.top, "org/pack.yaml", "{format: 1, name: renamed, revision: r, extends: default, files: [a.yaml], params: {limit: 1}}"))
	refuses(t, o.baseline, "name has changed")
}

func TestADropInTheBaselineWaitsForEveryTeam(t *testing.T) {
	o := newOrganisation(t, quiet)
	o.setRules(quiet, advice, freeze)
	serves(t, o.baseline, "ADVICE FROZEN")
	o.settle()
	both := reasons(o.linked)
	check(t, write(o.top, "team/pack.yaml", "extends: ["))
	refuses(t, o.linked, "pack.yaml")
	o.setRules(quiet)
	waits(t, o.baseline, "freeze")

	// The team is mended in one step, which needs no wait of its own.
	mended, team := extend(t, t.TempDir(), "../org"), filepath.Join(o.top, "team")
	tick()
	check(t, os.Rename(team, team+".old"), os.Rename(mended, team))
	o.settle()
	o.expect(both, "FROZEN")
	if must(New(team, Options{Baseline: o.baseline})).Load(t.Context()) == nil {
		t.Error("a team that loads for the first time took the drop")
	}

	o.baseline.candidate.due = time.Now()
	serves(t, o.baseline, "")
	o.settle()
	o.expect("", "")
}

func TestWhoBrokeATestIsWorkedOutWithNoCache(t *testing.T) {
	const (
		relaxed = "{id: late, final: true, when: task.activeMinutes > 20, then: LATE}"
		limited = "{id: late, when: task.activeMinutes > params.limit, then: LATE}"
		ours    = "{id: ours, when: task.activeMinutes == 9, then: OURS}"
		spoilt  = "{id: ours, when: task.activeMinutes == 90, then: OURS}"
	)
	for name, c := range map[string]struct {
		baseline, params, team, expect string
		starts                         bool
	}{
		"the baseline relaxed a rule":     {relaxed, "{}", spoilt, "reasons: [LATE]", true},
		"which the test names":            {relaxed, "{}", ours, "fired: [late, ours]", true},
		"and the team spoilt its own":     {relaxed, "{}", spoilt, "reasons: [LATE, OURS]", false},
		"the team raised a limit":         {limited, "{limit: 20}", spoilt, "reasons: [LATE]", false},
		"the baseline added a hold":       {freeze, "{}", ours, "reasons: [OURS]", true},
		"which hides the team's mistake":  {freeze, "{}", spoilt, "reasons: [OURS]", false},
		"the test doesn't say whose hold": {relaxed, "{}", spoilt, "decision: HOLD", false},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOrganisation(t, quiet)
			o.setRules(quiet, c.baseline)
			check(t,
				write(o.top, "team/pack.yaml", "{format: 1, name: team, revision: r, extends: ../org, files: [a.yaml], context: {x: {type: int}}, params: "+c.params+"}"),
				write(o.top, "team/a.yaml", "{point: routing.holds, rules: ["+c.team+"]}"),
				write(o.top, "team/team_test.yaml", "tests: [{name: held, context: {x: 1}, with: {task.activeMinutes: 9}, expect: {"+c.expect+"}}]"))
			team := must(New(filepath.Join(o.top, "team"), Options{Baseline: load(t, filepath.Join(o.top, "org"), Options{})}))
			err := team.Load(t.Context())
			team.reportBrokenTests()
			if c.starts && len(team.Status().TestsBrokenByBaseline) != 1 || !c.starts && !strings.Contains(errorOf(team), "own tests fail") {
				t.Errorf("%v; %+v", err, team.Status())
			}
		})
	}
}

// A team that extends an older copy of the baseline tests itself under the one in service, as `test --baseline` does.
func TestATeamMayExpectAFinalRuleThatItsCopyLacks(t *testing.T) {
	o := newOrganisation(t, quiet)
	check(t, os.CopyFS(filepath.Join(o.top, "old"), os.DirFS(filepath.Join(o.top, "org"))))
	o.setRules(quiet, freeze)
	serves(t, o.baseline, "FROZEN")
	team, options := extend(t, o.top, "../old"), Options{Baseline: o.baseline, Cache: t.TempDir()}
	check(t, write(team, "more_test.yaml", "tests: [{name: held, expect: {reasons: [FROZEN], fired: [freeze]}}]"))
	pinned := load(t, team, options)
	pinned.reportBrokenTests()
	if broken := pinned.Status().TestsBrokenByBaseline; len(broken) != 1 || !strings.Contains(broken[0], "goes ahead") {
		t.Error(broken)
	}

	o.setRules(quiet)
	options.Baseline = load(t, filepath.Join(o.top, "org"), Options{})
	restarted := load(t, team, options)
	check(t, write(team, "more_test.yaml", "tests: [{name: held, expect: {reasons: [OTHER]}}]"))
	refuses(t, restarted, "own tests fail")
}
