package history_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/history"
	"signalbox/engine/inspect"
)

var defaultPack = sync.OnceValue(func() *engine.Engine { return must(engine.Default()) })

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A reading is a Reader that keeps an outline of each conversation.
type reading struct {
	history.Reader
	outlines []string
}

func newReading() *reading {
	return &reading{Reader: history.Reader{Words: inspect.Vocabulary(defaultPack())}}
}

// add outlines a conversation, with a line for each turn: its message, steps, status, and the tokens that count.
func (r *reading) add(c *history.Conversation) error {
	statuses := []string{"completed", "failed", "unknown", "interrupted"}
	parts := func(parts []branch.Part) (words []string) {
		for _, p := range parts {
			words = append(words, []string{string(p.Value), string(p.Value) + ":" + statuses[p.Status], "attachment"}[p.Kind])
		}
		return words
	}
	tokens := func(calls []history.Call) (sum history.Tokens) {
		for _, call := range calls {
			if !call.Old {
				sum.Add(call.Tokens)
			}
		}
		return sum
	}
	outline := c.Harness
	if c.Subagent {
		outline += " subagent"
	}
	if c.Opening != nil {
		outline += fmt.Sprint(" opens with ", tokens(c.Opening))
	}
	for _, t := range c.Turns {
		if outline += fmt.Sprintf("\n%v %v %s %v", parts(t.User), parts(t.Steps), statuses[t.Status], tokens(t.Calls)); t.Old {
			outline += " old"
		}
	}
	r.outlines = append(r.outlines, outline)
	return nil
}

func (r *reading) stream(files ...string) *reading {
	for _, file := range files {
		must(0, r.ReadStream("file", strings.NewReader(file), r.add))
	}
	return r
}

// check compares the outlines, in any order, with some that blank lines part.
func (r *reading) check(t *testing.T, summary history.Summary, want string) {
	t.Helper()
	wanted := strings.Split(strings.TrimSpace(want), "\n\n")
	if slices.Sort(wanted); !slices.Equal(slices.Sorted(slices.Values(r.outlines)), wanted) || r.Summary != summary {
		t.Errorf("got %+v\n%s\n\nwant %+v%s", r.Summary, strings.Join(r.outlines, "\n\n"), summary, want)
	}
}

// The real programs wrote these files, against a mock whose every reply took 400
// tokens of input, 600 from the cache and 50 of output. conformance/integration rewrites them.
func TestWhatTheHarnessesWrote(t *testing.T) {
	for _, c := range []struct {
		folder  string
		summary history.Summary
		want    string
	}{
		{"codex", history.Summary{Files: 3}, `
Codex
[Fix the typo in the README title.] [exec_command:failed Done.] completed {800 1200 0 0 100}
[That is wrong, it still fails. Have a helper look.] [spawn_agent:unknown wait_agent:completed Done.] completed {1200 1800 0 0 150}

Codex subagent
[attachment] [Done.] completed {400 600 0 0 50}

Codex
[Now rename the file.] [Done.] completed {400 600 0 0 50}`},
		{"gemini", history.Summary{Files: 2}, `
Gemini CLI
[Fix the typo in the README title.] [run_shell_command:failed Done.] completed {800 1200 0 0 100}
[That is wrong, it still fails. Have a helper look.] [invoke_agent:completed Done.] completed {800 1200 0 0 100}

Gemini CLI subagent
[List the files.] [complete_task:completed] completed {400 600 0 0 50}`},
		{"opencode", history.Summary{Files: 3, RepeatedCalls: 4}, `
OpenCode
["Fix the typo in the README title."] [bash:failed Done.] completed {800 1200 0 0 100}
["That is wrong, it still fails. Have a helper look."] [task:completed Done.] completed {800 1200 0 0 100}

OpenCode subagent
[List the files.] [Done.] completed {400 600 0 0 50}

OpenCode
["Fix the typo in the README title."] [bash:failed Done.] completed {0 0 0 0 0} old
["That is wrong, it still fails. Have a helper look."] [task:completed Done.] completed {0 0 0 0 0} old
["Now rename the file."] [Done.] completed {400 600 0 0 50}`},
	} {
		r := newReading()
		must(0, r.Read([]string{filepath.Join("testdata", c.folder)}, r.add))
		r.check(t, c.summary, c.want)
	}
}

func realFiles() (files [][]byte) {
	for _, path := range must(filepath.Glob("testdata/*/*")) {
		files = append(files, must(os.ReadFile(path)))
	}
	return files
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	for _, file := range realFiles() {
		want := newReading().stream(string(file))
		crlf := strings.ReplaceAll(string(file), "\n", "\r\n")
		utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf))
		for _, variant := range []string{crlf, "\uFEFF" + crlf, utf16, "\n\n" + string(file)} {
			newReading().stream(variant).check(t, want.Summary, "\n"+strings.Join(want.outlines, "\n\n"))
		}
	}
}

func TestATornFileKeepsWhatCameBefore(t *testing.T) {
	for _, file := range realFiles() {
		cut := bytes.LastIndex(file, []byte(`"type"`))
		if r := newReading().stream(string(file[:cut])); r.TornLines != 1 || len(r.outlines) != 1 {
			t.Errorf("%.40s: got %+v and %d conversations", file, r.Summary, len(r.outlines))
		}
	}
}

func TestSeveralExportsInOneFile(t *testing.T) {
	export := func(name string) string { return string(must(os.ReadFile("testdata/opencode/" + name))) }
	if r := newReading().stream("Exporting session: ses_1\n" + export("2.json") + export("3.json")); len(r.outlines) != 2 || r.TornLines > 0 {
		t.Errorf("got %+v and %d conversations", r.Summary, len(r.outlines))
	}
}

func user(id, more, content string) string {
	return fmt.Sprintf(`{"type":"user","uuid":%q,"timestamp":"2027-01-01T10:00:00Z",%s"message":{"role":"user","content":%s}}`+"\n", id, more, content)
}

func reply(id, more, block string, output int) string {
	const usage = `{"input_tokens":1,"cache_read_input_tokens":20,"cache_creation_input_tokens":30,"cache_creation":{"ephemeral_1h_input_tokens":10},"output_tokens":%d}`
	return fmt.Sprintf(`{"type":"assistant","uuid":"u-%s",%s"message":{"id":%[1]q,"content":[%[3]s],"usage":`+usage+"}}\n", id, more, block, output)
}

const done = `{"type":"text","text":"Done."}`

func TestClaudeCode(t *testing.T) {
	newReading().stream(`{"type":"novel","snapshot":"`+strings.Repeat("x", 3<<20)+`"}`+"\n"+
		`{"type":"file-history-snapshot"}`+"\n"+
		user("1", `"isCompactSummary":true,`, `"A summary"`)+
		reply("m0", "", done, 1)+
		user("2", "", `"<command-name>/clear</command-name>"`)+
		user("3", "", `"<local-command-stdout></local-command-stdout>"`)+
		user("4", "", `[{"type":"text","text":"A\ud83d"},{"type":"image","source":{}}]`)+
		user("5", `"isMeta":true,`, `"A skill's text"`)+
		reply("m1", "", `{"type":"thinking","thinking":"T"}`, 1)+
		reply("m1", "", `{"type":"tool_use","id":"t1","name":"Bash","input":{}}`, 9)+
		reply("m1", "", `{"type":"tool_use","id":"t2","name":"Read","input":{}}`, 2)+
		user("6", "", `[{"type":"tool_result","tool_use_id":"t1","is_error":true,"content":"`+strings.Repeat("y", 3<<20)+`"}]`)+
		`{"type":"assistant","message":{"id":"torn`+"\n"+
		`{"type":"user","message":"of another shape"}`+"\n"+
		`{"type":"assistant","message":{"usage":{"output_tokens":-1}}}`+"\n"+
		user("7", "", `"<task-notification>It ended.</task-notification>"`)+
		reply("m2", "", done, 1)+
		user("8", "", `[{"type":"text","text":"[Request interrupted by user]"}]`)+
		`{"type":"assistant","message":{"id":"s","model":"<synthetic>","content":[{"type":"text","text":"API Error"}]}}`+"\n"+
		user("9", "", `"<command-name>/review</command-name>"`)+
		reply("m3", "", done, 1)+
		user("10", "", `"<command-name>/exit</command-name>"`),
	).check(t, history.Summary{Files: 1, TornLines: 1, UnknownRecords: 3}, `
Claude Code opens with {1 20 30 10 1}
[A`+"\uFFFD"+` attachment] [Bash:failed Read:unknown Done.] interrupted {2 40 60 20 10}
[<command-name>/review</command-name>] [Done.] completed {1 20 30 10 1}`)
}

func TestClaudeCodeSubagentsBetweenTheParentsRecords(t *testing.T) {
	after := func(parent string) string { return fmt.Sprintf(`"isSidechain":true,"parentUuid":%q,`, parent) }
	const named = `"isSidechain":true,"agentId":"x",`
	newReading().stream(user("1", "", `"A"`)+user("b", after(""), `"B"`)+user("c", after(""), `"C"`)+user("d", named, `"D"`)+
		reply("m1", after("b"), done, 1)+reply("m2", after("c"), done, 2)+reply("m3", named, done, 3)+reply("m4", "", done, 4),
	).check(t, history.Summary{Files: 1}, `
Claude Code
[A] [Done.] completed {1 20 30 10 4}

Claude Code subagent
[B] [Done.] completed {1 20 30 10 1}

Claude Code subagent
[C] [Done.] completed {1 20 30 10 2}

Claude Code subagent
[D] [Done.] completed {1 20 30 10 3}`)
}

func write(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(0, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
	}
	return dir
}

func TestAResumedConversationCountsOnce(t *testing.T) {
	first := func(id string) string { return user(id, "", `"A"`) + reply("m1", "", done, 1) }
	dir := write(t, map[string]string{
		"p/a-resumed.jsonl": first("9") + user("2", "", `"B"`) + reply("m2", "", done, 2),
		"p/first.jsonl":     first("1"),
		"q/COPY.JSONL":      first("1"),
		"q/index.json":      `{"entries":[]}`,
		"q/notes.txt":       first("1"),
		"q/auth.json":       first("1"),

		"p/first/subagents/agent-a1.meta.json": `{"agentType":"Explore"}`,
		"p/first/tool-results/toolu_1.json":    first("1"),
	})
	must(0, errors.Join(os.Symlink(dir, filepath.Join(dir, "q/loop")), os.Symlink("absent", filepath.Join(dir, "q/gone.jsonl"))))
	r, read := newReading(), int64(0)
	r.Progress = func(done, total int64) { read = 100 * done / total }
	must(0, r.Read([]string{dir, filepath.Join(dir, "p")}, r.add))
	r.check(t, history.Summary{Files: 3, OtherFiles: 1, UnreadableFiles: 1, RepeatedCalls: 2}, `
Claude Code
[A] [Done.] completed {1 20 30 10 1}

Claude Code
[A] [Done.] completed {0 0 0 0 0} old
[B] [Done.] completed {1 20 30 10 2}`)
	if read != 100 {
		t.Errorf("progress ended at %d%%", read)
	}
}

func TestACopyFromASummaryOnLeavesTheCallsWithTheirTurn(t *testing.T) {
	summary := user("2", `"isCompactSummary":true,`, `"A summary"`) + reply("m2", "", done, 2)
	dir := write(t, map[string]string{
		"first.jsonl":   user("1", "", `"A"`) + strings.Repeat(`{"type":"system"}`+"\n", 100) + reply("m1", "", done, 1) + summary,
		"resumed.jsonl": summary + "torn\n" + user("3", "", `"B"`) + reply("m3", "", done, 3),
	})
	r := newReading()
	must(0, r.Read([]string{dir}, r.add))
	r.check(t, history.Summary{Files: 2, TornLines: 1, RepeatedCalls: 1}, `
Claude Code
[A] [Done. Done.] completed {2 40 60 20 3}

Claude Code opens with {0 0 0 0 0}
[B] [Done.] completed {1 20 30 10 3}`)
}

func TestAFileThatRepeatsItself(t *testing.T) {
	const at = `"timestamp":"2027-01-01T10:00:00Z",`
	first := user("1", "", `"A"`) + reply("m1", at, done, 1) + user("2", "", `"[Request interrupted by user]"`)
	newReading().stream(first+user("3", "", `"B"`)+first+reply("m1", at, done, 5)+reply("m2", at, done, 2)).check(t, history.Summary{Files: 1}, `
Claude Code
[A] [Done.] interrupted {1 20 30 10 5}
[B] [Done.] completed {1 20 30 10 2}`)
}

func TestMaxTextKeepsBothEnds(t *testing.T) {
	r := newReading()
	r.MaxText = 40
	r.stream(user("1", "", `"Why? `+strings.Repeat("é", 100)+` Tell me."`)+
		user("2", "", `"<system-reminder>`+strings.Repeat("x", 100)+`</system-reminder>"`)+reply("m1", "", done, 1),
	).check(t, history.Summary{Files: 1, ShortenedTexts: 2}, `
Claude Code
[Why? ééééééé
ééééé Tell me.] [Done.] completed {1 20 30 10 1}`)
}

func TestSince(t *testing.T) {
	r := newReading()
	r.Since = time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	old := user("1", "", `"A"`) + reply("m1", "", done, 1)
	r.stream(strings.ReplaceAll(old, "m1", "m0"), old+strings.Replace(user("2", "", `"B"`), "01-01", "01-02", 1)+reply("m2", "", done, 2)).check(t, history.Summary{Files: 2}, `
Claude Code
[A] [Done.] completed {0 0 0 0 0} old
[B] [Done.] completed {1 20 30 10 2}`)
}

func TestOlderCodex(t *testing.T) {
	event := func(payload string) string { return `{"type":"event_msg","payload":{` + payload + "}}\n" }
	count := func(total int) string {
		return event(fmt.Sprintf(`"type":"token_count","info":{"total_token_usage":{"input_tokens":%d},"last_token_usage":{"input_tokens":10,"cached_input_tokens":7,"output_tokens":2}}`, total))
	}
	parent := `{"type":"session_meta","payload":{"id":"p"}}` + "\n" +
		`{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"Injected"}]}}` + "\n" +
		event(`"type":"user_message","message":"A"`) + event(`"type":"item_completed","item":{"type":"UserMessage","content":[{"type":"text","text":"A"}]}`) +
		event(`"type":"token_count","info":null`) +
		`{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"c"}}` + "\n" +
		count(10) + event(`"type":"exec_command_end","call_id":"c","exit_code":2`) + count(10) + count(20) + event(`"type":"turn_aborted"`)
	fork := `{"type":"session_meta","payload":{"id":"f","forked_from_id":"p"}}` + "\n" + parent + event(`"type":"user_message","message":"B"`) + count(30)
	newReading().stream(parent, fork).check(t, history.Summary{Files: 2, RepeatedCalls: 2}, `
Codex
[A] [shell:failed] interrupted {6 14 0 0 4}

Codex
[A] [shell:failed] interrupted {0 0 0 0 0} old
[B] [] unknown {3 7 0 0 2}`)
}

func TestGeminiChanges(t *testing.T) {
	said := func(id, text string) string { return fmt.Sprintf(`{"id":%q,"type":"user","content":%q}`, id, text) }
	answered := func(id string) string {
		return fmt.Sprintf(`{"id":%q,"type":"gemini","content":[{"text":"T","thought":true},{"text":"Done."}],"tokens":{"input":10,"cached":7,"output":1,"thoughts":1}}`, id)
	}
	lines := strings.Join([]string{
		`{"sessionId":"s","projectHash":"h"}`, `{"$set":{"messages":[` + said("1", "Draft") + `]}}`, answered("2"), answered("2"),
		`{"$patch":{"id":"1","content":[{"text":"A"}]}}`, said("3", "/stats"),
		said("4", "Taken back"), answered("5"), `{"$rewindTo":"4"}`,
		said("c1", "A"), `{"id":"c2","type":"gemini","content":"Done."}`, `{"$patch":{"removeIds":["1","2"],"orderIds":["c1","c2"]}}`,
		said("6", "B"), `{"id":"7","type":"info","content":"Request cancelled."}`, `{"$novel":1}`,
	}, "\n")
	document := "{\n" + `"sessionId":"t","projectHash":"h","messages":[` + said("8", "C") + ",\n" + answered("9") + "]}"
	newReading().stream(lines, document).check(t, history.Summary{Files: 2, UnknownRecords: 1}, `
Gemini CLI
[A] [Done.] completed {6 14 0 0 4}
[B] [] interrupted {0 0 0 0 0}

Gemini CLI
[C] [Done.] completed {3 7 0 0 2}`)
}

func TestOtherFilesAreNotRecognised(t *testing.T) {
	for _, text := range []string{
		"", "plain text", "[1]", "\x00\xff\xfe", `{"text":"Fix it","label":"simple"}`, `{"model":"m","messages":[{"role":"user","content":"A"}]}`,
		"[\n  {\n    \"sessionId\": \"s\",\n    \"type\": \"user\",\n    \"message\": \"Gemini CLI's list of prompts\"\n  }\n]",
		`{"openapi":"3.1.0","info":{}}`, `{"display":"A","sessionId":"s"}`, string(must(os.ReadFile("../../../docs/examples/conversation.json"))),
	} {
		if history.Recognises(strings.NewReader(text)) {
			t.Errorf("%.40q was recognised", text)
		}
	}
}

func TestFailures(t *testing.T) {
	r, failure := newReading(), errors.New("failure")
	if err := r.Read([]string{"absent"}, r.add); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a path that is absent: %v", err)
	}
	if err := r.Read([]string{"testdata"}, func(*history.Conversation) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("a caller that fails: %v", err)
	}
	if err := r.ReadStream("file", iotest.ErrReader(failure), r.add); !errors.Is(err, failure) {
		t.Errorf("a stream that fails: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range realFiles() {
		f.Add(file)
	}
	f.Add([]byte(user("1", "", `"A"`) + reply("m1", "", done, 1)))
	f.Fuzz(func(t *testing.T, file []byte) {
		must(0, newReading().ReadStream("file", bytes.NewReader(file), func(c *history.Conversation) error {
			for _, d := range defaultPack().Play(c.Branch()) {
				if d.Answer == nil {
					t.Error(d.Cause())
				}
			}
			return nil
		}))
	})
}
