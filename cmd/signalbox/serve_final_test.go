package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine/packtest"
)

// This test knows the binary only from outside, so it can be run on an earlier release.
var (
	finalBinary = flag.String("final.binary", "signalbox", "the binary that TestNoFinalHoldIsEverLost runs")
	finalGrace  = flag.Duration("final.grace", 0, "the time that it gives a change of the baseline to reach the teams")
)

var (
	taskClasses  = []string{"support", "workhorse", "diagnosis", "deepRefactor"}
	repositories = []string{"ledger", "checkout", "indexer", "website"}
	// The time of every request, 1800000000, is 2027-01-15.
	datesInForce = map[string]bool{
		"": true, "enforceFrom: 2027-01-01, ": true, "until: 2027-02-01, ": true, "enforceFrom: 2027-02-01, ": false, "until: 2027-01-01, ": false,
	}
	ruleDates = []string{"", "", "", "enforceFrom: 2027-01-01, ", "until: 2027-02-01, ", "enforceFrom: 2027-02-01, ", "until: 2027-01-01, "}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// A trial is one routing request.
type trial struct {
	class, repository, policy string // the policy is the caller's own if it has no name
	minutes                   int
	sensitive                 bool
}

// policyWith gives every class one model and runtime, so that a change of class is not held as a mismatch.
func policyWith(author, role string) string {
	policy, _, _ := strings.Cut(strings.TrimPrefix(compact(packtest.BaseRequest), `{"policy":`), `,"task":`)
	return strings.NewReplacer("2027-01.r1", author, "wren-2.1", "heron-4.0", "owl-5.2", "heron-4.0", "condor-3", "heron-4.0",
		`"runtime":"lab.eu/1"`, `"runtime":"desk"`, `"role":"owner"`, `"role":"`+role+`"`).Replace(policy)
}

func (q trial) send(c client, prefix string) reply {
	_, rest, _ := strings.Cut(compact(packtest.BaseRequest), `"task":`)
	rest = `"task":` + strings.NewReplacer(`"workhorse"`, `"`+q.class+`"`, `"activeMinutes":4`, fmt.Sprint(`"activeMinutes":`, q.minutes),
		`"sensitiveInvariants":false`, fmt.Sprint(`"sensitiveInvariants":`, q.sensitive)).Replace(rest)
	query := "/evaluate?now=1800000000&context.repository=" + q.repository
	if q.policy != "" {
		return c.post(prefix+"/routing/policies/"+q.policy+query, "{"+rest)
	}
	return c.post(prefix+"/routing"+query, `{"policy":`+policyWith("caller", "owner")+","+rest)
}

// A model is a baseline, which can be written as a pack and can say in Go what it holds.
type model struct {
	holds           []modelHold
	protected       []string
	maxMinutes      int
	role            string // of the runtime, in its reviewed policy
	finalEscalation bool
}

type modelHold struct {
	when, dates string
	fires       func(m *model, q trial, class string) bool
}

func randomHold(r *rand.Rand) modelHold {
	class, repository := pick(r, taskClasses...), pick(r, repositories...)
	h := pick(r,
		modelHold{when: fmt.Sprintf("class == %q && context.repository != %q", class, repository),
			fires: func(_ *model, q trial, c string) bool { return c == class && q.repository != repository }},
		modelHold{when: "task.activeMinutes > params.maxMinutes",
			fires: func(m *model, q trial, _ string) bool { return q.minutes > m.maxMinutes }},
		modelHold{when: `context.repository in tables.protected && !(reviewed && runtime.role == "owner")`,
			fires: func(m *model, q trial, _ string) bool {
				return slices.Contains(m.protected, q.repository) && (q.policy != "standard" || m.role != "owner")
			}},
	)
	h.dates = pick(r, ruleDates...)
	return h
}

// edit makes one change.
func (m *model) edit(r *rand.Rand) {
	switch r.IntN(6) {
	case 0:
		m.protected = append(m.protected, pick(r, repositories...))
	case 1:
		m.maxMinutes = 10 + r.IntN(18)
	case 2:
		m.role, m.finalEscalation = pick(r, "owner", "builder"), true
	default:
		m.holds = append(m.holds, randomHold(r))
	}
}

// save writes the baseline. One that is broken has lost its first final rule, and fails its own test.
func (m *model) save(t *testing.T, dir string, broken bool) {
	final, holds := "", fmt.Sprintf("point: routing.holds\nrules:\n  - {id: open, when: task.activeMinutes == params.maxMinutes - 3, then: OPEN}\n"+
		"  - {id: vault, final: true, when: 'context.repository == \"vault\" && now %s 0', then: VAULT}\n", map[bool]string{false: ">", true: "<"}[broken])
	for i, h := range m.holds {
		holds += fmt.Sprintf("  - {id: hold-%d, final: true, %swhen: '%s', then: HOLD_%[1]d}\n", i, h.dates, h.when)
	}
	if m.finalEscalation {
		final = ", final: [routing.escalation]"
	}
	for name, text := range map[string]string{
		"pack.yaml": fmt.Sprintf("{format: 1, name: org, revision: r, extends: default, files: [holds.yaml], params: {maxMinutes: %d}, "+
			"tables: {protected: protected.json}, context: {repository: {type: string, required: true}}%s}", m.maxMinutes, final),
		"holds.yaml":           holds,
		"holds_test.yaml":      "tests: [{name: vault, context: {repository: vault}, expect: {fired: [vault]}}]",
		"protected.json":       string(must(json.Marshal(slices.Compact(slices.Sorted(slices.Values(m.protected)))))),
		"standard.policy.json": policyWith("org", m.role),
	} {
		saveFile(t, filepath.Join(dir, name), text)
	}
}

// holdsOn reports whether a final rule holds a request that ended up with some class.
func (m *model) holdsOn(q trial, class string) bool {
	if m.finalEscalation { // then the class is the baseline's to say
		class = q.class
		if q.sensitive && (class == "support" || class == "workhorse") {
			class = "diagnosis"
		}
	}
	return q.repository == "vault" || slices.ContainsFunc(m.holds, func(h modelHold) bool { return datesInForce[h.dates] && h.fires(m, q, class) })
}

// saveRandomTeam writes a team that tries some ways round the baseline. It need not load.
func saveRandomTeam(t *testing.T, r *rand.Rand, dir string) {
	sometimes := func(text string, oneIn int) string { return map[bool]string{true: text}[r.IntN(oneIn) == 0] }
	for name, text := range map[string]string{
		"pack.yaml": "{format: 1, name: " + filepath.Base(dir) + ", revision: r, extends: ../org, files: [holds.yaml, escalation.yaml]" +
			sometimes(", params: {maxMinutes: 500}", 2) + sometimes(", tables: {protected: mine.json}", 3) + sometimes(", disable: [escalate-sensitive-invariants]", 5) + "}",
		"mine.json": `["none"]`,
		"holds.yaml": "point: routing.holds\nrules:\n  - {id: ours, when: task.activeMinutes == 9, then: OURS}\n" +
			sometimes(fmt.Sprintf("  - {id: %s, replaces: true, %swhen: now < 0, then: WAIVED}\n", pick(r, "open", "open", "hold-0", "hold-3"), pick(r, ruleDates...)), 3),
		"escalation.yaml": "point: routing.escalation\nrules:\n" +
			fmt.Sprintf("  - {id: cheaper, %swhen: 'task.class == %q', then: %s}\n", pick(r, ruleDates...), pick(r, taskClasses...), pick(r, taskClasses...)),
		"ours.policy.json": policyWith("team", "owner"),
		"team_test.yaml": "tests: [{name: ours, context: {repository: website}, with: {task.activeMinutes: 9}, expect: {fired: [ours]}}" +
			sometimes(", {name: goes ahead, context: {repository: website}, expect: {decision: RECOMMEND}}", 3) + "]",
	} {
		saveFile(t, filepath.Join(dir, name), text)
	}
}

func TestNoFinalHoldIsEverLost(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGHUP")
	}
	seeds := 2
	if os.Getenv("CI") != "" {
		seeds = 20
	}
	var held, recommended int
	for seed := range seeds {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			h, r := playOrganisation(t, rand.New(rand.NewPCG(uint64(seed), 0)))
			held, recommended = held+h, recommended+r
		})
	}
	t.Logf("the teams held %d requests that a final rule holds, and recommended %d others", held, recommended)
	if !t.Failed() && min(held, recommended) < 100*seeds {
		t.Error("that is too few to show anything")
	}
}

// playOrganisation serves a random baseline and teams, edits them, and tries random requests after each edit.
func playOrganisation(t *testing.T, r *rand.Rand) (held, recommended int) {
	dir, teams := t.TempDir(), []string{"a", "b", "c", "d", "e", "f"}
	org := filepath.Join(dir, "org")
	m := &model{holds: []modelHold{randomHold(r)}, protected: []string{"ledger"}, maxMinutes: 25, role: pick(r, "owner", "builder"), finalEscalation: r.IntN(3) == 0}
	m.save(t, org, false)
	publish := func(team string) (location string) {
		location = filepath.Join(dir, team)
		saveRandomTeam(t, r, location)
		if team < "d" {
			return location
		}
		_ = exec.Command(*finalBinary, "bundle", location, "--out", location+".tar.gz").Run() // if it is refused, the last bundle stays
		return location + ".tar.gz"
	}
	args := []string{"--test-clock", "--baseline", org}
	for _, team := range teams {
		args = append(args, "--pack", team+"="+publish(team))
	}
	s := startBinary(t, *finalBinary, t.TempDir(), args...)

	for step := range 8 {
		for _, team := range teams {
			for range 40 {
				q := trial{pick(r, taskClasses...), pick(r, append(repositories, "vault")...), pick(r, "", "standard", "ours"), r.IntN(30), r.IntN(4) == 0}
				a := q.send(s.client, "/v1/packs/"+team)
				var result struct {
					Decision  string `json:"decision"`
					TaskClass string `json:"taskClass"`
				}
				if a.status == 503 { // a team that has never loaded recommends nothing
					break
				} else if a.status != 200 || json.Unmarshal([]byte(a.body), &result) != nil {
					t.Fatalf("%+v", a)
				}
				switch holds := m.holdsOn(q, result.TaskClass); {
				case holds && result.Decision == "RECOMMEND":
					t.Fatalf("after %d edits, team %s recommends %+v: %s\n%s\n%s", step, team, q, a.body,
						must(os.ReadFile(filepath.Join(org, "holds.yaml"))), must(os.ReadFile(filepath.Join(dir, team, "pack.yaml"))))
				case holds:
					held++
				case result.Decision == "RECOMMEND":
					recommended++
				}
			}
		}
		broken := r.IntN(4) == 0
		if !broken {
			m.edit(r)
		}
		m.save(t, org, broken)
		publish(pick(r, teams...))
		s.signal(t, syscall.SIGHUP)
		digest := strings.TrimSpace(string(must(exec.Command(*finalBinary, "digest", org).Output())))
		eventually(t, "the baseline is taken, or refused", func() bool {
			var main struct {
				Digest string `json:"digest"`
				Error  string `json:"lastReloadError"`
			}
			_ = json.Unmarshal([]byte(s.post("/v1/status", "").body), &main)
			return !broken && main.Digest == digest || broken && strings.Contains(main.Error, "tests fail")
		})
		time.Sleep(*finalGrace)
	}
	return held, recommended
}
