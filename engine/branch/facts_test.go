package branch_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
)

var factsEngine = sync.OnceValues(engine.Default)

func factsOf(t *testing.T, request []byte) *branch.Facts {
	t.Helper()
	e, err := factsEngine()
	if err != nil {
		t.Fatal(err)
	}
	c, problems := hiroute.Decode(request)
	if problems != nil {
		t.Fatal(problems)
	}
	return c.Facts(inspect.Vocabulary(e))
}

func factsOfChat(t *testing.T, chat packtest.Chat) *branch.Facts {
	t.Helper()
	request, err := chat.Request()
	if err != nil {
		t.Fatal(err)
	}
	return factsOf(t, request)
}

// stageOf reads lines as the user's, unless they start with "> " for the
// assistant, "tools " for the statuses of calls, or "lost " for a part that is unavailable.
func stageOf(t *testing.T, lines ...string) branch.Stage {
	t.Helper()
	var chat packtest.Chat
	for _, line := range lines {
		var m packtest.Message
		switch first, rest, _ := strings.Cut(line, " "); first {
		case ">":
			m.Assistant = rest
		case "tools":
			m.Tools = strings.Fields(rest)
		case "lost":
			m.Unavailable = rest
		default:
			m.User = line
		}
		chat.Conversation = append(chat.Conversation, m)
	}
	return factsOfChat(t, chat).Stage
}

func TestStageSpeech(t *testing.T) {
	type speech struct {
		request, earlier, feedback, reply string
		answered, repeated                bool
	}
	const reminder = "<system-reminder>x</system-reminder>"
	for _, c := range []struct {
		name  string
		lines []string
		want  speech
	}{
		{"no stage", []string{"a"}, speech{}},
		{"one round", []string{"a", "> r", "b"}, speech{request: "a", reply: "r", answered: true}},
		{"several rounds", []string{"a", "> q", "b", "c", "d", "> r", "e"}, speech{"a", "b\nc", "d", "r", true, false}},
		{"unanswered feedback", []string{"a", "> r", "b", "c"}, speech{request: "a", feedback: "b", reply: "r"}},
		{"wrappers are not speech", []string{reminder, "a", "> r", reminder, "b"}, speech{request: "a", reply: "r", answered: true}},
		{"a repeated request", []string{"a", "> r", "a", "a"}, speech{request: "a", reply: "r", answered: true, repeated: true}},
		{"repeated feedback", []string{"a", "b", "> r", "b", "b"}, speech{"a", "", "b", "r", true, true}},
	} {
		s := stageOf(t, c.lines...)
		if got := (speech{s.Request.Text, s.Earlier.Text, s.Feedback.Text, s.Reply.Text, s.Answered, s.Repeated}); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestStageTools(t *testing.T) {
	for _, c := range []struct {
		steps []string
		want  branch.Tools
	}{
		{[]string{"tools failed completed", "> r"}, branch.Tools{Calls: 2, Completed: 1, Failed: 1}},
		{[]string{"tools completed", "> r", "tools failed unknown failed"}, branch.Tools{Calls: 4, Completed: 1, Failed: 2, Unrecovered: 2, Trailing: 2, AfterReply: 3}},
		{[]string{"tools unknown"}, branch.Tools{Calls: 1, AfterReply: 1}},
	} {
		if got := stageOf(t, slices.Concat([]string{"a"}, c.steps, []string{"b"})...).Tools; got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.steps, got, c.want)
		}
	}
}

func TestStageOverlap(t *testing.T) {
	s := stageOf(t, "Give the query 30s and 5 retries", "> The cache waits 30 seconds, 3 times", "Log the queries and the cache")
	if s.Shared != 2 || s.Echoed != 1 {
		t.Errorf("got %d shared subjects and %d echoed numbers, want 2 and 1", s.Shared, s.Echoed)
	}
}

func TestStagePartial(t *testing.T) {
	for _, c := range []struct {
		name  string
		lines []string
		want  bool
	}{
		{"a tool's result", []string{"lost user_tool_result", "lost user_tool_call", "lost user_provider_state", "b"}, false},
		{"a note", []string{"lost unverified_request_user_origin", "b"}, false},
		{"an image in the stage", []string{"lost image_base64", "b"}, true},
		{"an image after it", []string{"a", "lost image_base64"}, false},
		{"a gap", []string{"a", "lost assessment_target_capture_gap"}, true},
		{"too much to read", []string{"a", strings.Repeat("b ", 20000), "c", "d"}, true},
	} {
		if got := stageOf(t, c.lines...).Partial; got != c.want {
			t.Errorf("%s: got %t, want %t", c.name, got, c.want)
		}
	}
}

func TestOfferMatch(t *testing.T) {
	type fit struct {
		best                    string
		match, lead, stageMatch float64
	}
	offered := []packtest.Category{{ID: "x", Condition: "Apples and pears."}, {ID: "y", Condition: "Pears and SQL, not plums."}, {ID: "z", Condition: "Anything else."}}
	for message, want := range map[string]fit{
		"an apple and a pear": {"x", 1.5, 1, 0.5},
		"a pear":              {"x", 0.5, 0, 0.5},
		"数据库":                 {"y", 1, 1, 1},
		"plums":               {},
		"no apples":           {},
	} {
		o := factsOfChat(t, packtest.Chat{Conversation: []packtest.Message{{User: "a"}, {User: message}}, Categories: offered, RanIn: "y"}).Offer
		got := fit{"", o.Match, o.Lead, o.StageMatch}
		if o.Best != nil {
			got.best = *o.Best
		}
		if got != want || o.Default != "z" {
			t.Errorf("%q: got %+v and the default %s, want %+v and z", message, got, o.Default, want)
		}
	}
}
