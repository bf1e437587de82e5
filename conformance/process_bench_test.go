//go:build bench

package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// `make bench` builds both.
const (
	signalbox = "../bin/signalbox"
	opa       = "../bin/opa"
)

func writeFile(b *testing.B, dir, name string, lines ...[]byte) string {
	name = filepath.Join(dir, name)
	if err := os.WriteFile(name, append(bytes.Join(lines, []byte("\n")), '\n'), 0o644); err != nil {
		b.Fatal(err)
	}
	return name
}

// A service is a server process on loopback.
type service struct {
	url     string
	process *os.Process
}

// start runs a server until the benchmark ends. It adds --addr.
func start(b *testing.B, program string, args ...string) service {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || listener.Close() != nil {
		b.Fatal(err)
	}
	addr := listener.Addr().String()
	cmd := exec.CommandContext(b.Context(), program, append(args, "--addr", addr)...)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() })
	for range 3000 {
		if r, err := http.Get("http://" + addr + "/healthz"); err == nil && r.Body.Close() == nil {
			return service{"http://" + addr, cmd.Process}
		}
		time.Sleep(10 * time.Millisecond)
	}
	b.Fatalf("%s didn't start", program)
	return service{}
}

// peakMiB is the most memory that a process has had resident, from Linux's /proc; 0 once it has ended.
func peakMiB(p *os.Process) (kib float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(line, &kib)
	return kib / 1024
}

// load runs wrk with the bodies in a file, and returns requests a second and the p99 in milliseconds.
func load(b *testing.B, url, bodies, duration string) (rate, p99 float64) {
	out, err := exec.Command("wrk", "-t1", "-c16", "-d"+duration, "--timeout", "10s", "-s", "testdata/peer/load.lua", url, "--", bodies).CombinedOutput()
	_, figures, _ := strings.Cut(string(out), "FIGURES")
	failures := 0
	if _, scanErr := fmt.Sscan(figures, &rate, &p99, &failures); errors.Join(err, scanErr) != nil || failures > 0 {
		b.Fatalf("wrk: %v\n%s", err, out)
	}
	return rate, p99
}

// timed runs a command to its end, and returns its seconds. Exit code 1 from evaluate is an answer.
func timed(b *testing.B, stdin, program string, args ...string) float64 {
	return watched(b, func(*os.Process) {}, stdin, program, args...)
}

// watched is timed, and calls watch once the process has started.
func watched(b *testing.B, watch func(*os.Process), stdin, program string, args ...string) float64 {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &stderr
	if stdin != "" {
		f, err := os.Open(stdin)
		if err != nil {
			b.Fatal(err)
		}
		defer func() { _ = f.Close() }()
		cmd.Stdin = f
	}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	watch(cmd.Process)
	if err := cmd.Wait(); err != nil && (cmd.ProcessState.ExitCode() != 1 || args[0] != "evaluate") || stderr.Len() > 0 {
		b.Fatalf("%s: %v\n%.500s", cmd, err, &stderr)
	}
	return time.Since(began).Seconds()
}

func median(xs []float64) float64 { return slices.Sorted(slices.Values(xs))[len(xs)/2] }

// ratios spells the median of the turns' ratios, and their least and greatest.
func ratios(ours, theirs []float64) string {
	rs := make([]float64, len(ours))
	for i := range rs {
		rs[i] = ours[i] / theirs[i]
	}
	return fmt.Sprintf("%.2fx (%.2f–%.2f)", median(rs), slices.Min(rs), slices.Max(rs))
}

// sideBySide times two commands in turns, and prints how much faster ours is.
func sideBySide(b *testing.B, ours, theirs func() float64) {
	var medians [2][]float64
	for range turns {
		var a, z []float64
		for range 20 {
			a, z = append(a, ours()), append(z, theirs())
		}
		medians[0], medians[1] = append(medians[0], median(a)), append(medians[1], median(z))
	}
	fmt.Printf("%s: %s; %.1f against %.1f ms\n", b.Name(), ratios(medians[1], medians[0]), 1e3*median(medians[0]), 1e3*median(medians[1]))
}
