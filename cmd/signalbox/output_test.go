package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine/packtest"
)

func TestLostOutputIsTrouble(t *testing.T) {
	readOnly := must(os.Open(os.DevNull))
	defer func() { _ = readOnly.Close() }()
	const pack = "../../policies/examples/starter"
	for _, args := range [][]string{
		{"evaluate", "--now", "1800000000"}, {"check", pack}, {"check", "--format", "json", pack}, {"test", pack}, {"diff", pack, pack},
		{"digest", pack}, {"init", filepath.Join(t.TempDir(), "new")}, {"conformance", "--suite", "routing"},
		{"version"}, {"--version"}, {"--help"}, {"completion", "bash"},
	} {
		var stderr strings.Builder
		cmd := exec.Command("signalbox", args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(packtest.BaseRequest), readOnly, &stderr
		if code := exitCode(cmd.Run()); code != 2 || !strings.Contains(stderr.String(), "the output could not be written") {
			t.Errorf("%s: exit code %d, %s", args, code, &stderr)
		}
	}
}

func TestLinesAnswersWhileTheNextIsPartlySent(t *testing.T) {
	request := compact(packtest.BaseRequest)
	cmd := exec.CommandContext(t.Context(), "signalbox", "evaluate", "--lines", "--now", "1800000000")
	in, out := must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for _, piece := range []string{request + "\n" + request[:100], request[100:] + "\n"} {
		must(in.Write([]byte(piece)))
		if answer := must(out.ReadString('\n')); !strings.Contains(answer, "RECOMMEND") {
			t.Errorf("got %s", answer)
		}
	}
	_ = in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
