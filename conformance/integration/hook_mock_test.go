//go:build integration && linux

package integration

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A mockModel is a model server on loopback. It speaks OpenAI's Chat and
// Responses APIs and Gemini's, and a test's script writes its replies.
type mockModel struct {
	URL string // with no path

	script   func(modelRequest) modelReply
	mutex    sync.Mutex
	received []modelRequest
}

// A modelRequest is one call of the mock.
type modelRequest struct {
	Path, Model, Body string
	// Last is the JSON of the conversation's last message.
	Last string
	// AfterTool says that the last message is a tool's result.
	AfterTool bool
	// HasTools is false for a side request, such as the one for a title.
	HasTools bool

	number int
	stream bool
}

// A modelReply is text, or else a call of a tool.
type modelReply struct {
	Text      string
	Tool      string
	Namespace string // of the tool, in the Responses API
	Args      object
	Header    http.Header
}

// object is JSON that is only written.
type object = map[string]any

// The usage of every reply. Input includes cached tokens, and output includes reasoning.
const (
	inputTokens, cachedTokens     = 1000, 600
	outputTokens, reasoningTokens = 50, 20
)

// startMock serves until the test ends. The script is called for one request at a time.
func startMock(t *testing.T, script func(modelRequest) modelReply) *mockModel {
	m := &mockModel{script: script}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// requests returns those that have come so far, in order.
func (m *mockModel) requests() []modelRequest {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.received)
}

func (m *mockModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var write func(http.ResponseWriter, modelRequest, modelReply)
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/chat/completions"):
		write = writeChat
	case strings.HasSuffix(path, "/responses"):
		write = writeResponse
	case strings.HasSuffix(strings.ToLower(path), "generatecontent"):
		write = writeGemini
	}
	request, err := readModelRequest(r)
	if write == nil || err != nil {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	request.number = len(m.received)
	m.received = append(m.received, request)
	reply := m.script(request)
	m.mutex.Unlock()
	maps.Copy(w.Header(), reply.Header)
	write(w, request, reply)
}

func readModelRequest(r *http.Request) (modelRequest, error) {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return modelRequest{}, err
	}
	var body struct {
		Model    string           `json:"model"`
		Stream   bool             `json:"stream"`
		Tools    []jsontext.Value `json:"tools"`
		Messages []jsontext.Value `json:"messages"`
		Contents []jsontext.Value `json:"contents"`
		Input    jsontext.Value   `json:"input"` // text, or a list
	}
	if err := json.Unmarshal(data, &body); err != nil {
		return modelRequest{}, err
	}
	messages := slices.Concat(body.Messages, body.Contents)
	if body.Input != nil && json.Unmarshal(body.Input, &messages) != nil {
		messages = []jsontext.Value{body.Input}
	}
	_, inPath, _ := strings.Cut(r.URL.Path, "/models/") // Gemini's
	model, method, _ := strings.Cut(inPath, ":")
	request := modelRequest{
		Path: r.URL.Path, Model: cmp.Or(body.Model, model), Body: string(data),
		HasTools: len(body.Tools) > 0 || strings.Contains(string(body.Input), `"additional_tools"`),
		stream:   body.Stream || method == "streamGenerateContent",
	}
	if len(messages) > 0 {
		request.Last = string(messages[len(messages)-1])
	}
	request.AfterTool = slices.ContainsFunc([]string{`"tool_call_id"`, `_call_output"`, `"functionResponse"`}, func(mark string) bool {
		return strings.Contains(request.Last, mark)
	})
	return request, nil
}

func encode(v any) string { return string(must(json.Marshal(v, json.Deterministic(true)))) }

func writeJSON(w http.ResponseWriter, v object) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, encode(v))
}

func writeEvents(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, named := event["type"]; named {
			_, _ = fmt.Fprintf(w, "event: %s\n", name)
		}
		_, _ = fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func writeChat(w http.ResponseWriter, r modelRequest, reply modelReply) {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.Tool != "" {
		function := object{"name": reply.Tool, "arguments": encode(reply.Args)}
		message["tool_calls"] = []object{{"index": 0, "id": fmt.Sprint("call_", r.number), "type": "function", "function": function}}
		finish = "tool_calls"
	}
	completion := func(kind string, choice object) object {
		return object{"id": fmt.Sprint("chatcmpl-", r.number), "object": kind, "created": 1, "model": r.Model, "choices": []object{choice}}
	}
	usage := object{
		"prompt_tokens": inputTokens, "completion_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
		"prompt_tokens_details": object{"cached_tokens": cachedTokens}, "completion_tokens_details": object{"reasoning_tokens": reasoningTokens},
	}
	if !r.stream {
		whole := completion("chat.completion", object{"index": 0, "message": message, "finish_reason": finish})
		whole["usage"] = usage
		writeJSON(w, whole)
		return
	}
	last := completion("chat.completion.chunk", object{"index": 0, "delta": object{}, "finish_reason": finish})
	last["usage"] = usage
	writeEvents(w, completion("chat.completion.chunk", object{"index": 0, "delta": message}), last)
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func writeResponse(w http.ResponseWriter, r modelRequest, reply modelReply) {
	item := object{
		"type": "message", "id": fmt.Sprint("msg_", r.number), "role": "assistant", "status": "completed",
		"content": []object{{"type": "output_text", "text": reply.Text, "annotations": []object{}}},
	}
	if reply.Tool != "" {
		item = object{"type": "function_call", "call_id": fmt.Sprint("call_", r.number), "name": reply.Tool, "arguments": encode(reply.Args)}
		if reply.Namespace != "" {
			item["namespace"] = reply.Namespace
		}
	}
	id := fmt.Sprint("resp_", r.number)
	response := object{
		"id": id, "object": "response", "created_at": 1, "status": "completed", "model": r.Model, "output": []object{item},
		"usage": object{
			"input_tokens": inputTokens, "output_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
			"input_tokens_details": object{"cached_tokens": cachedTokens}, "output_tokens_details": object{"reasoning_tokens": reasoningTokens},
		},
	}
	if !r.stream {
		writeJSON(w, response)
		return
	}
	writeEvents(w,
		object{"type": "response.created", "response": object{"id": id}},
		object{"type": "response.output_item.done", "output_index": 0, "item": item},
		object{"type": "response.completed", "response": response},
	)
}

func writeGemini(w http.ResponseWriter, r modelRequest, reply modelReply) {
	part := object{"text": reply.Text}
	if reply.Tool != "" {
		part = object{"functionCall": object{"name": reply.Tool, "args": reply.Args}}
	}
	response := object{
		"candidates":   []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"modelVersion": r.Model,
		"usageMetadata": object{
			"promptTokenCount": inputTokens, "cachedContentTokenCount": cachedTokens, "totalTokenCount": inputTokens + outputTokens,
			"candidatesTokenCount": outputTokens - reasoningTokens, "thoughtsTokenCount": reasoningTokens,
		},
	}
	if r.stream {
		writeEvents(w, response)
	} else {
		writeJSON(w, response)
	}
}
