package hiroute_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/inspect"
	"signalbox/engine/lines"
	"signalbox/rules"
)

const (
	branchesRequest = `{"latest_user":[{"kind":"text","text":"Go on."}],"visible_conversation":[{"branch_id":"a","user":[],"status":"completed",` +
		`"steps":[[{"status":"failed","tool":"","kind":"tool_activity"}]]}],"history_partial":false,"assessment_from":0,"branches":{"a":"A.","b":"B."}}`
	routeRequest = `{"latest_user":[{"kind":"text","text":"Go on."}],"visible_conversation":[{"user":[],"status":"completed",` +
		`"steps":[[{"status":"failed","tool":"","kind":"tool_activity"}]]}],"history_partial":false,` +
		`"preceding_stage":{"from":0,"category":"smart_saving","group":"regular","complete":true},"route":{"kind":"smart_saving","groups":["regular","primary"]}}`
)

var embeddedPack = sync.OnceValue(func() *engine.Engine {
	e, err := engine.Default()
	if err != nil {
		panic(err)
	}
	return e
})

func TestWhatEachShapeRefuses(t *testing.T) {
	const same, ignored = "the same", "ignored"
	for _, c := range []struct{ old, new, branches, route string }{
		{`"history_partial"`, `"new":[{}],"history_partial"`, "new: unknown field", ignored},
		{`"text":"Go on."`, `"tool":7,"text":"Go on."`, "latest_user[0].tool: unknown field", ignored},
		{`"tool_activity"`, `"thinking"`, "visible_conversation[0].steps[0][0].kind: expected text, unavailable or, within steps, tool_activity", ignored},
		{`"user":[]`, `"user":[],"executed_branch_id":null`, "visible_conversation[0].executed_branch_id: expected a string", ignored},
		{`"Go on."`, `["Go on."]`, "latest_user[0].text: expected a string", same},
		{`"kind":"text",`, ``, "latest_user[0].kind: expected a string", same},
		{`"failed"`, `"interrupted"`, "visible_conversation[0].steps[0][0].status: expected one of completed, failed, unknown", same},
		{`"user":[]`, `"user":null`, "visible_conversation[0].user: expected an array", same},
		{`"user":[]`, `"user":[],"user":[]`, "visible_conversation[0].user: repeated field", same},
		{`from":0`, `from":1`, "assessment_from: expected an index within visible_conversation", "preceding_stage.from: expected an index within visible_conversation"},
		{`from":0`, `from":0.5`, "assessment_from: expected a whole number, 0 or more", "preceding_stage.from: expected a whole number, 0 or more"},
		{`"history_partial"`, `"new":` + strings.Repeat("[", 100) + `"history_partial"`, "expected JSON nested at most 64 deep", same},
	} {
		if c.route == same {
			c.route = c.branches
		}
		for request, want := range map[string]string{branchesRequest: c.branches, routeRequest: c.route} {
			conversation, problems := hiroute.Decode([]byte(strings.Replace(request, c.old, c.new, 1)))
			got := problems.Error()
			if problems == nil && conversation.Ignored == 1 {
				got = ignored
			}
			if got != want {
				t.Errorf("%.60s: got %q, want %q", c.new, got, want)
			}
		}
	}
}

func TestHalfAnEmoji(t *testing.T) {
	for _, c := range []struct{ request, old, new, want string }{
		{routeRequest, `Go on.`, `Go on \ud83d`, "Go on \ufffd"},
		{branchesRequest, `Go on.`, `\uDE00 \ud83d\ude00 \ud83d\u0041`, "\ufffd 😀 \ufffdA"},
		{routeRequest, `Go on.`, "\\ud83d \xff", "latest_user[0].text: expected text in UTF-8"},
		{routeRequest, `"Go on."}]`, `"\ud83d"},7]`, "latest_user[1]: expected an object"},
		{branchesRequest, `"b":"B."`, `"b\ud83d":"B."`, "branches: expected valid JSON"},
	} {
		body := strings.Replace(c.request, c.old, c.new, 1)
		for _, line := range []string{body, `{"request":` + body + `}`} {
			request := engine.ParseLine(engine.Branch, []byte(line), 0, "")
			got := request.Problems.Error()
			if request.Problems == nil {
				got = request.Conversation().Facts(inspect.Vocabulary(embeddedPack())).Latest.Text
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("%s: got %q, want %q", c.new, got, c.want)
			}
		}
	}
}

func TestTooManyBranches(t *testing.T) {
	for extra, want := range map[int]string{9998: "", 9999: "branches: expected at most 10,000 branches"} {
		var more strings.Builder
		for i := range extra {
			fmt.Fprintf(&more, `"b%d":"",`, i)
		}
		if _, problems := hiroute.Decode([]byte(strings.Replace(branchesRequest, `"a":"A.",`, `"a":"A.",`+more.String(), 1))); problems.Error() != want {
			t.Errorf("%d more: %v", extra, problems)
		}
	}
}

func TestALongReasonIsCut(t *testing.T) {
	e, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("a.yaml", []byte("{point: branch.group, rules: [{id: a, then: regular, description: "+strings.Repeat("长", 2000)+"}]}")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: none, files: [a.yaml]}")),
	}))
	if err != nil {
		t.Fatal(err)
	}
	if reason := e.Answer(engine.Parse(engine.Branch, []byte(routeRequest), 0, "")).Answer.(*branch.Answer).Reason; utf8.RuneCountInString(reason) != 1024 {
		t.Errorf("%d characters", utf8.RuneCountInString(reason))
	}
}

// checkAnswer holds the answer to a valid request to what was offered.
func checkAnswer(t rapid.TB, body []byte, conversation *branch.Conversation) {
	d := embeddedPack().Decide(conversation)
	var request struct {
		Branches map[string]string `json:"branches"`
	}
	var answer struct {
		BranchID   string `json:"branch_id"`
		Assessment struct {
			Score float64 `json:"score"`
		} `json:"assessment"`
	}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(string(body), "\uFEFF")), &request, jsontext.AllowDuplicateNames(true)); err != nil {
		t.Fatal("the decoder took what is not JSON: ", err)
	}
	err := json.Unmarshal(d.AppendJSON(nil), &answer)
	if _, offered := request.Branches[answer.BranchID]; err != nil || d.Err != nil || request.Branches != nil && !offered || !(answer.Assessment.Score >= 0 && answer.Assessment.Score <= 1) {
		t.Fatalf("%s (%v)", d.AppendJSON(nil), d.Err)
	}
}

func TestAnyValidRequestGetsAValidAnswer(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	word := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"", "smart_saving", "smart_saving_simple", "smart_saving_complex", "cheap", "strong", "review", "<system-reminder>", "</system-reminder>", "```", "still fails", "继续",
	}))
	rapid.Check(t, func(t *rapid.T) {
		branches := rapid.MapOfN(word, word, 1, 5).Draw(t, "branches")
		part := func() string {
			return fmt.Sprintf(`{"kind":"text","text":%s}`, lines.Encode(strings.Join(rapid.SliceOf(word).Draw(t, "text"), " ")))
		}
		rounds := make([]string, rapid.IntRange(0, 4).Draw(t, "rounds"))
		for i := range rounds {
			fields := []string{`"branch_id":` + string(lines.Encode(word.Draw(t, "ran"))), `"user":[` + part() + `]`, `"status":"unknown"`, `"steps":[[],[` + part() + `]]`}
			rounds[i] = "{" + strings.Join(rapid.Permutation(fields).Draw(t, "order"), ",") + "}"
		}
		from := "null"
		if n := rapid.IntRange(-1, len(rounds)-1).Draw(t, "from"); n >= 0 {
			from = fmt.Sprint(n)
		}
		fields := []string{`"branches":` + string(lines.Encode(branches)), `"latest_user":[` + part() + `]`,
			`"visible_conversation":[` + strings.Join(rounds, ",") + `]`, `"history_partial":true`, `"assessment_from":` + from}
		body := []byte("{" + strings.Join(rapid.Permutation(fields).Draw(t, "order"), ",") + "}")
		conversation, problems := hiroute.Decode(body)
		if problems != nil {
			t.Fatal(problems)
		}
		checkAnswer(t, body, conversation)
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(branchesRequest))
	f.Add([]byte(routeRequest))
	f.Add([]byte(strings.Replace(routeRequest, `"kind":"smart_saving"`,
		`"kind":"branches","default_category":"x","categories":[{"id":"a","condition":"A.","groups":["regular"]},{"id":"b","condition":"\u4e00","groups":["regular","primary"]}]`, 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		before := slices.Clone(data)
		if conversation, problems := hiroute.Decode(data); problems == nil {
			checkAnswer(t, data, conversation)
		}
		if !slices.Equal(before, data) {
			t.Fatal("decoding changed the request")
		}
	})
}
