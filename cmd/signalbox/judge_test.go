package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

const firstTurn = `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"visible_conversation":[],
"latest_user":[{"kind":"text","text":"Fix the typo in the README."}],"history_partial":false,"preceding_stage":null}`

// packOver writes a pack that extends another with one file of rules.
func packOver(t testing.TB, base, rules string) string {
	dir := t.TempDir()
	if base != "default" {
		base = filepath.ToSlash(must(filepath.Rel(dir, base)))
	}
	manifest := fmt.Appendf(nil, `{format: 1, name: team, revision: r1, extends: %q, files: [team.yaml]}`, base)
	must(0, os.WriteFile(filepath.Join(dir, "pack.yaml"), manifest, 0o644))
	must(0, os.WriteFile(filepath.Join(dir, "team.yaml"), []byte(rules), 0o644))
	return dir
}

const alwaysAsk = `{point: branch.judge, rules: [{id: always, when: latest.length > 0, then: ask}]}`

// A relay counts the requests that it passes on to a service which is named later.
type relay struct {
	*httptest.Server
	to    atomic.Pointer[service]
	calls atomic.Int64
}

func newRelay(t *testing.T) *relay {
	r := new(relay)
	r.Server = httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) {
		r.calls.Add(1)
		p.SetURL(must(url.Parse(r.to.Load().url)))
	}})
	t.Cleanup(r.Close)
	return r
}

func judgedBy(url string, more ...string) []string {
	return append([]string{"--judge", url + "/v1/decisions", "--judge-timeout", "1m"}, more...) // so that a busy machine fails no test
}

func TestASecondSignalboxAsJudge(t *testing.T) {
	dir := t.TempDir()
	secret, header, log := filepath.Join(dir, "secret"), filepath.Join(dir, "header"), filepath.Join(dir, "log")
	must(0, os.WriteFile(secret, []byte("the-judges-own-long-secret\n"), 0o600))
	must(0, os.WriteFile(header, []byte("Authorization: the-judges-own-long-secret\n"), 0o600))
	strict := packOver(t, "default", `{point: branch.group, rules: [{id: strong, description: It quotes the README., when: latest.length > 0, then: primary}]}`)
	r, asking := newRelay(t), packOver(t, "default", alwaysAsk)
	r.to.Store(startService(t, "--rules", strict, "--auth-secret-file", secret))

	s := startService(t, judgedBy(r.URL, "--judge-header-file", header, "--rules", asking, "--shadow", asking, "--log", log)...)
	answer := s.post("/v1/decisions", firstTurn)
	if want := `{"group":"primary","reason":"The judge decided. It quotes the README."}`; strings.TrimSpace(answer.body) != want {
		t.Errorf("%+v", answer)
	}
	s.signal(t, syscall.SIGTERM)
	<-s.stderr
	if bytes.Contains(must(os.ReadFile(log)), []byte("README")) {
		t.Error("the judge's reason is in the log")
	}
	wantOutput(t, []string{"log", "verify", log}, 0, "lines 1 to 1,", "1 answer is the same on replay")
	wantOutput(t, []string{"log", "show", answer.id, log}, 0, "chose smart_saving/primary; the rules chose smart_saving/regular", "always")
	wantOutput(t, []string{"report", log}, 0, `Disagreed when asked by.*\nrule +1 +1 `)
	if r.calls.Load() != 1 {
		t.Errorf("the judge was called %d times: a shadow or a replay asked it", r.calls.Load())
	}

	for want, flags := range map[string][]string{"The judge decided": {"--judge-header-file", header}, "status 401": nil} {
		decide := exec.Command("signalbox", append([]string{"decide", "--rules", asking}, judgedBy(r.URL, flags...)...)...)
		decide.Stdin = strings.NewReader(firstTurn)
		if out, err := decide.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("decide %v: %v: %s", flags, err, out)
		}
	}
}

func TestACircleOfJudgesDoesNotLoop(t *testing.T) {
	asking := packOver(t, "default", alwaysAsk)
	for size := 1; size <= 2; size++ {
		var relays []*relay
		var services []*service
		for i := range size {
			relays = append(relays, newRelay(t))
			services = append(services, startService(t, judgedBy(relays[i].URL, "--rules", asking)...))
		}
		for i, r := range relays {
			r.to.Store(services[(i+1)%size])
		}
		answer, calls := services[0].post("/v1/decisions", firstTurn), int64(0)
		for _, r := range relays {
			calls += r.calls.Load()
		}
		if calls != 1 || strings.Count(answer.body, "The judge decided") != 1 {
			t.Errorf("a circle of %d made %d calls: %+v", size, calls, answer)
		}
	}
}

func TestAJudgeThatHangsHoldsUpNoOtherTurn(t *testing.T) {
	const hanging = 16 // more than are decided at once on a small machine
	arrived, release := make(chan struct{}, hanging), make(chan struct{})
	judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		arrived <- struct{}{}
		<-release
		_, _ = io.WriteString(w, "rubbish")
	}))
	defer judge.Close()
	pack := packOver(t, "default", `{point: branch.judge, rules: [{id: typos, when: latest.text.contains("typo"), then: ask}, {id: rest, when: latest.length > 0, then: keep}]}`)
	s, answers := startService(t, judgedBy(judge.URL, "--rules", pack)...), make(chan reply, hanging)
	for range hanging {
		go func() { answers <- s.post("/v1/decisions", firstTurn) }()
		<-arrived
	}
	if kept := s.post("/v1/decisions", strings.Replace(firstTurn, "typo", "link", 1)); kept.status != http.StatusOK || len(answers) > 0 {
		t.Errorf("%+v, after %d of those with the judge", kept, len(answers))
	}
	close(release)
	for range hanging {
		if a := <-answers; a.status != http.StatusOK || strings.Contains(a.body, "judge") {
			t.Errorf("%+v", a)
		}
	}
	if metrics := s.post("/metrics", "").body; !strings.Contains(metrics, fmt.Sprintf(`result="invalid"} %d`, hanging)) {
		t.Errorf("the failures are not counted:\n%s", metrics)
	}
}
