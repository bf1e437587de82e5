package main

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
	"signalbox/server/console"
)

// What the Label view downloads is scored as it is, under a pack that requires context too.
func TestConsoleLabelsAreScored(t *testing.T) {
	const pack = "../../policies/examples/org-search"
	logFile, rows := filepath.Join(t.TempDir(), "log"), filepath.Join(t.TempDir(), "labels.jsonl")
	e, log := must(engine.Load(pack)), must(audit.Open(logFile, audit.Options{Capture: true, Logger: slog.New(slog.DiscardHandler)}))
	for id, message := range map[string]string{"easy": "Fix the typo in the README.", "hard": "Find the root cause of the deadlock."} {
		body := must(packtest.Chat{Conversation: []packtest.Message{{User: message}}}.Request())
		request := engine.Parse(engine.Branch, body, 0, "").WithContext(packtest.SampleContext(e.Pack()))
		log.Append(&audit.Entry{ID: id, Time: time.Now(), Body: body, Decision: e.Answer(request)})
	}
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}

	c := console.New(t.Context(), console.Config{Packs: []console.Pack{{Path: pack}}, Log: logFile})
	var file struct {
		Text string `json:"text"`
	}
	for deadline := time.Now().Add(time.Minute); strings.Count(file.Text, "\n") < 2 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		w := httptest.NewRecorder()
		c.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost/api/label/rows",
			strings.NewReader(`[{"id": "easy", "label": "simple"}, {"id": "hard", "label": "complex"}]`)))
		if err := errors.Join(json.Unmarshal(w.Body.Bytes(), &file), os.WriteFile(rows, []byte(file.Text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), "signalbox", "score", "--rules", pack, rows).CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?s)2 turns.*balanced accuracy +100`).Match(out) {
		t.Errorf("%v: %s", err, out)
	}
}
