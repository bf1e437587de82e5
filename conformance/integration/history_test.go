//go:build integration && linux

package integration

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var update = flag.Bool("update", false, "store what the harnesses saved as the test data of engine/codec/history")

// What the person and the mock say.
const (
	firstTask  = "Fix the typo in the README title."
	secondTask = "That is wrong, it still fails. Have a helper look."
	forkTask   = "Now rename the file."
	childTask  = "List the files."
	done       = "Done."
)

// work scripts a failed command in the first turn, and a subagent in the second.
func work(fail, delegate, childEnds modelReply) func(modelRequest) modelReply {
	return func(r modelRequest) modelReply {
		switch {
		case r.AfterTool || !r.HasTools:
		case strings.Contains(r.Last, firstTask):
			return fail
		case strings.Contains(r.Last, secondTask):
			return delegate
		case strings.Contains(r.Last, childTask):
			return childEnds
		}
		return modelReply{Text: done}
	}
}

func TestEstimateReadsWhatCodexSaved(t *testing.T) {
	t.Parallel()
	script := work(
		modelReply{Tool: "exec_command", Args: object{"cmd": "false"}},
		modelReply{Tool: "spawn_agent", Namespace: "collaboration", Args: object{"task_name": "helper", "message": childTask}},
		modelReply{Text: done})
	mock := startMock(t, func(r modelRequest) modelReply {
		if r.AfterTool && strings.Contains(r.Last, "/root/helper") { // or it would end before its child
			return modelReply{Tool: "wait_agent", Namespace: "collaboration", Args: object{"timeout_ms": 60000}}
		}
		return script(r)
	})
	h := newHome(t)
	codex := h.codex(mock, "gpt-6.3-astra", `sandbox_mode = "danger-full-access"`)
	saved := func() []string { return must(filepath.Glob(h.path(".codex/sessions/*/*/*/*.jsonl"))) }
	codex("exec", "--skip-git-repo-check", firstTask)
	id := regexp.MustCompile(`([0-9a-f-]{36})\.jsonl$`).FindStringSubmatch(saved()[0])[1]
	codex("exec", "--skip-git-repo-check", "resume", id, secondTask)
	codex("exec", "--skip-git-repo-check", "fork", id, forkTask)
	h.checkEstimate(mock, 3, 4)
	checkBodies(t, mock)
	h.store("codex", saved())
}

func TestEstimateReadsWhatGeminiSaved(t *testing.T) {
	t.Parallel()
	mock := startMock(t, work(
		modelReply{Tool: "run_shell_command", Args: object{"command": "false"}},
		modelReply{Tool: "invoke_agent", Args: object{"agent_name": "generalist", "prompt": childTask}},
		modelReply{Tool: "complete_task", Args: object{"result": object{"response": done}}}))
	h := newHome(t)
	gemini := h.gemini(mock, "gemini-2.5-pro", nil)
	gemini("--yolo", "-p", firstTask)
	gemini("--yolo", "--resume", "latest", "-p", secondTask)
	h.checkEstimate(mock, 2, 3)
	chats := h.path(".gemini/tmp/*/chats/")
	h.store("gemini", append(must(filepath.Glob(chats+"/*.jsonl")), must(filepath.Glob(chats+"/*/*.jsonl"))...))
}

func TestEstimateReadsWhatOpenCodeExported(t *testing.T) {
	t.Parallel()
	mock := startMock(t, work(
		modelReply{Tool: "bash", Args: object{"command": "false", "description": "check"}},
		modelReply{Tool: "task", Args: object{"subagent_type": "general", "description": "helper", "prompt": childTask}},
		modelReply{Text: done}))
	h := newHome(t)
	opencode := h.opencode(mock, []string{"strong"}, object{"permission": "allow"})
	opencode("run", firstTask)
	opencode("run", "--continue", secondTask)
	opencode("run", "--continue", "--fork", forkTask)
	var exports []string
	for mentions := opencode("session", "list"); ; { // the list leaves out subagents, which their parents name
		ids := slices.DeleteFunc(regexp.MustCompile(`ses_\w+`).FindAllString(mentions, -1), func(id string) bool {
			return slices.Contains(exports, h.path("exports/"+id+".json"))
		})
		if len(ids) == 0 {
			break
		}
		export := opencode("export", ids[0])
		exports, mentions = append(exports, h.write("exports/"+ids[0]+".json", export)), mentions+export
	}
	h.checkEstimate(mock, 3, 4, h.path("exports"))
	checkBodies(t, mock)
	h.store("opencode", exports)
}

// checkEstimate holds estimate to the tokens that the mock reported. With no paths, it must find the files itself.
func (h *home) checkEstimate(mock *mockModel, conversations, turns int, paths ...string) {
	h.t.Helper()
	type tokens struct{ Input, CacheRead, CacheWrite, Output int }
	type estimate struct {
		Conversations, Turns int
		Tokens               tokens
		Read                 struct{ TornLines, UnknownRecords int }
	}
	// No harness saves the tokens of a side request, such as the one for a title.
	calls := len(slices.DeleteFunc(mock.requests(), func(r modelRequest) bool { return !r.HasTools }))
	want := estimate{Conversations: conversations, Turns: turns, Tokens: tokens{calls * (inputTokens - cachedTokens), calls * cachedTokens, 0, calls * outputTokens}}
	var got estimate
	printed := h.run(signalbox, append([]string{"estimate", "--format", "json"}, paths...)...)
	if err := json.Unmarshal([]byte(printed), &got, json.MatchCaseInsensitiveNames(true)); err != nil || got != want {
		h.t.Errorf("got %+v, want %+v: %v", got, want, err)
	}
}

// checkBodies gives decide the bodies that a harness sent: the first task, the
// same after its tool failed, and then the complaint.
func checkBodies(t *testing.T, mock *mockModel) {
	t.Helper()
	var answers []string
	for _, r := range slices.DeleteFunc(mock.requests(), func(r modelRequest) bool { return !r.HasTools })[:3] {
		cmd := exec.Command(signalbox, "decide")
		cmd.Env, cmd.Stdin = []string{}, strings.NewReader(r.Body)
		answer, _ := cmd.CombinedOutput()
		answers = append(answers, string(answer))
	}
	if !strings.HasPrefix(answers[0], `{"group":"regular"`) || answers[1] != answers[0] || !strings.HasPrefix(answers[2], `{"group":"primary"`) {
		t.Errorf("decide answered %q", answers)
	}
}

// store keeps some saved files as test data, if -update asks for that.
func (h *home) store(harness string, files []string) {
	if !*update || h.t.Failed() {
		return
	}
	dir := filepath.Join("../../engine/codec/history/testdata", harness)
	err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755))
	for i, path := range files {
		name := filepath.Join(dir, fmt.Sprint(i+1, filepath.Ext(path)))
		err = errors.Join(err, os.WriteFile(name, h.scrub(must(os.ReadFile(path)), filepath.Ext(path) == ".json"), 0o644))
	}
	if err != nil {
		h.t.Fatal(err)
	}
}

// scrub keeps the shape of some JSON, its numbers, its single words and what this test said.
// It takes out the harness's own prose, its tools' schemas, and paths.
func (h *home) scrub(data []byte, indent bool) []byte {
	var out bytes.Buffer
	decoder, encoder := jsontext.NewDecoder(bytes.NewReader(data)), jsontext.NewEncoder(&out, jsontext.Multiline(indent))
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return out.Bytes()
		}
		if token = must(token, err); token.Kind() == '"' {
			token = jsontext.String(scrubText(token.String()))
		}
		err = encoder.WriteToken(token)
		if token.String() == "tools" && decoder.PeekKind() == '[' {
			err = errors.Join(err, decoder.SkipValue(), encoder.WriteValue([]byte("[]")))
		}
		must(0, err)
	}
}

var (
	oneWord  = regexp.MustCompile(`^[\w$.:+-]*$`)
	element  = regexp.MustCompile(`^<(\w+)>`)
	exitCode = regexp.MustCompile(`\nExit Code: \d+`)
)

func scrubText(s string) string {
	if oneWord.MatchString(s) || slices.Contains([]string{firstTask, secondTask, forkTask, childTask}, strings.Trim(s, `"`)) {
		return s
	}
	if tag := element.FindStringSubmatch(s); tag != nil {
		return fmt.Sprintf("<%s>…%s</%[1]s>", tag[1], exitCode.FindString(s))
	}
	return "…"
}
