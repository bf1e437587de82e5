# What agents' harnesses wrap around the person's words, and how pasted output begins.
wrappers:
  # Claude Code
  - {open: <system-reminder>, close: </system-reminder>}
  - {open: <command-name>, close: </command-name>}
  - {open: <command-message>, close: </command-message>}
  - {open: <command-args>, close: </command-args>, keep: true}
  - {open: <local-command-caveat>, close: </local-command-caveat>}
  - {open: <local-command-stdout>, close: </local-command-stdout>}
  - {open: <local-command-stderr>, close: </local-command-stderr>}
  - {open: <bash-input>, close: </bash-input>}
  - {open: <bash-stdout>, close: </bash-stdout>}
  - {open: <bash-stderr>, close: </bash-stderr>}
  - {open: <ide_opened_file>, close: </ide_opened_file>}
  - {open: <ide_selection>, close: </ide_selection>}
  - {open: <task-notification>, close: </task-notification>}
  - {open: <user-prompt-submit-hook>, close: </user-prompt-submit-hook>}
  - {open: "[Request interrupted by user", close: "]"}
  - {open: This session is being continued from a previous conversation}
  # Codex
  - {open: "# AGENTS.md instructions", close: </INSTRUCTIONS>}
  - {open: <environment_context>, close: </environment_context>}
  - {open: <user_instructions>, close: </user_instructions>}
  - {open: <skill>, close: </skill>}
  - {open: <user_shell_command>, close: </user_shell_command>}
  - {open: <turn_aborted>, close: </turn_aborted>}
  - {open: <subagent_notification>, close: </subagent_notification>}
  - {open: <goal_context>, close: </goal_context>}
  - {open: Another language model started to solve this problem}
  # Cline and Roo Code
  - {open: <environment_details>, close: </environment_details>}

pasted: [
  "$ ", ">>> ", "+++ ", "@@ ", "Traceback (", 'File "', "Caused by:", "Exception in thread", "goroutine ", "panic:", "npm ERR!",
  "[ERROR", "[WARN", "[INFO", "[DEBUG", "ERROR ", "WARN ", "INFO ", "DEBUG ", "--- FAIL", "FAIL ", "FAILED ",
  "Error: ", "error: ", "error[", "fatal: ", "Uncaught ", "AssertionError:", "AttributeError:", "ImportError:", "IndexError:",
  "KeyError:", "NameError:", "ReferenceError:", "RuntimeError:", "SyntaxError:", "TypeError:", "ValueError:"]
