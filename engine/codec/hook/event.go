package hook

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/internal/wire"
)

// maxInputBytes leaves room for any prompt that a model can write.
const maxInputBytes = 32 << 20

// An Event is a harness's notice that a subagent is about to start. The prompt is never read.
type Event struct {
	// CallID is the harness's name for the tool call, if it gives one.
	CallID string `json:"tool_use_id"`

	Session     string `json:"session_id"`
	Transcript  string `json:"transcript_path"`
	ParentModel string `json:"model"`
	ParentID    string `json:"agent_id"` // set if a subagent is the parent

	// Our plug-in for OpenCode looks these up.
	AgentModel string `json:"agent_model"`
	Depth      *int64 `json:"depth"`

	Input struct {
		SubagentType string `json:"subagent_type"`
		AgentType    string `json:"agent_type"`
		AgentName    string `json:"agent_name"`
		TaskName     string `json:"task_name"`
		Model        string `json:"model"`
		Effort       string `json:"reasoning_effort"`
	} `json:"tool_input"`
}

// ErrMiswired marks an event that this harness's hook should never get. The
// sender may not understand our dialect, so only an exit code can stop it.
var ErrMiswired = errors.New("the hook is set up wrongly")

// Read reads the harness's event. It returns nil for a tool that launches nothing.
func (h *Harness) Read(in io.Reader) (*Event, error) {
	data, err := readInput(in)
	if err != nil {
		return nil, err
	}
	var call struct {
		Event string         `json:"hook_event_name"`
		Tool  string         `json:"tool_name"`
		Input jsontext.Value `json:"tool_input"`
	}
	if err := decode(data, &call); err != nil {
		return nil, err
	}
	switch {
	case call.Tool == "":
		return nil, errors.New("the input has no tool_name")
	case !h.launches(call.Tool):
		return nil, checkOtherTool(call.Tool, call.Event)
	case call.Event != "" && call.Event != h.event:
		return nil, fmt.Errorf("%w: it belongs on the event %s", ErrMiswired, h.event)
	case call.Input.Kind() != '{':
		return nil, errors.New("the input's tool_input is not an object")
	}
	event := new(Event)
	return event, decode(data, event)
}

// checkOtherTool refuses the launch of another harness, which would otherwise pass unjudged.
func checkOtherTool(tool, event string) error {
	for _, other := range harnesses {
		if other.launches(tool) && other.event == event {
			return fmt.Errorf("%w: this launch is for `signalbox hook %s`", ErrMiswired, other.Name)
		}
	}
	return nil
}

func readInput(in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxInputBytes+1))
	if len(data) > maxInputBytes {
		return nil, fmt.Errorf("the input is larger than %d MiB", maxInputBytes>>20)
	}
	return wire.TrimBOM(data), err
}

// decode reads a harness's JSON, in which text may end in half a character. Its errors quote no value.
func decode(data []byte, v any) error {
	err := json.Unmarshal(data, v, jsontext.AllowInvalidUTF8(true))
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok && wrong.JSONPointer != "" {
		return fmt.Errorf("the input's %s has the wrong type", strings.ReplaceAll(string(wrong.JSONPointer[1:]), "/", "."))
	} else if err != nil {
		return errors.New("the input is not one JSON object")
	}
	return nil
}

// leastDepth is the depth of the launch if the parent is the main agent, and otherwise the least that it can be.
func (e *Event) leastDepth() *int64 {
	if e.ParentID == "" {
		return new(int64(1))
	}
	return new(int64(2))
}
