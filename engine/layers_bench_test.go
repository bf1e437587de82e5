package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// oneHold returns a baseline with one hold, in CEL or Rego. If that reads
// tables, they are a list and a sheet of 100,000 rows each.
func oneHold(when, rego string) rules.Files {
	texts, condition, tables := map[string]string{}, "when: '"+when+"'", ""
	if rego != "" {
		texts["org.rego"], condition = "package org\n"+rego, "rego: data.org.held"
	}
	if strings.Contains(when+rego, "tables.") {
		var list, sheet strings.Builder
		for i := range 100_000 {
			fmt.Fprintf(&list, `,"protected-%d"`, i)
			fmt.Fprintf(&sheet, "repository-%d,%d,team-%d\n", i, 100+i, i%50)
		}
		texts["protected.json"], texts["limits.csv"] = "["+list.String()[1:]+"]", "repository,minutes,owner\n"+sheet.String()
		tables = "protected: protected.json, limits: limits.csv"
	}
	texts["a.yaml"] = "point: routing.holds\nrules: [{id: a, final: true, " + condition + ", then: A}]"
	texts["pack.yaml"] = "{format: 1, name: org, revision: r1, extends: default, files: [a.yaml], " +
		"context: {repository: {type: string, required: true}}, tables: {" + tables + "}}"
	return layerOf(texts)
}

const twoLookups = "context.repository in tables.protected || task.activeMinutes > tables.limits[context.repository].minutes"

func recommend(b *testing.B, e *engine.Engine, repository string) *engine.Decision {
	d := e.Answer(engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "").WithContext(engine.Context{{Name: "repository", Value: repository}}))
	if d.Outcome() != "RECOMMEND" {
		b.Fatal(d.Summary(), d.Cause())
	}
	return d
}

// BenchmarkTableLookup times a routing request whose extra rule looks in two
// tables, beside one whose extra rule compares with constants.
func BenchmarkTableLookup(b *testing.B) {
	repositories := make([]string, 4096)
	for i := range repositories {
		repositories[i] = fmt.Sprint("repository-", i*24)
	}
	for _, c := range []struct{ name, when, rego string }{
		{name: "cel/plain", when: `context.repository == "ledger" || task.activeMinutes > 100`},
		{name: "cel/tables", when: twoLookups},
		{name: "rego/plain", rego: "held if input.context.repository == \"ledger\"\nheld if input.task.activeMinutes > 100"},
		{name: "rego/tables", rego: "held if input.context.repository in input.tables.protected\n" +
			"held if input.task.activeMinutes > input.tables.limits[input.context.repository].minutes"},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := must(engine.Compile(rules.Parse(oneHold(c.when, c.rego))))
			answer := recommend(b, e, repositories[0]).AppendJSON(nil)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				answer = recommend(b, e, repositories[i%len(repositories)]).AppendJSON(answer[:0])
			}
		})
	}
}

// BenchmarkFiftyPacks times fifty teams' packs on a baseline with large tables, up to the first answer of each.
func BenchmarkFiftyPacks(b *testing.B) {
	baseline, engines := oneHold(twoLookups, ""), make([]*engine.Engine, 50)
	for b.Loop() {
		clear(engines)
		runtime.GC() // so that the baseline is read anew
		for i := range engines {
			e := must(engine.Compile(rules.Parse(baseline.Under(layerOf(map[string]string{
				"pack.yaml": fmt.Sprintf("{format: 1, name: team-%d, revision: r1, extends: ../org, files: [a.yaml], params: {minutes: %d}}", i, 100+i),
				"a.yaml":    "point: routing.holds\nrules: [{id: long, when: task.activeMinutes > params.minutes, then: LONG}]",
			})))))
			inspect.Points(e)
			recommend(b, e, "repository-7")
			engines[i] = e
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "live-MiB")
	runtime.KeepAlive(engines)
}
