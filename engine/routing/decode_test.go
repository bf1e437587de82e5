package routing_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

func edited(old, new string) []byte {
	return []byte(strings.Replace(string(packtest.BaseRequest), old, new, 1))
}

func TestProblems(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"depth": 0`, `"depth": 0.5`, "task.depth: expected a whole number from 0 to 1000000000000"},
		{`"depth": 0`, `"depth": 0, "depth": 0`, "task.depth: repeated field"},
		{`"depth": 0`, `"Depth": 0`, "task.Depth: unknown field; task.depth: missing; expected a whole number from 0 to 1000000000000"},
		{`"depth": 0`, `"depth": 0x`, "task: expected valid JSON at line 60, column 15"},
		{`"weekly": 25`, `"weekly": 25,`, "policy.limits.reservePercent: expected valid JSON at line 54, column 21, which has a stray comma"},
		{`"2027-01.r1"`, `"_r1"`, "policy.revision: expected an id of 1 to 256 letters, digits and . _ / -, starting with a letter or digit"},
		{`"2027-01.r1"`, `"/r1"`, "policy.revision: expected an id of 1 to 256 letters, digits and . _ / -, starting with a letter or digit"},
		{`"builder"`, `"admin"`, `policy.runtimes["lab.eu/1"].role: expected one of owner, builder, observer`},
		{`"lab.eu/1": {`, `"desk": {`, "policy.runtimes.desk: repeated field"},
		{`"unreviewed"`, `7`, "policy.deniedModelTerms[1]: expected an id of 1 to 256 letters, digits and . _ / -, starting with a letter or digit"},
		{`"unreviewed"`, `"OWL"`, "policy.routes.diagnosis.model: expected a model that doesn't contain deniedModelTerms[1]"},
		{`"short": 10`, `"short": 0`, "policy.limits.reservePercent.short: expected a number above 0, up to 100"},
		{`: 64`, `: "64"`, "snapshot.buckets.short.remainingPercent: expected a number from 0 to 100, or null"},
		{`3.8.1`, "3.8.\xe9", "snapshot.runtimeVersion: expected text in UTF-8"},
		{`"paidFallback": false`, `"paidFallback": true`, "policy.paidFallback: expected false"},
	} {
		if _, problems := routing.Decode(edited(c.old, c.new)); problems.Error() != c.want {
			t.Errorf("%s: got %v", c.new, problems)
		}
	}
}

func TestEvidenceVisible(t *testing.T) {
	for ref, want := range map[string]bool{"a": true, `\t记 \t`: true, "🔒": true, `\u2028\u00ad`: false, `\u2800`: false, `\udb40\udc20`: false, `\u180e\u17b4`: false} {
		if facts, problems := routing.Decode(edited("records/desk-3.8.1", ref)); problems != nil || facts.Snapshot.EvidenceVisible != want {
			t.Errorf("%s: want %t (%v)", ref, want, problems)
		}
	}
}

// spell writes decoded JSON with keys in any order, any spacing, and any spelling of strings and numbers.
func spell(t *rapid.T, v any) string {
	space := rapid.SampledFrom([]string{"", " ", "\r\n\t"}).Draw(t, "space")
	var parts []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range rapid.Permutation(slices.Sorted(maps.Keys(v))).Draw(t, "keys") {
			parts = append(parts, spell(t, key)+":"+spell(t, v[key]))
		}
		return space + "{" + strings.Join(parts, ",") + space + "}"
	case []any:
		for _, item := range v {
			parts = append(parts, spell(t, item))
		}
		return "[" + strings.Join(parts, ",") + "]" + space
	case string:
		if rapid.Bool().Draw(t, "escape") {
			return fmt.Sprintf(`"\u%04x%s"%s`, v[0], v[1:], space)
		}
		return fmt.Sprintf("%s%q", space, v)
	case float64:
		return space + fmt.Sprintf(rapid.SampledFrom([]string{"%v", "%.3f", "%.12e", "%.12E"}).Draw(t, "number"), v)
	}
	return fmt.Sprint(v)
}

func decodedBase(t rapid.TB) (v map[string]any) {
	if err := json.Unmarshal(packtest.BaseRequest, &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestSpellingDoesNotMatter(t *testing.T) {
	want, _ := routing.Decode(packtest.BaseRequest)
	rapid.Check(t, func(t *rapid.T) {
		body := spell(t, decodedBase(t))
		if got, problems := routing.Decode([]byte(body)); problems != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v\n%s", problems, body)
		}
	})
}

func TestAWrongValueIsNamedAndNeverEchoed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := decodedBase(t)
		object := root
		var key string
		for {
			key = rapid.SampledFrom(slices.Sorted(maps.Keys(object))).Draw(t, "key")
			inner, ok := object[key].(map[string]any)
			if !ok || rapid.IntRange(0, 3).Draw(t, "stop") == 0 {
				break
			}
			object = inner
		}
		object[key] = rapid.SampledFrom([]any{strings.Repeat("SECRET ", 50), []any{[]any{"SECRET"}}, -424242.0}).Draw(t, "value")
		_, problems := routing.Decode([]byte(spell(t, root)))
		if text := problems.Error(); len(problems) != 1 || !strings.Contains(problems[0].Path, key) || strings.Contains(text, "SECRET") || strings.Contains(text, "4242") {
			t.Fatalf("%s: %v", key, problems)
		}
	})
}

// FuzzDecode holds the decoder to the JSON library: it takes only valid JSON, and reads the same values.
func FuzzDecode(f *testing.F) {
	compact := jsontext.Value(slices.Clone(packtest.BaseRequest))
	_ = compact.Compact()
	f.Add([]byte(compact))
	f.Add([]byte(`{"policy":{"runtimes":{"a":[{}]}},"task":null,"\u0073napshot":{"buckets":{"short":null}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, problems := routing.Decode(data)
		if problems != nil {
			return
		}
		var want routing.Facts
		whole := json.WithUnmarshalers(json.UnmarshalFunc(func(raw []byte, n *int64) error {
			var f float64
			err := json.Unmarshal(raw, &f)
			*n = int64(f)
			return err
		}))
		if err := json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\uFEFF")), &want, whole, json.RejectUnknownMembers(true)); err != nil {
			t.Fatal(err)
		}
		want.Snapshot.EvidenceVisible = got.Snapshot.EvidenceVisible
		if !reflect.DeepEqual(*got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}
