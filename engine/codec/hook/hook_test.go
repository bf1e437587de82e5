package hook

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine/launch"
	"signalbox/engine/lines"
)

const now = 1800000000

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// scratchHome keeps a test from the harnesses' real files and settings.
func scratchHome(t *testing.T) string {
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "CLAUDE_CONFIG_DIR": "", "CLAUDE_CODE_SUBAGENT_MODEL": ""} {
		t.Setenv(name, value)
	}
	return home
}

func writeLines(t *testing.T, path string, records ...string) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(strings.Join(records, "\n")+"\n"), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

// factsOf reads an event, given as the members besides transcript_path.
func factsOf(h *Harness, transcript, members string) *launch.Facts {
	event := must(h.Read(strings.NewReader(fmt.Sprintf(`{"transcript_path":%s,%s}`, lines.Encode(transcript), members))))
	return h.Facts(event, func() int64 { return now })
}

// show spells values, with - for an unknown one.
func show[T any](values ...*T) string {
	words := slices.Repeat([]string{"-"}, len(values))
	for i, v := range values {
		if v != nil {
			words[i] = fmt.Sprint(*v)
		}
	}
	return strings.Join(words, " ")
}

func TestLaunchFacts(t *testing.T) {
	home := scratchHome(t)
	path := writeLines(t, filepath.Join(home, "transcript.jsonl"),
		`{"type":"session_meta","payload":{"source":{"subagent":{"thread_spawn":{"depth":2}}}}}`,
		`{"type":"assistant","message":{"model":"older"}}`,
		`{"type":"assistant","message":{"model":"main"}}`,
		`{"type":"gemini","model":"flash"}`,
		`{"type":"assistant","isSidechain":true,"message":{"model":"side"}}`,
		`{"type":"assistant","message":{"model":"<synthetic>"}}`,
		`{"type":"user","message":{"model":"assistant"},"model":"gemini"}`)
	for _, c := range []struct {
		harness             *Harness
		event, forced, want string // agent, model, parent's model, effort and depth
	}{
		{codex, `"tool_name":"spawn_agent","model":"p","tool_input":{"message":"half \ud83d"}`, "", "- p p - 1"},
		{codex, `"tool_name":"collaborationspawn_agent","model":"p","tool_input":{"task_name":"look","model":"m","reasoning_effort":"high"}`, "", "look m p high 1"},
		{codex, `"tool_name":"spawn_agent","model":"p","tool_input":{"agent_type":"explorer","task_name":"look","model":null}`, "", "explorer p p - 1"},
		{codex, `"tool_name":"spawn_agent","model":"p","tool_input":{"agent_type":"mine","model":""}`, "", "mine - p - 1"},
		{codex, `"tool_name":"spawn_agent","agent_id":"a","agent_type":"default","tool_input":{}`, "", "- - - - 3"},
		{codex, `"tool_name":"spawn_agent","model":"p","tool_input":{"task_name":"Read the secret plan"}`, "", "- p p - 1"},
		{claudeCode, `"tool_name":"Agent","tool_input":{"subagent_type":"Explore","model":"haiku"}`, "", "Explore haiku main - 1"},
		{claudeCode, `"tool_name":"Task","tool_input":{"subagent_type":"Explore"}`, "", "Explore - main - 1"},
		{claudeCode, `"tool_name":"Agent","tool_input":{"subagent_type":"general-purpose"}`, "", "general-purpose main main - 1"},
		{claudeCode, `"tool_name":"Agent","tool_input":{"subagent_type":"Plan","model":"inherit"}`, "", "Plan main main - 1"},
		{claudeCode, `"tool_name":"Agent","tool_input":{"subagent_type":"Plan","model":"haiku"}`, "opus", "Plan opus main - 1"},
		{claudeCode, `"tool_name":"Agent","tool_input":{"subagent_type":"Plan","model":"haiku"}`, "inherit", "Plan haiku main - 1"},
		{claudeCode, `"tool_name":"Agent","agent_id":"a","tool_input":{"subagent_type":"general-purpose"}`, "", "general-purpose - - - 2"},
		{gemini, `"tool_name":"invoke_agent","tool_input":{"agent_name":"generalist","model":"not an argument"}`, "", "generalist - flash - 1"},
		{openCode, `"tool_name":"task","model":"a/p","agent_model":"a/m","depth":2,"tool_input":{"subagent_type":"general"}`, "", "general a/m a/p - 2"},
		{openCode, `"tool_name":"task","tool_input":{"subagent_type":"general"}`, "", "general - - - -"},
	} {
		t.Setenv("CLAUDE_CODE_SUBAGENT_MODEL", c.forced)
		l := factsOf(c.harness, path, c.event).Launch
		if got := show(l.Agent, l.Model, l.ParentModel, l.Effort) + " " + show(l.Depth); got != c.want || l.Harness != c.harness.Name {
			t.Errorf("%s %s: got %s, want %s", c.harness.Name, c.event, got, c.want)
		}
	}
}

func TestBadInputIsAnErrorThatQuotesNothing(t *testing.T) {
	for input, want := range map[string]string{
		``: "not one JSON object", `SECRET`: "not one JSON object", `["SECRET"]`: "not one JSON object", `{} {}`: "not one JSON object",
		`null`: "no tool_name", `{"tool_name":"Agent"}`: "not an object", `{"tool_name":"Agent","tool_input":"SECRET"}`: "not an object",
		`{"tool_name":"Agent","tool_input":{"model":["SECRET"]}}`:               "tool_input.model has the wrong type",
		`{"tool_name":"Agent","tool_input":{"model":"a","model":"SECRET"}}`:     "not one JSON object",
		`{"tool_name":"Agent","hook_event_name":"PostToolUse","tool_input":{}}`: "belongs on the event PreToolUse",
		`{"tool_name":"invoke_agent","hook_event_name":"BeforeTool"}`:           "`signalbox hook gemini`",
		strings.Repeat(" ", maxInputBytes+1):                                    "larger than 32 MiB",
	} {
		if _, err := claudeCode.Read(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%.80s: got %v, want %s", input, err, want)
		}
	}
}

func TestOtherToolsAreNoLaunch(t *testing.T) {
	for _, h := range harnesses {
		for _, tool := range []string{"Bash", "TaskCreate", "mcp__fleet__spawn_agent", "wait_agent"} {
			event, err := h.Read(strings.NewReader(fmt.Sprintf("\uFEFF"+`{"hook_event_name":%q,"tool_name":%q,"tool_input":"text"}`, h.event, tool)))
			if event != nil || err != nil {
				t.Errorf("%s, %s: %v, %v", h.Name, tool, event, err)
			}
		}
	}
}

func limits(age int64, windows string) string {
	return fmt.Sprintf(`{"timestamp":%q,"type":"event_msg","payload":{"type":"token_count","rate_limits":%s}}`, time.Unix(now-age, 0).UTC().Format(time.RFC3339), windows)
}

func used(short, weekly float64) string {
	return fmt.Sprintf(`{"primary":{"used_percent":%v,"window_minutes":300,"resets_at":%d},"secondary":{"used_percent":%v,"window_minutes":10080}}`, short, now+1, weekly)
}

// quotaOf spells the short and the weekly quota, and the reading's age.
func quotaOf(h *Harness, transcript string) string {
	q := factsOf(h, transcript, `"tool_input":{},"tool_name":"`+map[*Harness]string{codex: "spawn_agent", claudeCode: "Agent"}[h]+`"`).Quota
	if q.ObservedAt != nil {
		*q.ObservedAt = now - *q.ObservedAt
	}
	return show(q.Short, q.Weekly) + " " + show(q.ObservedAt)
}

func TestCodexQuota(t *testing.T) {
	home, good := scratchHome(t), limits(9, used(36, 20))
	long := func(n int) string { return `{"type":"response_item","text":"` + strings.Repeat("x", n) + `"}` }
	for name, c := range map[string]struct {
		records []string
		want    string
	}{
		"none":                  {nil, "- - -"},
		"the last":              {[]string{limits(20, used(1, 1)), good}, "64 80 9"},
		"decimals and overuse":  {[]string{limits(0, used(89.9, 104))}, "10.1 0 0"},
		"only a week":           {[]string{limits(0, `{"primary":{"used_percent":30,"window_minutes":10080},"secondary":null}`)}, "- 70 0"},
		"a month":               {[]string{good, limits(0, strings.Replace(used(1, 99), "10080", "43200", 1))}, "- - 0"},
		"a window that reset":   {[]string{limits(0, strings.Replace(used(1, 2), fmt.Sprint(now+1), fmt.Sprint(now), 1))}, "- 98 0"},
		"no percent":            {[]string{limits(0, strings.Replace(used(1, 2), ":1,", ":null,", 1))}, "- 98 0"},
		"no limits since":       {[]string{good, limits(0, "null")}, "64 80 9"},
		"another model's limit": {[]string{good, limits(0, `{"limit_id":"other",`+used(0, 0)[1:])}, "64 80 9"},
		"a half-written line":   {[]string{good, limits(0, used(0, 0))[:150]}, "64 80 9"},
		"a tool's output":       {[]string{good, `{"type":"response_item","payload":{"output":` + limits(0, used(0, 0)) + `}}`}, "64 80 9"},
		"Windows line ends":     {[]string{good + "\r", "{}\r"}, "64 80 9"},
		"before long lines":     {[]string{long(blockBytes), good, long(3 * blockBytes), long(10)}, "64 80 9"},
		"across two blocks":     {[]string{long(10), good, long(blockBytes - 100)}, "64 80 9"},
		"out of reach":          {[]string{good, long(ownReach + blockBytes)}, "- - -"},
	} {
		if got := quotaOf(codex, writeLines(t, filepath.Join(home, "own.jsonl"), c.records...)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	for _, path := range []string{"", home, filepath.Join(home, "missing")} {
		if got := quotaOf(codex, path); got != "- - -" {
			t.Errorf("%q: got %s", path, got)
		}
	}
}

func TestCodexQuotaFromOtherConversations(t *testing.T) {
	home := scratchHome(t)
	write := func(name, meta string, records ...string) string {
		meta = `{"type":"session_meta","payload":{"source":"exec",` + meta + `}}`
		return writeLines(t, filepath.Join(home, ".codex/sessions", name), append([]string{meta}, records...)...)
	}
	const ours = `"model_provider":"openai","creator_account_id":"ours"`
	write("2026/12/31/rollout-a.jsonl", ours, limits(30, used(50, 50)))
	write("2027/01/01/rollout-b.jsonl", ours, limits(60, used(40, 40)))
	write("2027/01/01/rollout-provider.jsonl", strings.Replace(ours, "openai", "another", 1), limits(1, used(0, 0)))
	write("2027/01/01/rollout-account.jsonl", strings.Replace(ours, "ours", "theirs", 1), limits(1, used(0, 0)))
	write("2027/01/01/rollout-fork.jsonl", ours+`,"subagent_history_start_ordinal":9`, `{"ordinal":8,`+limits(1, used(0, 0))[1:])
	for name, c := range map[string]struct{ meta, record, want string }{
		"a first step":       {ours, "", "50 50 30"},
		"its own is newer":   {ours, limits(5, used(70, 70)), "30 30 5"},
		"a fork's own":       {ours + `,"subagent_history_start_ordinal":9`, `{"ordinal":9,` + limits(5, used(70, 70))[1:], "30 30 5"},
		"paid by API":        {`"model_provider":"openai"`, "", "- - -"},
		"an unknown account": {`"torn`, "", "- - -"},
	} {
		if got := quotaOf(codex, write("2027/01/01/rollout-own.jsonl", c.meta, c.record)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	if got := quotaOf(codex, ""); got != "- - -" {
		t.Errorf("a conversation with no transcript has the quota %s", got)
	}
}

func TestClaudeCodeQuotaIsTheAccountsOwn(t *testing.T) {
	scratchHome(t)
	week := func(used, end int) string {
		return fmt.Sprintf(`{"seven_day":{"used_percentage":%d,"resets_at":%d}}`, used, now+end)
	}
	for i, c := range [][2]string{{"idle", week(90, 1)}, {"busy", week(95, 1)}, {"other login", week(0, 2)}, {"by API", "null"}} {
		input := fmt.Sprintf(`{"session_id":%q,"cost":{"total_api_duration_ms":1},"rate_limits":%s}`, c[0], c[1])
		must(StatusLine(strings.NewReader(input), now-10+int64(i)))
	}
	for session, want := range map[string]string{"idle": "5", "busy": "5", "other login": "100", "by API": "-", "new": "100"} {
		if got := show(keptQuota(&Event{Session: session}).at(now).Weekly); got != want {
			t.Errorf("%s: got %s, want %s", session, got, want)
		}
	}
}

func TestStatusLineKeepsTheQuota(t *testing.T) {
	scratchHome(t)
	step := func(session string, age int64, waited int, limits, line, quota string) {
		t.Helper()
		input := fmt.Sprintf(`{"session_id":%q,"cost":{"total_api_duration_ms":%d},"rate_limits":%s}`, session, waited, limits)
		if got := must(StatusLine(strings.NewReader(input), now-age)); got != line || quotaOf(claudeCode, "") != quota {
			t.Errorf("%s: shows %q and keeps %s; want %q and %s", input, got, quotaOf(claudeCode, ""), line, quota)
		}
	}
	const both, shown = `{"five_hour":{"used_percentage":23.4,"resets_at":1800000100},"seven_day":{"used_percentage":41,"resets_at":1800000200}}`, "5h: 77% left, week: 59% left"
	step("a", 90, 0, "null", "quota unknown", "- - -")
	step("a", 80, 1, both, shown, "76.6 59 80")
	step("a", 70, 1, both, shown, "76.6 59 80") // drawn again, with no new reply
	step("a", 60, 2, both, shown, "76.6 59 60")
	step("../b", 50, 0, "null", "quota unknown", "76.6 59 60")
	step("../b", 40, 1, `{"seven_day":{"used_percentage":90}}`, "week: 10% left", "- 10 40")
	step("a", 30, 2, both, shown, "- 10 40") // an idle conversation doesn't hide a newer reading

	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	if got := quotaOf(claudeCode, ""); got != "- - -" {
		t.Errorf("another account has the quota %s", got)
	}
}

func TestTheShellReadsEachWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	words := []string{"plain", "", "a b", `it's "so"`, "$HOME ${HOME} $(id) `id`", `back\slash`, "a;b&c|d>e", "*", "~", "#", "two\nlines", "é", "$'"}
	var config settings
	if err := json.Unmarshal(must(codex.Config("printf", words)), &config); err != nil {
		t.Fatal(err)
	}
	command := strings.Replace(config.Hooks["PreToolUse"][0].Handlers[0].Command, "hook codex", `'%s\0'`, 1)
	if got := string(must(exec.Command("sh", "-c", command).Output())); got != strings.Join(words, "\x00")+"\x00" {
		t.Errorf("%s gives %q", command, got)
	}
}
