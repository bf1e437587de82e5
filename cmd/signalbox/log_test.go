package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"signalbox/engine/packtest"
	"signalbox/server"
)

// wantOutput runs signalbox, and wants an exit code and some patterns in what it prints.
func wantOutput(t *testing.T, args []string, code int, patterns ...string) {
	t.Helper()
	out, err := exec.Command("signalbox", args...).CombinedOutput()
	if exitCode(err) != code {
		t.Errorf("%v: exit code %d, want %d:\n%s", args, exitCode(err), code, out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(out) {
			t.Errorf("%v: %q is not in:\n%s", args, pattern, out)
		}
	}
}

func TestAnAuditorsQuestions(t *testing.T) {
	dir := t.TempDir()
	pack, bundle, log := filepath.Join(dir, "pack"), filepath.Join(dir, "pack.tar.gz"), filepath.Join(dir, "decisions.jsonl")
	must(0, os.Mkdir(pack, 0o755))
	must(0, os.WriteFile(filepath.Join(pack, "pack.yaml"), []byte(`{format: 1, name: org, revision: r7, extends: default, files: [freeze.yaml],
  context: {team: {type: string, logged: true}, user: {type: string, logged: false}}}`), 0o644))
	must(0, os.WriteFile(filepath.Join(pack, "freeze.yaml"), []byte(`{point: routing.holds, rules: [
  {id: freeze, description: Payments is frozen., owner: security-team, when: context.team == "payments", then: FROZEN}]}`), 0o644))
	wantOutput(t, []string{"bundle", pack, "--out", bundle, "--note", "commit=4f2a9c1"}, 0)

	s := startService(t, "--rules", bundle, "--log", log, "--log-max-size", "6KiB", "--test-clock")
	request := must(http.NewRequest(http.MethodPost, s.url+"/v1/routing/evaluate?now=1800000000&context.team=payments&context.user=ada", strings.NewReader(string(packtest.BaseRequest))))
	request.Header.Set("X-Request-Id", "req-77")
	response, err := s.http.Do(request)
	must(0, err)
	must(0, response.Body.Close())
	id := response.Header.Get(server.IDHeader)
	for range 4 {
		s.post("/v1/routing/evaluate?now=1800000000&context.team=search", string(packtest.BaseRequest))
		s.post("/v1/decisions", string(must(os.ReadFile("../../docs/examples/conversation.json"))))
	}
	s.signal(t, syscall.SIGTERM)
	head := regexp.MustCompile(`"head":"(\w+)"`).FindStringSubmatch(<-s.stderr)[1]
	must(0, os.RemoveAll(pack)) // the log must be enough
	must(0, os.Remove(bundle))
	files := must(filepath.Glob(log + "*"))
	on := func(args ...string) []string { return append(args, files...) }

	wantOutput(t, on("log", "verify", "--head", head), 0, "lines 1 to 9, head "+head, "9 answers are the same on replay", "Verified against the head: 9 lines")
	wantOutput(t, []string{"log", "verify", "--head", head, log}, 0, `PARTLY verified: the head covers \d of 9 lines. Of the rest, \d were not given`)
	wantOutput(t, on("report", "--pack", "main"), 0, "^9 decisions")
	wantOutput(t, on("log", "verify"), 0, "only against a head")
	wantOutput(t, on("log", "verify", "--head", "abc"), 2, "64 hex digits")
	wantOutput(t, on("log", "show", id), 0, "org r7", "commit=4f2a9c1", "security-team", "Payments is frozen", `{"team":"payments"}`)
	wantOutput(t, on("log", "show", "--format", "json", "req-77"), 0, `"id":"`+id+`"`, `"owner":"security-team"`)
	wantOutput(t, on("log", "show", id+"00"), 1, "no decision has the id")
	wantOutput(t, on("report", "--since", "1h"), 0, `team=payments +1 +1 +100.0%`, "Branch choice: 4 turns", "not an experiment", "Primary if primaryFrom")
	wantOutput(t, on("report", "--format", "markdown"), 0, "\\| `FROZEN` \\| 1 \\| 5 \\|")
	wantOutput(t, on("report", "--until", "2001-01-01"), 2, "no decision was found")
	wantOutput(t, on("report", "--since", "yesterday"), 2, "--since: expected")

	oldest := string(must(os.ReadFile(files[1])))
	if strings.Contains(oldest, `"ada"`) {
		t.Error("the log holds context that is not to be logged")
	}
	must(0, os.WriteFile(files[1], []byte(strings.ReplaceAll(oldest, "HOLD", "RECOMMEND")), 0o600))
	wantOutput(t, on("log", "verify", "--head", head), 1, regexp.QuoteMeta(files[1])+":1: edited", "NOT VERIFIED: 1 fault")
	wantOutput(t, on("log", "show", id), 1, "the line was edited")
}

func TestReadersOfLogsDontPassWhenThereIsNone(t *testing.T) {
	const request, format1 = "../../docs/examples/routing.json", "../../server/audit/testdata/format-1.jsonl"
	wantOutput(t, []string{"log", "verify", os.DevNull}, 1, "no line is chained")
	wantOutput(t, []string{"log", "verify", request}, 1, "NOT VERIFIED")
	wantOutput(t, []string{"log", "verify", "--rules", "../../server/audit/testdata/pack", format1}, 1, "10 lines are of format 1, and unchained", "answers are the same on replay")
	wantOutput(t, []string{"log", "verify", "missing"}, 2, "missing")
	wantOutput(t, []string{"log"}, 2, "usage")
	wantOutput(t, []string{"report", request}, 2, "could not be read as a log's")
}

func TestUntilADateIncludesThatDay(t *testing.T) {
	from, to, err := parsePeriod("2027-01-31", "2027-01-31")
	if err != nil || to.Sub(from).Hours() != 24 {
		t.Error(from, to, err)
	}
}
