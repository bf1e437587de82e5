package hook

import "signalbox/engine/launch"

var gemini = &Harness{
	Name: "gemini", ConfigFile: "~/.gemini/settings.json", event: "BeforeTool",
	launches: func(tool string) bool { return tool == "invoke_agent" },
	describe: describeGemini, deny: denyPlainly,
	config: func(c commands) ([]byte, error) {
		return settings{Hooks: hooksAt("BeforeTool", "invoke_agent", handler{Command: c.closedHook(), Timeout: timeoutSeconds * 1000})}.text()
	},
}

// describeGemini leaves the model unknown, since it comes from the agent's
// definition. Gemini CLI's subagents can't launch others.
func describeGemini(e *Event) launch.Launch {
	l := launch.Launch{Agent: firstKnown(e.Input.AgentName), Depth: e.leastDepth()}
	type record struct {
		Type  string `json:"type"`
		Model string `json:"model"`
	}
	for r := range lastRecords[record](transcript(e.Transcript), `"gemini"`, ownReach) {
		if r.Type == "gemini" {
			l.ParentModel = firstKnown(r.Model)
			break
		}
	}
	return l
}
