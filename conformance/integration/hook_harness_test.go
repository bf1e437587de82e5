//go:build integration && linux

package integration

import (
	"fmt"
	"maps"
	"path/filepath"
)

// A harness runs one that is set up in a home with some arguments, and returns what it printed.
type harness func(args ...string) string

func (h *home) harness(program string) harness {
	return func(args ...string) string {
		h.t.Helper()
		return h.run(filepath.Join(tools, "node_modules", program), args...)
	}
}

// codex points Codex at a mock. The config is more lines for the top of config.toml.
// Run it as codex("exec", "--skip-git-repo-check", PROMPT).
func (h *home) codex(mock *mockModel, model, config string) harness {
	h.write(".codex/config.toml", fmt.Sprintf(`model = %q
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
%s
[model_providers.mock]
name = "mock"
base_url = "%s/v1"
wire_api = "responses"
`, model, config, mock.URL))
	return h.harness(".bin/codex")
}

// gemini points Gemini CLI at a mock. The settings are more top-level keys for settings.json.
// Run it as gemini("-p", PROMPT).
func (h *home) gemini(mock *mockModel, model string, settings object) harness {
	all := object{
		"model":     object{"name": model},
		"security":  object{"auth": object{"selectedType": "gemini-api-key"}, "folderTrust": object{"enabled": false}},
		"general":   object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy":   object{"usageStatisticsEnabled": false},
		"telemetry": object{"enabled": false},
	}
	maps.Copy(all, settings)
	h.write(".gemini/settings.json", encode(all))
	h.Env = append(h.Env, "GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL="+mock.URL, "GEMINI_CLI_NO_RELAUNCH=true")
	return h.harness(".bin/gemini")
}

// opencode points OpenCode at a mock, as the provider "mock" with some models,
// of which the first is the default. The config is more top-level keys for
// opencode.json. Plug-ins go in .config/opencode/plugins. Run it as opencode("run", PROMPT).
func (h *home) opencode(mock *mockModel, models []string, config object) harness {
	listed := object{}
	for _, model := range models {
		listed[model] = object{"name": model}
	}
	all := object{
		"model": "mock/" + models[0], "autoupdate": false, "share": "disabled", "enabled_providers": []string{"mock"},
		"provider": object{"mock": object{
			"npm": "@ai-sdk/openai-compatible", "models": listed, "options": object{"baseURL": mock.URL + "/v1", "apiKey": "dummy"},
		}},
	}
	maps.Copy(all, config)
	h.write(".config/opencode/opencode.json", encode(all))
	// OpenCode waits for npm before it loads a plug-in. Offline, npm gives up at once.
	h.Env = append(h.Env, "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true")
	return h.harness("opencode-linux-x64/bin/opencode")
}
