package messages_test

import (
	"fmt"
	"sync"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/messages"
	"signalbox/engine/lines"
)

var defaultPack = sync.OnceValue(func() *engine.Engine { return must(engine.Default()) })

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func decide(e *engine.Engine, body []byte) engine.Decided[*branch.Answer] {
	return engine.As[*branch.Answer](e.Answer(engine.ParseAs(engine.Branch, messages.Codec.Name, body, 0, "")))
}

// A turn is a message and what followed it, as the labelled transcripts have them.
type turn struct {
	User      string   `json:"user"`
	Tools     []string `json:"tools"`
	Assistant string   `json:"assistant"`
	Status    string   `json:"status"`

	output string // of each tool
}

type object = map[string]any

// An api writes turns as one of the three kinds of body.
type api struct {
	name, list string
	tool       func(id, output string, failed bool) []object
}

var apis = []api{
	{"Anthropic", "messages", func(id, output string, failed bool) []object {
		return []object{
			{"role": "assistant", "content": []object{{"type": "tool_use", "id": id, "name": "tool", "input": object{}}}},
			{"role": "user", "content": []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}}},
		}
	}},
	{"Chat", "messages", func(id, output string, _ bool) []object {
		return []object{
			{"role": "assistant", "tool_calls": []object{{"id": id, "type": "function", "function": object{"name": "tool", "arguments": "{}"}}}},
			{"role": "tool", "tool_call_id": id, "content": output},
		}
	}},
	{"Responses", "input", func(id, output string, _ bool) []object {
		return []object{
			{"type": "function_call", "call_id": id, "name": "tool", "arguments": "{}"},
			{"type": "function_call_output", "call_id": id, "output": output},
		}
	}},
}

// items returns the JSON of a turn's message, and of what followed it.
func (a api) items(t turn) (message, rest []byte) {
	add := func(item object) { rest = append(append(rest, ','), lines.Encode(item)...) }
	for i, status := range t.Tools {
		for _, item := range a.tool(fmt.Sprint("call", i), t.output, status == "failed") {
			add(item)
		}
	}
	if t.Assistant != "" {
		add(object{"role": "assistant", "content": t.Assistant})
	}
	return append([]byte{','}, lines.Encode(object{"role": "user", "content": t.User})...), rest
}

// body wraps some items, each of which starts with a comma.
func (a api) body(items []byte) []byte {
	return fmt.Appendf(nil, `{"model":"auto",%q:[{"role":"system","content":"Debug race conditions and redesign the architecture."}%s]}`, a.list, items)
}

// bodyOf returns the body that holds all of some turns.
func (a api) bodyOf(turns ...turn) []byte {
	var items []byte
	for _, t := range turns {
		message, rest := a.items(t)
		items = append(append(items, message...), rest...)
	}
	return a.body(items)
}
