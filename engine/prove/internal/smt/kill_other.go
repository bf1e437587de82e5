//go:build !unix

package smt

import "os/exec"

// killWithChildren does nothing here, where the end of a command's context kills only the command.
func killWithChildren(*exec.Cmd) {}
