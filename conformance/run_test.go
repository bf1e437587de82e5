package conformance_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"signalbox/conformance"
	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server"
)

var compileDefault = sync.OnceValues(engine.Default)

func defaultEngine(t testing.TB) *engine.Engine {
	t.Helper()
	e, err := compileDefault()
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func regoTwin(t testing.TB) *engine.Engine {
	t.Helper()
	e, err := engine.Load("testdata/rego")
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func run(t *testing.T, service *conformance.Service, suites ...string) packtest.Results {
	t.Helper()
	results, err := conformance.Run(t.Context(), service, suites...)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func remote(t *testing.T, handler http.Handler, header http.Header) *conformance.Service {
	t.Helper()
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	service, err := conformance.Remote(listener.URL, header)
	if err != nil {
		t.Fatal(err)
	}
	return service
}

func TestDefaultPackConforms(t *testing.T) {
	results := run(t, conformance.InProcess(defaultEngine(t)))
	suites := results.Suites()
	if len(suites) != len(conformance.Suites) {
		t.Fatalf("%d suites ran", len(suites))
	}
	for i, least := range []int{880, 179, 151} {
		if passed, _, _ := suites[i].Count(); passed < max(least, len(suites[i])) {
			t.Errorf("%s: %s\n%s", conformance.Suites[i], suites[i].Summary(), suites[i].Failures())
		}
	}
}

func TestEachRoutingRuleIsNeeded(t *testing.T) {
	for _, rule := range defaultEngine(t).Pack().Rules {
		if rule.Point != "routing.escalation" && rule.Point != "routing.holds" {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			manifest := "{format: 1, name: less, revision: r1, extends: default, disable: [" + rule.ID + "]}"
			e, err := engine.Compile(rules.Parse(rules.Files{rules.NewFile("pack.yaml", []byte(manifest))}))
			if err != nil {
				t.Fatal(err)
			}
			if _, failed, _ := run(t, conformance.InProcess(e), conformance.RoutingSuite).Count(); failed == 0 {
				t.Error("conformance passes without this rule")
			}
		})
	}
}

func TestRegoTwinConforms(t *testing.T) {
	twin := regoTwin(t)
	if slices.ContainsFunc(twin.Pack().Rules, func(r *rules.Rule) bool { return r.Rego.Value == "" }) {
		t.Fatal("a condition of the twin is not in Rego")
	}
	if results := run(t, conformance.InProcess(twin), conformance.RoutingSuite); results.Summary() != "880 passed, 0 failed" {
		t.Error(results.Failures())
	}
}

func TestRegoTwinNeverDiffers(t *testing.T) {
	cel, twin, g := defaultEngine(t), regoTwin(t), newGenerator(7)
	unfired := map[string]bool{}
	for _, rule := range twin.Pack().Rules {
		unfired[rule.ID] = true
	}
	for range 3000 {
		body := g.routing(packtest.BaseNow)
		request := engine.Parse(engine.Routing, body, packtest.BaseNow, "")
		a, b := cel.Answer(request), twin.Answer(request)
		if a.Problems != nil || a.Err != nil || !bytes.Equal(a.AppendJSON(nil), b.AppendJSON(nil)) {
			t.Fatalf("CEL: %s\nRego: %s (%v)\n%s", a.Summary(), b.Summary(), b.Err, body)
		}
		for firing := range b.Fired() {
			delete(unfired, firing.Rule.ID)
		}
	}
	if len(unfired) > 0 {
		t.Errorf("the generator never fired %v", unfired)
	}
}

func TestProductionService(t *testing.T) {
	auth, err := server.NewAuth("X-Key", "", "s3cret")
	if err != nil {
		t.Fatal(err)
	}
	handler := server.New(server.Config{Pack: server.Fixed(defaultEngine(t)), Auth: auth})
	results := run(t, remote(t, handler, http.Header{"X-Key": {"s3cret"}}))
	if _, failed, _ := results.Count(); failed > 0 {
		t.Error(results.Failures())
	}
	for name, skipped := range map[string]bool{"time/observed-120": true, "time/runtime-expiry+1": true, "recommend/workhorse": false, "stage/user-rejects": false} {
		if i := slices.IndexFunc(results, func(r packtest.Result) bool { return r.Name == name }); (results[i].Skipped != "") != skipped {
			t.Errorf("%s: want skipped %t, got %q", name, skipped, results[i].Skipped)
		}
	}
	if _, err := conformance.Run(t.Context(), remote(t, handler, nil)); err == nil || !strings.Contains(err.Error(), "401") {
		t.Errorf("without the secret: %v", err)
	}
}

// TestBrokenServices has a stand-in spoil the real answers in one way at a time.
func TestBrokenServices(t *testing.T) {
	sound := server.New(server.Config{Pack: server.Fixed(defaultEngine(t)), TestClock: true})
	for _, fault := range []struct{ suite, old, new, want string }{
		{conformance.RoutingSuite, `"executionAdmitted":false`, `"executionAdmitted":true`, "executionAdmitted: want false, got true"},
		{conformance.RoutingSuite, `"reasons"`, `"extra":1,"reasons"`, "extra: want nothing, got 1"},
		{conformance.APISuite, `"branch_id":"`, `"branch_id":"x`, "branch_id must be one that was offered"},
		{conformance.APISuite, `"category":"`, `"category":"x`, "category must be one that was offered"},
		{conformance.APISuite, `"group":"regular"`, `"group":"primary"`, "group must be one that the category has"},
		{conformance.APISuite, `{"branch_id"`, `{"reason":"r","branch_id"`, "a top-level reason belong to the route shape"},
		{conformance.APISuite, `{"group"`, `{"category":null,"group"`, "null"},
		{conformance.APISuite, `"score":`, `"score":-`, "a score from 0 to 1"},
		{conformance.APISuite, `"partial":true`, `"partial":false`, "must be partial"},
		{conformance.APISuite, `"solo"`, `"solo","assessment":{"score":1,"partial":false}`, "no assessment when assessment_from is null"},
	} {
		t.Run(fault.want, func(t *testing.T) {
			t.Parallel()
			spoilt := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				recorder := httptest.NewRecorder()
				sound.ServeHTTP(recorder, r)
				w.WriteHeader(recorder.Code)
				_, _ = io.WriteString(w, strings.Replace(recorder.Body.String(), fault.old, fault.new, 1))
			})
			if failures := run(t, remote(t, spoilt, nil), fault.suite).Failures(); !strings.Contains(failures, fault.want) {
				t.Errorf("got %.600s", failures)
			}
		})
	}
}

func TestOneOfAServicesPacks(t *testing.T) {
	manifest := "{format: 1, name: team, revision: r1, extends: default, files: [a.yaml], context: {team: {type: string, values: [a b, c], required: true}}}"
	rule := `{point: branch.group, rules: [{id: a, when: 'context.team == "c"', then: primary}]}`
	e, err := engine.Compile(rules.Parse(rules.Files{rules.NewFile("a.yaml", []byte(rule)), rules.NewFile("pack.yaml", []byte(manifest))}))
	if err != nil {
		t.Fatal(err)
	}
	listener := httptest.NewServer(server.New(server.Config{
		Pack: server.Fixed(defaultEngine(t)), Named: []server.NamedPack{{Name: "team", Source: server.Fixed(e)}},
	}))
	defer listener.Close()
	for _, path := range []string{"/v1/packs/team", "/v1/packs/team/decisions"} {
		service, err := conformance.Remote(listener.URL+path, nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conformance.Run(t.Context(), service, conformance.APISuite); err == nil || !strings.Contains(err.Error(), "context.team: missing") {
			t.Errorf("%s, without context: %v", path, err)
		}
		service.SetContext(engine.Context{{Name: "team", Value: `"a b"`, JSON: true}})
		if failures := run(t, service, conformance.APISuite).Failures(); failures != "" {
			t.Errorf("%s: %.600s", path, failures)
		}
	}
}
