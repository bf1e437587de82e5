package conformance_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"signalbox/conformance"
	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
)

// hirouteSchema compiles a schema from HiRoute's own OpenAPI file for a shape.
func hirouteSchema(t *testing.T, shape, name string) *jsonschema.Schema {
	t.Helper()
	file := "../../shared/hiroute/openapi-" + shape + ".json"
	if _, err := os.Stat(file); err != nil {
		t.Skip("HiRoute's OpenAPI files are not in ../shared")
	}
	return jsonschema.NewCompiler().MustCompile(file + "#/components/schemas/" + name)
}

func decodeJSON(t *testing.T, data []byte) any {
	t.Helper()
	var v any
	err := json.Unmarshal(data, &v)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func conversations(t *testing.T) (shapes map[string][][]byte) {
	t.Helper()
	cases, err := conformance.Cases()
	if err != nil {
		t.Fatal(err)
	}
	shapes = map[string][][]byte{}
	for _, c := range cases {
		if c.Contract == engine.Branch && c.Expect.Decision != routing.Invalid {
			shape := "branches"
			if bytes.Contains(c.Body, []byte(`"preceding_stage"`)) {
				shape = "route"
			}
			shapes[shape] = append(shapes[shape], c.Body)
		}
	}
	return shapes
}

func TestAnswersKeepHiRoutesSchemas(t *testing.T) {
	for shape, bodies := range conversations(t) {
		schema := hirouteSchema(t, shape, "ClassifierResponse")
		for _, body := range bodies {
			answer := defaultEngine(t).Answer(engine.Parse(engine.Branch, body, 0, "")).AppendJSON(nil)
			if err := schema.Validate(decodeJSON(t, answer)); err != nil {
				t.Errorf("%s: %v", answer, err)
			}
		}
	}
}

// TestDecoderAgreesWithHiRoutesSchemas spoils valid requests at random. The
// branches shape must refuse just what its schema does, and the route shape
// must take at least what its schema does.
func TestDecoderAgreesWithHiRoutesSchemas(t *testing.T) {
	for shape, bodies := range conversations(t) {
		schema, g, refused := hirouteSchema(t, shape, "ClassifierRequest"), newGenerator(3), 0
		for range 2500 {
			body := lines.Encode(g.spoil(decodeJSON(t, bodies[g.IntN(len(bodies))])))
			problems, err := engine.Parse(engine.Branch, body, 0, "").Problems, schema.Validate(decodeJSON(t, body))
			if problems != nil {
				refused++
			}
			pastTheEnd := strings.Contains(problems.Error(), "an index within")
			if err == nil && problems != nil && !pastTheEnd || err != nil && problems == nil && shape == "branches" {
				t.Fatalf("schema: %v\ndecoder: %v\n%.2000s", err, problems, body)
			}
		}
		if refused < 500 || refused > 2400 {
			t.Errorf("%s: %d of 2500 were refused, which shows little", shape, refused)
		}
	}
}
