package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestShippedPacksAreSoundAndFullyTested(t *testing.T) {
	for _, dir := range append(must(filepath.Glob("../policies/examples/*")), "../policies/default") {
		e := must(engine.Load(dir))
		if _, review := packtest.Check(e.Pack(), nil); !review.OK {
			t.Errorf("%s: %v", dir, review.Problems)
		}
		if report := must(packtest.Run(e)); report.Results.Failures() != "" || report.Coverage() < 100 || len(report.Results) == 0 {
			t.Errorf("%s: coverage %.0f%%\n%s", dir, report.Coverage(), report.Results.Failures())
		}
	}
}

func TestParseLine(t *testing.T) {
	request := strings.Join(strings.Fields(string(packtest.BaseRequest)), "")
	for line, want := range map[string]string{
		request:                                       "routing 7",
		`{"now":9,"request":` + request + "}":         "routing 9",
		`{"request":` + request + `,"name":"n"}`:      "routing 7",
		`{"now":9,"nwo":9,"request":` + request + "}": "nwo: unknown or repeated field",
		`{"now":9,"now":8,"request":` + request + "}": "now: unknown or repeated field",
		`{"now":"9","request":` + request + "}":       "now: expected Unix seconds of 1 to 12 digits",
		`{"route":7}`:                                 "route: expected an object",
		`{"polcy":{},"task":{},"snapshot":{}}`:        "polcy: unknown field",
		`{"polcy":{}}`:                                "polcy: unknown field; policy: missing",
		`{"nwo":9,"request":` + request + "}":         "nwo: unknown or repeated field",
		`{"name":"n","latest_user":[],"route":7}`:     "latest_user: expected at least one part",
		`{"now":9}`: "request: missing",
		`{"name":"n","request":{"history_partial":true}}`: "latest_user: missing",
	} {
		r := engine.ParseLine("", []byte(line), 7, "")
		got := r.Problems.Error()
		if r.Problems == nil {
			got = fmt.Sprint(r.Contract, " ", r.Now())
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.40s: got %s, want %s", line, got, want)
		}
	}
}

func TestCauseLeavesOutTheCallersNames(t *testing.T) {
	e := must(engine.Default())
	for body, want := range map[string]string{
		`{"task":{"SECRET":1}}`:                          "task.*: unknown field",
		`{"policy":{"runtimes":{"SECRET":{"role":1}}}}`:  "policy.runtimes.*.role: expected one of",
		`{"policy":{"runtimes":{"SECRET.x":{"role":1}}}`: "policy.runtimes.*: expected one of",
		`{"SECRET[0]\"":1}`:                              "*: unknown field",
	} {
		if got := e.Answer(engine.Parse(engine.Routing, []byte(body), 0, "")).Cause(); !strings.HasPrefix(got, want) || strings.Contains(got, "SECRET") {
			t.Errorf("%s: %s", body, got)
		}
	}
}
