package main

import (
	"bufio"
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

// startConsole runs the command until the test ends, and returns its address.
func startConsole(t *testing.T, args ...string) string {
	cmd := exec.CommandContext(t.Context(), "signalbox", append([]string{"console", "--addr", "127.0.0.1:0"}, args...)...)
	out := must(cmd.StdoutPipe())
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	line, _ := bufio.NewReader(out).ReadString('\n')
	address := regexp.MustCompile(`http://\S+`).FindString(line)
	if address == "" {
		t.Fatal(line)
	}
	return address
}

// askConsole posts to a path of a console's API.
func askConsole[Out, In any](t *testing.T, address, path string, in In) (out Out) {
	t.Helper()
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodPost, address+"api/"+path, bytes.NewReader(lines.Encode(in)))))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body := must(io.ReadAll(response.Body))
	if err := json.Unmarshal(body, &out); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %v: %s", path, err, body)
	}
	return out
}

// A diffSummary is a report of diff without its examples, of which the console lists more.
type diffSummary struct {
	Compared    int `json:"compared"`
	Changed     int `json:"changed"`
	Differences []struct {
		Name      string `json:"name"`
		Exercised bool   `json:"exercised"`
	} `json:"differences"`
	Groups []struct {
		Transition string   `json:"transition"`
		Rules      []string `json:"rules"`
		Count      int      `json:"count"`
	} `json:"groups"`
	Proof struct {
		Changes string `json:"changes"`
		Loosens string `json:"loosens"`
		Summary string `json:"summary"`
	} `json:"proof"`
}

func TestDraftAgreesWithDiff(t *testing.T) {
	examples := t.TempDir()
	if err := os.CopyFS(examples, os.DirFS("../../policies/examples")); err != nil {
		t.Fatal(err)
	}
	saved, drafted := filepath.Join(examples, "org-payments"), filepath.Join(examples, "drafted")
	if err := os.CopyFS(drafted, os.DirFS(saved)); err != nil {
		t.Fatal(err)
	}
	address, edits := startConsole(t, "--rules", saved), map[string]string{}
	for i, edit := range []struct{ name, added string }{
		{"pack.yaml", "params: {maxMinutes: 360}\n"}, // which only a test of the baseline shows
		{"payments_test.yaml", "  - {name: four hours, context: {team: payments, repository: site}, with: {task.activeMinutes: 240, snapshot.model: owl-5.2}, expect: {decision: RECOMMEND}}\n"},
	} {
		edits[edit.name] = string(must(os.ReadFile(filepath.Join(saved, edit.name)))) + edit.added
		saveFile(t, filepath.Join(drafted, edit.name), edits[edit.name])
		out, err := exec.CommandContext(t.Context(), "signalbox", "diff", "--exit-code", "--format", "json", saved, drafted).Output()
		var want diffSummary
		if json.Unmarshal(out, &want) != nil || exitCode(err) != 1 || want.Changed != i+1 || want.Groups[0].Transition != "HOLD → RECOMMEND" {
			t.Fatalf("%v: %s", err, out)
		}
		got := askConsole[struct {
			Report   diffSummary `json:"report"`
			Harmless bool        `json:"harmless"`
		}](t, address, "draft/diff", map[string]map[string]string{"edits": edits})
		if got.Harmless || !reflect.DeepEqual(got.Report, want) {
			t.Errorf("diff gives %+v\nand Draft  %+v", want, got)
		}
	}
}

// What the Label view downloads is scored as it is, whether its turns come from the log or from a harness.
func TestConsoleLabelsAreScored(t *testing.T) {
	const pack, easy, hard = "../../policies/examples/org-search", "Fix the typo in the README.", "Find the root cause of the deadlock."
	dir := t.TempDir()
	logFile, history, rows := filepath.Join(dir, "log"), filepath.Join(dir, "saved.jsonl"), filepath.Join(dir, "labels.jsonl")
	e, log := must(engine.Load(pack)), must(audit.Open(logFile, audit.Options{Capture: true, Logger: slog.New(slog.DiscardHandler)}))
	for id, body := range map[string][]byte{
		"easy": must(packtest.Chat{Conversation: []packtest.Message{{User: easy}}}.Request()),
		"hard": []byte(`{"model": "m", "messages": [{"role": "user", "content": "` + hard + `"}]}`),
	} {
		request := engine.ParseAny(engine.Branch, body, 0, "").WithContext(packtest.SampleContext(e.Pack()))
		log.Append(&audit.Entry{ID: id, Time: time.Now(), Body: body, Decision: e.Answer(request)})
	}
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	saveFile(t, history, `{"type":"user","uuid":"1","message":{"role":"user","content":"`+easy+`"}}
{"type":"assistant","uuid":"2","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"Edit"},{"type":"text","text":"Done."}]}}
{"type":"user","uuid":"3","message":{"role":"user","content":[{"type":"image"},{"type":"text","text":"`+hard+`"}]}}
`)

	address := startConsole(t, "--rules", pack, "--log", logFile, "--history", history)
	type queue struct {
		Turns []struct {
			ID   string `json:"id"`
			Said []struct {
				Spans []struct {
					Text string `json:"text"`
				} `json:"spans"`
			} `json:"said"`
		} `json:"turns"`
	}
	var q queue
	eventually(t, "the log is read", func() bool {
		q = askConsole[queue](t, address, "label/turns", struct{}{})
		return len(q.Turns) == 4
	})
	var labels []map[string]string
	for _, turn := range q.Turns {
		label := "complex"
		if strings.HasPrefix(turn.Said[len(turn.Said)-1].Spans[0].Text, "Fix") {
			label = "simple"
		}
		labels = append(labels, map[string]string{"id": turn.ID, "label": label})
	}
	saveFile(t, rows, askConsole[struct {
		Text string `json:"text"`
	}](t, address, "label/rows", labels).Text)
	out, err := exec.CommandContext(t.Context(), "signalbox", "score", "--rules", pack, rows).CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?s)4 turns.*balanced accuracy +100`).Match(out) {
		t.Errorf("%v: %s", err, out)
	}
}

func TestConsoleHonoursABaseline(t *testing.T) {
	examples := t.TempDir()
	if err := os.CopyFS(examples, os.DirFS("../../policies/examples")); err != nil {
		t.Fatal(err)
	}
	holds := filepath.Join(examples, "org-baseline", "holds.yaml")
	saveFile(t, holds, string(must(os.ReadFile(holds)))+"  - {id: no-writes, final: true, when: task.writeRequired, then: NO_WRITES}\n")
	address := startConsole(t, "--rules", "../../policies/examples/org-payments", "--baseline", filepath.Dir(holds))
	got := askConsole[struct {
		Test string `json:"test"`
	}](t, address, "try", map[string]string{"text": `{"now": 1800000000, "context": {"team": "payments", "repository": "site"}, "request": ` + string(packtest.BaseRequest) + `}`})
	if !strings.Contains(got.Test, "reasons: [NO_WRITES]") {
		t.Errorf("got %s", got.Test)
	}
}
