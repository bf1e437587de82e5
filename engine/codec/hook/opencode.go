package hook

import (
	_ "embed"
	"fmt"

	"signalbox/engine/launch"
	"signalbox/engine/lines"
)

// plugin is the part of OpenCode's plug-in that is the same for everyone.
//
//go:embed opencode.js
var plugin string

// OpenCode has no hooks that run a command, so our plug-in runs it, with an event like those of the others.
var openCode = &Harness{
	Name: "opencode", ConfigFile: "~/.config/opencode/plugins/signalbox.js", event: "tool.execute.before",
	launches: func(tool string) bool { return tool == "task" },
	describe: func(e *Event) launch.Launch {
		return launch.Launch{Agent: firstKnown(e.Input.SubagentType), Model: firstKnown(e.AgentModel), ParentModel: firstKnown(e.ParentModel), Depth: e.Depth}
	},
	deny: denyPlainly,
	config: func(c commands) ([]byte, error) {
		return fmt.Appendf(nil, "%s\nconst command = %s\nconst timeoutSeconds = %d\n", plugin, lines.Encode(c.words), timeoutSeconds), nil
	},
}
