//go:build bench

package conformance_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	turns    = 9
	duration = "3s"
)

// A contender is a service, with the requests that it is sent.
type contender struct {
	service
	path, bodies string
}

// race loads two services in turns, so that both meet the same machine.
func race(b *testing.B, ours, theirs contender) {
	var rates, p99s [2][]float64
	for turn := -1; turn < turns; turn++ {
		for i, c := range []contender{ours, theirs} {
			if turn < 0 {
				load(b, c.url+c.path, c.bodies, "1s") // to warm up
				continue
			}
			rate, p99 := load(b, c.url+c.path, c.bodies, duration)
			rates[i], p99s[i] = append(rates[i], rate), append(p99s[i], p99)
		}
	}
	fmt.Printf("%s: %s; %.0f against %.0f a second; p99 %.2f against %.2f ms; peak %.0f against %.0f MiB\n", b.Name(), ratios(rates[0], rates[1]),
		median(rates[0]), median(rates[1]), median(p99s[0]), median(p99s[1]), peakMiB(ours.process), peakMiB(theirs.process))
}

// workload writes varied requests twice: as they are, and as OPA takes them.
func workload(b *testing.B, count int, generate func(generator, int64) []byte) (plain, wrapped string) {
	g, now := newGenerator(11), time.Now().Unix()
	var ours, theirs [][]byte
	for range count {
		body := generate(g, now)
		ours, theirs = append(ours, body), append(theirs, fmt.Appendf(nil, `{"input":{"now":%d,%s}`, now, body[1:]))
	}
	return writeFile(b, b.TempDir(), "ours", ours...), writeFile(b, b.TempDir(), "theirs", theirs...)
}

// oneLookup writes a pack whose one hold, under the key when or rego, looks up a
// limit in a table. With no rows, it compares with constants instead.
func oneLookup(b *testing.B, key string, rows int) (dir string) {
	dir = b.TempDir()
	condition, tables := `input.task.activeMinutes > 100; input.context.repository != "ledger"`, ""
	if rows > 0 {
		sheet := []byte("repository,minutes")
		for i := range rows {
			sheet = fmt.Appendf(sheet, "\nrepository-%d,100", i)
		}
		writeFile(b, dir, "limits.csv", sheet)
		condition, tables = "input.task.activeMinutes > input.tables.limits[input.context.repository].minutes", "limits: limits.csv"
	}
	if key == "rego" {
		writeFile(b, dir, "a.rego", []byte("package a\nheld if { "+condition+" }"))
		condition = "data.a.held"
	}
	condition = strings.NewReplacer("input.", "", ";", " &&").Replace(condition)
	writeFile(b, dir, "a.yaml", fmt.Appendf(nil, "{point: routing.holds, rules: [{id: a, %s: '%s', then: A}]}", key, condition))
	writeFile(b, dir, "pack.yaml", []byte("{format: 1, name: a, revision: r1, extends: default, files: [a.yaml], "+
		"context: {repository: {type: string, required: true}}, tables: {"+tables+"}}"))
	return dir
}

// BenchmarkPeer runs Signalbox beside a stock OPA server. Run it with `make bench`.
func BenchmarkPeer(b *testing.B) {
	const evaluate = "/v1/routing/evaluate"
	againstOPA := func(name, path, document string, count int, generate func(generator, int64) []byte, flags ...string) {
		b.Run(name, func(b *testing.B) {
			plain, wrapped := workload(b, count, generate)
			peer := start(b, opa, "run", "--server", "--log-level", "error", "--skip-version-check", "testdata/peer")
			race(b, contender{start(b, signalbox, append([]string{"serve"}, flags...)...), path, plain}, contender{peer, "/v1/data/" + document + "/decision", wrapped})
		})
	}
	againstOPA("routing", evaluate, "routing", 1000, generator.routing)
	for _, rounds := range []int{0, 5, 128} {
		againstOPA(fmt.Sprint("rounds-", rounds), "/v1/decisions", "branch", 32+500/(1+rounds), func(g generator, _ int64) []byte { return g.conversation(rounds) })
	}
	for _, rounds := range []int{5, 128} {
		againstOPA(fmt.Sprint("mixed-", rounds), "/v1/decisions", "branch", 32+500/(1+rounds), func(g generator, _ int64) []byte { return g.mixed().conversation(rounds) })
	}
	againstOPA("all-rego", evaluate, "routing", 1000, generator.routing, "--rules", "testdata/rego")

	b.Run("log-against-none", func(b *testing.B) {
		plain, _ := workload(b, 1000, generator.routing)
		logging := start(b, signalbox, "serve", "--log", filepath.Join(b.TempDir(), "log"), "--log-keep", "1")
		race(b, contender{logging, evaluate, plain}, contender{start(b, signalbox, "serve"), evaluate, plain})
	})
	for language, condition := range map[string]string{"cel": "when", "rego": "rego"} {
		b.Run("table-against-none/"+language, func(b *testing.B) {
			plain, _ := workload(b, 1000, generator.routing)
			serve := func(rows int) contender {
				return contender{start(b, signalbox, "serve", "--rules", oneLookup(b, condition, rows)), evaluate + "?context.repository=repository-4711", plain}
			}
			race(b, serve(100_000), serve(0))
		})
	}
	oneProcess := func(name, command, document string, generate func(generator, int64) []byte) {
		b.Run(name, func(b *testing.B) {
			now := time.Now().Unix()
			body := generate(newGenerator(11), now)
			plain, withNow := writeFile(b, b.TempDir(), "ours", body), writeFile(b, b.TempDir(), "theirs", fmt.Appendf(nil, `{"now":%d,%s`, now, body[1:]))
			sideBySide(b, func() float64 { return timed(b, plain, signalbox, command) }, func() float64 {
				return timed(b, withNow, opa, "eval", "--stdin-input", "--data", "testdata/peer/"+document+".rego", "data."+document+".decision")
			})
		})
	}
	oneProcess("one-evaluate", "evaluate", "routing", generator.routing)
	for _, rounds := range []int{0, 5} {
		oneProcess(fmt.Sprint("one-decide/rounds-", rounds), "decide", "branch", func(g generator, _ int64) []byte { return g.conversation(rounds) })
	}
	b.Run("lines", func(b *testing.B) {
		const count = 200_000
		plain, _ := workload(b, count, generator.routing)
		report := func(name string, evaluations float64, stdin string, args ...string) {
			rates := make([]float64, turns)
			for i := range rates {
				rates[i] = evaluations / timed(b, stdin, signalbox, args...)
			}
			fmt.Printf("%s/%s: %.0f evaluations a second (%.0f–%.0f)\n", b.Name(), name, median(rates), slices.Min(rates), slices.Max(rates))
		}
		report("evaluate", count, plain, "evaluate", "--lines")
		report("diff", 2*count, "", "diff", "default", "../policies/examples/change-freeze", plain)
	})
}
