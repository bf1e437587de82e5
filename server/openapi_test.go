package server

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/gorilla/mux"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"signalbox/engine"
	"signalbox/server/audit"
	"signalbox/server/source"
)

type apiDocument struct {
	Paths map[string]map[string]struct {
		Security  *[]struct{} `json:"security"`
		Responses map[string]struct {
			Ref string `json:"$ref"`
		} `json:"responses"`
	} `json:"paths"`
}

type endpoint struct{ method, path string }

func endpoints(s *Server) (all []endpoint) {
	_ = s.router.Walk(func(route *mux.Route, _ *mux.Router, _ []*mux.Route) error {
		all = append(all, endpoint{must(route.GetMethods())[0], must(route.GetPathTemplate())})
		return nil
	})
	return all
}

func TestHandlersKeepTheOpenAPIDocument(t *testing.T) {
	var doc apiDocument
	compiler := jsonschema.NewCompiler()
	check(t, json.Unmarshal(openAPI, &doc), compiler.AddResource("api", must(jsonschema.UnmarshalJSON(bytes.NewReader(openAPI)))))
	escape := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace
	validate := func(pointer, body string) error {
		return compiler.MustCompile("api" + pointer + "/schema").Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(body))))
	}

	reviewed := Fixed(must(engine.Load("../policies/examples/reviewed-policies")))
	newServer := func(config Config) (*Server, *transcript) {
		config.Pack = cmp.Or(config.Pack, reviewed)
		config.Named = []NamedPack{{Name: "team", Source: config.Pack}}
		return newServer(config)
	}
	plain, _ := newServer(Config{Shadow: reviewed, Baseline: reviewed, Log: audit.Stream(io.Discard, audit.Options{})})
	defer func() { plain.Close(); check(t, plain.Log.Close()) }()
	strict, _ := newServer(Config{Auth: must(NewAuth("Authorization", "", "secret"))})
	tight, _ := newServer(Config{MaxRoutingBytes: 1, MaxDecisionBytes: 1})
	erring, _ := newServer(Config{Pack: packWith("branch.difficulty", "{id: broken, add: 1 / history.rounds}")})
	warning, _ := newServer(Config{Pack: packWith("routing.holds", "{id: soon, enforceFrom: 2999-01-01, when: task.writeRequired, then: SOON}")})
	unloaded := must(source.New(t.TempDir(), source.Options{}))
	_ = unloaded.Load(t.Context())
	full, _ := newServer(Config{Pack: unloaded})
	full.draining.Store(true)
	bodies := map[string][]string{
		"/v1/routing/evaluate":                 {request, "{}"},
		"/v1/routing/policies/{name}/evaluate": {task, "{}"},
		messagesPath:                           {`{"input":"Fix the typo."}`, chat, "{}"},
		decidePath: {conversation, "{}", `{"branches":{"a":"A.","b":"B."},"latest_user":[{"kind":"text","text":"It still fails."}],"history_partial":false,"assessment_from":0,` +
			`"visible_conversation":[{"branch_id":"a","user":[],"status":"failed","steps":[[{"kind":"tool_activity","tool":"Bash","status":"failed"}]]}]}`},
	}

	if len(doc.Paths) != len(endpoints(plain)) {
		t.Errorf("%d paths for %d endpoints", len(doc.Paths), len(endpoints(plain)))
	}
	for _, e := range endpoints(plain) {
		method := strings.ToLower(e.method)
		operation, pointer := doc.Paths[e.path][method], "#/paths/"+escape(e.path)+"/"+method
		if (operation.Security != nil) != (e.path == healthPath || e.path == readyPath) {
			t.Errorf("%s: the document and the code differ on whether it is open", e.path)
		}
		unseen := maps.Clone(operation.Responses)
		delete(unseen, "408") // TestStalledClientsTimeOutAndIdleOnesDoNot has it
		hold := func(body string, w *httptest.ResponseRecorder) {
			status, contentType := fmt.Sprint(w.Code), strings.Split(w.Header().Get("Content-Type"), ";")[0]
			response, listed := operation.Responses[status]
			delete(unseen, status)
			if !listed {
				t.Fatalf("%s answers %s, which is not listed", e.path, status)
			} else if response.Ref == "" {
				response.Ref = pointer + "/responses/" + status
			}
			if contentType != "text/plain" {
				check(t, validate(response.Ref+"/content/"+escape(contentType), w.Body.String()))
			}
			if body != "" && w.Code == 200 {
				check(t, validate(pointer+"/requestBody/content/application~1json", body))
			}
		}
		sent, path := bodies[strings.Replace(e.path, "/packs/{pack}", "", 1)], strings.NewReplacer("{name}", "standard", "{pack}", "team").Replace(e.path)
		if sent == nil {
			sent = []string{""}
		}
		for _, body := range sent {
			for _, s := range []*Server{plain, strict, tight, erring, warning, full} {
				for _, query := range []string{"", "?explain=true", "?explain=x"} {
					hold(body, ask(s, path+query, body))
				}
			}
			hold(body, ask(plain, path, body, "Host", "rebound.example"))
			hold(body, ask(plain, strings.Replace(path, "team", "other", 1), body))
		}
		if len(unseen) > 0 {
			t.Errorf("%s never answered %v", e.path, slices.Collect(maps.Keys(unseen)))
		}
	}
}
