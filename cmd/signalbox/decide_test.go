package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine/packtest"
)

func TestDecideAsksAJudge(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"pack.yaml":  "{format: 1, name: t, revision: r, extends: default, files: [judge.yaml], context: {team: {type: string}}}",
		"judge.yaml": "{point: branch.judge, rules: [{id: legal, when: context.team == 'legal', then: keep}, {id: others, then: ask}]}",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	sent := make(chan string, 10)
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := string(must(io.ReadAll(r.Body)))
		sent <- body
		if strings.Contains(body, "rubbish") {
			_, _ = io.WriteString(w, `{"group":"third"}`)
		} else {
			_, _ = io.WriteString(w, `{"group":"primary","reason":"I say so."}`)
		}
	}))
	defer standIn.Close()
	chat := func(text string) string {
		return string(must(packtest.Chat{Conversation: []packtest.Message{{User: text}}}.Request()))
	}
	sound, spoilt := chat("Fix the typo."), chat("Fix the typo in rubbish.")
	envelope := func(team string) string {
		return fmt.Sprintf("\uFEFF"+`{"context":{"team":%q},"request":%s}`, team, sound)
	}
	const judged = `{"group":"primary","reason":"The judge decided. I say so."}`
	for _, c := range []struct{ flags, input, sends, want string }{
		{"", sound, sound, judged},
		{"--lines", envelope("search"), sound, judged},
		{"--explain --format text", sound, sound, "primary\nThe judge decided."},
		{"--lines", envelope("legal"), "", `"reason":`},
		{"", spoilt, spoilt, "the rules' answer stands"},
		{"--lines", `{"messages":[{"role":"user","content":"Fix the typo."}]}`, "", "asked only about HiRoute's requests"},
	} {
		cmd := exec.Command("signalbox", append([]string{"decide", "--rules", dir, "--judge", standIn.URL, "--judge-timeout", "1m"}, strings.Fields(c.flags)...)...)
		cmd.Stdin = strings.NewReader(c.input)
		out, err := cmd.CombinedOutput()
		got := ""
		if len(sent) > 0 {
			got = <-sent
		}
		if err != nil || got != c.sends || !strings.Contains(string(out), c.want) {
			t.Errorf("%s %s: %v: sent %q, and printed %s", c.flags, c.input, err, got, out)
		}
	}
}
