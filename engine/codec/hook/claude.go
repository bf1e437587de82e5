package hook

import (
	"os"

	"signalbox/engine/launch"
)

// ClaudeCode is the name of the one harness that needs [StatusLine].
const ClaudeCode = "claude-code"

var claudeCode = &Harness{
	Name: ClaudeCode, ConfigFile: "~/.claude/settings.json", event: "PreToolUse",
	launches: func(tool string) bool { return tool == "Agent" || tool == "Task" },
	describe: describeClaudeCode, quota: keptQuota, deny: denyPermission,
	config: func(c commands) ([]byte, error) {
		return settings{
			Hooks:      hooksAt("PreToolUse", "Agent|Task", handler{Command: c.closedHook(), Timeout: timeoutSeconds, OnFailure: "block"}),
			StatusLine: &handler{Type: "command", Command: c.statusLine},
		}.text()
	},
}

func describeClaudeCode(e *Event) launch.Launch {
	const inherit = "inherit"
	l := launch.Launch{Agent: firstKnown(e.Input.SubagentType), Model: firstKnown(e.Input.Model), Depth: e.leastDepth()}
	if e.ParentID == "" { // the transcript is always the main agent's
		l.ParentModel = claudeCodeModel(transcript(e.Transcript))
	}
	// Any agent but the general one may have a model in its definition, which the hook isn't told.
	general := l.Agent == nil || *l.Agent == "general-purpose"
	if forced := firstKnown(os.Getenv("CLAUDE_CODE_SUBAGENT_MODEL")); forced != nil && *forced != inherit {
		l.Model = forced
	} else if l.Model == nil && general || l.Model != nil && *l.Model == inherit {
		l.Model = l.ParentModel
	}
	return l
}

// claudeCodeModel returns the model that wrote the main agent's last reply.
func claudeCodeModel(t transcript) *string {
	type record struct {
		Type      string `json:"type"`
		Sidechain bool   `json:"isSidechain"`
		Message   struct {
			Model string `json:"model"`
		} `json:"message"`
	}
	for r := range lastRecords[record](t, `"assistant"`, ownReach) {
		if r.Type == "assistant" && !r.Sidechain && r.Message.Model != "<synthetic>" {
			return firstKnown(r.Message.Model)
		}
	}
	return nil
}
