package console

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

// captured returns the lines of a turn for each message, which follows one earlier round.
func (b *bench) captured(messages ...string) string {
	e := must(engine.Load(b.dir))
	var entries []audit.Entry
	for _, message := range messages {
		body := must(packtest.Chat{Conversation: []packtest.Message{{User: "Hello."}, {Tools: []string{"failed"}, Assistant: "Done."}, {User: message}}}.Request())
		body = bytes.Replace(body, []byte("Hello."), []byte(`Hello \ud83d`), 1) // half an emoji, as a cut string has
		entries = append(entries, audit.Entry{Body: body, Decision: e.Answer(engine.Parse(engine.Branch, body, packtest.BaseNow, ""))})
	}
	return b.logged(audit.Options{Capture: true}, entries...)
}

func TestLabelView(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	p := b.open("#label")
	p.see(".empty", "holds no turn’s text")

	// The pack gives a deadlock 0.88, and anything else 0.27, which is nearer to a half.
	b.appendLog(b.captured("Find the deadlock.", "<b>Rename</b> it.", "Go on."), 6)
	p.see(".asked", "<b>Rename</b> it.")
	p.see(".card .badge", "1 tool call, 1 failed")
	p.keys("2")
	p.see(".asked", "Go on.")
	p.keys("u")
	p.see(".asked", "Rename")
	p.keys("f1")
	p.see(".asked", "Go on.")

	p.do(chromedp.Reload())
	p.see(".asked", "Go on.")
	p.keys("s2")
	p.see(".empty", "Nothing is left")
	var got []string
	for line := range strings.Lines(p.download("Download labels", "labels.jsonl")) {
		var row loggedRow
		check(t, json.Unmarshal([]byte(line), &row))
		if problems := engine.Parse(engine.Branch, row.Request, 0, "").Problems; problems != nil {
			t.Errorf("%s: %v", row.ID, problems)
		}
		got = append(got, row.ID+" "+row.Label+" "+row.LastStage)
	}
	if want := "d4 complex , d5 simple failure"; strings.Join(got, ", ") != want {
		t.Errorf("want %s, got %q", want, got)
	}
	p.click("button", "Bring back 1 skipped")
	p.see(".asked", "Go on.")
}

func TestLabelShowsAnImageAsTheMessage(t *testing.T) {
	b := newBench(t)
	body := must(packtest.Chat{Conversation: []packtest.Message{{User: "Hello."}, {Assistant: "My reply."}, {Unavailable: "image_base64"}}}.Request())
	decision := must(engine.Load(b.dir)).Answer(engine.Parse(engine.Branch, body, packtest.BaseNow, ""))
	b.appendLog(b.logged(audit.Options{Capture: true}, audit.Entry{Body: body, Decision: decision}), 1)
	p := b.open("#label")
	p.see(".asked", "an image")
	p.see(".earlier", "My reply.")
	p.seeNo(".asked", "My reply.")
}

func TestLabelKeysWorkFromTheListOfPacks(t *testing.T) {
	b := newBench(t)
	b.start(Pack{Path: b.dir}, Pack{Name: "search", Path: b.dir})
	b.appendLog(b.captured("First.", "Second."), 2)
	p := b.open("packs/search/#label")
	p.reloads(func() {
		p.use("#packs select", "", `setTimeout(() => { e.value = '/'; e.dispatchEvent(new Event('change')) }, 50)`)
	})
	p.see(".asked", "First.")
	p.see("#packs select:focus", "")
	p.keys("1")
	p.see(".asked", "Second.")
}

func TestTwoTabsShareTheirLabels(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.captured("First.", "Second.", "Third."), 3)
	one := b.open("#label")
	one.see(".asked", "First.")
	two := b.openAt(one.site, "#label")
	two.see(".asked", "First.")
	one.front()
	one.keys("2")
	one.see(".asked", "Second.")
	two.front()
	two.see(".asked", "Second.")
	two.keys("us") // neither an undo nor a skip takes the other tab's label away
	two.see(".asked", "Third.")
	two.see(".badge", "Complex 1")
}

func TestLabelsSayWhatContextTheyLack(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.captured("First."), 1)
	b.write("pack.yaml", b.read("pack.yaml")+"context: {repository: {type: string, required: true}}\n")
	b.write("difficulty.yaml", b.read("difficulty.yaml")+"  - {id: ledger, when: context.repository == 'ledger', add: 1}\n")
	p := b.open("#label")
	p.see(".asked", "First.")
	p.keys("1")
	p.download("Download labels", "labels.jsonl")
	p.see(".note", "--context repository=VALUE")
}

// savedByClaude is a conversation as Claude Code saves it.
const savedByClaude = `{"type":"user","uuid":"1","sessionId":"s","timestamp":"2026-01-02T10:00:00Z","message":{"role":"user","content":"Rename the file."}}
{"type":"assistant","uuid":"2","sessionId":"s","message":{"id":"m1","role":"assistant","content":[{"type":"tool_use","id":"t1","name":"Bash","input":{}}]}}
{"type":"user","uuid":"3","sessionId":"s","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t1","is_error":true,"content":"a secret"}]}}
{"type":"assistant","uuid":"4","sessionId":"s","message":{"id":"m2","role":"assistant","content":[{"type":"text","text":"It is renamed."}]}}
{"type":"user","uuid":"5","sessionId":"s","timestamp":"2026-01-02T10:05:00Z","message":{"role":"user","content":"Now it deadlocks."}}
{"type":"assistant","uuid":"6","sessionId":"s","message":{"id":"m3","role":"assistant","content":[{"type":"text","text":"Mended."}]}}
{"type":"user","uuid":"7","sessionId":"s","timestamp":"2026-01-02T10:09:00Z","message":{"role":"user","content":"Find the other deadlock."}}
`

func TestLabelSavedConversations(t *testing.T) {
	b := newBench(t)
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "s.jsonl"), []byte(savedByClaude+`{"type":"assi`), 0o600))
	b.workbench = New(t.Context(), Config{Packs: []Pack{{Path: b.dir}}, History: []string{folder}}).packs[0]
	p := b.open("#label")
	p.see(".asked", "Rename the file.")
	p.see(".card h2", "A turn from Claude Code")
	p.see(".note", "torn lines: 1")
	p.keys("s")
	p.see(".asked", "Now it deadlocks.")
	p.see(".card .badge", "1 tool call, 1 failed")
	p.keys("f2")
	p.see(".asked", "the other deadlock")
	_, got, _ := strings.Cut(p.download("Download labels", "labels.jsonl"), `"transcript":`)
	const want = `[{"user":"Rename the file.","tools":["Bash failed"],"assistant":"It is renamed."},` +
		`{"user":"Now it deadlocks.","assistant":"Mended.","label":"complex","lastStage":"failure"}]}` + "\n"
	if got != want {
		t.Errorf("want %sgot  %s", want, got)
	}
}

func TestLabelShowsThePersonsMessageOfAToolLoop(t *testing.T) {
	b := newBench(t)
	decision := must(engine.Load(b.dir)).Answer(engine.ParseAny(engine.Branch, []byte(anthropicBody), packtest.BaseNow, ""))
	b.appendLog(b.logged(audit.Options{Capture: true}, audit.Entry{Body: []byte(anthropicBody), Decision: decision}), 1)
	p := b.open("#label")
	p.see(".asked", "Find the deadlock.")
	p.see(".card .badge", "1 tool call, 1 failed")
}
