package messages_test

import (
	"fmt"
	"strings"
	"testing"

	"signalbox/engine/branch"
	"signalbox/engine/codec/messages"
)

// outline gives a conversation in a line: each round's message, steps and status, and then the latest message.
func outline(c *branch.Conversation) string {
	statuses := []string{"completed", "failed", "unknown", "interrupted"}
	parts := func(parts []branch.Part) (words []string) {
		for _, p := range parts {
			switch p.Kind {
			case branch.Text:
				words = append(words, string(c.Decode(p.Value)))
			case branch.ToolCall:
				words = append(words, fmt.Sprintf("%s:%s", c.Decode(p.Value), statuses[p.Status]))
			default:
				words = append(words, "attachment")
			}
		}
		return words
	}
	var b strings.Builder
	for _, r := range c.Rounds {
		fmt.Fprintf(&b, "%v %v %s | ", parts(r.User), parts(r.Steps), statuses[r.Status])
	}
	return fmt.Sprint(b.String(), parts(c.Latest))
}

var decoded = map[string]struct{ body, want string }{
	"Anthropic": {`{"system":"S","tools":[{"name":"x"}],"messages":[
		{"role":"user","content":"A"},
		{"role":"assistant","content":[{"type":"thinking","thinking":"T"},{"type":"text","text":"B"},{"type":"tool_use","id":"1","name":"Bash","input":{"text":"I"}},{"type":"tool_use","id":"2","name":"Read","input":{}}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"2","content":[{"type":"text","text":"R"}]},{"type":"tool_result","tool_use_id":"1","is_error":true},{"type":"document"}]},
		{"role":"assistant","content":"C"},
		{"content":[{"text":"D","type":"text"},{"type":"image","source":{}}],"role":"user"},
		{"role":"assistant","content":"a prefill"}]}`,
		"[A] [B Bash:failed Read:completed C] completed | [D attachment]"},
	"Chat": {`{"messages":[{"role":"system","content":"S"},{"role":"developer","content":"S"},{"role":"assistant","content":"Hello"},
		{"role":"user","content":[{"type":"text","text":"A"}],"name":"ann"},
		{"role":"assistant","content":null,"function_call":null,"tool_calls":[{"id":"1","type":"function","function":{"arguments":"{}","name":"bash"}}]},
		{"role":"tool","tool_call_id":"1","content":"R"},
		{"role":"assistant","function_call":{"name":"old"},"tool_calls":null},{"role":"function","name":"old","content":"R"},
		{"role":"assistant","content":"B"},
		{"role":"user","content":[{"type":"image_url","image_url":{"url":"u"}}]}]}`,
		"[A] [bash:unknown old:unknown B] completed | [attachment]"},
	"Responses": {`{"instructions":"S","input":[
		{"type":"message","role":"user","content":[{"type":"input_text","text":"<plugins>P</plugins>"}]},
		{"role":"user","content":"A"},
		{"type":"reasoning","content":[{"type":"reasoning_text","text":"T"}]},
		{"type":"function_call","call_id":"1","name":"shell","arguments":"{}"},{"type":"function_call_output","call_id":"1","output":"R","status":"failed"},
		{"type":"web_search_call","status":"completed"},
		{"type":"message","role":"assistant","content":[{"type":"output_text","text":"B"}]},
		{"role":"user","content":"C"},{"type":"custom_tool_call","call_id":"2","name":"patch"}]}`,
		"[<plugins>P</plugins> A] [shell:failed web_search_call:unknown B] completed | [C]"},
	"a skill": {`{"messages":[{"role":"user","content":"A"},{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"Skill"}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"1"},{"type":"text","text":"Its text"}]}]}`, "[A]"},
	"a skill, interrupted": {`{"messages":[{"role":"user","content":"A"},{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"Skill"}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"1"},{"type":"text","text":"Its text"},{"type":"text","text":"[Request interrupted by user]"},{"type":"text","text":"B"}]}]}`,
		"[A] [Skill:completed] interrupted | [[Request interrupted by user] B]"},
	"a string":      {"\uFEFF" + `{"messages":null,"input":"A"}`, "[A]"},
	"half an emoji": {`{"input":"A\ud83d"}`, "[A\uFFFD]"},
	"unanswered":    {`{"messages":[{"role":"user","content":"A"},{"role":"user","content":"B"}]}`, "[A] [] unknown | [B]"},
	"interrupted": {`{"input":[{"role":"user","content":"A"},{"role":"assistant","content":"B"},{"role":"user","content":"\u003cturn_aborted>x</turn_aborted>"},{"role":"user","content":"C"}]}`,
		"[A] [B] interrupted | [<turn_aborted>x</turn_aborted> C]"},
}

func TestDecode(t *testing.T) {
	for name, c := range decoded {
		conversation, problems := messages.Decode([]byte(c.body))
		if problems != nil {
			t.Errorf("%s: %v", name, problems)
		} else if got := outline(conversation); got != c.want || conversation.Ignored > 0 {
			t.Errorf("%s: got %s, with %d ignored; want %s", name, got, conversation.Ignored, c.want)
		}
	}
}

func TestCountsWhatItDoesNotKnow(t *testing.T) {
	c, problems := messages.Decode([]byte(`{"previous_response_id":"r","input":[{"type":"novel"},{"id":"msg_1"},{"role":"user","content":[{"type":"hologram"},{"type":"input_text","text":"A"}]}]}`))
	if problems != nil || c.Ignored != 3 || !c.Partial {
		t.Errorf("got %+v, %v", c, problems)
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		``:                 "the input is empty",
		`[]`:               "expected an object",
		`{"model":"m"}`:    "expected messages, or input",
		`{"messages":"A"}`: "messages: expected an array",
		`{"messages":[{"role":"system","content":"S"}]}`:            "messages: expected at least one message from the user",
		`{"input":[{"type":"function_call_output","call_id":"1"}]}`: "input: expected at least one message from the user",
		`{"input":[],"previous_response_id":"r"}`:                   "stay on the model that began this turn",
		`{"messages":[{"id":"1","content":"A"}]}`:                   "role: missing",
		`{"messages":[{"content":"A"}]}`:                            "role: missing",
		`{"messages":[{"role":"user","content":7}]}`:                "content: expected a string or an array",
		`{"messages":[{"role":"user","content":[{"text":7}]}]}`:     "text: expected a string",
		`{"input":"A","messages":[]}`:                               "expected only one of messages and input",
		`{"messages":[{"role":"user","content":"A"`:                 "the input ends",
		"{\"input\":\"\xff\"}":                                      "UTF-8",
	} {
		if _, problems := messages.Decode([]byte(body)); problems == nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, problems, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range decoded {
		f.Add([]byte(c.body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if d := decide(defaultPack(), body); d.Problems == nil && d.Answer == nil {
			t.Errorf("neither refused nor answered: %v", d.Err)
		}
	})
}
