package prove

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/engine"
)

// benchmarkCompare times the proof alone, from the start of the solver to its end.
func benchmarkCompare(b *testing.B, name string, old, next *engine.Engine, want string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if c := Compare(b.Context(), old, next, Solver{}, nil); verdicts[[2]Verdict{c.Changes, c.Loosens}] != want {
				b.Fatal(describe(c))
			}
		}
	})
}

func BenchmarkTeamOnTheBaseline(b *testing.B) {
	needZ3(b)
	const examples = "../../policies/examples/"
	baseline, payments := load(b, examples+"org-baseline"), load(b, examples+"org-payments")
	benchmarkCompare(b, "loosens", baseline, load(b, examples+"org-search"), "loosens")
	benchmarkCompare(b, "stricter", baseline, payments, "stricter")
}

// thousandRules returns a pack of that many holds, of four shapes, one of which has another condition.
func thousandRules(condition string) source {
	rules := make([]string, 1000)
	for i := range rules {
		when := fmt.Sprintf([]string{
			`context.repository == "repo-%d" && task.activeMinutes > 10`, `context.repository.startsWith("team-%d/") && task.writeRequired`,
			`context.spend != null && context.spend > %d.5 && context.count == 3`, `task.activeMinutes + task.depth == %d + 100 && runtime.role != "owner"`,
		}[i%4], i)
		if i == 500 {
			when += condition
		}
		rules[i] = fmt.Sprintf("{id: rule-%d, when: %q, then: REASON_%d}", i, when, i)
	}
	s := onlyRules("holds", rules...)
	s.Manifest = someContext
	return s
}

func BenchmarkThousandRules(b *testing.B) {
	needZ3(b)
	old := thousandRules("").compile(b)
	benchmarkCompare(b, "loosens", old, thousandRules(" && task.depth == 0").compile(b), "loosens")
	benchmarkCompare(b, "stricter", old, thousandRules(" || task.children == 1").compile(b), "stricter")
	benchmarkCompare(b, "same", old, thousandRules(" && task.activeMinutes > 5").compile(b), "same")
	escalating := thousandRules("")
	escalating.Files["b.yaml"] = rulesAt("escalation", "{id: up, when: task.children == 1, then: diagnosis}")
	benchmarkCompare(b, "escalation", old, escalating.compile(b), "loosens")
	all := thousandRules("")
	all.Files["a.yaml"] = strings.ReplaceAll(all.Files["a.yaml"], "> 10", "> 11")
	benchmarkCompare(b, "a quarter loosen", old, all.compile(b), "loosens")
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if r := Check(b.Context(), old, Solver{}); len(r.Findings) > 0 {
				b.Fatal(r.Findings[0].Problem)
			}
		}
	})
}

func BenchmarkHundredThousandRows(b *testing.B) {
	needZ3(b)
	for i, c := range longTableChanges {
		b.Run(fmt.Sprint(i+1), func(b *testing.B) {
			old, next := longTablePair(100_000, c)
			benchmarkCompare(b, c[3], old.compile(b), next.compile(b), c[3])
		})
	}
	for _, c := range tableChanges {
		b.Run(c.name, func(b *testing.B) {
			old, next := c.pair(100_000)
			benchmarkCompare(b, c.want, old.compile(b), next.compile(b), c.want)
		})
	}
}
