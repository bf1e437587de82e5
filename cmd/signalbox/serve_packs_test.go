package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"aead.dev/minisign"

	"signalbox/engine/packtest"
)

func (c client) evaluate(prefix, query string) reply {
	return c.post(prefix+"/routing/evaluate"+query, string(packtest.BaseRequest))
}

func (r reply) expect(t testing.TB, status int, holds string) {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, holds) {
		t.Errorf("want %d with %s: %+v", status, holds, r)
	}
}

// awaitPacks waits until every pack is in service.
func (s *service) awaitPacks(t testing.TB) {
	eventually(t, "every pack is loaded", func() bool { return !strings.Contains(s.post("/v1/status", "").body, `"loading"`) })
	if status := s.post("/v1/status", "").body; strings.Contains(status, `"lastReloadError":"`) {
		t.Fatal(status)
	}
}

// saveKeys writes a key pair, as dir/key and dir/key.pub.
func saveKeys(t testing.TB, dir string) (secret, public string) {
	publicKey, secretKey, err := minisign.GenerateKey(nil)
	secret, public = filepath.Join(dir, "key"), filepath.Join(dir, "key.pub")
	saveFile(t, secret, string(must(must(secretKey, err).MarshalText())))
	saveFile(t, public, string(must(publicKey.MarshalText())))
	return secret, public
}

func bundleInto(t testing.TB, pack, out string, args ...string) {
	t.Helper()
	if text, err := exec.Command("signalbox", append([]string{"bundle", pack, "--out", out}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
}

func TestAPackIsBoundToItsContext(t *testing.T) {
	dir := t.TempDir()
	saveFile(t, filepath.Join(dir, "pack.yaml"), "{format: 1, name: t, revision: r, extends: default, files: [a.yaml], context: {team: {type: string, values: [a, b], required: true}, spend: {type: int}}}")
	saveFile(t, filepath.Join(dir, "a.yaml"), `{point: routing.holds, rules: [{id: a, when: 'context.team == "a"', then: TEAM_A}]}`)
	s := startService(t, "--pack", "a="+dir, "--pack-context", "a=team=a", "--pack", "b="+dir, "--pack-context", "b=team=b",
		"--pack", "value="+dir, "--pack-context", "value=team=c", "--pack", "fact="+dir, "--pack-context", "fact=taem=a")
	for _, query := range []string{"", "?context.team=a", "?context.spend=3"} {
		s.evaluate("/v1/packs/a", query).expect(t, 200, "TEAM_A")
	}
	for _, query := range []string{"?context.team=b", "?context.team=a&context.team=b", "?context.team="} {
		s.evaluate("/v1/packs/a", query).expect(t, 403, "context.team is set by the service")
	}
	s.post("/v1/packs/a/decisions", exampleTurn()).expect(t, 200, "group")
	s.post("/v1/packs/a/decisions?context.team=b", exampleTurn()).expect(t, 403, "")
	if a := s.evaluate("/v1/packs/b", ""); a.status != 200 || strings.Contains(a.body, "TEAM_A") {
		t.Errorf("%+v", a)
	}
	for pack, why := range map[string]string{"value": "context.team: expected", "fact": "no such context fact"} {
		s.evaluate("/v1/packs/"+pack, "").expect(t, 503, "")
		s.post("/v1/packs/"+pack+"/status", "").expect(t, 200, why)
	}
}

func TestOneTeamsSecretStopsNoOther(t *testing.T) {
	dir := t.TempDir()
	args := []string{"--pack", "gone=default", "--pack-secret-file", "gone=" + filepath.Join(dir, "gone")}
	for team, text := range map[string]string{"commented": "# secret\n", "empty": "", "sound": "secret\n"} {
		saveFile(t, filepath.Join(dir, team), text)
		args = append(args, "--pack", team+"=default", "--pack-secret-file", team+"="+filepath.Join(dir, team))
	}
	s := startService(t, args...)
	for team, status := range map[string]int{"commented": 401, "empty": 401, "gone": 401, "sound": 200} {
		newClient(s.addr(), "secret").evaluate("/v1/packs/"+team, "").expect(t, status, "")
		s.evaluate("/v1/packs/"+team, "").expect(t, 401, "")
	}
	s.post("/metrics", "").expect(t, 200, `signalbox_secret_missing{pack="gone"} 1`)
}

func TestASlowPackDelaysNoOther(t *testing.T) {
	dir := t.TempDir()
	key, public := saveKeys(t, dir)
	saveHolds(t, filepath.Join(dir, "t"), "SLOW")
	bundleInto(t, filepath.Join(dir, "t"), filepath.Join(dir, "t.tar.gz"), "--sign", key)
	release := make(chan struct{})
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(files.Close)
	s := startService(t, "--trust", public, "--pack", "t="+files.URL+"/t.tar.gz", "--pack", "quick=default")
	s.evaluate("/v1/packs/quick", "").expect(t, 200, "")
	s.post("/v1/packs/t/status", "").expect(t, 200, `"loading":true`)
	time.AfterFunc(100*time.Millisecond, func() { close(release) })
	s.evaluate("/v1/packs/t", "").expect(t, 200, "SLOW") // its own caller waits for it
}

func TestPublishingIsSafeByDefault(t *testing.T) {
	dir, home := t.TempDir(), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	key, public := saveKeys(t, dir)
	for _, version := range []string{"OLD", "NEW"} {
		saveHolds(t, at(version), version)
		bundleInto(t, at(version), at(version+".tar.gz"), "--sign", key)
	}
	publish := func(version string) {
		saveFile(t, at("site/t/raw"), string(must(os.ReadFile(at(version+".tar.gz")))))
		saveFile(t, at("site/signature"), string(must(os.ReadFile(at(version+".tar.gz.minisig")))))
	}
	files := httptest.NewServer(http.FileServer(http.Dir(at("site"))))
	defer files.Close()
	start := func(token string) *service {
		bundle, signature := files.URL+"/t/raw?token="+token, files.URL+"/signature?token="+token
		return startBinary(t, "signalbox", home, "--trust", public, "--rules", bundle, "--signature-url", signature,
			"--pack", "other="+bundle, "--signature-url", "other="+signature,
			"--pack", "alias="+bundle, "--signature-url", "alias="+signature, "--expect-name", "alias=t")
	}
	publish("NEW")
	s := start("first")
	s.evaluate("/v1/packs/alias", "").expect(t, 200, "NEW")
	s.evaluate("/v1/packs/other", "").expect(t, 503, "")
	s.post("/v1/packs/other/status", "").expect(t, 200, `holds the pack \"t\", and \"other\" is served here`)

	publish("OLD")
	s = start("second")
	s.evaluate("/v1", "").expect(t, 200, "NEW")
	s.post("/v1/status", "").expect(t, 200, "is older than")
}

func TestAFirstStartRefusesAnotherTeamsBundle(t *testing.T) {
	dir := t.TempDir()
	key, public := saveKeys(t, dir)
	saveHolds(t, filepath.Join(dir, "t"), "THEIRS")
	bundleInto(t, filepath.Join(dir, "t"), filepath.Join(dir, "t.tar.gz"), "--sign", key)
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(dir, strings.Replace(r.URL.Path, "payments", "t", 1)))
	}))
	defer files.Close()
	// If the bundle were taken, the address would end the start.
	text, _ := exec.Command("signalbox", "serve", "--addr", "127.0.0.1:99999", "--cache", t.TempDir(), "--trust", public, "--rules", files.URL+"/payments.tar.gz").CombinedOutput()
	if !strings.Contains(string(text), "not in its URL") {
		t.Errorf("%s", text)
	}
}

// saveTeams writes a baseline with a table, and teams that extend it. It returns the arguments that serve them.
func saveTeams(t testing.TB, dir string, teams, rows int) []string {
	var table strings.Builder
	table.WriteString("repository,budget\n")
	for i := range rows {
		fmt.Fprintf(&table, "r%d,%d\n", i, i)
	}
	saveFile(t, filepath.Join(dir, "org/budgets.csv"), table.String())
	saveFile(t, filepath.Join(dir, "org/pack.yaml"), "{format: 1, name: org, revision: r, extends: default, files: [org.yaml], tables: {budgets: budgets.csv}}")
	saveFile(t, filepath.Join(dir, "org/org.yaml"), holdsFile("ORG")+"  - {id: budget, final: true, when: 'tables.budgets[\"r1\"].budget > 1', then: BUDGET}\n")
	args := []string{"--baseline", filepath.Join(dir, "org")}
	for i := range teams {
		team := filepath.Join(dir, fmt.Sprint("team", i))
		saveFile(t, filepath.Join(team, "pack.yaml"), fmt.Sprintf("{format: 1, name: team%d, revision: r, extends: ../org, files: [team.yaml]}", i))
		saveFile(t, filepath.Join(team, "team.yaml"), holdsFile(fmt.Sprint("TEAM_", i)))
		saveFile(t, filepath.Join(team, "team_test.yaml"), "tests: [{name: held, expect: {decision: HOLD}}]")
		args = append(args, "--pack", fmt.Sprintf("team%d=%s", i, team))
	}
	return args
}

func TestAnOrganisation(t *testing.T) {
	dir := t.TempDir()
	args := saveTeams(t, dir, 3, 10)
	saveFile(t, filepath.Join(dir, "team2/pack.yaml"), "{format: 1, name: stray, revision: r, extends: default, files: [team.yaml]}")
	saveFile(t, filepath.Join(dir, "secret"), "team0's\n")
	log := filepath.Join(dir, "logs/decisions.jsonl")
	saveFile(t, log, "")
	s := startService(t, append(args, "--pack-secret-file", "team0="+filepath.Join(dir, "secret"), "--log", log)...)
	team0 := newClient(s.addr(), "team0's")
	evaluate := func(c client, prefix string) reply { return c.evaluate(prefix, "") }
	for _, c := range []struct {
		got    reply
		status int
		holds  string
	}{
		{evaluate(s.client, "/v1"), 200, `"ORG"`},
		{evaluate(s.client, "/v1/packs/team0"), 401, ""},
		{evaluate(team0, "/v1/packs/team0"), 200, `"TEAM_0"`},
		{evaluate(s.client, "/v1/packs/team1"), 200, `"TEAM_1"`},
		{evaluate(s.client, "/v1/packs/team2"), 503, ""},
		{s.post("/v1/packs/team2/status", ""), 200, "the baseline"},
	} {
		c.got.expect(t, c.status, c.holds)
	}

	org := filepath.Join(dir, "org/org.yaml")
	saveFile(t, org, string(must(os.ReadFile(org)))+"  - {id: more, when: now > 0, then: MORE}\n")
	for _, prefix := range []string{"/v1", "/v1/packs/team0", "/v1/packs/team1"} {
		eventually(t, "the baseline's edit reaches "+prefix, func() bool { return strings.Contains(evaluate(team0, prefix).body, "MORE") })
	}
	head := regexp.MustCompile(`"head":"([^"]+)"`).FindStringSubmatch(s.post("/v1/status", "").body)[1]
	if stderr := s.stop(t); !strings.Contains(stderr, head) {
		t.Errorf("the head %s is not in:\n%s", head, stderr)
	}
	if out, err := exec.Command("signalbox", "log", "verify", "--head", head, log).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

// BenchmarkFiftyPacks starts fifty packs on one baseline, and then lets them poll.
func BenchmarkFiftyPacks(b *testing.B) {
	for _, rows := range []int{100, 100_000} {
		b.Run(fmt.Sprint(rows, "-rows"), func(b *testing.B) {
			args := saveTeams(b, b.TempDir(), 50, rows)
			for b.Loop() {
				start := time.Now()
				s := startService(b, args...)
				s.awaitPacks(b)
				b.ReportMetric(time.Since(start).Seconds(), "s-to-start")
				b.ReportMetric(float64(s.peakMiB(b)), "peak-MiB")
				before := s.cpuSeconds()
				b.ReportMetric(before, "cpu-s-to-start")
				const idle = 10 * time.Second
				time.Sleep(idle)
				b.ReportMetric(100*(s.cpuSeconds()-before)/idle.Seconds(), "%cpu-idle")
			}
		})
	}
}

// BenchmarkBaselineRow adds one row to a baseline's table of 200,000, and times it until each of 20
// teams holds a request for it, and until each has also reloaded the rest of the baseline.
func BenchmarkBaselineRow(b *testing.B) {
	const teams = 20
	for b.Loop() {
		dir := b.TempDir()
		args := saveTeams(b, dir, teams, 200_000)
		saveFile(b, filepath.Join(dir, "org/org.yaml"), holdsFile("ORG")+"  - {id: added, final: true, when: '\"added\" in tables.budgets', then: ADDED}\n")
		s := startService(b, append(args, "--log", filepath.Join(dir, "decisions.jsonl"))...)
		s.awaitPacks(b)
		var slowest time.Duration
		ask := func(team int) reply {
			start := time.Now()
			a := s.evaluate(fmt.Sprint("/v1/packs/team", team), "")
			a.expect(b, 200, "")
			slowest = max(slowest, time.Since(start))
			return a
		}
		var before []reply
		for team := range teams {
			before = append(before, ask(team))
		}
		table := filepath.Join(dir, "org/budgets.csv")
		saveFile(b, table, string(must(os.ReadFile(table)))+"added,1\n")
		start, cpu := time.Now(), s.cpuSeconds()
		for team := range teams {
			eventually(b, "the row reaches a team", func() bool { return strings.Contains(ask(team).body, "ADDED") })
		}
		b.ReportMetric(time.Since(start).Seconds(), "s-to-hold")
		for team := range teams {
			eventually(b, "a team reloads", func() bool { return ask(team).digest != before[team].digest })
		}
		b.ReportMetric(time.Since(start).Seconds(), "s-to-reload")
		b.ReportMetric(slowest.Seconds(), "s-slowest-answer")
		b.ReportMetric(s.cpuSeconds()-cpu, "cpu-s")
		b.ReportMetric(float64(s.peakMiB(b)), "peak-MiB")
		if strings.Contains(before[0].body, "ADDED") {
			b.Fatal("it was held before the row was added")
		}
	}
}

func (s *service) cpuSeconds() (seconds float64) {
	_, line, _ := strings.Cut(s.post("/metrics", "").body, "\nprocess_cpu_seconds_total ")
	must(fmt.Sscan(line, &seconds))
	return seconds
}

func TestAShadowIsUnderTheBaselineUnlessItIsTheNextOne(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	saveTeams(t, dir, 1, 3)
	saveTeams(t, at("before"), 1, 3)
	bundleInto(t, at("team0"), at("team.tar.gz"))
	saveFile(t, at("org/org.yaml"), string(must(os.ReadFile(at("org/org.yaml"))))+"  - {id: frozen, final: true, when: now > 0, then: FROZEN}\n")
	for result, args := range map[string][]string{
		"agreed":    {"--rules", at("team0"), "--shadow", at("team.tar.gz")},
		"disagreed": {"--rules", at("org") + "/", "--shadow", at("before/org")},
	} {
		s := startService(t, append(args, "--baseline", at("org"))...)
		s.evaluate("/v1", "").expect(t, 200, "FROZEN")
		eventually(t, "the shadow "+result, func() bool { return strings.Contains(s.post("/metrics", "").body, `result="`+result+`"} 1`) })
	}
}
