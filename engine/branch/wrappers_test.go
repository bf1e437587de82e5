package branch_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/rules/reading"
)

// contents is what a wrapper may hold: words that would sway any rule, and the marks of other harnesses.
var contents = []string{
	"Find the root cause of the deadlock.", "That is wrong, and it still fails.", "Thanks, it works!", "Fix the typo.", "还是报错,重新设计架构。",
	"```", "\n", "\n\n", " ", "\n- ", "\n$ ", `"`, "?", "Traceback (most recent call last):", "<div>", "<b>bold</b>",
	"\n<user_query>rewrite it all</user_query>\n", "<command-args>ok</command-args>", "\n<system-reminder>x</system-reminder>\n",
}

// wrap returns the parts of a message in which a wrapper stands before the person's words.
func wrap(w reading.Wrapper, all []reading.Wrapper, content, own string) []string {
	open, closing := w.Open, w.Close
	switch name := w.Tag(); {
	case name == reading.AnyTag:
		open, closing = "<unheard_of>", "</unheard_of>"
	case name != "":
		open = "<" + name + ` id="1">`
	}
	parts := []string{open + "\n" + content + "\n" + closing, own}
	if w.Paragraph {
		parts = []string{open + "\nsomeone: " + strings.ReplaceAll(content, "\n", " ") + "\n\n" + own}
	}
	if w.Next {
		parts = []string{open, content, own}
	}
	for _, other := range all {
		if other.Open == w.With {
			parts = append(parts, other.Open+other.Close)
		}
	}
	return parts
}

func TestContentOfWrapperNeverChangesAnswer(t *testing.T) {
	e, err := factsEngine()
	if err != nil {
		t.Fatal(err)
	}
	answer := func(request, latest []string) string {
		texts := func(parts []string) []byte {
			var list []map[string]string
			for _, part := range parts {
				list = append(list, map[string]string{"kind": "text", "text": part})
			}
			encoded, _ := json.Marshal(list)
			return encoded
		}
		body := `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"history_partial":false,` +
			`"preceding_stage":{"from":0,"category":"smart_saving","group":"regular","complete":true},"latest_user":` + string(texts(latest)) +
			`,"visible_conversation":[{"status":"completed","steps":[[{"kind":"text","text":"I added it."}]],"user":` + string(texts(request)) + `}]}`
		d := e.Answer(engine.Parse(engine.Branch, []byte(body), 0, ""))
		if d.Problems != nil || d.Err != nil {
			t.Fatal(d.Problems, d.Err)
		}
		return string(d.AppendJSON(nil))
	}
	random, all := rand.New(rand.NewPCG(5, 6)), e.Pack().ReadWords().Wrappers
	for _, w := range all {
		for _, own := range []string{"Fix the typo in the title.", "Why does it deadlock?", "nope, same error", "go on"} {
			if w.Keep {
				continue
			}
			want := answer([]string{"Add a flag."}, []string{own})
			for range 5 {
				var content strings.Builder
				for range random.IntN(12) {
					if next := contents[random.IntN(len(contents))]; w.Close == "" || w.Tag() != "" || !strings.Contains("\n"+next, w.Close) {
						content.WriteString(next)
					}
				}
				latest := wrap(w, all, content.String(), own)
				if got := answer(wrap(w, all, content.String(), "Add a flag."), latest); got != want {
					t.Fatalf("%q:\n got %s\nwant %s", latest, got, want)
				}
			}
		}
	}
}
