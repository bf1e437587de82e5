//go:build integration && linux

package integration

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// The person asks for parentTask, and the mock's parent hands subagentTask to a subagent.
const parentTask, subagentTask = "PARENT-TASK", "CHILD-TASK"

// hookPack lies in a folder that a shell, or Gemini CLI itself, would misread without care.
const hookPack = `it's a "pack" $HOME $GEMINI_CWD`

const hookRules = `point: routing.launch
rules:
  - id: forbidden-agent
    description: This one costs too much.
    owner: platform-team
    when: launch.agent in ["forbidden", "codebase_investigator"] || launch.model in ["gpt-5.5", "mock/large"]
    then: TOO_DEAR
  - id: watched-agent
    description: This one will be denied.
    enforceFrom: 2999-01-01
    when: launch.parentModel != null
    then: SOON_DENIED
`

// A hookTrial is one run of a harness under the settings that signalbox prints for it.
type hookTrial struct {
	*home
	mock *mockModel
}

func newHookTrial(t *testing.T, script func(modelRequest) modelReply) *hookTrial {
	h := newHome(t)
	h.write(hookPack+"/pack.yaml", "{format: 1, name: team, revision: r1, extends: default, files: [launches.yaml]}")
	h.write(hookPack+"/launches.yaml", hookRules)
	return &hookTrial{h, startMock(t, script)}
}

func (trial *hookTrial) printConfig(harness string, flags ...string) string {
	return trial.run(signalbox, slices.Concat([]string{"hook", harness, "--print-config", "--rules", "../" + hookPack, "--log", "../launches.jsonl"}, flags)...)
}

func (trial *hookTrial) breakPack() { trial.write(hookPack+"/launches.yaml", "rules: [") }

// childRequests are those in which subagentTask is a message to the model, and not the argument of a tool call.
func (trial *hookTrial) childRequests() []modelRequest {
	return slices.DeleteFunc(trial.mock.requests(), func(r modelRequest) bool { return r.AfterTool || !strings.Contains(r.Last, subagentTask) })
}

// wantDenied checks that the subagent sent the mock nothing, and that its parent was told why.
func (trial *hookTrial) wantDenied(why ...string) {
	trial.t.Helper()
	if sent := trial.childRequests(); len(sent) > 0 {
		trial.t.Errorf("the subagent ran, on %s", sent[0].Model)
	}
	var told string
	for _, r := range trial.mock.requests() {
		if r.AfterTool {
			told += r.Last
		}
	}
	for _, words := range why {
		if !strings.Contains(told, words) {
			trial.t.Errorf("the parent was not told %q, but %s", words, told)
		}
	}
}

// wantRan checks that the subagent ran on a model, and that the hook had been asked.
func (trial *hookTrial) wantRan(model string) {
	trial.t.Helper()
	if sent := trial.childRequests(); len(sent) == 0 || sent[0].Model != model {
		trial.t.Errorf("the subagent didn't run on %s; the last message was %s", model, trial.mock.requests()[len(trial.mock.requests())-1].Last)
	}
	trial.wantLogged(`"SILENT"`)
}

func (trial *hookTrial) wantLogged(texts ...string) {
	trial.t.Helper()
	log, err := os.ReadFile(trial.path("launches.jsonl"))
	for _, text := range texts {
		if !strings.Contains(string(log), text) || strings.Contains(string(log), subagentTask) {
			trial.t.Errorf("want a log with %s and no prompt, got %v\n%s", text, err, log)
		}
	}
}

// launchCases are what every harness must do. Run starts the harness once it has its settings.
func launchCases(t *testing.T, harness, childModel string, script func(forbidden bool) func(modelRequest) modelReply, run func(trial *hookTrial, config string)) {
	start := func(t *testing.T, forbidden bool) (*hookTrial, string) {
		trial := newHookTrial(t, script(forbidden))
		return trial, trial.printConfig(harness)
	}
	t.Run("allowed", func(t *testing.T) {
		trial, config := start(t, false)
		run(trial, config)
		trial.wantRan(childModel)
		trial.wantLogged(`"SOON_DENIED"`, `"depth":1`)
	})
	t.Run("forbidden", func(t *testing.T) {
		trial, config := start(t, true)
		run(trial, config)
		trial.wantDenied("TOO_DEAR", "This one costs too much.", "platform-team")
		trial.wantLogged(`"TOO_DEAR"`)
	})
	t.Run("broken pack", func(t *testing.T) {
		trial, config := start(t, false)
		trial.breakPack()
		run(trial, config)
		trial.wantDenied("the pack doesn't load")
	})
	t.Run("bad flag", func(t *testing.T) {
		trial, config := start(t, false)
		run(trial, strings.Replace(config, "--rules", "--rulez", 1))
		trial.wantDenied("unknown flag")
	})
	t.Run("missing program", func(t *testing.T) {
		trial, config := start(t, false)
		run(trial, strings.Replace(config, signalbox, signalbox+"-gone", 1))
		trial.wantDenied()
		if !slices.ContainsFunc(trial.mock.requests(), func(r modelRequest) bool { return r.AfterTool }) {
			t.Error("the parent never tried")
		}
	})
}

// codexParent scripts a parent that makes some calls in turn, with the same headers on each reply.
func codexParent(header http.Header, calls ...modelReply) func(modelRequest) modelReply {
	return func(r modelRequest) modelReply {
		reply := modelReply{Text: "Done."}
		if len(calls) > 0 && strings.Contains(r.Body, parentTask) {
			reply, calls = calls[0], calls[1:]
		}
		reply.Header = header
		return reply
	}
}

// codexPause keeps a parent busy. `codex exec` ends with the parent, and would cut a subagent short.
var codexPause = modelReply{Tool: "exec_command", Args: object{"cmd": "sleep 2"}}

// spawn calls Codex's tool under the name that it has for a model.
func spawn(parentModel, model string) modelReply {
	call := modelReply{Tool: "spawn_agent", Namespace: "multi_agent_v1", Args: object{"message": subagentTask}}
	if parentModel == "gpt-6-sol" {
		call.Namespace, call.Args["task_name"], call.Args["fork_turns"] = "collaboration", "look", "none"
	}
	if model != "" {
		call.Args["model"] = model
	}
	return call
}

func (trial *hookTrial) runCodex(model, config string) {
	trial.write(".codex/hooks.json", config)
	trial.codex(trial.mock, model, "")("exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", parentTask)
}

func TestHookCodex(t *testing.T) {
	for tool, model := range map[string]string{"spawn_agent": "heron-4.0", "collaborationspawn_agent": "gpt-6-sol"} {
		t.Run(tool, func(t *testing.T) {
			script := func(forbidden bool) func(modelRequest) modelReply {
				return codexParent(nil, spawn(model, map[bool]string{true: "gpt-5.5"}[forbidden]), codexPause)
			}
			launchCases(t, "codex", model, script, func(trial *hookTrial, config string) { trial.runCodex(model, config) })
		})
	}
}

// underPolicy returns the flags for a reviewed policy whose workhorse is a model. Its reserves are 10% and 25%.
func (trial *hookTrial) underPolicy(model string) []string {
	policy := string(must(os.ReadFile("../../policies/examples/reviewed-policies/policies/standard.policy.json")))
	policy = regexp.MustCompile(`"expiresAt": \d+`).ReplaceAllString(policy, `"expiresAt": 99999999999`)
	trial.write(hookPack+"/standard.policy.json", strings.Replace(policy, "heron-4.0", model, 1))
	return []string{"--policy", "standard"}
}

func quotaHeader(shortUsed, weeklyUsed int) http.Header {
	header, reset := http.Header{}, time.Now().Add(time.Hour).Unix()
	for name, value := range (object{
		"primary-used-percent": shortUsed, "primary-window-minutes": 300, "primary-reset-at": reset,
		"secondary-used-percent": weeklyUsed, "secondary-window-minutes": 10080, "secondary-reset-at": reset,
	}) {
		header.Set("x-codex-"+name, fmt.Sprint(value))
	}
	return header
}

func TestHookCodexUnderAPolicy(t *testing.T) {
	const model = "gpt-6-sol"
	firstStep, launch := modelReply{Tool: "exec_command", Args: object{"cmd": "true"}}, spawn(model, "")
	run := func(t *testing.T, script func(modelRequest) modelReply) *hookTrial {
		trial := newHookTrial(t, script)
		trial.runCodex(model, trial.printConfig("codex", trial.underPolicy(model)...))
		return trial
	}
	t.Run("enough quota", func(t *testing.T) {
		trial := run(t, codexParent(quotaHeader(36, 20), firstStep, launch, codexPause))
		trial.wantRan(model)
		trial.wantLogged(`"short":64,"weekly":80`)
	})
	t.Run("low quota", func(t *testing.T) {
		run(t, codexParent(quotaHeader(95, 20), firstStep, launch, codexPause)).wantDenied("QUOTA_RESERVE")
	})
	t.Run("no quota", func(t *testing.T) {
		run(t, codexParent(nil, firstStep, launch, codexPause)).wantDenied("QUOTA_UNKNOWN")
	})
	t.Run("a first step has the quota of an earlier conversation", func(t *testing.T) {
		trial := newHookTrial(t, codexParent(quotaHeader(36, 90), launch, codexPause))
		trial.codex(trial.mock, model, "")("exec", "--skip-git-repo-check", "Hello.")
		trial.runCodex(model, trial.printConfig("codex", trial.underPolicy(model)...))
		trial.wantDenied("QUOTA_RESERVE")
	})
	t.Run("a subagent may not launch another", func(t *testing.T) {
		parent := codexParent(quotaHeader(36, 20), firstStep, launch, codexPause)
		trial := run(t, func(r modelRequest) modelReply {
			if !r.AfterTool && strings.Contains(r.Last, subagentTask) {
				return launch
			}
			return parent(r)
		})
		trial.wantLogged(`"DELEGATION_LIMIT"`, `"depth":2`)
		if n := len(trial.childRequests()); n != 1 {
			t.Errorf("%d subagents ran", n)
		}
	})
}

// launchesOnce scripts a parent that makes one call.
func launchesOnce(tool string, args object) func(modelRequest) modelReply {
	return func(r modelRequest) modelReply {
		switch {
		case r.HasTools && !r.AfterTool && strings.Contains(r.Last, parentTask):
			return modelReply{Tool: tool, Args: args}
		case strings.Contains(r.Body, `"name":"complete_task"`): // how a subagent ends in Gemini CLI
			return modelReply{Tool: "complete_task", Args: object{"result": object{"response": "Done."}}}
		}
		return modelReply{Text: "Done."}
	}
}

func TestHookGemini(t *testing.T) {
	const model = "gemini-2.5-pro"
	script := func(forbidden bool) func(modelRequest) modelReply {
		agent := map[bool]string{false: "generalist", true: "codebase_investigator"}[forbidden]
		return launchesOnce("invoke_agent", object{"agent_name": agent, "prompt": subagentTask})
	}
	launchCases(t, "gemini", model, script, func(trial *hookTrial, config string) {
		var settings object
		if err := json.Unmarshal([]byte(config), &settings); err != nil {
			trial.t.Fatal(err)
		}
		trial.gemini(trial.mock, model, settings)("-p", parentTask)
	})
}

func TestHookOpenCode(t *testing.T) {
	script := func(forbidden bool) func(modelRequest) modelReply {
		agent := map[bool]string{false: "general", true: "thorough"}[forbidden]
		return launchesOnce("task", object{"subagent_type": agent, "description": "Look", "prompt": subagentTask})
	}
	launchCases(t, "opencode", "small", script, func(trial *hookTrial, plugin string) {
		trial.write(".config/opencode/plugins/signalbox.js", plugin)
		agents := object{"thorough": object{"mode": "subagent", "description": "Looks hard.", "model": "mock/large"}}
		trial.opencode(trial.mock, []string{"small", "large"}, object{"agent": agents})("run", parentTask)
	})
}
