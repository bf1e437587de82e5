package server

import (
	"bytes"
	"fmt"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"signalbox/engine"
)

type apiDocument struct {
	Paths map[string]map[string]struct {
		Security  *[]struct{} `json:"security"`
		Responses map[string]struct {
			Ref string `json:"$ref"`
		} `json:"responses"`
	} `json:"paths"`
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
	plain, _ := newServer(Config{Pack: reviewed, Shadow: reviewed})
	defer plain.Close()
	strict, _ := newServer(Config{Auth: must(NewAuth("Authorization", "", "secret"))})
	tight, _ := newServer(Config{MaxRoutingBytes: 1, MaxDecisionBytes: 1})
	erring, _ := newServer(Config{Pack: packWith("branch.difficulty", "{id: broken, add: 1 / history.rounds}")})
	full, _ := newServer(Config{})
	full.budget.used.Store(MaxInFlightBytes)
	full.draining.Store(true)
	bodies := map[string][]string{
		"/v1/routing/evaluate":                 {request, "{}"},
		"/v1/routing/policies/{name}/evaluate": {task, "{}"},
		decidePath: {conversation, "{}", `{"branches":{"a":"A.","b":"B."},"latest_user":[{"kind":"text","text":"It still fails."}],"history_partial":false,"assessment_from":0,` +
			`"visible_conversation":[{"branch_id":"a","user":[],"status":"failed","steps":[[{"kind":"tool_activity","tool":"Bash","status":"failed"}]]}]}`},
	}

	if len(doc.Paths) != len(plain.endpoints()) {
		t.Errorf("%d paths for %d endpoints", len(doc.Paths), len(plain.endpoints()))
	}
	for _, e := range plain.endpoints() {
		method := strings.ToLower(e.method)
		operation, pointer := doc.Paths[e.path][method], "#/paths/"+escape(e.path)+"/"+method
		if (operation.Security != nil) != e.open {
			t.Errorf("%s: the document and the code differ on whether it is open", e.path)
		}
		unseen := maps.Clone(operation.Responses)
		delete(unseen, "408") // TestStalledClientsTimeOutAndIdleOnesDoNot has it
		hold := func(body string, w *httptest.ResponseRecorder) {
			status, contentType := fmt.Sprint(w.Code), strings.Split(w.Header().Get("Content-Type"), ";")[0]
			response, listed := operation.Responses[status]
			if delete(unseen, status); !listed {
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
		sent := bodies[e.path]
		if sent == nil {
			sent = []string{""}
		}
		for _, body := range sent {
			for _, s := range []*Server{plain, strict, tight, erring, full} {
				for _, query := range []string{"", "?explain=true", "?explain=x"} {
					hold(body, ask(s, strings.Replace(e.path, "{name}", "standard", 1)+query, body))
				}
			}
			hold(body, ask(plain, e.path, body, "Host", "rebound.example"))
		}
		if len(unseen) > 0 {
			t.Errorf("%s never answered %v", e.path, slices.Collect(maps.Keys(unseen)))
		}
	}
}
