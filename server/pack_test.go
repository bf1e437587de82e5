package server

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"signalbox/rules"
	"signalbox/server/source"
)

func holding(reason string) *source.Source {
	return packWith("routing.holds", "{id: own, when: now > 0, then: "+reason+"}")
}

func evaluateIn(pack string) string {
	return strings.Replace(evaluatePath, "/v1/", packsPath+pack+"/", 1)
}

func TestEachPackHasItsOwnPaths(t *testing.T) {
	dir := t.TempDir()
	broken := must(source.New(dir, source.Options{}))
	if broken.Load(t.Context()) == nil {
		t.Fatal("an empty folder loaded")
	}
	s, log := newServer(Config{Named: []NamedPack{{Name: "a", Source: holding("A")}, {Name: "b", Source: holding("B")}, {Name: "c", Source: broken}}})
	listen(t, s)
	expect(t, ask(s, evaluatePath, request), 200, "RECOMMEND")
	expect(t, ask(s, evaluateIn("a"), request), 200, `["A"]`)
	expect(t, ask(s, evaluateIn("b"), request), 200, `["B"]`)
	expect(t, ask(s, evaluateIn("b"), "{}"), 422, "")
	expect(t, ask(s, evaluateIn("c"), request), 503, "doesn't load")
	expect(t, ask(s, evaluateIn("d"), request), 404, "no such pack")
	expect(t, ask(s, "/v1/packs/a/decisions", conversation), 200, "regular")
	expect(t, ask(s, "/v1/packs/a/routing/policies/gone/evaluate", task), 200, `"policyRevision":null`)
	expect(t, ask(s, "/v1/packs/a/status", ""), 200, s.named["a"].source.Engine().Digest())
	expect(t, ask(s, "/v1/packs/c/status", ""), 200, "pack.yaml")
	expect(t, ask(s, "/v1/status", ""), 200, `"b":{"digest":"`+s.named["b"].source.Engine().Digest())
	expect(t, ask(s, "/readyz", ""), 200, "")
	for _, line := range []string{
		`signalbox_decisions_total{contract="routing",outcome="RECOMMEND"} 1`,
		`signalbox_decisions_total{contract="routing",outcome="HOLD",pack="a"} 2`,
		`signalbox_rules_fired_total{pack="b",point="routing.holds",rule="own"} 1`,
		`signalbox_requests_refused_total{pack="b",status="422"} 1`,
		`signalbox_requests_refused_total{pack="a",status="401"} 0`,
		`signalbox_requests_refused_total{status="503"} 0`,
		`signalbox_reload_failing{pack="c"} 1`,
	} {
		expect(t, ask(s, "/metrics", ""), 200, line)
	}
	eventually(t, "the broken pack is named in the log", func() bool { return strings.Contains(log.String(), `until it does","pack":"c"`) })

	check(t, write(dir, "a.yaml", version(1)), write(dir, "pack.yaml", manifest))
	eventually(t, "the mended pack answers", func() bool { return strings.Contains(ask(s, evaluateIn("c"), request).Body.String(), "V1") })
}

func TestATeamsSecretOpensOnlyItsPack(t *testing.T) {
	secret := func(text string) *Auth { return must(NewAuth("Authorization", "", text)) }
	pack := Fixed(defaultEngine())
	s, _ := newServer(Config{Auth: secret("main"), Named: []NamedPack{{"a", pack, secret("A"), nil}, {"ab", pack, secret("B"), nil}, {"c", pack, nil, nil}}})
	for path, want := range map[string][3]int{ // with the team's secret, the service's, and none
		"/v1/packs/a/status":            {200, 200, 401},
		"/v1/packs/a/nowhere":           {404, 404, 401},
		"/v1/packs/a/decisions":         {405, 405, 401},
		"/v1/packs/ab/status":           {401, 200, 401},
		"/v1/packs/c/status":            {401, 200, 401},
		"/v1/packs/d/status":            {401, 404, 401},
		"/v1/packs/a/../ab/status":      {401, 200, 401},
		"/v1/packs/a/%2e%2e/ab/status":  {401, 200, 401},
		"/v1/packs/a/..%2f..%2f/status": {401, 200, 401},
		"/v1/status":                    {401, 200, 401},
		"/metrics":                      {401, 200, 401},
	} {
		got := [3]int{ask(s, path, "", "Authorization", "A").Code, ask(s, path, "", "Authorization", "main").Code, ask(s, path, "").Code}
		if got != want {
			t.Errorf("%s: %v", path, got)
		}
	}
	s.Auth, s.AnyHost = nil, true
	expect(t, ask(s, "/v1/packs/a/decisions", conversation), 401, "")
	expect(t, ask(s, "/v1/packs/c/decisions", conversation), 200, "")
}

func TestAnUnknownQueryKeyIsRefused(t *testing.T) {
	s, log := newServer(Config{Pack: packWith("routing.holds", "{id: own, when: context.spend != null && context.spend > 5, then: SPENT}", "context: {spend: {type: int}}")})
	expect(t, ask(s, evaluatePath+"&context.spend=9&", request), 200, "SPENT")
	for _, query := range []string{"spend=9", "Context.spend=9", "context[spend]=9", "context=9", "spend", "=9", "Explain=true"} {
		expect(t, ask(s, evaluatePath+"&"+query, request), 400, "context.NAME=VALUE")
		expect(t, ask(s, decidePath+"?"+query, conversation), 400, "unknown key")
	}
	if strings.Contains(log.String(), "spend") {
		t.Error(log)
	}
}

const manifest = "{format: 1, name: t, revision: r, extends: none, files: [a.yaml]}"

// version is a rule file that holds every request with the reason V and its number.
func version(n int) string {
	return fmt.Sprintf("point: routing.holds\nrules: [{id: v, then: V%d}]\n", n)
}

func TestReloadsUnderLoad(t *testing.T) {
	dir := t.TempDir()
	check(t, write(dir, "pack.yaml", manifest), write(dir, "a.yaml", version(0)), write(dir, "a_test.yaml", "tests: [{name: held, expect: {decision: HOLD}}]"))
	s, _ := newServer(Config{Pack: must(source.New(dir, source.Options{}))})
	check(t, s.Pack.Load(t.Context()))
	url, files := "http://"+listen(t, s)+evaluatePath, must(rules.Read(dir))
	const reloads = 60
	reasons := map[string]string{} // by digest
	for n := range reloads + 1 {
		reasons[files.With(rules.NewFile("a.yaml", []byte(version(n)))).Digest()] = fmt.Sprintf(`"reasons":["V%d"]`, n)
	}

	var clients sync.WaitGroup
	var done atomic.Bool
	var seen sync.Map
	defer clients.Wait()
	defer done.Store(true)
	for range 2 {
		clients.Go(func() {
			for !done.Load() {
				a := fetch(http.DefaultClient, url, request)
				seen.Store(a.digest, true)
				if a.status != 200 || reasons[a.digest] == "" || !strings.Contains(a.body, reasons[a.digest]) {
					t.Errorf("%+v", a)
					return
				}
			}
		})
	}
	failures := func() int64 { _, failed := s.Pack.Reloads(); return failed }
	broken := []string{"", "point: [", "{point: routing.holds, rules: [{id: v, when: tsk, then: X}]}", "{point: routing.holds, rules: [{id: v, when: now < 0, then: X}]}"}
	for n := 1; n <= reloads; n++ {
		text, good, before := version(n), n%3 != 0, failures()
		if !good {
			text = broken[n%len(broken)]
		}
		check(t, write(dir, "a.yaml", text))
		s.Reload()
		eventually(t, fmt.Sprint("reload ", n), func() bool {
			_, served := seen.Load(files.With(rules.NewFile("a.yaml", []byte(text))).Digest())
			return good && served || !good && failures() > before
		})
	}
	eventually(t, "each good reload is counted", func() bool {
		return strings.Contains(ask(s, "/metrics", "").Body.String(), `signalbox_reloads_total{pack="active",result="loaded"} 40`)
	})
}
