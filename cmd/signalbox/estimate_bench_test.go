//go:build bench && linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A year of heavy use, in Claude Code's format.
const (
	conversationsAYear = 2000
	turnsEach          = 9
	callsATurn         = 10
)

// BenchmarkEstimate times the command on made-up history. Year has tools' output
// of the usual size, 2.7 GB in all, with a line of 3 MB in every tenth file. TenYears
// needs 27 GB of disk. NoOutput is as many files with no such output, which is the most work for each byte.
func BenchmarkEstimate(b *testing.B) {
	for _, size := range []struct {
		name          string
		years, output int
	}{{"Year", 1, 5000}, {"TenYears", 10, 5000}, {"NoOutput", 10, 0}} {
		b.Run(size.name, func(b *testing.B) {
			dir, total := b.TempDir(), 0
			for i := range size.years * conversationsAYear {
				file := madeUpConversation(i, size.output)
				total += len(file)
				must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".jsonl")), file, 0o644))
			}
			syscall.Sync()
			b.SetBytes(int64(total))
			for b.Loop() {
				cmd := exec.Command("signalbox", "estimate", "--format", "json", dir)
				if out := must(cmd.Output()); !bytes.Contains(out, fmt.Appendf(nil, `"calls":%d,`, size.years*conversationsAYear*turnsEach*callsATurn)) {
					b.Fatalf("%s", out)
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "MiB")
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "CPU-s")
				b.ReportMetric(float64(total)/1e9, "GB")
			}
		})
	}
}

func madeUpConversation(n, outputBytes int) (file []byte) {
	text := func(size int) string {
		const line = `  if err := pool.Put(ctx, \"job\"); err != nil { return err } // The queue may be full.\n`
		return strings.Repeat(line, size/len(line))
	}
	said := []string{
		"Fix the typo in the README title, and then run the linter on the docs folder.", "yes, go ahead",
		"Investigate why the ledger loses writes under load. It began after we moved to the new pool, and only in production.",
		"That is wrong, it still fails with the same error.",
	}
	records := 0
	add := func(kind, rest string, args ...any) {
		records++
		file = fmt.Appendf(file, `{"parentUuid":"%08d-0000-4000-8000-%012d","isSidechain":false,"userType":"external","cwd":"/home/user/project","version":"2.1.0",`+
			`"gitBranch":"main","type":%q,"uuid":"%08[1]d-0000-4000-8000-%012[4]d","timestamp":"2027-01-01T%02d:%02d:00.000Z",`, n, records-1, kind, records, records/60, records%60)
		file = append(fmt.Appendf(file, rest, args...), "}\n"...)
	}
	reply := func(call, block string) {
		add("assistant", `"message":{"model":"strong","id":"msg_%s","role":"assistant","content":[%s],"usage":{"input_tokens":3,"cache_creation_input_tokens":3000,`+
			`"cache_read_input_tokens":90000,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":3000},"output_tokens":350}}`, call, block)
	}
	for turn := range turnsEach {
		add("user", `"message":{"role":"user","content":%q}`, said[(n+turn)%len(said)])
		for i := range callsATurn - 1 {
			call, output := fmt.Sprintf("%016d%04d%04d", n, turn, i), text(outputBytes)
			if n%10 == 0 && turn+i == 0 {
				output = text(300 * outputBytes)
			}
			if outputBytes > 0 {
				reply(call, `{"type":"thinking","thinking":"`+text(outputBytes/5)+`"}`)
			}
			reply(call, `{"type":"tool_use","id":"toolu_`+call+`","name":"Read","input":{"file_path":"pool.go"}}`)
			add("user", `"message":{"role":"user","content":[{"tool_use_id":"toolu_%s","type":"tool_result","content":"%s"}]},"toolUseResult":{"file":{"content":"%[2]s"}}`, call, output)
		}
		reply(fmt.Sprint(n, "_", turn), `{"type":"text","text":"`+strings.Repeat(`I changed the pool so that it waits for a free slot, and the tests pass now.\n`, 12)+`"}`)
	}
	return file
}
