//go:build unix

package smt

import (
	"os/exec"
	"syscall"
)

// killWithChildren makes the end of a command's context kill all that it started, since the solver may be a script around z3.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
