package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestHookTurnsAPanicOrAWaitIntoAFailure(t *testing.T) {
	_, panicked := guarded(time.Hour, func() ([]byte, error) { panic("a bug") })
	_, waited := guarded(time.Millisecond, func() ([]byte, error) { <-t.Context().Done(); return nil, nil })
	for want, err := range map[string]error{"a bug": panicked, "no answer within": waited} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error for %q", err, want)
		}
	}
}

func TestAFailedHookStillReadsItsWholeEvent(t *testing.T) {
	for _, args := range [][]string{{"hook", "claude-code", "--rulez"}, {"hook", "claude"}} {
		cmd := exec.Command("signalbox", args...)
		cmd.Env = []string{"HOME=" + t.TempDir()}
		event := must(cmd.StdinPipe())
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if _, err := event.Write(make([]byte, 128<<10)); err != nil { // more than a pipe holds
			t.Errorf("%s: %v", args, err)
		}
		_, _ = event.Close(), cmd.Wait()
	}
}

func TestManyHooksShareOneChain(t *testing.T) {
	const hooks = 12
	home := t.TempDir()
	log := filepath.Join(home, "log.jsonl")
	var running sync.WaitGroup
	for range hooks {
		running.Go(func() {
			cmd := exec.Command("signalbox", "hook", "gemini", "--log", log)
			cmd.Env = []string{"HOME=" + home}
			cmd.Stdin = strings.NewReader(`{"tool_name":"invoke_agent","tool_input":{"agent_name":"generalist"}}`)
			if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "NO_RULE") {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	running.Wait()
	if n := strings.Count(string(must(os.ReadFile(log))), "NO_RULE"); n != hooks {
		t.Errorf("the log has %d launches", n)
	}
	if out, err := exec.Command("signalbox", "log", "verify", log).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
