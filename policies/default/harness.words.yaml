# What agents' harnesses wrap around the person's words, and how pasted output begins.
wrappers:
  # Any harness: a part that is one element, beside the person's words
  - {open: <*>, close: </*>, at: part}
  - {open: <system-reminder>, close: </system-reminder>}
  - {open: <system_reminder>, close: </system_reminder>}
  - {open: <system>, close: </system>, at: line}
  - {open: <skill>, close: </skill>}
  - {open: <file>, close: </file>, at: line}
  - {open: <attachments>, close: </attachments>, at: line}
  # Claude Code
  - {open: <command-name>, close: </command-name>, keep: true}
  - {open: <command-args>, close: </command-args>, keep: true}
  - {open: <command-message>, close: </command-message>}
  - {open: <local-command-caveat>, close: </local-command-caveat>}
  - {open: <local-command-stdout>, close: </local-command-stdout>}
  - {open: <local-command-stderr>, close: </local-command-stderr>}
  - {open: <bash-input>, close: </bash-input>}
  - {open: <bash-stdout>, close: </bash-stdout>}
  - {open: <bash-stderr>, close: </bash-stderr>}
  - {open: <ide_opened_file>, close: </ide_opened_file>}
  - {open: <ide_selection>, close: </ide_selection>}
  - {open: <ide_diagnostics>, close: </ide_diagnostics>}
  - {open: <task-notification>, close: </task-notification>}
  - {open: <teammate-message>, close: </teammate-message>}
  - {open: <user-prompt-submit-hook>, close: </user-prompt-submit-hook>}
  - {open: "[Request interrupted by user", close: "]"}
  - {open: "Base directory for this skill:", at: line}
  - {open: This session is being continued from a previous conversation}
  # Conductor
  - {open: <system_instruction>, close: </system_instruction>}
  - {open: <system-instruction>, close: </system-instruction>}
  # Codex
  - {open: "# AGENTS.md instructions", close: </INSTRUCTIONS>}
  - {open: "# Context from my IDE setup:", close: "## My request for Codex:", at: line}
  - {open: "# Files mentioned by the user:", close: "## My request for Codex:", at: line}
  - {open: <environment_context>, close: </environment_context>}
  - {open: <user_instructions>, close: </user_instructions>}
  - {open: <user_shell_command>, close: </user_shell_command>}
  - {open: <turn_aborted>, close: </turn_aborted>}
  - {open: <subagent_notification>, close: </subagent_notification>}
  - {open: <goal_context>, close: </goal_context>}
  - {open: <codex_internal_context>, close: </codex_internal_context>}
  - {open: <image>, close: </image>, at: line}
  - {open: Another language model started to solve this problem}
  # Pi
  - {open: The conversation history before this point was compacted, close: </summary>, at: start}
  - {open: The following is a summary of a branch that this conversation came back from, close: </summary>, at: start}
  # OpenCode
  - {open: "Called the Read tool with the following input:"}
  - {open: <*>, close: </*>, at: start, with: "Called the Read tool with the following input:"}
  # Hermes
  - {open: <memory-context>, close: </memory-context>}
  - {open: "[IMPORTANT: The user has invoked the", close: "The user has provided the following instruction alongside the skill invocation:", at: start}
  - {open: "[IMPORTANT: The user has invoked the"}
  - {open: "[CONTEXT COMPACTION"}
  # DeepSeek Harness
  - {open: Current runtime context. This snapshot supersedes, at: line}
  # Gemini CLI
  - {open: <hook_context>, close: </hook_context>}
  - {open: <session_context>, close: </session_context>}
  - {open: <state_snapshot>, close: </state_snapshot>}
  - {open: "--- Content from referenced files ---", close: "--- End of content ---", at: line}
  # Kimi
  - {open: <system>Previous context has been compacted., next: true}
  # Copilot
  - {open: <userRequest>, close: </userRequest>, keep: true}
  - {open: <reminderInstructions>, close: </reminderInstructions>}
  - {open: <conversation-summary>, close: </conversation-summary>}
  - {open: <*>, close: </*>, at: line, with: <userRequest>}
  # Cursor
  - {open: <user_query>, close: </user_query>, keep: true}
  - {open: <attached_files>, close: </attached_files>}
  - {open: <additional_data>, close: </additional_data>}
  - {open: <cursor_commands>, close: </cursor_commands>}
  - {open: <manually_attached_skills>, close: </manually_attached_skills>}
  - {open: "--- Cursor Command: ", close: "--- End Command ---", at: line}
  - {open: "--- Cursor Command: ", at: line}
  - {open: <*>, close: </*>, at: line, with: <user_query>}
  # Cline and Roo Code
  - {open: <task>, close: </task>, keep: true, at: start}
  - {open: <user_message>, close: </user_message>, keep: true}
  - {open: <feedback>, close: </feedback>, keep: true, at: line}
  - {open: <environment_details>, close: </environment_details>}
  - {open: <file_content>, close: </file_content>}
  - {open: "# task_progress "}
  # Gateways from chat apps
  - {open: "Conversation info (untrusted metadata):\n```", close: "\n```", at: line}
  - {open: "Sender (untrusted metadata):\n```", close: "\n```", at: line}
  - {open: "[Chat ", close: "]", at: start}
  - {open: "[Discord ", close: "]", at: start}
  - {open: "[Slack ", close: "]", at: start}
  - {open: "[Telegram ", close: "]", at: start}
  - {open: "[WhatsApp ", close: "]", at: start}
  - {open: (self), close: ":", at: start}

pasted: [
  "$ ", ">>> ", "+++ ", "@@ ", "Traceback (", 'File "', "Caused by:", "Exception in thread", "goroutine ", "panic:", "npm ERR!",
  "[ERROR", "[WARN", "[INFO", "[DEBUG", "ERROR ", "WARN ", "INFO ", "DEBUG ", "--- FAIL", "FAIL ", "FAILED ",
  "Error: ", "error: ", "error[", "fatal: ", "Uncaught ", "AssertionError:", "AttributeError:", "ImportError:", "IndexError:",
  "KeyError:", "NameError:", "ReferenceError:", "RuntimeError:", "SyntaxError:", "TypeError:", "ValueError:"]
