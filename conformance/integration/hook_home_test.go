//go:build integration && linux

package integration

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// A home is a scratch HOME. Programs run in its folder "project", with no variables but those in Env.
type home struct {
	Dir string
	Env []string

	t *testing.T
}

func newHome(t *testing.T) *home {
	h := &home{Dir: t.TempDir(), t: t}
	node := must(exec.LookPath("node"))
	h.Env = []string{"HOME=" + h.Dir, "TMPDIR=" + h.path("tmp"), "PATH=" + filepath.Dir(node) + ":/usr/bin:/bin"}
	h.write("project/README.md", "A project.\n")
	h.write("tmp/.keep", "")
	return h
}

func (h *home) path(name string) string { return filepath.Join(h.Dir, name) }

// write saves a file under the home, and returns its path.
func (h *home) write(name, text string) string {
	h.t.Helper()
	path := h.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		h.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		h.t.Fatal(err)
	}
	return path
}

// command prepares a program. When the context ends, so do the program and its children.
func (h *home) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = h.path("project"), h.Env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// run runs a program to its end, and returns its standard output. The test stops if it fails.
func (h *home) run(program string, args ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), 5*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := h.command(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		h.t.Fatalf("%s: %v\n%s\n%s", cmd, err, &stdout, &stderr)
	}
	return stdout.String()
}
