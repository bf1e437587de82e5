package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"signalbox/engine/lines"
	"signalbox/engine/packtest"
)

// These tests run the binary as it is shipped, which is first on their PATH.
func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "signalbox"))
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	_ = os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func compact(data []byte) string { return string(must(jsontext.AppendFormat(nil, data))) }

// TestCommands runs the scripts in testdata. In them, "exits N ARGS" runs signalbox and wants that exit code.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			request := compact(packtest.BaseRequest)
			_, task, _ := strings.Cut(request, `"task"`)
			env.Setenv("EXAMPLES", must(filepath.Abs("../../policies/examples")))
			for name, text := range map[string]string{
				"request.json":      request + "\n",
				"task.json":         `{"task"` + task,
				"conversation.json": compact(must(os.ReadFile("../../docs/examples/conversation.json"))) + "\n",
				"lines.jsonl":       fmt.Sprintf("%s\r\n\n"+`{"now":1800000200,"request":%[1]s}`+"\n", request),
			} {
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte(text), 0o644); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := exitCode(ts.Exec("signalbox", args[1:]...)); fmt.Sprint(got) != args[0] {
					ts.Fatalf("exit code %d, want %s", got, args[0])
				}
			},
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
				if !found {
					ts.Fatalf("%s doesn't hold %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o644))
			},
		},
	})
}

func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if failure := new(exec.ExitError); errors.As(err, &failure) {
		return failure.ExitCode()
	}
	return -1
}

// TestRecordedCases gives each case, as it was recorded, to the service and to a process of its own.
// Outside CI, only one case in eight gets a process.
func TestRecordedCases(t *testing.T) {
	names, _ := filepath.Glob("../../../shared/routing/*.jsonl")
	if len(names) == 0 {
		t.Skip("the recorded cases are not in ../shared")
	}
	s, count := startService(t, "--test-clock"), 0
	for _, name := range names {
		for line := range bytes.Lines(must(os.ReadFile(name))) {
			var c struct {
				Name    string         `json:"name"`
				Now     int64          `json:"now"`
				Request jsontext.Value `json:"request"`
				Raw     string         `json:"raw"`
				Exit    int            `json:"exit"`
				Expect  map[string]any `json:"expect"`
			}
			count++
			if json.Unmarshal(line, &c) != nil {
				t.Fatalf("%s", line)
			}
			recorded := func(answer, extra string) bool {
				var got map[string]any
				err := json.Unmarshal([]byte(answer), &got)
				_, present := got[extra]
				delete(got, extra)
				return err == nil && present == (extra != "") && reflect.DeepEqual(got, c.Expect)
			}
			body := string(c.Request) + c.Raw
			a := s.post(fmt.Sprint("/v1/routing/evaluate?now=", c.Now), body)
			if a.status != []int{200, 200, 422}[c.Exit] || !recorded(a.body, []string{"boundary", "boundary", "problems"}[c.Exit]) {
				t.Errorf("%s: %+v", c.Name, a)
			}
			if count%8 > 0 && os.Getenv("CI") == "" {
				continue
			}
			cmd := exec.Command("signalbox", "evaluate", "--now", fmt.Sprint(c.Now))
			cmd.Stdin = strings.NewReader(body)
			out, err := cmd.Output()
			if exitCode(err) != c.Exit || bytes.Count(out, []byte("\n")) != 1 || !recorded(string(out), []string{"boundary", "boundary", ""}[c.Exit]) {
				t.Errorf("%s: %v: %s", c.Name, err, out)
			}
		}
	}
	if count != 880 {
		t.Errorf("%d cases", count)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		if !strings.Contains(cmd.Example, "signalbox "+cmd.Name()) {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/operations.md")))
	newServe().Flags().VisitAll(func(f *pflag.Flag) {
		if !strings.Contains(page, "`--"+f.Name+"`") {
			t.Errorf("docs/operations.md lacks --%s", f.Name)
		}
	})
}

func TestEditorSchemaFitsTheShippedPacks(t *testing.T) {
	dir := t.TempDir()
	must(exec.Command("signalbox", "init", dir).Output())
	schema := jsonschema.NewCompiler().MustCompile(filepath.Join(dir, schemaFile))
	validate := func(text []byte) error {
		var v any
		if err := yaml.Unmarshal(text, &v); err != nil {
			return err
		}
		return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(lines.Encode(v)))))
	}
	for _, name := range append(must(filepath.Glob("../../policies/default/*.yaml")), must(filepath.Glob("../../policies/examples/*/*.yaml"))...) {
		if err := validate(must(os.ReadFile(name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if validate([]byte("{point: routing.holds, rules: [{id: a, whne: x, then: X}]}")) == nil {
		t.Error("a misspelt key passes")
	}
}
