//go:build unix

package prove

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Each stand-in for the solver starts a child, which holds a pipe open for as long as it lives.
func TestABrokenSolverGivesUnknownAndIsNotLeftRunning(t *testing.T) {
	needZ3(t)
	old, next := holding("task.depth > 0").compile(t), holding("task.depth >= 1").compile(t)
	const answers = `while read -r line; do case $line in *end-of-reply*) case $line in *check-sat*) echo %s;; esac; echo end-of-reply;; esac; done`
	for name, c := range map[string]struct {
		script, why string
		timeout     time.Duration
	}{
		"hangs":            {"wait", "no answer within", 500 * time.Millisecond},
		"dies":             {"exec >&-; kill -9 $$", "ended without an answer", time.Hour},
		"prints rubbish":   {"echo Segmentation fault", "which is no answer", time.Hour},
		"prints for ever":  {"exec yes " + strings.Repeat("sat", 1000), "which is no answer", time.Hour},
		"answers rubbish":  {strings.Replace(answers, "%s", "perhaps", 1), `printed "perhaps"`, time.Hour},
		"always says no":   {strings.Replace(answers, "%s", "unsat", 1), "wrong answer", time.Hour},
		"always says yes":  {strings.Replace(answers, "%s", "sat", 1), "which is no answer", time.Hour},
		"always gives up":  {strings.Replace(answers, "%s", "unknown", 1), "gave up", time.Hour},
		"dies in the work": {`n=0; while read -r line; do case $line in *timeout*) n=$((n+1));; esac; [ $n = 3 ] && break; echo "$line"; done | z3 -in`, "ended without an answer", time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solver, ended := standIn(t, c.script)
			got := Compare(t.Context(), old, next, Solver{solver, c.timeout}, nil)
			if got.Changes != Unknown || got.Loosens != Unknown || !strings.Contains(got.Why, c.why) {
				t.Error(describe(got))
			}
			ended()
		})
	}
	t.Run("is cancelled", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		solver, ended := standIn(t, "wait")
		if r := Check(ctx, old, Solver{solver, time.Hour}); r.Failure == "" || len(r.Findings) != 1 || r.Findings[0].Kind != NotProved {
			t.Error(r)
		}
		ended()
	})
}

// standIn writes a solver. The function that it returns waits until the solver's child is gone, so the test hangs if it is left running.
func standIn(t *testing.T, script string) (path string, ended func()) {
	t.Helper()
	dir := t.TempDir()
	path, pipe := filepath.Join(dir, "z3"), filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	held, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	syscall.ForkLock.RLock() // a process that another test starts meanwhile would keep the file busy
	err = os.WriteFile(path, []byte("#!/bin/sh\nexec 3>"+strconv.Quote(pipe)+"\nsleep 600 >&3 &\n"+script+"\n"), 0o700)
	syscall.ForkLock.RUnlock()
	if err != nil {
		t.Fatal(err)
	}
	return path, func() { _, _ = io.ReadAll(held); _ = held.Close() }
}
