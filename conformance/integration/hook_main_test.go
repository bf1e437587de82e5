//go:build integration && linux

// Package integration runs real harnesses and gateways with the signalbox
// binary. Their models are a mock, and they can reach nothing else.
package integration

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// binaryVariable names the built binary. It is set only inside the namespace.
const binaryVariable = "SIGNALBOX_TEST_BINARY"

var (
	signalbox = os.Getenv(binaryVariable)
	tools     = os.Getenv("SIGNALBOX_TEST_TOOLS") // the folder that install.sh filled
)

// TestMain builds signalbox, and runs the tests in a network namespace that has only loopback.
func TestMain(m *testing.M) {
	var err error
	if signalbox == "" {
		err = runInNamespace()
	} else if err = startLoopback(); err == nil {
		os.Exit(m.Run())
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(failed.ExitCode())
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runInNamespace() error {
	if !filepath.IsAbs(tools) {
		return errors.New("set SIGNALBOX_TEST_TOOLS to the absolute path of the folder that install.sh filled")
	}
	dir, err := os.MkdirTemp("", "signalbox")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir, "../../cmd/signalbox")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("signalbox doesn't build:\n%s", out)
	}
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env = append(os.Environ(), binaryVariable+"="+filepath.Join(dir, "signalbox"))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("these tests need a user and a network namespace: %w", err)
	}
	return cmd.Wait()
}

// startLoopback brings up the namespace's loopback. It fails if any other interface is up.
func startLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("%s is up, so this is not the tests' own namespace; unset %s", i.Name, binaryVariable)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	request := must(unix.NewIfreq("lo"))
	request.SetUint16(unix.IFF_UP)
	return errors.Join(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request), unix.Close(socket))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
