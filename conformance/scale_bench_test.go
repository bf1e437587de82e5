//go:build bench

package conformance_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

// manyRules writes a pack of holds, half of them in Rego if asked, with 20 tests.
func manyRules(b *testing.B, count int, rego bool) (dir string) {
	rules, module, tests := []byte("point: routing.holds\nrules:"), []byte("package many"), []byte("tests:")
	for i := range count {
		condition := fmt.Sprintf(`when: task.activeMinutes == %d && snapshot.runtime != "r%[1]d"`, 100+i)
		if rego && i%2 == 1 {
			condition, module = fmt.Sprint("rego: data.many.r", i), fmt.Appendf(module, "\nr%d if input.task.activeMinutes == %d", i, 100+i)
		}
		rules = fmt.Appendf(rules, "\n  - id: r%d\n    description: Rule %[1]d.\n    %s\n    then: R%[1]d", i, condition)
	}
	for i := range 20 {
		tests = fmt.Appendf(tests, "\n  - {name: t%d, with: {task.activeMinutes: %d}, expect: {fired: [r%d]}}", i, 100+i%count, i%count)
	}
	dir = b.TempDir()
	writeFile(b, dir, "pack.yaml", []byte("{format: 1, name: many, revision: r1, extends: default, files: [a.yaml]}"))
	writeFile(b, dir, "a.yaml", rules)
	writeFile(b, dir, "a_test.yaml", tests)
	if rego {
		writeFile(b, dir, "a.rego", module)
	}
	return dir
}

func manyWords(b *testing.B, count int) (dir string) {
	g, words := newGenerator(2), []byte("lists:\n  diagnosis:\n    match:")
	for range count {
		words = append(words, "\n      - "+g.pick("", "", "the ", "fix ")...)
		for range 5 + g.IntN(5) {
			words = append(words, byte('a'+g.IntN(26)))
		}
	}
	dir = b.TempDir()
	writeFile(b, dir, "pack.yaml", []byte("{format: 1, name: many, revision: r1, extends: default, files: [a.words.yaml]}"))
	writeFile(b, dir, "a.words.yaml", words)
	return dir
}

func chat(b *testing.B, messages ...packtest.Message) (file string) {
	body, err := packtest.Chat{Conversation: messages}.Request()
	if err != nil {
		b.Fatal(err)
	}
	return writeFile(b, b.TempDir(), "request", body)
}

// reloadSeconds is the time from an edit to the new pack's being in service.
func reloadSeconds(b *testing.B, dir string) float64 {
	s := start(b, signalbox, "serve", "--rules", dir)
	writeFile(b, dir, "pack.yaml", []byte("{format: 1, name: many, revision: edited, extends: default, files: [a.yaml]}"))
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(20 * time.Millisecond) {
		if r, err := http.Get(s.url + "/v1/status"); err == nil {
			if status, _ := io.ReadAll(r.Body); r.Body.Close() == nil && bytes.Contains(status, []byte("edited")) {
				return time.Since(began).Seconds()
			}
		}
	}
	b.Fatal("it never reloaded")
	return 0
}

// logOf writes a decision log of both contracts, half and half.
func logOf(b *testing.B, lines int) (name string) {
	var block bytes.Buffer
	e := defaultEngine(b)
	g, log := newGenerator(4), audit.Stream(&block, audit.Options{})
	for range 500 {
		for _, request := range []engine.Request{
			engine.Parse(engine.Routing, g.routing(packtest.BaseNow), packtest.BaseNow, ""), engine.Parse(engine.Branch, g.conversation(g.IntN(4)), 0, ""),
		} {
			log.Append(&audit.Entry{ID: "id", Time: time.Now(), Decision: e.Answer(request)})
		}
	}
	name = filepath.Join(b.TempDir(), "log")
	file, err := os.Create(name)
	if err == nil {
		err = log.Close()
	}
	for i := 0; i < lines/1000 && err == nil; i++ {
		_, err = file.Write(block.Bytes())
	}
	if err != nil || file.Close() != nil {
		b.Fatal(err)
	}
	return name
}

// BenchmarkScale times the commands on growing inputs. Run it with `make bench BENCH=Scale`.
func BenchmarkScale(b *testing.B) {
	grow := func(name string, sizes []int, command func(b *testing.B, size int) (stdin string, args []string)) {
		b.Run(name, func(b *testing.B) {
			line := b.Name() + ":"
			for _, size := range sizes {
				stdin, args := command(b, size)
				peak := 0.0
				seconds := watched(b, func(p *os.Process) { // rusage would count the memory of this process too
					for now := peakMiB(p); now > 0; now = peakMiB(p) {
						peak = now
						time.Sleep(2 * time.Millisecond)
					}
				}, stdin, signalbox, args...)
				line += fmt.Sprintf(" %d: %.2f s, %.0f MiB;", size, seconds, peak)
			}
			fmt.Println(line)
		})
	}
	rules := []int{10, 1000, 10_000}
	for _, command := range []string{"check", "test"} {
		grow(command, rules, func(b *testing.B, n int) (string, []string) { return "", []string{command, manyRules(b, n, false)} })
	}
	grow("test-half-rego", rules, func(b *testing.B, n int) (string, []string) { return "", []string{"test", manyRules(b, n, true)} })
	b.Run("reload", func(b *testing.B) {
		for _, n := range rules {
			fmt.Printf("%s: %d: %.2f s\n", b.Name(), n, reloadSeconds(b, manyRules(b, n, false)))
		}
	})
	grow("words", []int{100, 50_000}, func(b *testing.B, n int) (string, []string) {
		return chat(b, packtest.Message{User: newGenerator(1).prose(1e6)}), []string{"decide", "--rules", manyWords(b, n)}
	})
	latest := func(name string, sizes []int, text func(int) string) {
		grow(name, sizes, func(b *testing.B, n int) (string, []string) {
			return chat(b, packtest.Message{User: text(n)}), []string{"decide"}
		})
	}
	latest("message-bytes", []int{1e6, 1e7}, newGenerator(1).prose)
	latest("chinese-bytes", []int{1e6, 1e7}, func(n int) string { return strings.Repeat("排查一下订单服务为什么偶尔超时，", n/48) })
	latest("unclosed-tags", []int{5000, 500_000}, func(n int) string { return strings.Repeat("<system-reminder> a ", n) })
	grow("tool-calls", []int{10_000, 100_000}, func(b *testing.B, n int) (string, []string) {
		return chat(b, packtest.Message{User: "Go.", Tools: strings.Fields(strings.Repeat("failed completed ", n/2))}, packtest.Message{User: "Go on."}), []string{"decide"}
	})
	grow("report-log-lines", []int{100_000, 1_000_000}, func(b *testing.B, n int) (string, []string) { return "", []string{"report", logOf(b, n)} })
	grow("diff-log-lines", []int{100_000, 1_000_000}, func(b *testing.B, n int) (string, []string) {
		return "", []string{"diff", "default", "../policies/examples/starter", logOf(b, n)}
	})
}
