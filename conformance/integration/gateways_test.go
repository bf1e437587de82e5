//go:build integration && linux

package integration

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const complaint = "That is wrong, it still fails with the same error."

// A gatewayTest is a gateway's surroundings: the models behind it, and the Signalbox that it asks.
type gatewayTest struct {
	*home
	mock    *mockModel
	addr    string
	service *exec.Cmd
}

func newGatewayTest(t *testing.T, script func(modelRequest) modelReply) *gatewayTest {
	t.Parallel()
	g := &gatewayTest{home: newHome(t), mock: startMock(t, script), addr: "127.0.0.1:" + freePort()}
	g.service = g.serve(g.addr, signalbox, "serve", "--addr", g.addr, "--log", g.path("decisions.jsonl"))
	return g
}

func sayDone(modelRequest) modelReply { return modelReply{Text: done} }

func freePort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// serve starts a program, and waits until it listens. It ends with the test.
func (h *home) serve(addr, program string, args ...string) *exec.Cmd {
	h.t.Helper()
	output := must(os.Create(h.path(filepath.Base(program) + ".out")))
	cmd := h.command(h.t.Context(), program, args...)
	cmd.Stdout, cmd.Stderr = output, output
	must(0, cmd.Start())
	ended := make(chan struct{})
	go func() { _, _ = cmd.Wait(), output.Close(); close(ended) }()
	h.t.Cleanup(func() {
		if <-ended; h.t.Failed() {
			h.t.Logf("%s printed:\n%s", program, must(os.ReadFile(output.Name())))
		}
	})
	for giveUp := time.After(3 * time.Minute); ; {
		if conn, err := net.Dial("tcp", addr); err == nil {
			_ = conn.Close()
			return cmd
		}
		select {
		case <-ended:
			h.t.Fatalf("%s ended", program)
		case <-giveUp:
			h.t.Fatalf("%s doesn't listen", program)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// install saves an adapter from the docs, with the settings that a user would change. It waits longer, since the machine may be busy.
func (g *gatewayTest) install(name, as string) string {
	source := string(must(os.ReadFile(filepath.Join("../../docs/integrations", name))))
	source = strings.NewReplacer("127.0.0.1:8080", g.addr, `"provider`, `"mock`).Replace(source)
	return g.write(as, regexp.MustCompile(`(?i)timeout = 1`).ReplaceAllStringFunc(source, func(s string) string { return s[:len(s)-1] + "5" }))
}

// expect checks that all the requests which send causes, but for side requests, reach one model.
func (g *gatewayTest) expect(model, when string, send func()) {
	g.t.Helper()
	before := len(g.mock.requests())
	send()
	var reached []string
	for _, r := range g.mock.requests()[before:] {
		if r.HasTools {
			reached = append(reached, r.Model)
		}
	}
	if !slices.Equal(slices.Compact(reached), []string{model}) {
		g.t.Errorf("%s reached %q, and not %s", when, reached, model)
	}
}

// check sends conversations through the gateway, in each of its formats. Say sends the
// last of some messages of the person's, and is first called with one and then with two.
func (g *gatewayTest) check(formats ...func(said ...string)) {
	g.t.Helper()
	for _, say := range formats {
		g.expect("cheap", "an easy turn", func() { say(firstTask) })
		g.expect("strong", "a complaint", func() { say(firstTask, complaint) })
	}
	// A gateway that can't ask uses the strong model too, so look at what was decided.
	decided := func() int {
		return strings.Count(string(must(os.ReadFile(g.path("decisions.jsonl")))), `"group":"primary"`)
	}
	for giveUp := time.Now().Add(time.Minute); decided() < len(formats); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(giveUp) {
			g.t.Fatal("Signalbox did not choose primary for each complaint")
		}
	}
	must(0, g.service.Process.Signal(syscall.SIGSTOP))
	g.expect("strong", "an easy turn while Signalbox hangs", func() { formats[0](firstTask) })
	must(0, g.service.Process.Kill())
	for _, say := range formats {
		g.expect("strong", "an easy turn with Signalbox stopped", func() { say(firstTask) })
	}
	// Another program now has its port.
	rubbish := []string{"<html>Welcome</html>", `{"group":"constructor"}`}
	var asked atomic.Int32
	other := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, rubbish[int(asked.Add(1))%len(rubbish)])
	}))
	_ = other.Listener.Close()
	other.Listener = must(net.Listen("tcp", g.addr))
	other.Start()
	defer other.Close()
	for range rubbish {
		g.expect("strong", "an easy turn that gets rubbish for an answer", func() { formats[0](firstTask) })
	}
	if int(asked.Load()) < len(rubbish) {
		g.t.Error("the adapter did not ask again once the port was open")
	}
}

// poster returns a function that posts a conversation as a client would. The list is the body's field for it.
func (g *gatewayTest) poster(url, model, list string, tool object) func(said ...string) {
	return func(said ...string) {
		g.t.Helper()
		var messages []object
		for _, text := range said {
			messages = append(messages, object{"role": "user", "content": text}, object{"role": "assistant", "content": done})
		}
		body := object{"model": model, list: messages[:len(messages)-1], "tools": []object{tool}}
		if list == "messages" {
			body["max_tokens"] = 100
		}
		response, err := http.Post(url, "application/json", strings.NewReader(encode(body)))
		must(0, err)
		defer func() { _ = response.Body.Close() }()
		if text := string(must(io.ReadAll(response.Body))); response.StatusCode != http.StatusOK || !strings.Contains(text, done) {
			g.t.Errorf("%s: %s: %s", url, response.Status, text)
		}
	}
}

// One tool, as each API declares it.
var (
	noArguments   = object{"type": "object", "properties": object{}}
	anthropicTool = object{"name": "look", "input_schema": noArguments}
	chatTool      = object{"type": "function", "function": object{"name": "look", "parameters": noArguments}}
	responsesTool = object{"type": "function", "name": "look", "parameters": noArguments}
)

func TestLiteLLM(t *testing.T) {
	g := newGatewayTest(t, sayDone)
	g.install("litellm_signalbox.py", "project/litellm_signalbox.py")
	model := func(name string) object {
		return object{"model_name": name, "litellm_params": object{"model": "openai/" + name, "api_base": g.mock.URL + "/v1", "api_key": "dummy"}}
	}
	config := g.write("project/config.yaml", encode(object{
		"model_list": []object{model("cheap"), model("strong")}, "litellm_settings": object{"callbacks": "litellm_signalbox.router"},
	}))
	// conda-forge has no fastapi_sso. The proxy imports it, and needs it only for signing in to its pages.
	g.write("stubs/fastapi_sso/sso/base.py", "from pydantic import BaseModel\nclass OpenID(BaseModel): pass\nclass DiscoveryDocument(dict): pass\n")
	g.write("stubs/fastapi_sso/sso/microsoft.py", "class MicrosoftSSO: pass\n")
	g.Env = append(g.Env, "PYTHONPATH="+g.path("stubs"), "LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True")
	port := freePort()
	g.serve("127.0.0.1:"+port, filepath.Join(tools, "litellm/bin/litellm"), "--config", config, "--host", "127.0.0.1", "--port", port, "--telemetry", "False")

	url := "http://127.0.0.1:" + port + "/v1/"
	g.expect("cheap", "a request that names its model", func() { g.poster(url+"chat/completions", "cheap", "messages", chatTool)(firstTask, complaint) })
	g.check(
		g.poster(url+"chat/completions", "auto", "messages", chatTool),
		g.poster(url+"messages", "auto", "messages", anthropicTool),
		g.poster(url+"responses", "auto", "input", responsesTool))
}

func TestClaudeCodeRouter(t *testing.T) {
	g, port := newGatewayTest(t, sayDone), freePort()
	g.write(".claude-code-router/config.json", encode(object{
		"HOST": "127.0.0.1", "PORT": port, "NON_INTERACTIVE_MODE": true,
		"CUSTOM_ROUTER_PATH": g.install("claude-code-router.cjs", ".claude-code-router/signalbox.cjs"),
		"Providers": []object{{
			"name": "mock", "api_base_url": g.mock.URL + "/v1/chat/completions", "api_key": "dummy", "models": []string{"cheap", "strong", "usual"},
		}},
		"Router": object{"default": "mock,usual"}, // so that the adapter's own fallback is what is tested
	}))
	g.serve("127.0.0.1:"+port, filepath.Join(tools, "node_modules/.bin/ccr"), "start")

	url := "http://127.0.0.1:" + port + "/v1/messages"
	g.expect("usual", "background work", func() { g.poster(url, "claude-haiku-4-5", "messages", anthropicTool)(firstTask) })
	g.expect("strong", "a request that names its model", func() { g.poster(url, "mock,strong", "messages", anthropicTool)(firstTask) })
	g.check(g.poster(url, "claude-opus-4-6", "messages", anthropicTool))
}

func TestOpenCodePlugin(t *testing.T) {
	// The easy turn runs a tool, and must stay on the cheap model after that.
	g := newGatewayTest(t, work(modelReply{Tool: "bash", Args: object{"command": "false", "description": "check"}}, modelReply{}, modelReply{}))
	opencode := g.opencode(g.mock, []string{"usual", "cheap", "strong"}, object{"permission": "allow"})
	g.install("opencode.js", ".config/opencode/plugins/signalbox.js")
	g.check(func(said ...string) {
		args := []string{"run", said[len(said)-1]}
		if len(said) > 1 {
			args = append(args, "--continue")
		}
		if printed := opencode(args...); !strings.Contains(printed, done) {
			t.Errorf("OpenCode printed %q", printed)
		}
	})
	if log := string(must(os.ReadFile(g.path("decisions.jsonl")))); !strings.Contains(log, `"failed":1`) {
		t.Errorf("Signalbox was not told of the earlier turn's failed tool:\n%s", log)
	}
}
