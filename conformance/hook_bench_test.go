//go:build bench

package conformance_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkPeerHook times one `signalbox hook codex` under a policy, beside one
// `opa eval` of the same rules. OPA is handed the facts, and reads no transcript.
func BenchmarkPeerHook(b *testing.B) {
	const now, megabytes = 1800000000, 100
	b.Setenv("HOME", b.TempDir())
	policy, err := os.ReadFile("../policies/examples/reviewed-policies/policies/standard.policy.json")
	if err != nil {
		b.Fatal(err)
	}
	pack := b.TempDir()
	writeFile(b, pack, "pack.yaml", []byte("{format: 1, name: a, revision: r1, extends: default}"))
	writeFile(b, pack, "standard.policy.json", policy)
	facts := writeFile(b, b.TempDir(), "facts", fmt.Appendf(nil,
		`{"now":%d,"policy":%s,"launch":{"model":"heron-4.0","depth":1},"quota":{"short":5,"weekly":80,"observedAt":%[1]d}}`, now, policy))
	peer := []string{"eval", "--stdin-input", "--data", "testdata/launch.rego", "data.launch.reasons"}
	wantReason(b, "QUOTA_RESERVE", facts, opa, peer)

	reading := fmt.Appendf(nil, `{"timestamp":%q,"type":"event_msg","payload":{"type":"token_count","rate_limits":{"primary":{"used_percent":95,`+
		`"window_minutes":300},"secondary":{"used_percent":20,"window_minutes":10080}}}}`, time.Unix(now, 0).UTC().Format(time.RFC3339))
	output := fmt.Appendf(nil, `{"type":"response_item","payload":{"type":"function_call_output","output":%q}}`+"\n", bytes.Repeat([]byte("\tuser, found := users[\"name\"]\n"), 100))
	huge := bytes.Repeat(output, megabytes*1e6/len(output))
	for _, c := range []struct {
		name, reason string
		transcript   [][]byte
		flags        []string
	}{
		{"small", "QUOTA_RESERVE", [][]byte{output, reading}, nil},
		{"small-logged", "QUOTA_RESERVE", [][]byte{output, reading}, []string{"--log", filepath.Join(b.TempDir(), "log")}},
		{"100MB", "QUOTA_RESERVE", [][]byte{huge, reading}, nil},
		{"100MB-with-no-reading", "QUOTA_UNKNOWN", [][]byte{huge}, nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			event := writeFile(b, b.TempDir(), "event", fmt.Appendf(nil, `{"transcript_path":%q,"hook_event_name":"PreToolUse","model":"heron-4.0",`+
				`"tool_name":"spawn_agent","tool_input":{"message":"Look."}}`, writeFile(b, b.TempDir(), "rollout.jsonl", c.transcript...)))
			hook := append([]string{"hook", "codex", "--rules", pack, "--policy", "standard", "--now", fmt.Sprint(now)}, c.flags...)
			wantReason(b, c.reason, event, signalbox, hook)
			sideBySide(b, func() float64 { return timed(b, event, signalbox, hook...) }, func() float64 { return timed(b, facts, opa, peer...) })
		})
	}
}

// wantReason makes sure that what is timed is a real answer, and not a quick failure.
func wantReason(b *testing.B, reason, stdin, program string, args []string) {
	input, _ := os.ReadFile(stdin)
	cmd := exec.Command(program, args...)
	cmd.Stdin = bytes.NewReader(input)
	if out, err := cmd.Output(); !bytes.Contains(out, []byte(reason)) {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}
