# What agents' harnesses wrap around the person's words, what they ask for themselves, and how pasted output begins.
wrappers:
  # Any harness: a part that is one element, beside the person's words
  - {open: <*>, close: </*>, at: part}
  - {open: <system-reminder>, close: </system-reminder>}
  - {open: <system_reminder>, close: </system_reminder>}
  - {open: <system>, close: </system>, at: line}
  - {open: <skill>, close: </skill>}
  - {open: <file>, close: </file>, at: line}
  - {open: <attachments>, close: </attachments>, at: line}
  - {open: <conversation>, close: </conversation>, at: line}
  - {open: <session>, close: </session>, at: line}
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
  - {open: Tool loaded.}
  - {open: "Stop hook feedback:"}
  - {open: "SubagentStop hook feedback:"}
  # Conductor
  - {open: <system_instruction>, close: </system_instruction>}
  - {open: <system-instruction>, close: </system-instruction>}
  # Codex
  - {open: "# AGENTS.md instructions", close: </INSTRUCTIONS>}
  - {open: "# Context from my IDE setup:", close: "## My request for Codex:", at: line}
  - {open: "# Files mentioned by the user:", close: "## My request for Codex:", at: line}
  - {open: "# Context from my IDE setup:", close: "## My request:", at: line}
  - {open: "# Files mentioned by the user:", close: "## My request:", at: line}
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
  - {open: "Attached image(s) from tool result:"}
  - {open: "Attached media from tool result:"}
  - {open: Continue if you have next steps}
  - {open: '"', close: '"', at: around, keep: true}
  # Hermes
  - {open: <memory-context>, close: </memory-context>}
  - {open: "[IMPORTANT: The user has invoked the", close: "\nUser instruction:", at: start}
  - {open: "[IMPORTANT: The user has invoked the", close: "The user has provided the following instruction alongside the skill invocation:", at: start}
  - {open: "[IMPORTANT: The user has invoked the"}
  - {open: "[Loaded as part of the ", at: line}
  - {open: '[IMPORTANT: The "', close: with the terminal tool using the absolute path., at: start}
  - {open: "[IMPORTANT: Background process"}
  - {open: "[System note:", close: "]", at: line}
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
  - {open: <git-context>, close: </git-context>}
  - {open: <notification>, close: </notification>, at: line}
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
  - {open: <user_input>, close: </user_input>, keep: true}
  - {open: <mode_notice>, close: </mode_notice>}
  - {open: "# task_progress "}
  - {open: "[read_file for "}
  - {open: "[list_files for "}
  - {open: "## Conversation Summary"}
  - {open: "Context summary:"}
  # OpenClaw. Each block of context has a heading that ends in its mark.
  - {open: "⟦openclaw:ctx⟧", paragraph: true, at: anywhere}
  - {open: "Conversation info: ⟦openclaw:ctx⟧", paragraph: true, at: line}
  - {open: "Chat history since last reply: ⟦openclaw:ctx⟧", paragraph: true, at: line}
  - {open: "Context:\n<active_memory_plugin>", close: </active_memory_plugin>, at: line}
  - {open: <active_memory_plugin>, close: </active_memory_plugin>}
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
  "KeyError:", "NameError:", "ReferenceError:", "RuntimeError:", "SyntaxError:", "TypeError:", "ValueError:", "ModuleNotFoundError:"]

lists:
  housekeeping:
    description: A harness asks for a title, or sends a heartbeat.
    match:
      - ^|please generate|write|give|create|suggest|provide|produce|come-up-with * title * this|following|above conversation|chat|session|thread|exchange
      - ^|please generate|write|give|create|suggest|provide|produce|come-up-with * title * conversation|chat|session|thread|exchange below|above|$
      - ^|please give this|the conversation|chat|session|thread * title|name
      - ^|please title|name this|the-following conversation|chat|session|thread
      - ^|and reply|respond|answer|return|output * title only|alone
      - ^|and reply|respond|answer|return|output * only|just the title
      - ^^ you is a title generator
      - ^^ heartbeat poll|check|tick $
      - ^^ heartbeat $
      - ^^ openclaw heartbeat
      - ^^ periodic|scheduled|routine check|check-in|wake-up|poll $
      - ^|and reply|respond|answer ok|<name>|with-ok if * nothing|empty
      - if nothing needs attention
      - ^^ generate|write|create|suggest a concise|short|brief|descriptive * branch-name * task|request|prompt
      - ^^ generate a concise|short|brief|descriptive title
      - title|name for this|the-above conversation|chat $|?
      - ^^ warmup $
  compaction:
    description: A harness asks for a summary of the conversation, to go on from.
    match:
      - ^|please|to|and summarize|summarise|condense|compact|compress|recap this|the|our * conversation|chat|session|discussion $|so|above|into|for|history|to|in|and
      - ^|please|to|and create|write|produce|generate|provide|update * summary of|from|for * conversation|chat|session
      - ^|please create|write|produce * handoff|continuation summary|prompt
      - conversation to summarize|summarise
      - context checkpoint compaction
      - ^^ compact $
      - ^^ what do we do so far ?
      - ^|please|and write|create|produce|give * summary of * so-far
