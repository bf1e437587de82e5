package hook

import (
	"errors"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Deadline is how long a hook may take before it denies. A harness that gives
// up first may let the launch go on, so the printed settings wait longer.
const (
	Deadline       = 10 * time.Second
	timeoutSeconds = 30
)

// Config returns the text for the harness's ConfigFile, which makes it run a program as its hook, with some flags.
func (h *Harness) Config(program string, flags []string) ([]byte, error) {
	words := slices.Concat([]string{program, "hook", h.Name}, flags)
	if runtime.GOOS == "windows" && h != openCode {
		for i, word := range words {
			if words[i] = strings.ReplaceAll(word, `\`, "/"); !plainWord.MatchString(words[i]) {
				return nil, errors.New("on Windows each harness has its own shell, so no quoting is safe: use paths and values with no spaces or punctuation")
			}
		}
	}
	return h.config(commands{words, shellLine(words), shellLine(words[:3]) + " --status-line"})
}

// commands are ours, as a harness's settings name them.
type commands struct {
	words            []string // of the hook
	hook, statusLine string   // for a shell
}

// closedHook denies even if the program is missing or is killed, since 2 is the one exit code that every harness obeys.
func (c commands) closedHook() string {
	if runtime.GOOS == "windows" { // Windows PowerShell has no ||
		return c.hook
	}
	return c.hook + " || exit 2"
}

var plainWord = regexp.MustCompile(`^[\w./:=+-]+$`)

// quoted escapes a word's quotes. It also parts each $ from the name after it,
// since Gemini CLI expands variables before the shell sees the quotes.
var quoted = strings.NewReplacer(`'`, `'\''`, `$`, `'\$'`)

// shellLine joins words for a POSIX shell, which reads each back unchanged.
func shellLine(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + quoted.Replace(word) + "'"
		}
	}
	return strings.Join(words, " ")
}

// settings have the same shape in Codex, Claude Code and Gemini CLI.
type settings struct {
	Hooks      map[string][]matcher `json:"hooks"`
	StatusLine *handler             `json:"statusLine,omitzero"`
}

type matcher struct {
	Tools    string    `json:"matcher"`
	Handlers []handler `json:"hooks"`
}

type handler struct {
	Type      string `json:"type"`
	Command   string `json:"command"`
	Timeout   int    `json:"timeout,omitzero"`
	OnFailure string `json:"onFailure,omitzero"`
}

func hooksAt(event, tools string, h handler) map[string][]matcher {
	h.Type = "command"
	return map[string][]matcher{event: {{tools, []handler{h}}}}
}

func (s settings) text() ([]byte, error) {
	text, err := json.Marshal(s, jsontext.WithIndent("  "))
	return append(text, '\n'), err
}
